package state

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/errand-chat/errand/engine/chat"
)

// move puts an open call in a new state and logs it.
func (c *Change) move(o *OpenCall, state chat.CallState) {
	o.Call.State, o.Since = state, c.env.Now
	c.logCall(o)
}

func (c *Change) logCall(o *OpenCall) {
	event := c.emit(chat.Event{Type: chat.EventCall, Call: new(o.Shown())})
	if o.Call.State == chat.CallStateDone {
		event.RepeatKeys = o.RepeatKeys
	}
	o.Seq = event.Seq
}

// start lets a call that has passed its gate go ahead.
func (c *Change) start(o *OpenCall) {
	if o.Call.Kind == chat.CallKindClient {
		c.move(o, chat.CallStateReady)
		return
	}
	o.Call.Tries++
	o.Job = c.newJob()
	c.move(o, chat.CallStateRunning)
}

// close gives a call its one result and drops it from its lane.
func (c *Change) close(o *OpenCall, outcome chat.Outcome) {
	o.Call.Outcome, o.Call.Stale, o.Call.Restored, o.Call.Moved = outcome, false, false, false
	c.move(o, chat.CallStateDone)
	if o.Call.IsSide() {
		c.closeSide(o)
		return
	}
	l := c.FindLane(o.Call.Parent)
	l.Calls = slices.DeleteFunc(l.Calls, func(other *OpenCall) bool { return other == o })
}

func (c *Change) fail(o *OpenCall, outcome chat.Outcome, message string) {
	o.Call.Error = message
	c.close(o, outcome)
}

func (c *Change) succeed(o *OpenCall, output json.RawMessage, files []chat.File) {
	o.Call.Output, o.Call.Files = output, c.storeFiles(files)
	c.close(o, chat.OutcomeSucceeded)
}

// A ToolOutcome is what came of a tool: one of the three texts, or else Output and Files.
type ToolOutcome struct {
	Output json.RawMessage
	Files  []chat.File
	// Data and CardFiles are for the card, and count with an Error too.
	Data      json.RawMessage
	CardFiles []chat.File
	// Undoable says that the page can undo the call, should it succeed.
	Undoable bool
	// Error is the tool's own.
	Error string
	// BadOutput says why what the tool returned cannot be used.
	BadOutput string
	// Lost says how a server tool lost touch with whatever did its work.
	Lost string
}

// FinishTool closes the call of a server tool's job, unless that job is over.
func (c *Change) FinishTool(jobID string, outcome ToolOutcome) {
	_, o := c.FindJob(jobID)
	switch {
	case o == nil:
	case outcome.Lost != "":
		c.lose(o, outcome.Lost)
	case outcome.Error != "" && o.Call.Tries > 1:
		c.fail(o, chat.OutcomeUnknown, "outcome unknown: an earlier try was cut off, and the next failed: "+outcome.Error)
	default:
		c.finishCall(o, outcome)
	}
}

func (c *Change) finishCall(o *OpenCall, outcome ToolOutcome) {
	o.Call.Data, o.Call.CardFiles = outcome.Data, c.storeFiles(outcome.CardFiles)
	switch {
	case outcome.Error != "":
		c.fail(o, chat.OutcomeFailed, outcome.Error)
	case outcome.BadOutput != "":
		c.fail(o, chat.OutcomeFailed, "the tool ran, but "+outcome.BadOutput)
	default:
		if outcome.Undoable && o.Call.Kind == chat.CallKindClient && !o.Call.Manual {
			c.keepUndoable(o)
		}
		c.succeed(o, outcome.Output, outcome.Files)
	}
}

// MayTryAgain reports whether the call's terms allow another try after one that was lost.
func (o *OpenCall) MayTryAgain() bool { return o.Terms.Idempotent && o.Call.Tries < maxTries }

// lose handles a call whose page or server went away while running it.
// Only an idempotent tool is tried again: for any other we would be guessing.
// One that was left for another node before its first try has nothing to guess at.
func (c *Change) lose(o *OpenCall, why string) {
	neverBegun := o.Job != nil && o.Job.Left != nil && o.Call.Tries == 0
	o.Job = nil
	today := c.env.Reviews[o.Call.ID].Tool
	if today != nil {
		o.Terms.Idempotent = o.Terms.Idempotent && today.Terms.Idempotent
		o.Call.Danger = o.Call.Danger.Worse(today.Danger)
	}
	switch {
	case !neverBegun && !o.MayTryAgain():
		c.fail(o, chat.OutcomeUnknown, "outcome unknown: "+why)
	case o.Call.Kind == chat.CallKindClient:
		c.giveBack(o)
	case c.mayHaveRunSinceBackup(o):
		c.goStale(o)
	case today != nil && !o.Call.Approved && !c.covered(o) && c.gated(o, today):
		o.Call.Granted = false
		c.move(o, chat.CallStateAwaitingApproval)
	default:
		c.start(o)
	}
}

// giveBack ends a claim and offers the call again. Time under a claim makes a call stale as waiting does.
func (c *Change) giveBack(o *OpenCall) {
	o.EndedClaims = append(o.EndedClaims, o.Claim)
	if len(o.EndedClaims) >= maxClaims {
		if o.Call.Tries > 0 {
			c.fail(o, chat.OutcomeUnknown, "outcome unknown: a try was interrupted, and no page would make another")
		} else {
			c.fail(o, chat.OutcomeExpired, "the tool was not run: pages kept claiming the call and giving it back")
		}
		return
	}
	o.Claim, o.LongLived, o.Renewed = "", false, time.Time{}
	if o.Call.Kind == chat.CallKindUndo && c.isOvertaken(&o.Call) {
		c.fail(o, chat.OutcomeStopped, overtakenUndo)
		return
	}
	if o.Call.IsSide() {
		c.move(o, chat.CallStateReady)
		return
	}
	if o.changesPage() && o.Call.Page.ID != c.Run.Binding.Page.ID {
		c.closeUnrun(o, "not run: the run has gone on to another page")
		return
	}
	if o.Call.Page != nil {
		o.Call.Page = new(c.Run.Binding.Page)
	}
	if c.mayHaveRunSinceBackup(o) || o.Call.Danger != chat.DangerRead && c.env.Now.Sub(o.Since) >= staleAfter {
		c.goStale(o)
		return
	}
	c.move(o, chat.CallStateReady)
	c.regate(o)
}

func (c *Change) goStale(o *OpenCall) {
	o.Call.Stale, o.Call.Approved, o.Call.Granted, o.Decided = true, false, false, 0
	o.Call.Restored = c.Run.Restored
	c.move(o, chat.CallStateAwaitingApproval)
}
