package engine

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/errand-chat/errand/engine/internal/state"
)

// A ManualCall is a developer's call of a client tool, to try its handler.
type ManualCall struct {
	Agent, Tool string
	Input       json.RawMessage
	// Tools are those that the page declares, and Place and Scope say where it is. All are as in a [Send].
	Tools []PageTool
	Place *Place
	Scope string
}

// CallManually opens a call that passes the gate, and that a page claims and runs, like a model's. No model is asked
// or told. It makes the thread if there is none. Input that fails the tool's schema is an [ErrBadValue].
func (e *Engine) CallManually(ctx context.Context, u User, thread string, call ManualCall) (Receipt, error) {
	tool, err := e.toolForManualCall(u, call)
	if err != nil {
		return Receipt{}, err
	}
	input, err := e.current().limits.cleanInput(call.Input)
	if err == nil {
		err = e.checkInput(tool.kind, tool.inputSchema(), input)
	}
	if err != nil {
		return Receipt{}, Errorf(ErrBadValue, "invalid input: %w", err)
	}
	place, err := cleanPlace(call.Place)
	if err != nil {
		return Receipt{}, err
	}
	proposed := &state.ProposedCall{Tool: tool.Name, Title: tool.Title, Input: input, Declaration: *tool.declare(input)}
	var o *state.OpenCall
	receipt, err := e.command(ctx, u, thread, true, func(_ context.Context, c *state.Change) (err error) {
		o, err = c.CallManually(call.Agent, call.Scope, place, proposed)
		return err
	})
	if err == nil {
		receipt.Call = new(o.Call)
	}
	return receipt, err
}

// toolForManualCall returns the tool as the agent's model would be offered it.
func (e *Engine) toolForManualCall(u User, call ManualCall) (*offered, error) {
	if _, err := e.Agent(u, call.Agent); err != nil {
		return nil, err
	}
	// A mistake in the declaration of another tool does not matter here.
	own := slices.DeleteFunc(slices.Clone(call.Tools), func(t PageTool) bool { return t.Name != call.Tool })
	page, err := e.cleanPage(Page{Tools: own})
	if err != nil {
		return nil, err
	}
	sender, err := senderOf(u)
	if err != nil {
		return nil, err
	}
	firstStep := &state.Thread{Run: &state.Run{Sender: sender, Tools: page.Tools}}
	tools, err := e.current().offer(firstStep, &state.Lane{Agent: call.Agent})
	if err != nil {
		e.logCrash(err)
		return nil, err
	}
	tool := findTool(tools, call.Tool)
	if tool == nil || tool.kind != CallKindClient {
		return nil, Errorf(ErrNotFound, "the agent %q is offered no client tool %.80q", call.Agent, call.Tool)
	}
	return tool, nil
}
