package engine

import (
	"cmp"
	"context"
	"fmt"

	"github.com/errand-chat/errand/engine/internal/state"
)

// A CallClaim is a claim with the call that it is for.
type CallClaim struct {
	ID string
	Claim
}

// A CallResult is a result with the call that it is for.
type CallResult struct {
	ID string
	Result
}

// ClaimAll takes several ready client calls in one commit, and returns those that it has newly claimed.
// A step's calls keep their order: after one that is refused, or held by that claim already, the step's others are left.
// If it claims none, the error is that of the first refusal.
func (e *Engine) ClaimAll(ctx context.Context, u User, thread string, claims []CallClaim) (claimed []*Call, err error) {
	clean := make([]Claim, len(claims))
	for i, claim := range claims {
		if clean[i], err = cleanClaim(claim.Claim); err != nil {
			return nil, WithDetail(err, inCall(i))
		}
	}
	_, err = e.command(ctx, u, thread, false, func(ctx context.Context, c *state.Change) error {
		claimed = nil
		var firstRefusal error
		leftSteps := map[uint64]bool{}
		for i, claim := range clean {
			o, err := e.findCall(ctx, c.Thread, claims[i].ID)
			if err != nil {
				return WithDetail(err, inCall(i))
			}
			if leftSteps[o.Call.Step] {
				continue
			}
			wasReady := o.Call.State == CallStateReady
			refusal := e.tryClaim(c, o, claim)
			if refusal == nil && wasReady {
				claimed = append(claimed, new(o.Call))
			} else {
				firstRefusal, leftSteps[o.Call.Step] = cmp.Or(firstRefusal, refusal), true
			}
		}
		if claimed == nil {
			c.Refusal = firstRefusal
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return claimed, nil
}

// tryClaim claims a client call, or says why not. Either way the change can go on.
func (e *Engine) tryClaim(c *state.Change, o *state.OpenCall, claim Claim) error {
	if o.Call.Kind != CallKindClient {
		return Errorf(ErrConflict, "the call is no client call")
	}
	if err := e.reviewClaim(c, o); err != nil {
		return err
	}
	err := c.Claim(o, claim)
	refusal := cmp.Or(err, c.Refusal)
	c.Refusal = nil
	return refusal
}

// ResultAll closes several claimed calls in one commit. If one result is refused, or late, none is stored.
// A repeat does not count against the others. No result may have a Next.
func (e *Engine) ResultAll(ctx context.Context, u User, thread string, results []CallResult) (_ Receipt, err error) {
	ids, clean := make([]string, len(results)), make([]Result, len(results))
	for i, r := range results {
		ids[i] = r.ID
		if r.Next != nil {
			return Receipt{}, WithDetail(Errorf(ErrInvalid, "a result among several cannot claim the next call"), inCall(i))
		}
		if clean[i], err = e.cleanResult(r.Result); err != nil {
			return Receipt{}, WithDetail(err, inCall(i))
		}
	}
	return e.commandOnAll(ctx, u, thread, ids, func(c *state.Change, o *state.OpenCall, i int) error {
		return e.postResult(c, o, clean[i])
	})
}

// commandOnAll applies a transition to each of the calls, in one commit, or to none.
func (e *Engine) commandOnAll(ctx context.Context, u User, thread string, ids []string, do func(c *state.Change, o *state.OpenCall, i int) error) (Receipt, error) {
	return e.command(ctx, u, thread, false, func(ctx context.Context, c *state.Change) error {
		for i, id := range ids {
			o, err := e.findCall(ctx, c.Thread, id)
			if err == nil {
				err = do(c, o, i)
			}
			if err = cmp.Or(err, c.Refusal); err != nil {
				return WithDetail(err, inCall(i))
			}
		}
		if len(c.Events) > 0 {
			c.From = c.Events[0].Seq // and not that of a repeat among them
		}
		return nil
	})
}

// inCall names the call of a batch that an error is about.
func inCall(i int) Detail { return Detail{Field: fmt.Sprintf("calls/%d", i)} }
