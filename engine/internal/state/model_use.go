package state

import (
	"time"

	"github.com/errand-chat/errand/engine/chat"
)

// KeepStoppedUses notes the requests of a step that was given up, in the thread that was created at that time.
// They wait for the next event, so that readers hear nothing after the end of a run.
func (c *Change) KeepStoppedUses(created time.Time, uses []chat.ModelUse) {
	if c.Seq == 0 || !c.Created.Equal(created) {
		return
	}
	for _, use := range uses {
		use.Stopped, use.Error = true, ""
		c.Unlogged = append(c.Unlogged, use)
	}
	c.edited = true
}

// logUses moves the requests that wait onto an event. Those of a new answer pass over the retraction of the old one.
func (c *Change) logUses(e *chat.Event) {
	if e.Type != chat.EventRetract {
		e.Uses, c.Unlogged = c.Unlogged, nil
	}
}
