package engine

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/engine/internal/stored"
)

// A Receipt says that a command is stored. Pass it to [Engine.Follow] for what comes of it.
type Receipt struct {
	// Status is the run's, just after the command.
	Status Status
	// Call is the call that the command named, just after it.
	Call *Call
	// Next is the call that a result's Next has claimed; nil if that claim was refused.
	Next *Call
	// From is the Seq of the command's first event; for a repeat, the original's.
	From uint64
	// Repeat says that the command changed nothing.
	Repeat bool

	key    Key
	user   User
	events []*Event
}

// Send stores a message and begins a run, making the thread if it is new and
// ending its live run if it has one. No page need be open: the run goes as far
// as it can, and waits.
func (e *Engine) Send(ctx context.Context, u User, thread string, m Send) (_ Receipt, err error) {
	if err := state.CheckSend(m); err != nil {
		return Receipt{}, err
	}
	limits := &e.current().limits
	if err := checkSize("the message", len(m.Text), limits.MessageBytes, "message_bytes"); err != nil {
		return Receipt{}, err
	}
	if m.ID != "" && !storable(m.ID, maxNameBytes) {
		return Receipt{}, Errorf(ErrInvalid, "a message id is at most %d bytes, without NUL", maxNameBytes)
	}
	if m.Files, err = limits.cleanFiles(m.Files); err != nil {
		return Receipt{}, err
	}
	sender, err := senderOf(u)
	if err != nil {
		return Receipt{}, err
	}
	if m.Page, err = e.cleanRun(m.Page, m.Scope); err != nil {
		return Receipt{}, err
	}
	if m.Locale, err = e.cleanLocale(m.Locale); err != nil {
		return Receipt{}, err
	}
	return e.command(ctx, u, thread, true, func(ctx context.Context, c *state.Change) error {
		if m.ID != "" && c.Seq > 0 {
			original, err := stored.FindMessage(ctx, e.store, c.Key, m.ID)
			if err == nil {
				return c.Repeat(original)
			}
			if !errors.Is(err, ErrNotFound) {
				return e.threadFailed(c.Key, err)
			}
		}
		m := m
		m.Agent = cmp.Or(m.Agent, c.Agent)
		if m.Agent == "" {
			return Errorf(ErrInvalid, "a new thread needs an agent")
		}
		if err := e.admit(ctx, u, m.Agent, m.Files); err != nil {
			return err
		}
		c.TakeLocale(m.Locale, e.zones.find(m.TimeZone))
		if err := c.Send(sender, m); err != nil {
			return err
		}
		return limits.checkFiles(c.Turn.Files) // with those that an edit has kept
	})
}

// Retry asks the model again about the last turn, after a failure or to
// regenerate its answer. It runs no call again. While a run is live it is an [ErrConflict].
func (e *Engine) Retry(ctx context.Context, u User, thread string, r Retry) (_ Receipt, err error) {
	sender, err := senderOf(u)
	if err != nil {
		return Receipt{}, err
	}
	if r.Page, err = e.cleanRun(r.Page, r.Scope); err != nil {
		return Receipt{}, err
	}
	if r.Locale, err = e.cleanLocale(r.Locale); err != nil {
		return Receipt{}, err
	}
	return e.command(ctx, u, thread, false, func(ctx context.Context, c *state.Change) error {
		if err := e.admit(ctx, u, c.Agent, nil); err != nil {
			return err
		}
		c.TakeLocale(r.Locale, e.zones.find(r.TimeZone))
		return c.Retry(sender, r)
	})
}

// Cancel ends the live run, if there is one.
func (e *Engine) Cancel(ctx context.Context, u User, thread string) (Receipt, error) {
	return e.command(ctx, u, thread, false, always((*state.Change).Cancel))
}

// Rename sets a thread's title.
func (e *Engine) Rename(ctx context.Context, u User, thread, title string) (Receipt, error) {
	title = strings.Join(strings.Fields(title), " ")
	if title == "" || len(title) > 2*maxNameBytes {
		return Receipt{}, Errorf(ErrInvalid, "a title is 1 to %d bytes", 2*maxNameBytes)
	}
	return e.command(ctx, u, thread, false, always(func(c *state.Change) { c.Rename(title) }))
}
