package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/internal/shared/shorten"
	"github.com/errand-chat/errand/internal/shared/wake"
)

// retryPause, for each try so far, lets a backend that has failed recover before the next.
const retryPause = 500 * time.Millisecond

// runTool runs a server call's function.
func (e *Engine) runTool(ctx context.Context, s *setup, t *state.Thread, o *state.OpenCall) state.ToolOutcome {
	if s.barsCall(t, o) {
		return state.ToolOutcome{Error: noAccess + "; the tool was not run"}
	}
	tool, _ := e.reviewerUnder(s, t).tool(o)
	if tool == nil {
		return state.ToolOutcome{Error: fmt.Sprintf("the tool %q is not available now; it was not run", o.Call.Tool)}
	}
	ctx, cancel := context.WithTimeout(e.tracer.InTool(ctx, t, o), o.Terms.Timeout())
	defer cancel()
	// A tool that ignores its context must not hold the run, so it is not waited for.
	finished := make(chan state.ToolOutcome, 1)
	go func() {
		from := t.SenderOf(o)
		outcome, err := callTool(ctx, tool, Invocation{
			User:   User{Owner: t.Key.Owner, Claims: from.Claims, PartialClaims: from.PartialClaims},
			Thread: t.Key.Thread, CallID: o.Call.ID, Input: o.Call.Input, Origin: o.Call.Origin,
			UserToken: e.userTokens(ctx, t, o), Limits: s.limits,
		})
		if err != nil {
			e.logCrash(err)
			outcome.Error = err.Error()
		}
		finished <- outcome
	}()
	timedOut := state.ToolOutcome{Lost: "the tool did not finish in time"}
	var outcome state.ToolOutcome
	select {
	case outcome = <-finished:
	case <-ctx.Done():
		return timedOut
	}
	switch failed := outcome.Error != "" || outcome.Lost != ""; {
	case failed && ctx.Err() != nil:
		return timedOut
	case outcome.Lost != "":
		if o.MayTryAgain() {
			wake.Sleep(ctx, time.Duration(o.Call.Tries)*retryPause)
		}
		return outcome
	}
	out, err := e.current().limits.cleanOutput(Output{JSON: outcome.Output, Files: outcome.Files, Data: outcome.Data, CardFiles: outcome.CardFiles})
	if err != nil {
		return state.ToolOutcome{Error: outcome.Error, BadOutput: err.Error()}
	}
	outcome.Output, outcome.Files, outcome.Data, outcome.CardFiles = out.JSON, out.Files, out.Data, out.CardFiles
	outcome.BadOutput = e.checkOutput(o, out.JSON)
	return outcome
}

// callTool's error is a crash: in the tool, or in the methods of the tool's own error.
func callTool(ctx context.Context, tool *offered, call Invocation) (_ state.ToolOutcome, crashed error) {
	defer survive(&crashed, "tool "+tool.Name)
	out, err := tool.Run(ctx, call)
	switch {
	case err == nil:
		return state.ToolOutcome{Output: out.JSON, Files: out.Files, Data: out.Data, CardFiles: out.CardFiles}, nil
	case errors.Is(err, ErrOutcomeUnknown):
		return state.ToolOutcome{Lost: shorten.Text(cmp.Or(strings.TrimPrefix(err.Error(), "outcome unknown: "), "the tool lost touch"), maxNoteBytes)}, nil
	default:
		return state.ToolOutcome{Error: shorten.Text(cmp.Or(err.Error(), "the tool failed"), maxNoteBytes), Data: out.Data, CardFiles: out.CardFiles}, nil
	}
}
