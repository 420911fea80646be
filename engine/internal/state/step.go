package state

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
)

// A Step is the outcome of a model request.
type Step struct {
	// Failure, if set, is why there is no reply. Only Uses then count.
	Failure string
	// FailedModel, if set, is the place of a model that was down. The step begins again, for another model.
	FailedModel *int
	// MissingAgent, if set, is one that this node lacks. The step is left for a node that has it.
	MissingAgent string
	// Uses has every request of the step, failed ones too.
	Uses  []chat.ModelUse
	Parts []chat.Part
	// Calls has an entry for each call among Parts.
	Calls     []ProposedCall
	Truncated bool
	Unread    []chat.UnreadFile
	// Measured is the size of the prompt that got the reply.
	Measured Measure
	// Checkpoint, if set, comes in place of a reply: the prompt must be shortened first.
	// Recap stands for all before its horizon, if that has moved.
	Checkpoint *Checkpoint
	Recap      *chat.Recap
}

// A ProposedCall is a model's call, checked against the tools that it was offered.
type ProposedCall struct {
	// ID is set if readers know the call already, from its draft.
	ID          string
	Tool, Title string
	Kind        chat.CallKind
	Input       json.RawMessage
	// Rejection, if set, is why the call is not run.
	Rejection string
	Faults    []chat.Fault
	// Declaration is for a client or server call.
	Declaration Declaration
	// Delegate and Task are for a delegation.
	Delegate, Task string
}

// PlaceDraftCall tells a call that a lane's model is still writing where it will run, and whether it may ask first.
func (t *Thread) PlaceDraftCall(call *chat.DraftCall, l *Lane, needsApproval bool, approveFrom map[string]chat.Danger) {
	call.Lane, call.Parent = l.Agent, l.Parent
	if call.Kind == chat.CallKindClient {
		call.Scope = t.Run.Scope
		if b := t.Run.Binding; b != nil {
			call.Page = new(b.Page)
		}
	}
	if call.Kind == chat.CallKindClient || call.Kind == chat.CallKindServer {
		unchanged := NewChange(t, Env{ApproveFrom: approveFrom})
		call.MayAsk = unchanged.gated(&OpenCall{Call: call.Call}, &Declaration{NeedsApproval: needsApproval})
	}
}

// FinishStep logs the outcome of a step's job and opens its calls, unless that job is over.
func (c *Change) FinishStep(jobID string, s Step) {
	l, _ := c.FindJob(jobID)
	if l == nil {
		return
	}
	for _, use := range s.Uses {
		c.Run.Usage.Add(use.Usage)
	}
	c.Unlogged = append(c.Unlogged, s.Uses...)
	if s.MissingAgent != "" {
		l.Step = c.leftJob(l.Parent, s.MissingAgent)
		return
	}
	if s.FailedModel != nil {
		// A new job has a new draft, so readers drop what the failed model had written.
		l.FailedModels = append(l.FailedModels, *s.FailedModel)
		c.beginStep(l)
		c.edited = true
		return
	}
	if s.Failure != "" {
		c.keepDraft(l)
		c.finishLane(l, "", s.Failure)
		return
	}
	if s.Checkpoint != nil {
		c.logCheckpoint(l, *s.Checkpoint, s.Recap)
		return
	}
	l.FailedModels = nil
	c.MemoryOf(l).Measured = s.Measured
	var parts []chat.Part
	var callIDs []string
	for _, part := range s.Parts {
		if part.Type == chat.PartCall {
			part.CallID = cmp.Or(s.Calls[len(callIDs)].ID, "call_"+c.newID())
			callIDs = append(callIDs, part.CallID)
		}
		// A call's tool and input are logged with the call, where an edit can change them.
		part.Tool, part.JSON, part.Failed, part.File = "", nil, false, nil
		parts = append(parts, part)
	}
	message := c.logStep(l, chat.Event{Parts: parts, Partial: s.Truncated, Unread: s.Unread})
	if len(callIDs) == 0 {
		c.finishLane(l, message.Text(), "")
	}
	for i, id := range callIDs {
		c.openNewCall(l, id, message.Seq, &s.Calls[i])
	}
}

// logStep ends a lane's step with its message. One that answers the turn takes the place of the answer before it.
func (c *Change) logStep(l *Lane, message chat.Event) *Event {
	message.Type, message.Role = chat.EventMessage, chat.RoleAssistant
	message.ID, message.Lane, message.Parent = l.Step.ID, l.Agent, l.Parent
	l.Step = nil
	if !message.IsAnswer() {
		c.Turn.Acted = true
		return c.emit(message)
	}
	if c.Turn.Answer != 0 {
		c.emit(chat.Event{Type: chat.EventRetract, Withdrawn: []uint64{c.Turn.Answer}})
	}
	answer := c.emit(message)
	c.Turn.Answer, c.Turn.Partial = answer.Seq, answer.Partial
	return answer
}

// keepDraft ends a lane's step, if it has one, with the text so far.
// That never takes the place of a whole answer, and nor does mere reasoning take that of any.
func (c *Change) keepDraft(l *Lane) {
	if l.Step == nil {
		return
	}
	draft := chat.Event{Parts: c.env.Drafts[l.Step.ID], Partial: true}
	hasText := strings.TrimSpace(draft.Text()) != ""
	if !hasText {
		draft.Parts = slices.DeleteFunc(slices.Clone(draft.Parts), func(p chat.Part) bool { return p.Type == chat.PartText })
	}
	retrying := l.Parent == "" && c.Turn.Answer != 0
	if len(draft.Parts) == 0 || retrying && (!c.Turn.Partial || !hasText) {
		l.Step = nil
		return
	}
	c.logStep(l, draft)
}

// finishLane ends the run, or hands a delegate's last text to the lane that asked.
func (c *Change) finishLane(l *Lane, text, failure string) {
	switch {
	case l.Parent == "" && failure == "":
		c.endRun(chat.StatusDone, "")
	case l.Parent == "":
		c.endRun(chat.StatusFailed, failure)
	default:
		c.Run.Lanes = slices.DeleteFunc(c.Run.Lanes, func(other *Lane) bool { return other == l })
		if delegation := c.FindCall(l.Parent); failure == "" {
			c.succeed(delegation, jsonvalue.Encode(text), nil)
		} else {
			c.fail(delegation, chat.OutcomeFailed, "the delegate failed, and may have done part of the task: "+failure)
		}
	}
}

// openNewCall turns a call from the model into an open call, or at once into a result.
func (c *Change) openNewCall(l *Lane, id string, step uint64, p *ProposedCall) {
	o := &OpenCall{Call: chat.Call{
		ID: id, Tool: p.Tool, Title: p.Title, Kind: p.Kind, Input: p.Input, Faults: p.Faults,
		Danger: cmp.Or(p.Declaration.Danger, chat.DangerRead), Lane: l.Agent, Parent: l.Parent, Step: step,
	}}
	l.Calls = append(l.Calls, o)
	switch {
	case p.Rejection != "":
		c.fail(o, chat.OutcomeRejected, p.Rejection)
	case p.Kind == chat.CallKindQuestion:
		c.move(o, chat.CallStateAwaitingAnswer)
	case p.Kind == chat.CallKindDelegation:
		c.move(o, chat.CallStateRunning)
		task := c.emit(chat.Event{
			Type: chat.EventMessage, Role: chat.RoleUser, Lane: p.Delegate, Parent: id, Parts: []chat.Part{{Type: chat.PartText, Text: p.Task}},
		})
		c.Run.Lanes = append(c.Run.Lanes, &Lane{Agent: p.Delegate, Parent: id, Start: task.Seq, Depth: l.Depth + 1})
	default:
		c.gate(o, &p.Declaration)
	}
}
