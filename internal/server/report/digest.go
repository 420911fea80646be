package report

import (
	"errors"
	"sync/atomic"
	"unique"

	"github.com/errand-chat/errand/engine"
)

// A Digest is what is kept in memory of one version of a thread.
type Digest struct {
	engine.Key
	agent   name
	updated int64 // in Unix milliseconds
	waiting bool
	// counts is never nil. Until the log has been read, it is empty or that of an earlier version.
	counts atomic.Pointer[counts]
}

// digestOf reads nothing of the thread's log.
func digestOf(t *engine.Thread) *Digest {
	d := &Digest{Key: t.Key, agent: unique.Make(t.Agent), updated: t.Updated.UnixMilli(), waiting: t.NeedsUser()}
	d.counts.Store(&counts{lastDay: DayOf(t.Updated)})
	return d
}

// Totals returns the thread's figures from a day on.
func (d *Digest) Totals(first Day) Totals { return d.counts.Load().since(first) }

// isThreadsOwn reports whether an error is about one thread, and so no reason to give up on the others.
func isThreadsOwn(err error) bool {
	return errors.Is(err, engine.ErrDamaged) || errors.Is(err, engine.ErrNotFound)
}
