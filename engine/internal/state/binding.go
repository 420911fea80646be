package state

import (
	"fmt"
	"slices"
	"time"

	"github.com/errand-chat/errand/engine/chat"
)

// tabWait is how long a run's tab must be silent before another may take its calls.
const tabWait = 10 * time.Second

// untoldPage is the thread's LastPage if the user has moved and the model has not heard of it.
const untoldPage = " "

var errOtherTab = chat.Errorf(chat.ErrConflict, "the run goes on in another tab")

// A Binding says which page and tab a run's client calls are for.
type Binding struct {
	Page chat.Place `json:"page"`
	// Shown is the id of the page that the tab was last known to show. It differs from Page's once the user has moved.
	Shown string `json:"shown"`
	// Began is the thread's Seq when the run began, which tells its calls from those of earlier runs.
	Began uint64 `json:"began"`
	// Heard is when the tab last did something.
	Heard time.Time `json:"heard"`
	// WaitingSince is set while the run waits to hear where a navigation has ended.
	WaitingSince time.Time `json:"waitingSince,omitzero"`
	// Arrived is the id of the last navigation that has ended.
	Arrived string `json:"arrived,omitzero"`
	// Note is the last that the models were given about the page.
	Note string `json:"note,omitzero"`
	// LeftScope says that a handler has led the tab out of the run's scope.
	LeftScope bool `json:"leftScope,omitzero"`
}

// bindNewRun binds a run that has just begun, if its sender names a page.
func (c *Change) bindNewRun(place *chat.Place) {
	if place == nil {
		return
	}
	if c.Turn.Page.ID != "" && c.Turn.Page.ID != place.ID {
		c.bindRetryAfterMove(place)
		return
	}
	c.Run.Binding = &Binding{Page: *place, Began: c.Seq}
	switch c.LastPage {
	case "", place.ID:
	case untoldPage:
		c.tellOfPage(fmt.Sprintf("The user is on %s. They changed pages earlier, so what you read before may be of another page.", nameOf(place)))
	default:
		c.tellOfPage(fmt.Sprintf("The user is on %s, which is not the page of the earlier turns. What you read before was of another page.", nameOf(place)))
	}
	c.show(place)
}

// bindRetryAfterMove keeps a retry to its turn's page, since the message was not written for this one.
func (c *Change) bindRetryAfterMove(place *chat.Place) {
	page := c.Turn.Page
	page.Tab = place.Tab
	c.Run.Binding = &Binding{Page: page, Shown: page.ID, Began: c.Seq}
	c.Run.Scope = c.Turn.Scope
	c.notice(place)
}

// unbind is for a run that ends. A note on its page that the model has yet to read would be untrue of the next run.
func (c *Change) unbind() {
	b := c.Run.Binding
	if b == nil {
		return
	}
	c.Turn.Page, c.Turn.Scope = b.Page, c.Run.Scope
	if !slices.Contains(c.Memory.Notes, b.Note) {
		return
	}
	c.Memory.Notes = slices.DeleteFunc(c.Memory.Notes, func(note string) bool { return note == b.Note })
	c.LastPage = untoldPage
}

// tellOfPage gives the models a note in place of the last one, if they have yet to read that.
// So a user who wanders about while a call waits adds one note to the prompt.
func (c *Change) tellOfPage(text string) {
	b := c.Run.Binding
	for _, l := range c.Lanes() {
		m := c.MemoryOf(l)
		m.Notes = slices.DeleteFunc(m.Notes, func(note string) bool { return note == b.Note })
	}
	b.Note = text
	c.tell(text)
}

// binding returns that of the live run, or nil.
func (t *Thread) binding() *Binding {
	if t.Run == nil {
		return nil
	}
	return t.Run.Binding
}

// nameOf quotes a page's title, since that is the page's text and not ours.
func nameOf(place *chat.Place) string {
	if place.Title == "" {
		return "a page without a title"
	}
	return fmt.Sprintf("the page titled %q", place.Title)
}

// isBound reports whether a call is one of a bound run, to be run in its page.
func (o *OpenCall) isBound() bool { return o.Call.Page != nil && !o.Call.IsSide() }

// changesPage reports whether a call may change the page that its run is bound to.
func (o *OpenCall) changesPage() bool { return o.isBound() && o.Call.Danger != chat.DangerRead }

// waitingPageCalls returns the calls of a bound run that have yet to begin in a page.
func (c *Change) waitingPageCalls() []*OpenCall {
	return slices.DeleteFunc(slices.Collect(c.Calls()), func(o *OpenCall) bool { return !o.Waiting() || !o.isBound() })
}

// Visit takes note of where a tab is. A call that asked only because its page was left is ready again once the tab is back.
func (c *Change) Visit(o *OpenCall, v chat.Visit) error {
	if !o.Waiting() || !o.isBound() {
		return conflict(o, "visited")
	}
	if err := c.admitTab(o, v.Place); err != nil {
		return err
	}
	c.notice(v.Place)
	return nil
}

// admitTab lets the run's tab act on a waiting call, or makes another tab the run's if that one has gone silent.
func (c *Change) admitTab(o *OpenCall, place *chat.Place) error {
	b := c.Run.Binding
	if c.awaitsArrival() {
		return chat.Errorf(chat.ErrConflict, "the run is waiting for its next page")
	}
	if place.Tab == b.Page.Tab {
		return nil
	}
	for other := range c.Calls() {
		if other.Call.State == chat.CallStateClaimed && other.isBound() {
			return errOtherTab
		}
	}
	if c.env.Now.Sub(b.Heard) < tabWait || c.env.Now.Sub(o.Since) < tabWait {
		return errOtherTab
	}
	c.moveToTab(place.Tab)
	return nil
}

func (c *Change) moveToTab(tab string) {
	b := c.Run.Binding
	b.Page.Tab = tab
	for _, o := range c.waitingPageCalls() {
		if o.Call.Page.Tab != tab {
			o.Call.Page = new(b.Page)
			c.logCall(o)
		}
	}
}

// show records the page that the run's tab displays.
func (c *Change) show(place *chat.Place) {
	b := c.Run.Binding
	b.Shown, b.Heard, c.LastPage, c.edited = place.ID, c.env.Now, place.ID, true
}

// notice handles the run's tab being on a page that no handler led it to. The run stays bound as it was.
func (c *Change) notice(place *chat.Place) {
	b := c.Run.Binding
	away := place.ID != b.Page.ID
	switch {
	case place.ID == b.Shown:
	case away:
		c.tellOfPage(fmt.Sprintf("The user has left %s, which your task is for, and is on another: %s. "+
			"The latest results may be of that other page, as will all that you read from now on. A change there needs the user's approval.",
			nameOf(&b.Page), nameOf(place)))
	default:
		c.tellOfPage(fmt.Sprintf("The user is back on %s, which your task is for. What you read while they were away was of another page.", nameOf(place)))
	}
	c.show(place)
	b.LeftScope = b.LeftScope && away
	for _, o := range c.waitingPageCalls() {
		switch {
		case !o.changesPage() || o.Call.Moved == away:
		case away:
			c.askAfterMove(o)
		default:
			c.resumeAfterReturn(o)
		}
	}
}

// askAfterMove takes back any approval, which was for the call's own page.
func (c *Change) askAfterMove(o *OpenCall) {
	o.AsksOnlyForMove = o.Call.State == chat.CallStateReady && !o.Call.Approved
	o.Call.Moved, o.Call.Approved, o.Decided = true, false, 0
	o.Call.State = chat.CallStateAwaitingApproval
	c.logCall(o) // Since stays, so that moving about keeps no call from going stale
}

func (c *Change) resumeAfterReturn(o *OpenCall) {
	o.Call.Moved = false
	switch {
	case !o.AsksOnlyForMove || o.Call.Stale:
		c.logCall(o)
	case c.env.Now.Sub(o.Since) >= staleAfter:
		c.goStale(o)
	default:
		o.Call.State = chat.CallStateReady
		c.logCall(o)
		c.regate(o)
	}
}

// bindByApproval moves the run to the tab and page where the user has approved one of its client calls.
// On another page only the approval of a change does that, since only its card has named both pages.
func (c *Change) bindByApproval(o *OpenCall, place *chat.Place) {
	o.Call.Moved = false
	if place == nil || !o.isBound() {
		return
	}
	b := c.Run.Binding
	if place.ID != b.Page.ID {
		if !o.changesPage() {
			return
		}
		c.tellOfPage(fmt.Sprintf("The user has left %s and chosen to go on with your task on another: %s. "+
			"What you read earlier may be of the page that they left.", nameOf(&b.Page), nameOf(place)))
		b.LeftScope = false
		c.revokeGrants()
		c.show(place)
	}
	b.Page = *place
	o.Call.Page = new(b.Page)
	for _, other := range c.waitingPageCalls() {
		changed := *other.Call.Page != b.Page
		other.Call.Page = new(b.Page)
		if other.Call.Moved {
			c.resumeAfterReturn(other)
		} else if changed {
			c.logCall(other)
		}
	}
	c.notice(place)
}
