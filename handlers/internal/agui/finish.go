package agui

import (
	"slices"
	"strconv"

	"github.com/errand-chat/errand/engine"
)

// claimFor returns the claim of a call's nth try. It need not be secret, since
// only the owner can use it, but every node must be able to work it out.
func claimFor(try int) string { return "ag-ui/" + strconv.Itoa(try) }

// notePending marks the claimed calls that the client has, or was streamed along with one that it answers.
func (x *exchange) notePending(open []engine.Call) {
	answered := map[uint64]bool{}
	for _, call := range open {
		if _, ok := x.view.results[call.ID]; ok {
			answered[call.Step] = true
		}
	}
	for _, call := range open {
		if _, held := x.view.holders[call.ID]; call.State == engine.CallStateClaimed && (held || answered[call.Step]) {
			x.pending[call.ID] = true
		}
	}
}

// settle ends the exchange if the run still stands where the stream does.
func (x *exchange) settle() error {
	t, err := x.engine.Thread(x.ctx, x.user, x.thread)
	if err != nil || t.Seq > x.cursor {
		return err
	}
	return x.end(withoutSideCalls(t.Open))
}

// withoutSideCalls leaves out undo calls and those of a tool's view, which belong to the chat page.
func withoutSideCalls(calls []engine.Call) []engine.Call {
	return slices.DeleteFunc(calls, func(call engine.Call) bool { return call.IsSide() })
}

// end finishes with what the stopped run waits for. People come first: a client
// cannot both resume and run tools in one turn of the protocol, and a step's
// calls keep their order if none is streamed before all are decided.
func (x *exchange) end(open []engine.Call) error {
	if x.out.stale {
		if err := x.restate(); err != nil {
			return err
		}
	}
	var interrupts []interrupt
	for i := range open {
		if awaitsPerson(&open[i]) {
			x.out.announce(open[i].Parent)
			interrupts = append(interrupts, interruptOf(&open[i]))
		}
	}
	if interrupts == nil && x.status != engine.StatusFailed && x.status != engine.StatusCancelled {
		return x.handOver(open)
	}
	if err := x.takeBackUnfinished(); err != nil {
		return err
	}
	switch x.status {
	case engine.StatusFailed:
		x.fail("run_failed", x.failure)
	case engine.StatusCancelled:
		x.finish(outcome{Type: "cancelled"})
	default:
		x.finish(outcome{Type: "interrupt", Interrupts: interrupts})
	}
	return nil
}

// handOver claims the ready calls and streams them. That is left to the last
// moment, so that a stream which is cut earlier loses no call.
func (x *exchange) handOver(open []engine.Call) error {
	claimed, err := x.claimReady(open)
	if err != nil {
		return unlessOvertaken(err) // a call has changed, and the feed will say how
	}
	var pending, elsewhere []string
	for _, call := range open {
		isNew := slices.ContainsFunc(claimed, func(c *engine.Call) bool { return c.ID == call.ID })
		switch {
		case call.Kind != engine.CallKindClient:
		case isNew || x.awaitsClient(&call):
			pending = append(pending, call.ID)
		default:
			elsewhere = append(elsewhere, call.ID)
		}
	}
	if !x.out.leadsTo(claimed) {
		if err := x.takeBackUnfinished(); err != nil {
			return err
		}
	}
	for _, call := range claimed {
		x.out.call(call)
	}
	if elsewhere != nil {
		x.out.custom("errand.elsewhere", schema{"toolCallIds": elsewhere})
	}
	x.finish(outcome{Type: "success", Pending: pending})
	return nil
}

// awaitsClient reports whether this client was streamed a call before, and has yet to answer it.
func (x *exchange) awaitsClient(call *engine.Call) bool {
	return call.State == engine.CallStateClaimed && x.pending[call.ID]
}

// claimReady claims each step's client calls, up to the first that is another's to run.
func (x *exchange) claimReady(open []engine.Call) ([]*engine.Call, error) {
	var claims []engine.CallClaim
	blocked := map[uint64]bool{}
	for _, call := range open {
		switch {
		case call.Kind != engine.CallKindClient, x.awaitsClient(&call):
		case call.State == engine.CallStateReady && call.Scope == "" && !blocked[call.Step]:
			claims = append(claims, engine.CallClaim{ID: call.ID, Claim: engine.Claim{Claim: claimFor(call.Tries + 1), LongLived: true}})
		default:
			blocked[call.Step] = true
		}
	}
	if claims == nil {
		return nil, nil
	}
	if err := x.ctx.Err(); err != nil {
		return nil, err
	}
	return x.engine.ClaimAll(x.ctx, x.user, x.thread, claims)
}

func (x *exchange) finish(o outcome) {
	x.out.closeAll(o.Interrupts)
	x.out.emit(&event{Type: "RUN_FINISHED", ThreadID: x.input.ThreadID, RunID: x.input.RunID, Outcome: o, Usage: usageOf(x.usage)})
	x.finished = true
}

func (x *exchange) fail(code, message string) {
	x.out.closeAll(nil)
	x.out.emit(&event{Type: "RUN_ERROR", Code: code, Message: message, Usage: usageOf(x.usage)})
	x.finished = true
}
