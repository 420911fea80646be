package agui

import (
	"errors"
	"slices"
	"time"

	"github.com/errand-chat/errand/engine"
)

// claimGrace is how long a call is left to the client that was sent it, before
// a client that has never heard of it can declare it lost.
const claimGrace = 5 * time.Second

// catchUp answers a request that brings nothing new: a repeat, a retry after a
// failure or a cut stream, or a reload. The client gets the thread as it stands,
// then whatever is under way.
func (x *exchange) catchUp(mayRetry bool) error {
	turn, err := x.lastTurn()
	if err != nil {
		return err
	}
	if mayRetry && turn.Status == engine.StatusFailed && x.view.hasUser(turnID(&turn)) {
		err := x.retry()
		if !errors.Is(err, engine.ErrConflict) {
			return err
		}
	}
	if err := x.postLateResults(&turn); err != nil {
		return err
	}
	if err := x.releaseLost(&turn); err != nil {
		return err
	}
	whole, err := x.engine.Transcript(x.ctx, x.user, x.thread, engine.Stretch{})
	if err != nil {
		return err
	}
	x.cursor, x.floor, x.status, x.failure = whole.Seq, whole.Seq, whole.Status, whole.Error
	x.out.learn(whole.Open)
	return x.snapshot(&whole)
}

func (x *exchange) lastTurn() (engine.Transcript, error) {
	return x.engine.Transcript(x.ctx, x.user, x.thread, engine.Stretch{Turns: 1})
}

// postLateResults keeps what a client reports of a call that was closed while it ran.
func (x *exchange) postLateResults(turn *engine.Transcript) error {
	for _, e := range turn.Entries {
		if call := e.Call; call != nil && !call.IsSide() && call.Outcome == engine.OutcomeUnknown && call.Late == nil {
			// The unknown outcome itself comes back too, once a snapshot has held it.
			if m, ok := x.view.results[call.ID]; ok && m.text() != resultText(call) {
				if err := x.upload(len(m.Content)); err != nil {
					return err
				}
				_, err := x.postResult(resultOf(call, &m))
				if unlessOvertaken(err) != nil {
					return err
				}
			}
		}
	}
	return nil
}

// releaseLost gives up the calls that were streamed to a client which no longer
// has them. Whether their handlers ran is not known, so the engine repeats only
// idempotent ones.
func (x *exchange) releaseLost(turn *engine.Transcript) error {
	var lost []*engine.Call
	var wait time.Duration
	for _, e := range turn.Entries {
		if e.Call == nil || e.Call.State != engine.CallStateClaimed || e.Call.IsSide() {
			continue
		}
		if x.hasStep(turn, e.Call.Step) {
			x.pending[e.Call.ID] = true
		} else if left := min(claimGrace-time.Since(e.Time), claimGrace); left <= 0 || !x.mayBeRepeat(turn, e.Call) {
			lost, wait = append(lost, e.Call), max(wait, left)
		}
	}
	if wait > 0 {
		if err := x.awaitChange(turn.Seq, wait); err != nil {
			return err
		}
	}
	for _, call := range lost {
		_, err := x.engine.Release(x.ctx, x.user, x.thread, call.ID, engine.Release{Claim: claimFor(call.Tries)})
		// On a conflict a page of ours holds the call, and has its own timeout.
		if err != nil && !errors.Is(err, engine.ErrConflict) {
			return err
		}
	}
	return nil
}

// hasStep reports whether the client has any call of a step. They are streamed together.
func (x *exchange) hasStep(turn *engine.Transcript, step uint64) bool {
	return slices.ContainsFunc(turn.Entries, func(e *engine.Event) bool {
		if e.Call == nil || e.Call.Step != step || e.Call.Kind != engine.CallKindClient {
			return false
		}
		_, known := x.view.holders[e.Call.ID]
		return known
	})
}

// mayBeRepeat reports whether this could be the very request that was answered
// with the call. A repeat must change nothing.
func (x *exchange) mayBeRepeat(turn *engine.Transcript, call *engine.Call) bool {
	if call.Approved && slices.ContainsFunc(x.input.Resume, func(e resumeEntry) bool { return e.InterruptID == call.ID }) {
		return true
	}
	sawItsText := slices.ContainsFunc(turn.Entries, func(e *engine.Event) bool {
		return e.Seq == call.Step && slices.ContainsFunc(x.view.answers, func(m message) bool { return m.ID == e.ID })
	})
	return !sawItsText && (x.view.hasUser(turnID(turn)) || len(x.view.results)+len(x.input.Resume) > 0)
}

// awaitChange waits that long, unless the run goes on before.
func (x *exchange) awaitChange(after uint64, wait time.Duration) error {
	feed, err := x.engine.Watch(x.ctx, x.user, x.thread, after)
	if err != nil {
		return err
	}
	defer feed.Close()
	for end := time.Now().Add(wait); time.Now().Before(end); {
		updates, err := feed.Next(x.ctx, time.Until(end))
		if err != nil || slices.ContainsFunc(updates, func(u engine.Update) bool { return u.Event != nil && u.Event.Type == engine.EventRun }) {
			return err
		}
	}
	return nil
}

// turnID returns the id of the user message that a stretch of one turn begins with.
func turnID(turn *engine.Transcript) string {
	if i := slices.IndexFunc(turn.Entries, (*engine.Event).StartsTurn); i >= 0 {
		return messageID(turn.Entries[i])
	}
	return ""
}

// hasTurn reports whether the client has a turn's question and its last words.
func (v *view) hasTurn(turn *engine.Transcript) bool {
	for _, e := range slices.Backward(turn.Entries) {
		if e.Role == engine.RoleAssistant && e.Parent == "" && e.Text() != "" {
			return v.hasUser(turnID(turn)) && v.hasText(e.Text())
		}
	}
	return v.hasUser(turnID(turn))
}
