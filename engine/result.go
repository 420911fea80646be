package engine

import (
	"context"

	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/internal/shared/shorten"
)

// Result closes a claimed call. A repeat changes nothing. A result for a call
// that was closed meanwhile is kept as [Call.Late], and is an [ErrConflict].
func (e *Engine) Result(ctx context.Context, u User, thread, call string, r Result) (_ Receipt, err error) {
	if r, err = e.cleanResult(r); err != nil {
		return Receipt{}, err
	}
	var next *Call
	receipt, err := e.callCommand(ctx, u, thread, call, func(c *state.Change, o *state.OpenCall) error {
		next = nil
		if err := e.postResult(c, o, r); err != nil {
			return err
		}
		if r.Next != nil && r.Navigation == "" && c.Refusal == nil {
			next = e.claimNext(c, r)
		}
		return nil
	})
	if err == nil {
		receipt.Next = next
	}
	return receipt, err
}

func (e *Engine) cleanResult(r Result) (_ Result, err error) {
	if r.Unclaimed {
		if err := checkClaim(r.Claim); err != nil {
			return r, err
		}
	}
	if r.Next != nil {
		if err := checkClaim(r.Next.Claim); err != nil {
			return r, WithDetail(err, Detail{Field: "next"})
		}
	}
	if r.Error != "" {
		r.Error, r.Output, r.Files = shorten.Text(r.Error, maxNoteBytes), nil, nil
	}
	out, err := e.current().limits.cleanOutput(Output{JSON: r.Output, Files: r.Files, Data: r.Data, CardFiles: r.CardFiles})
	if err != nil {
		return r, err
	}
	r.Files, r.Data, r.CardFiles = out.Files, out.Data, out.CardFiles
	if r.Error == "" {
		r.Output = out.JSON
	}
	r.Page, err = e.cleanPage(r.Page)
	return r, err
}

func (e *Engine) postResult(c *state.Change, o *state.OpenCall, r Result) error {
	if r.Unclaimed && o.Claim != r.Claim {
		if err := e.reviewClaim(c, o); err != nil {
			return err
		}
		if err := c.ClaimLate(o, Claim{Claim: r.Claim, Scope: r.Scope, Place: r.Place}); err != nil {
			return err
		}
	}
	switch {
	case c.Refusal != nil: // of the claim
		return nil
	case r.Error != "":
		return c.PostResult(o, r, "")
	default:
		return c.PostResult(o, r, e.checkOutput(o, r.Output))
	}
}

// claimNext returns the call that a result's Next has claimed, or nil. A refusal is not the result's.
func (e *Engine) claimNext(c *state.Change, r Result) *Call {
	o := c.FindCall(r.Next.Call)
	if o == nil {
		return nil
	}
	from := c.From
	refusal := e.tryClaim(c, o, Claim{Claim: r.Next.Claim, Scope: r.Scope, Place: r.Place})
	c.From = from
	if len(c.Events) > 0 {
		c.From = c.Events[0].Seq // the result may be a repeat, and the claim new
	}
	if refusal != nil {
		return nil
	}
	return new(o.Call)
}
