package engine

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/errand-chat/errand/engine/internal/state"
)

// An AppCall is a call that a tool's view makes.
type AppCall struct {
	// ID is a fresh random string. The same again changes nothing.
	ID    string          `json:"id"`
	Tool  string          `json:"tool"`
	Input json.RawMessage `json:"input"`
}

// CallFromApp opens a call for the view of the call origin. It must name an [Tool.AppCallable] tool of
// the same toolbox, and passes the gate like a model's call. The receipt has the new call, which
// may still await approval or be running. Input that fails its schema is an [ErrBadValue].
func (e *Engine) CallFromApp(ctx context.Context, u User, thread, origin string, call AppCall) (_ Receipt, err error) {
	if !storable(call.ID, maxNameBytes) {
		return Receipt{}, Errorf(ErrInvalid, "id must be a random string of 1 to %d bytes", maxNameBytes)
	}
	if call.Input, err = e.current().limits.cleanInput(call.Input); errors.Is(err, ErrTooLarge) {
		return Receipt{}, err
	} else if err != nil {
		return Receipt{}, Errorf(ErrBadValue, "invalid input: %v", err)
	}
	sender, err := senderOf(u)
	if err != nil {
		return Receipt{}, err
	}
	id := state.ViewCallID(origin, call.ID)
	return e.commandWithCall(ctx, u, thread, func(ctx context.Context, c *state.Change) (*state.OpenCall, error) {
		from, err := e.findView(ctx, u, c.Thread, origin)
		if err != nil {
			return nil, err
		}
		if made, err := e.findCall(ctx, c.Thread, id); err == nil {
			return made, c.Repeat(made.Seq)
		} else if !errors.Is(err, ErrNotFound) {
			return nil, err
		}
		tool, err := e.current().toolForView(from.Lane, from.Tool, call.Tool)
		if err != nil {
			e.logCrash(err)
			return nil, err
		}
		if tool == nil {
			return nil, Errorf(ErrForbidden, "this view may not call the tool %.80q", call.Tool)
		}
		if err := e.checkInput(tool.kind, tool.inputSchema(), call.Input); err != nil {
			return nil, Errorf(ErrBadValue, "invalid input: %w", err)
		}
		return c.CallFromView(from, id, sender, &state.ProposedCall{
			Tool: tool.Name, Title: tool.Title, Input: call.Input, Declaration: *tool.declare(call.Input),
		})
	})
}

// SetAppContext tells the model, before its next step, what the view of the call origin says of its
// state. It replaces what the same tool's view has said since the last step.
func (e *Engine) SetAppContext(ctx context.Context, u User, thread, origin, text string) (Receipt, error) {
	if len(text) > maxNoteBytes {
		return Receipt{}, Errorf(ErrTooLarge, "a view's context is at most %d bytes", maxNoteBytes)
	}
	return e.command(ctx, u, thread, false, func(ctx context.Context, c *state.Change) error {
		from, err := e.findView(ctx, u, c.Thread, origin)
		if err == nil {
			c.SetViewContext(from, text)
		}
		return err
	})
}

// findView returns a call that has a view which the user may use. One that never began has none.
func (e *Engine) findView(ctx context.Context, u User, t *state.Thread, id string) (*Call, error) {
	o, err := e.findCall(ctx, t, id)
	if err != nil {
		return nil, err
	}
	if o.Call.App == "" || o.Call.Tries == 0 {
		return nil, Errorf(ErrForbidden, "that call has no view, or has not been run")
	}
	return &o.Call, e.allow(u, o.Call.Lane)
}

// toolForView returns the tool that the view of another may call, or nil. It fails if a toolbox panics.
func (c *catalog) toolForView(agent, viewOf, name string) (_ *offered, err error) {
	defer survive(&err, "listing the tools")
	a := c.agents[agent]
	if a == nil {
		return nil, nil
	}
	for _, box := range a.Toolboxes {
		tools := box.Tools()
		if !slices.ContainsFunc(tools, func(t Tool) bool { return t.Name == viewOf && !t.AppOnly }) {
			continue
		}
		i := slices.IndexFunc(tools, func(t Tool) bool { return t.Name == name && t.AppCallable && t.Run != nil })
		if i < 0 || tools[i].check(c.schemas, true) != nil {
			break
		}
		return &offered{Tool: tools[i], kind: CallKindServer}, nil
	}
	return nil, nil
}
