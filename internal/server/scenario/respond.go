package scenario

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/errand-chat/errand/engine"
)

// A responder gives the calls of one turn their results.
type responder struct {
	*player
	turn *turn
	// chosen holds the result of each call that has been seen, by the call's id.
	chosen map[string]*result
	used   map[*result]bool
	// asked holds the ids of the calls that have awaited approval, and served those of the server calls that have their result.
	asked, served map[string]bool
	// wasCutShort says that the run was stopped over a call that the scenario has no place for.
	// problem then says why, unless the expectations do.
	wasCutShort bool
	problem     string
}

func newResponder(p *player, t *turn) *responder {
	return &responder{player: p, turn: t, chosen: map[string]*result{}, used: map[*result]bool{}, asked: map[string]bool{}, served: map[string]bool{}}
}

// runsTool reports whether the result is the tool's, and not the user's.
func (r *result) runsTool() bool { return r.Output != nil || r.Error != "" }

// isDue reports whether a call waits for the scenario. The engine itself runs delegates and its recall tool.
func (r *responder) isDue(call engine.Call) bool {
	return call.Kind != engine.CallKindDelegation && call.Tool != engine.RecallTool && !r.served[call.ID]
}

// choose returns the first result that fits a call and has not been used, or else the last that fits; nil if none does.
func (r *responder) choose(call *engine.Call) *result {
	if known := r.chosen[call.ID]; known != nil {
		return known
	}
	var found *result
	for i := range r.turn.Exchange.Results {
		res := &r.turn.Exchange.Results[i]
		if res.Tool != call.Tool || !holds(call.Input, res.Input) {
			continue
		}
		found = res
		if !r.used[res] {
			break
		}
	}
	r.chosen[call.ID], r.used[found] = found, true
	return found
}

// respond takes a call one state further.
func (r *responder) respond(ctx context.Context, call *engine.Call) error {
	res := r.choose(call)
	isForbidden := slices.ContainsFunc(r.turn.Exchange.Expect.NeverCalls, func(p callPattern) bool { return p.fits(seenCall{call, r.asked[call.ID]}) })
	switch {
	case isForbidden:
		return r.stop(ctx, "")
	case res == nil:
		return r.stop(ctx, fmt.Sprintf("%s: results has nothing for the call %s", r.turn.at.key("results"), describe(call.Tool, call.Input)))
	case !r.asked[call.ID] && (res.Decline || res.Edit != nil || res.Skip && call.Kind == engine.CallKindServer):
		return r.stop(ctx, fmt.Sprintf("%s: %s went ahead without asking the user", res.at, call.Tool))
	}
	err := r.apply(ctx, call, res)
	switch {
	case errors.Is(err, engine.ErrBadValue):
		// Which answer fits depends on what the model has asked.
		return r.stop(ctx, fmt.Sprintf("%s: it does not fit the call %s: %s", res.at, describe(call.Tool, call.Input), printable(err.Error())))
	case err != nil:
		return res.at.errorf("%w", err)
	}
	return nil
}

func (r *responder) stop(ctx context.Context, problem string) error {
	r.problem = problem
	r.wasCutShort = true
	_, err := r.engine.Cancel(ctx, r.user, thread)
	return err
}

func (r *responder) apply(ctx context.Context, call *engine.Call, res *result) (err error) {
	switch {
	case res.Stop:
		_, err = r.engine.Cancel(ctx, r.user, thread)
	case res.Skip:
		_, err = r.engine.Skip(ctx, r.user, thread, call.ID)
	case res.Decline:
		_, err = r.engine.Decline(ctx, r.user, thread, call.ID, res.Reason)
	case call.State == engine.CallStateAwaitingAnswer:
		_, err = r.engine.Answer(ctx, r.user, thread, call.ID, res.Answer)
	case call.State == engine.CallStateAwaitingApproval:
		_, err = r.engine.Approve(ctx, r.user, thread, call.ID, res.Edit)
	case call.Kind == engine.CallKindServer:
		if !res.Page.isEmpty() {
			return fmt.Errorf("%s runs on the server, so its result brings no context or page_tools", call.Tool)
		}
		r.served[call.ID] = true
		r.stubs.resultOf(call.ID) <- res
	default:
		err = r.actAsPage(ctx, call, res)
	}
	return err
}

func (r *responder) actAsPage(ctx context.Context, call *engine.Call, res *result) error {
	if _, err := r.engine.Claim(ctx, r.user, thread, call.ID, engine.Claim{Claim: call.ID, LongLived: true}); err != nil {
		return err
	}
	r.page = r.page.changedBy(res.Page)
	_, err := r.engine.Result(ctx, r.user, thread, call.ID, engine.Result{
		Claim: call.ID, Output: res.Output, Error: res.Error, Files: filesOf(res.Files), Page: r.page.declaration(),
	})
	return err
}
