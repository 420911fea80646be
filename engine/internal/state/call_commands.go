package state

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
)

// DoneCall returns a call as its last event left it, for a command that names it.
func DoneCall(last *Event) *OpenCall {
	return &OpenCall{Call: *last.Call, Seq: last.Seq, RepeatKeys: last.RepeatKeys}
}

func conflict(o *OpenCall, wanted string) error {
	state := string(o.Call.State)
	if o.Call.State == chat.CallStateDone {
		state += " (" + string(o.Call.Outcome) + ")"
	}
	return chat.Errorf(chat.ErrConflict, "the call cannot be %s: it is %s", wanted, state)
}

var errNotTheClaim = chat.Errorf(chat.ErrConflict, "the call is not held by that claim")

// undecided includes a call that the server does not gate, for a stricter page to ask about.
func (o *OpenCall) undecided() bool { return o.Waiting() && !o.Call.Approved }

func (o *OpenCall) endedClaim(claim string) bool { return slices.Contains(o.EndedClaims, claim) }

// An EditCheck is what a call's tool makes of edited input.
type EditCheck struct {
	// Fault says why the input cannot be used.
	Fault error
	// Danger is set if the tool works it out from the input.
	Danger chat.Danger
}

// Approve stores the first decision. check matters only if the approval edits the input.
func (c *Change) Approve(o *OpenCall, a chat.Approval, check EditCheck) error {
	switch {
	case o.Call.Approved && a.Grant && !o.Call.Grants:
		return chat.Errorf(chat.ErrConflict, "the call was already approved, for this once")
	case o.Call.Approved && jsonvalue.Equal(inputMeant(o, a), o.Call.Input):
		return c.Repeat(o.Decided)
	case o.Call.Approved:
		return chat.Errorf(chat.ErrConflict, "the call was already approved with other input")
	case !o.undecided():
		return conflict(o, "approved")
	case a.Seen != nil && !jsonvalue.Equal(a.Seen, o.Call.Input):
		return chat.Errorf(chat.ErrConflict, "the call's input is not the one that this approval saw; look at it again")
	case a.Grant && (!o.grantable() || !isAt(&o.Call, a.Place, o.Call.Scope)):
		return chat.Errorf(chat.ErrConflict, "this call can be approved for this once only")
	}
	edited := a.Input != nil && !jsonvalue.Equal(a.Input, o.Call.Input)
	if edited {
		if check.Fault != nil {
			return chat.Errorf(chat.ErrBadValue, "invalid input: %w", check.Fault)
		}
		if o.Call.Proposed == nil {
			o.Call.Proposed = o.Call.Input
		}
		o.Call.Input, o.Call.Danger = a.Input, cmp.Or(check.Danger, o.Call.Danger)
	}
	o.Confirmed = !edited && o.Call.Proposed != nil
	o.Call.Approved, o.Call.Stale, o.Call.Restored = true, false, false
	c.bindByApproval(o, a.Place)
	o.Call.Grants, o.Call.Granted = a.Grant, false
	c.start(o)
	o.Decided = o.Seq
	if a.Grant {
		c.grant(o)
	}
	return nil
}

// inputMeant returns the input that a further approval of an approved call would have run.
// One that names no input means the input that the call last asked with.
func inputMeant(o *OpenCall, a chat.Approval) json.RawMessage {
	switch {
	case a.Input != nil:
		return a.Input
	case a.Seen != nil:
		return a.Seen
	case o.Call.Proposed != nil && !o.Confirmed:
		return o.Call.Proposed
	default:
		return o.Call.Input
	}
}

// Decline closes an undecided call, and any later one of the run with the same tool and input.
func (c *Change) Decline(o *OpenCall, reason string) error {
	switch {
	case o.Call.Outcome == chat.OutcomeDeclined:
		return c.Repeat(o.Seq)
	case !o.undecided():
		return conflict(o, "declined")
	}
	if !o.Call.IsSide() {
		c.Run.Declined = append(c.Run.Declined, fingerprint(&o.Call))
	}
	o.Call.Reason = reason
	c.fail(o, chat.OutcomeDeclined, declinedByUser)
	return nil
}

// Claim gives a ready call to the first page that asks, unless today's config or the run's binding holds it back.
// For a client call, an error leaves the change as it was.
func (c *Change) Claim(o *OpenCall, claim chat.Claim) error {
	switch {
	case o.Call.State == chat.CallStateClaimed && o.Claim == claim.Claim:
		return c.Repeat(o.Seq)
	case o.Call.State != chat.CallStateReady:
		return conflict(o, "claimed")
	case o.Call.Scope != "" && o.Call.Scope != claim.Scope:
		return chat.Errorf(chat.ErrConflict, "the call belongs to the scope %q", o.Call.Scope)
	case o.endedClaim(claim.Claim):
		return chat.Errorf(chat.ErrConflict, "that claim has ended; make a fresh one")
	}
	switch {
	case o.Call.Kind == chat.CallKindUndo:
		if err := c.checkUndoClaim(o, claim); err != nil {
			return err
		}
	case o.Call.Manual:
		if err := checkManualClaim(o, claim); err != nil {
			return err
		}
	case o.Call.Page != nil && claim.Place != nil:
		if err := c.admitTab(o, claim.Place); err != nil {
			return err
		}
		c.notice(claim.Place)
	}
	c.regate(o)
	if o.Call.State != chat.CallStateReady {
		c.Refusal = conflict(o, "claimed")
		return nil
	}
	o.Claim, o.LongLived = claim.Claim, claim.LongLived
	o.Call.Tries++
	c.move(o, chat.CallStateClaimed)
	return nil
}

// ClaimLate makes the claim of a call that has run without waiting for it.
func (c *Change) ClaimLate(o *OpenCall, claim chat.Claim) error {
	if o.Call.State == chat.CallStateReady && !o.repeatable() {
		return chat.Errorf(chat.ErrConflict, "the call is not repeatable, so it must be claimed before it runs")
	}
	return c.Claim(o, claim)
}

// Release ends a claim without a result, or hands it to its tab's next document.
func (c *Change) Release(o *OpenCall, r chat.Release) error {
	switch {
	case o.Call.State == chat.CallStateDone && o.Claim == r.Claim, o.endedClaim(r.Claim):
		return c.Repeat(o.Seq)
	case o.Call.State == chat.CallStateReady && !r.HandOver && len(o.EndedClaims) < maxClaims:
		// The claim may still be on its way from a page that has been left. It is ended now, since nobody
		// would release it later. One that is handed over stays usable, for the tab's next document.
		o.EndedClaims = append(o.EndedClaims, r.Claim)
		c.edited, c.Refusal = true, errNotTheClaim
		return nil
	case o.Call.State != chat.CallStateClaimed || o.Claim != r.Claim:
		return errNotTheClaim
	}
	if !o.Call.IsSide() {
		c.awaitArrival(r.Navigation)
	}
	switch {
	case r.HandOver:
		c.handOver(o)
	case r.Unused && o.HandedOver.IsZero():
		o.Call.Tries--
		c.giveBack(o)
	default:
		c.lose(o, "the page was closed or reloaded while the tool was running")
	}
	return nil
}

// PostResult closes a claimed call. badOutput says how the result's output fails its schema, if it does.
func (c *Change) PostResult(o *OpenCall, r chat.Result, badOutput string) error {
	switch {
	case r.Claim == "":
		return chat.Errorf(chat.ErrConflict, "a result needs the claim under which the tool ran")
	case o.Claim != r.Claim:
		return errNotTheClaim
	case o.Call.Outcome == chat.OutcomeSucceeded || o.Call.Outcome == chat.OutcomeFailed:
		return c.Repeat(o.Seq)
	case o.Call.State == chat.CallStateDone:
		if o.Call.Late == nil {
			o.Call.Late = &chat.LateResult{Output: r.Output, Error: r.Error}
			o.Call.Files = c.storeFiles(r.Files)
			c.logCall(o)
		}
		c.Refusal = chat.Errorf(chat.ErrConflict, "the call was closed before this result came: %s", o.Call.Error)
		return nil
	}
	c.finishCall(o, ToolOutcome{
		Output: r.Output, Files: r.Files, Error: r.Error, BadOutput: badOutput, Data: r.Data, CardFiles: r.CardFiles, Undoable: r.Undoable,
	})
	if !o.Call.IsSide() {
		c.takePageOfResult(r)
	}
	return nil
}

// takePageOfResult takes what a result says of its page, unless the run has gone to another tab meanwhile.
func (c *Change) takePageOfResult(r chat.Result) {
	c.awaitArrival(r.Navigation)
	switch b := c.Run.Binding; {
	case b == nil || r.Place == nil:
		c.takePage(r.Page)
	case r.Place.Tab == b.Page.Tab:
		c.takePage(r.Page)
		c.notice(r.Place)
	}
}

// Skip closes a question, or a call that nobody has claimed.
func (c *Change) Skip(o *OpenCall) error {
	switch {
	case o.Call.Outcome == chat.OutcomeSkipped:
		return c.Repeat(o.Seq)
	case o.Call.State == chat.CallStateAwaitingAnswer:
		c.fail(o, chat.OutcomeSkipped, "skipped by user: the question was not answered")
	case !o.Waiting():
		return conflict(o, "skipped")
	case o.Call.Tries > 0:
		c.fail(o, chat.OutcomeSkipped, "skipped by user after an interrupted try: outcome unknown")
	default:
		c.fail(o, chat.OutcomeSkipped, "skipped by user: the tool was not run")
	}
	return nil
}

// Answer closes a question. fault says why the value is no answer to it, if it is not.
func (c *Change) Answer(o *OpenCall, value json.RawMessage, fault error) error {
	switch {
	case o.Call.Kind == chat.CallKindQuestion && o.Call.Outcome == chat.OutcomeSucceeded && jsonvalue.Equal(o.Call.Output, value):
		return c.Repeat(o.Seq)
	case o.Call.State != chat.CallStateAwaitingAnswer:
		return conflict(o, "answered")
	case fault != nil:
		return chat.Errorf(chat.ErrBadValue, "%w", fault)
	}
	c.succeed(o, value, nil)
	return nil
}
