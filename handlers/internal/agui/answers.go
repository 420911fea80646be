package agui

import (
	"cmp"
	"errors"
	"slices"

	"github.com/errand-chat/errand/engine"
)

// answerCalls applies the results and decisions that an open call waits for.
// All others are history, or repeats.
func (x *exchange) answerCalls(t *engine.Thread) error {
	if err := x.postResults(t.Open); err != nil {
		return err
	}
	if err := x.resumeCalls(t.Open); err != nil {
		return err
	}
	x.notePending(t.Open)
	return nil
}

// postResults stores the new results in one commit. If one of them cannot be, each gets its own.
func (x *exchange) postResults(open []engine.Call) error {
	var results []engine.CallResult
	var overQuota error
	for i := range open {
		m, hasResult := x.view.results[open[i].ID]
		if !hasResult || open[i].State != engine.CallStateClaimed {
			continue
		}
		if overQuota = x.upload(len(m.Content)); overQuota != nil {
			break
		}
		results = append(results, resultOf(&open[i], &m))
	}
	if results == nil {
		return overQuota
	}
	results[len(results)-1].Page = x.page
	err := x.follow(x.engine.ResultAll(x.ctx, x.user, x.thread, results))
	if !refused(err) && !errors.Is(err, engine.ErrConflict) {
		return cmp.Or(err, overQuota)
	}
	for _, r := range results {
		if err := unlessOvertaken(x.follow(x.postResult(r))); err != nil {
			return err
		}
	}
	return overQuota
}

func resultOf(call *engine.Call, m *message) engine.CallResult {
	result, err := m.result()
	if err != nil {
		result = unusable(err)
	}
	result.Claim = claimFor(call.Tries)
	return engine.CallResult{ID: call.ID, Result: result}
}

// unusable stands in for a result that is refused. The client sends its tool
// message again with every request, so a refusal would never end.
func unusable(err error) engine.Result {
	return engine.Result{Error: "the tool ran, but " + err.Error()}
}

func (x *exchange) postResult(r engine.CallResult) (engine.Receipt, error) {
	post := func(result engine.Result) (engine.Receipt, error) {
		result.Claim, result.Page = r.Claim, x.page
		return x.engine.Result(x.ctx, x.user, x.thread, r.ID, result)
	}
	receipt, err := post(r.Result)
	if refused(err) {
		return post(unusable(err))
	}
	return receipt, err
}

// resumeCalls applies the entries of resume.
func (x *exchange) resumeCalls(open []engine.Call) error {
	entries := map[string]resumeEntry{}
	for _, entry := range slices.Backward(x.input.Resume) {
		entries[entry.InterruptID] = entry
	}
	if err := x.approveTogether(open, entries); err != nil {
		return err
	}
	for i := range open {
		call := &open[i]
		entry, found := entries[call.ID]
		var err error
		switch _, hasResult := x.view.results[call.ID]; {
		case !found, hasResult && call.State == engine.CallStateClaimed:
		case awaitsPerson(call):
			err = unlessOvertaken(x.follow(x.resume(call, entry)))
		case call.Approved:
			err = x.checkLateApproval(call, entry)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// approveTogether stores the approvals in one commit, and takes them out of entries.
// If one of them cannot be stored, it leaves them all.
func (x *exchange) approveTogether(open []engine.Call, entries map[string]resumeEntry) error {
	var all engine.ApproveAll
	for _, call := range open {
		entry := entries[call.ID]
		if call.State != engine.CallStateAwaitingApproval || entry.Status != "resolved" {
			continue
		}
		d, err := decisionIn(entry.Payload)
		if err == nil && *d.Approved {
			all.Calls = append(all.Calls, engine.CallApproval{ID: call.ID, Input: []byte(d.EditedArgs)})
		}
	}
	if all.Calls == nil {
		return nil
	}
	err := x.follow(x.engine.ApproveAll(x.ctx, x.user, x.thread, all))
	if refused(err) || errors.Is(err, engine.ErrConflict) {
		return nil
	}
	for _, call := range all.Calls {
		delete(entries, call.ID)
	}
	return err
}

// unlessOvertaken drops a conflict: somebody else came first, and the stream shows what they did.
func unlessOvertaken(err error) error {
	if errors.Is(err, engine.ErrConflict) {
		return nil
	}
	return err
}
