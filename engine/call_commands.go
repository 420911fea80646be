package engine

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/errand-chat/errand/engine/internal/state"
)

// Approve is [Engine.ApproveSeen] with edited input alone, or with none if input is empty.
func (e *Engine) Approve(ctx context.Context, u User, thread, call string, input json.RawMessage) (Receipt, error) {
	return e.ApproveSeen(ctx, u, thread, call, Approval{Input: input})
}

// ApproveSeen lets a gated call go ahead. The first decision wins: a later one
// that would have run other input is an [ErrConflict].
func (e *Engine) ApproveSeen(ctx context.Context, u User, thread, call string, a Approval) (_ Receipt, err error) {
	if a, err = e.current().limits.cleanApproval(a); err != nil {
		return Receipt{}, err
	}
	return e.callCommand(ctx, u, thread, call, func(c *state.Change, o *state.OpenCall) error {
		return c.Approve(o, a, e.checkEdit(c.Thread, o, a.Input))
	})
}

// ApproveAll approves several calls in one commit. If one cannot be approved, none is.
// One that is approved already with the same input does not count against it.
func (e *Engine) ApproveAll(ctx context.Context, u User, thread string, all ApproveAll) (_ Receipt, err error) {
	if limit := e.current().limits.CallsPerStep; len(all.Calls) == 0 || len(all.Calls) > limit {
		return Receipt{}, Errorf(ErrInvalid, "calls must name 1 to %d calls", limit)
	}
	ids, approvals := make([]string, len(all.Calls)), make([]Approval, len(all.Calls))
	for i, call := range all.Calls {
		ids[i] = call.ID
		if approvals[i], err = e.current().limits.cleanApproval(Approval{Seen: call.Seen, Input: call.Input, Place: all.Place}); err != nil {
			return Receipt{}, err
		}
	}
	return e.commandOnAll(ctx, u, thread, ids, func(c *state.Change, o *state.OpenCall, i int) error {
		return c.Approve(o, approvals[i], e.checkEdit(c.Thread, o, approvals[i].Input))
	})
}

func (l *Limits) cleanApproval(a Approval) (_ Approval, err error) {
	if a.Seen, err = l.cleanApproved(a.Seen); err != nil {
		return a, err
	}
	if a.Input, err = l.cleanApproved(a.Input); err != nil {
		return a, err
	}
	a.Place, err = cleanPlace(a.Place)
	return a, err
}

// cleanApproved returns an input that an approval names, or nil if it names none.
func (l *Limits) cleanApproved(input json.RawMessage) (json.RawMessage, error) {
	if len(input) == 0 {
		return nil, nil
	}
	input, err := l.clean("the input", input, l.ResultBytes, "result_bytes")
	switch {
	case errors.Is(err, ErrTooLarge):
		return nil, err
	case err != nil:
		return nil, Errorf(ErrBadValue, "invalid input: %v", err)
	case input[0] != '{':
		return nil, Errorf(ErrBadValue, "invalid input: the input must be a JSON object")
	}
	return input, nil
}

// Decline refuses a gated call. For the rest of the run, the same tool and input
// is declined without asking.
func (e *Engine) Decline(ctx context.Context, u User, thread, call, reason string) (Receipt, error) {
	if len(reason) > maxNoteBytes {
		return Receipt{}, Errorf(ErrTooLarge, "a reason is at most %d bytes", maxNoteBytes)
	}
	return e.callCommand(ctx, u, thread, call, func(c *state.Change, o *state.OpenCall) error {
		return c.Decline(o, strings.TrimSpace(reason))
	})
}

// Claim takes a ready call. Run the tool on the input of the receipt's Call.
// For an undo, that is {input, output, data?, cardFiles?} of the call to take back.
func (e *Engine) Claim(ctx context.Context, u User, thread, call string, claim Claim) (_ Receipt, err error) {
	if claim, err = cleanClaim(claim); err != nil {
		return Receipt{}, err
	}
	var undoInput json.RawMessage
	receipt, err := e.callCommand(ctx, u, thread, call, func(c *state.Change, o *state.OpenCall) (err error) {
		if o.Call.Kind == CallKindUndo {
			if undoInput, err = e.undoInput(ctx, c.Thread, &o.Call); err != nil {
				return err
			}
		}
		if err := e.reviewClaim(c, o); err != nil {
			return err
		}
		return c.Claim(o, claim)
	})
	if err == nil && undoInput != nil {
		receipt.Call.Input = undoInput
	}
	return receipt, err
}

func cleanClaim(claim Claim) (_ Claim, err error) {
	if claim.Place, err = cleanPlace(claim.Place); err != nil {
		return claim, err
	}
	return claim, checkClaim(claim.Claim)
}

// reviewClaim adds what today's config says of a call that is being claimed.
func (e *Engine) reviewClaim(c *state.Change, o *state.OpenCall) error {
	// The agent may have been removed, and its tools with it.
	if slug := e.leavesCall(e.current(), c.Thread, o); slug != "" && o.Call.State == CallStateReady {
		return Errorf(ErrConflict, "this server does not have the agent %q, so it cannot start its calls", slug)
	}
	e.reviewFor(c, o)
	return nil
}

// Release says that no result will come under a claim. An idempotent call is
// then tried again; any other ends as [OutcomeUnknown].
func (e *Engine) Release(ctx context.Context, u User, thread, call string, r Release) (Receipt, error) {
	if err := checkClaim(r.Claim); err != nil {
		return Receipt{}, err
	}
	return e.callCommand(ctx, u, thread, call, func(c *state.Change, o *state.OpenCall) error {
		e.reviewFor(c, o)
		return c.Release(o, r)
	})
}

// Skip closes a question unanswered, or a call that nobody has claimed.
func (e *Engine) Skip(ctx context.Context, u User, thread, call string) (Receipt, error) {
	return e.callCommand(ctx, u, thread, call, (*state.Change).Skip)
}

// Answer closes a question. A value of the wrong type is an [ErrBadValue] and leaves it open.
func (e *Engine) Answer(ctx context.Context, u User, thread, call string, value json.RawMessage) (_ Receipt, err error) {
	limits := &e.current().limits
	if value, err = limits.clean("the answer", value, limits.MessageBytes, "message_bytes"); err != nil {
		return Receipt{}, err
	}
	return e.callCommand(ctx, u, thread, call, func(c *state.Change, o *state.OpenCall) error {
		return c.Answer(o, value, checkAnswer(o.Call.Question(), value))
	})
}

func checkClaim(claim string) error {
	if !storable(claim, maxNameBytes) {
		return Errorf(ErrInvalid, "claim must be a random string of 1 to %d bytes", maxNameBytes)
	}
	return nil
}
