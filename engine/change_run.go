package engine

import (
	"slices"
	"strings"
)

const titleBytes = 80

// send ends the live run, if any, and begins one for the message.
func (c *change) send(u User, m Send) error {
	switch {
	case c.Seq == 0:
		c.Agent, c.Title, c.Created = m.Agent, titleOf(m), c.now
	case m.Agent != c.Agent:
		return Errorf(ErrConflict, "this thread belongs to the agent %q", c.Agent)
	case m.IfIdle && c.Run != nil:
		return Errorf(ErrConflict, "a run is live in this thread")
	}
	if m.Replace != 0 && m.Replace != c.Turn.Message {
		return Errorf(ErrConflict, "only the last message can be edited")
	}
	c.cancel()
	files := c.storeFiles(m.Files)
	if m.Replace != 0 {
		if len(files) == 0 {
			files = c.Turn.Files
		}
		c.retract(true)
	}
	c.from = c.emit(&Event{
		Type: EventMessage, Role: RoleUser, ID: m.ID, Lane: c.Agent,
		Parts: []Part{{Type: PartText, Text: m.Text}}, Files: files,
	}).Seq
	c.Turn = turn{Message: c.from, Files: files}
	c.begin(u, m.Page, m.Scope)
	return nil
}

// retry takes back the last answer and asks the model again. The turn's calls
// and results stay in the history, so none of them is run again.
func (c *change) retry(u User, r Retry) error {
	if c.Run != nil {
		return Errorf(ErrConflict, "a run is live in this thread")
	}
	c.retract(false)
	c.begin(u, r.Page, r.Scope)
	return nil
}

func (c *change) retract(alsoMessage bool) {
	e := &Event{Type: EventRetract}
	if alsoMessage && c.Turn.Acted {
		e.Superseded = c.Turn.Message
	} else if alsoMessage {
		e.Withdrawn = append(e.Withdrawn, c.Turn.Message)
	}
	if c.Turn.Answer != 0 {
		e.Withdrawn = append(e.Withdrawn, c.Turn.Answer)
		c.Turn.Answer = 0
	}
	if e.Superseded != 0 || e.Withdrawn != nil {
		c.emit(e)
	}
}

func (c *change) begin(u User, p Page, scope string) {
	c.Updated = c.now
	c.Run = &run{Claims: u.Claims, Scope: scope, Lanes: []*lane{{Agent: c.Agent}}}
	c.declare(p)
}

// declare takes the tools and context that a page brings.
func (c *change) declare(p Page) {
	if p.Tools != nil {
		c.Run.Tools = p.Tools
	}
	if p.Context != nil {
		c.Run.Context = p.Context
	}
}

func (c *change) cancel() {
	if c.Run != nil {
		c.end(Cancelled, "")
	}
}

// end closes the run. Its text so far is kept, and every open call gets a result.
func (c *change) end(status Status, reason string) {
	for _, l := range slices.Backward(c.Run.Lanes) {
		c.keepDraft(l)
		for _, o := range slices.Clone(l.Calls) {
			switch {
			case o.Call.Kind == Delegation:
				c.fail(o, Stopped, "cancelled: the run ended before the delegate had finished; it may have done part of the task")
			case o.Call.State == Claimed || o.Call.Tries > 0:
				c.fail(o, Unknown, "outcome unknown: the run was cancelled while the tool was running")
			default:
				c.fail(o, Stopped, "cancelled: the run ended before this call began")
			}
		}
	}
	c.emit(&Event{Type: EventRun, Status: status, Error: reason, Usage: c.Run.Usage})
	c.Status, c.Run = status, nil
}

// keepDraft ends a lane's step, if it has one, with the text so far.
func (c *change) keepDraft(l *lane) {
	if l.Step == nil {
		return
	}
	var parts []Part
	draft := c.draft(l.Step.ID)
	if draft.Reasoning != "" {
		parts = append(parts, Part{Type: PartReasoning, Text: draft.Reasoning})
	}
	if draft.Text != "" {
		parts = append(parts, Part{Type: PartText, Text: draft.Text})
	}
	if parts != nil {
		c.emitStep(l, parts, true)
	}
	l.Step = nil
}

func titleOf(m Send) string {
	title := strings.Join(strings.Fields(clip(strings.TrimSpace(m.Text), 4*titleBytes)), " ")
	if title == "" && len(m.Files) > 0 {
		title = m.Files[0].Name
	}
	return clip(title, titleBytes)
}
