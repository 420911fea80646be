package engine_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/errand-chat/errand/engine"
)

func callManually(f *fixture, call engine.ManualCall) (engine.Receipt, error) {
	call.Agent = "main"
	return f.Engine.CallManually(f.T.Context(), f.User, f.Thread, call)
}

func TestAManualCallPassesTheGateAndTellsNoModel(t *testing.T) {
	here, otherTab := &engine.Place{ID: "page", Tab: "one"}, &engine.Place{ID: "page", Tab: "two"}
	wipe := engine.ManualCall{Tool: "wipe_all", Place: here, Tools: []engine.PageTool{{Name: "wipe_all", Danger: engine.Destructive}}}
	onMemory(t, func(t *testing.T, f *fixture) {
		e, ctx := f.Engine, t.Context()
		for _, thread := range []string{"a new thread", "one with a turn"} {
			call := f.Must(callManually(f, wipe)).Call
			refused(t, errOf(e.Claim(ctx, f.User, f.Thread, call.ID, engine.Claim{Claim: "c", Place: here})), engine.ErrConflict, "awaiting_approval")
			f.Must(e.ApproveSeen(ctx, f.User, f.Thread, call.ID, engine.Approval{Place: here, Input: json.RawMessage(`{"n":1}`)}))
			refused(t, errOf(e.Claim(ctx, f.User, f.Thread, call.ID, engine.Claim{Claim: "c", Place: otherTab})), engine.ErrConflict, "another page or tab")
			f.Must(e.Claim(ctx, f.User, f.Thread, call.ID, engine.Claim{Claim: "c", Place: here}))
			done := f.Must(e.Result(ctx, f.User, f.Thread, call.ID, engine.Result{Claim: "c", Output: json.RawMessage(`"wiped"`), Undoable: true})).Call
			equal(t, "the call in "+thread, []any{done.Outcome, done.Undoable}, []any{engine.OutcomeSucceeded, false})
			f.Send(`say "Hello"`)
		}
		equal(t, "the title", f.Transcript().Title, `say "Hello"`)
		equal(t, "requests", len(f.Model.Requests()), 2)
		equal(t, "the model has heard of it", strings.Contains(history(f), "wipe"), false)
	})
}

func TestAManualCallLeavesARunAlone(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Send(`stall say "Done"`)
		f.Must(callManually(f, engine.ManualCall{Tool: "look"}))
		f.Resume()
		equal(t, "the run", f.Transcript().Status, engine.StatusDone)
		f.Restart(time.Minute)
		equal(t, "the call after a restart", f.Calls()[0].State, engine.CallStateReady)
		f.Wait(10 * time.Minute)
		equal(t, "with no page", f.Calls()[0].Outcome, engine.OutcomeExpired)
	})
}

func TestABadManualCallIsRefused(t *testing.T) {
	counts := []engine.PageTool{{Name: "count", InputSchema: json.RawMessage(`{"type":"object","required":["to"]}`)}}
	onMemory(t, func(t *testing.T, f *fixture) {
		refused(t, errOf(callManually(f, engine.ManualCall{Tool: "count", Tools: counts})), engine.ErrBadValue, "to")
		refused(t, errOf(callManually(f, engine.ManualCall{Tool: "look", Input: json.RawMessage("{")})), engine.ErrBadValue, "invalid input")
		refused(t, errOf(callManually(f, engine.ManualCall{Tool: "echo"})), engine.ErrNotFound, `no client tool "echo"`)
		refused(t, errOf(f.Engine.Thread(t.Context(), f.User, f.Thread)), engine.ErrNotFound, "")

		f.Must(callManually(f, engine.ManualCall{Tool: "look"}))
		refused(t, errOf(f.Engine.Retry(t.Context(), f.User, f.Thread, engine.Retry{})), engine.ErrConflict, "no message")
	})
}
