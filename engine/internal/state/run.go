package state

import (
	"slices"
	"strings"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/internal/shared/shorten"
)

const titleBytes = 80

var (
	errRunIsLive = chat.Errorf(chat.ErrConflict, "a run is live in this thread")
	errNoText    = chat.Errorf(chat.ErrInvalid, "the message has no text")
)

// CheckSend refuses a message that no thread would take.
func CheckSend(m chat.Send) error {
	switch {
	case m.Replace == 0 && len(m.Keep) > 0:
		return chat.Errorf(chat.ErrInvalid, "keep is for an edit, so it needs replace")
	case m.Replace == 0 && len(m.Files) == 0 && strings.TrimSpace(m.Text) == "":
		return errNoText
	}
	return nil
}

// Send ends the live run, if any, and begins one for a message that has passed [CheckSend].
func (c *Change) Send(from Sender, m chat.Send) error {
	switch {
	case c.Seq == 0:
		c.Agent, c.Created = m.Agent, c.env.Now
	case m.Agent != c.Agent:
		return chat.Errorf(chat.ErrConflict, "this thread belongs to the agent %q", c.Agent)
	case m.IfIdle && c.Run != nil:
		return errRunIsLive
	}
	files, err := c.keptFiles(m)
	if err != nil {
		return err
	}
	files = append(files, c.storeFiles(m.Files)...)
	if strings.TrimSpace(m.Text) == "" && len(files) == 0 {
		return errNoText
	}
	titles := c.Turn.Message == 0 || m.Replace != 0 && c.Turn.Titled
	if titles {
		c.Title = TitleOf(m.Text, files)
	}
	c.Cancel()
	if m.Replace != 0 {
		c.retractTurn()
	}
	message := c.emit(chat.Event{
		Type: chat.EventMessage, Role: chat.RoleUser, ID: m.ID, Lane: c.Agent,
		Parts: []chat.Part{{Type: chat.PartText, Text: m.Text}}, Files: files,
	})
	c.From = message.Seq
	c.Turn = Turn{Message: message.Seq, Files: files, Titled: titles}
	c.beginRun(from, m.Page, m.Scope)
	return nil
}

// keptFiles returns the files that an edit takes over from the message that it replaces.
func (c *Change) keptFiles(m chat.Send) (kept []chat.FileRef, err error) {
	switch {
	case m.Replace == 0:
		return nil, nil
	case m.Replace != c.Turn.Message:
		return nil, chat.Errorf(chat.ErrConflict, "only the last message can be edited")
	}
	for _, id := range m.Keep {
		if !slices.ContainsFunc(c.Turn.Files, func(f chat.FileRef) bool { return f.ID == id }) {
			return nil, chat.Errorf(chat.ErrInvalid, "keep names %q, which is no file of the edited message", shorten.Text(id, 80))
		}
	}
	for _, f := range c.Turn.Files {
		if m.Keep == nil || slices.Contains(m.Keep, f.ID) {
			kept = append(kept, f)
		}
	}
	return kept, nil
}

// retractTurn takes back the last message and its answer, for an edit.
func (c *Change) retractTurn() {
	e := chat.Event{Type: chat.EventRetract}
	if c.Turn.Acted {
		e.Superseded = c.Turn.Message
	} else {
		e.Withdrawn = append(e.Withdrawn, c.Turn.Message)
	}
	if c.Turn.Answer != 0 {
		e.Withdrawn = append(e.Withdrawn, c.Turn.Answer)
	}
	c.emit(e)
}

// Retry asks the model again. The last answer stands until there is a new one. The
// turn's calls and results stay in the history, so none of them is run again.
func (c *Change) Retry(from Sender, r chat.Retry) error {
	if c.Run != nil {
		return errRunIsLive
	}
	if c.Turn.Message == 0 {
		return chat.Errorf(chat.ErrConflict, "this thread has no message to answer")
	}
	c.beginRun(from, r.Page, r.Scope)
	return nil
}

// Cancel ends the live run, if any.
func (c *Change) Cancel() {
	if c.Run != nil {
		c.endRun(chat.StatusCancelled, "")
	}
}

// Rename gives the thread a title that no edit replaces.
func (c *Change) Rename(title string) { c.Title, c.Turn.Titled, c.edited = title, false, true }

func (c *Change) beginRun(from Sender, p chat.Page, scope string) {
	c.Updated = c.env.Now
	c.Memory.Checkpoint.Room = 0 // the model, or what made it refuse, may have changed
	c.Run = &Run{Sender: from, Scope: scope, Lanes: []*Lane{{Agent: c.Agent}}}
	c.takePage(p)
	c.bindNewRun(p.Place)
}

// takePage takes the tools and context that a page brings.
func (c *Change) takePage(p chat.Page) {
	if p.Tools != nil {
		c.takeTools(p.Tools)
	}
	if p.Context != nil {
		c.Run.Context = p.Context
	}
}

// endRun keeps the run's text so far, and gives every open call a result.
func (c *Change) endRun(status chat.Status, reason string) {
	for _, l := range slices.Backward(c.Run.Lanes) {
		c.keepDraft(l)
		for _, o := range slices.Clone(l.Calls) {
			switch {
			case o.Call.Kind == chat.CallKindDelegation:
				c.fail(o, chat.OutcomeStopped, "cancelled: the run ended before the delegate had finished; it may have done part of the task")
			case o.Call.Tries > 0:
				c.fail(o, chat.OutcomeUnknown, "outcome unknown: the run was cancelled while the tool was running")
			default:
				c.fail(o, chat.OutcomeStopped, "cancelled: the run ended before this call began")
			}
		}
	}
	c.unbind()
	c.emit(chat.Event{Type: chat.EventRun, Status: status, Error: reason, Usage: c.Run.Usage})
	c.Status, c.Run = status, nil
}

// TitleOf returns the title that a thread gets from its first message.
func TitleOf(text string, files []chat.FileRef) string {
	title := strings.Join(strings.Fields(shorten.Text(strings.TrimSpace(text), 4*titleBytes)), " ")
	if title == "" && len(files) > 0 {
		title = files[0].Name
	}
	return shorten.Text(title, titleBytes)
}
