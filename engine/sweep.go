package engine

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/errand-chat/errand/engine/internal/budget"
	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/engine/internal/stored"
	"github.com/errand-chat/errand/internal/shared/wake"
	"github.com/errand-chat/errand/store"
)

const (
	sweepPace  = budget.FlushPace
	sweepBatch = 256
	// sweepers lets a batch share the store's group commits.
	sweepers = 32
)

// A recheckReason is why a thread's stored state may differ from what this node acts on.
// A later one includes those before it.
type recheckReason int

const (
	// recheckNow is for a change by another node.
	recheckNow recheckReason = iota
	// recheckLater waits for the next sweep, to give a failing store time.
	recheckLater
	// recheckAfterFailedWrite does too. The write may have been stored all the
	// same, or be stored yet, with jobs for this node.
	recheckAfterFailedWrite
)

// rechecks holds the threads that are to be read again.
type rechecks struct {
	mu    sync.Mutex
	keys  map[Key]recheckReason
	added wake.Signal
}

func (r *rechecks) add(key Key, why recheckReason) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.keys[key] = max(r.keys[key], why)
	if why == recheckNow {
		r.added.Raise()
	}
}

func (r *rechecks) take() map[Key]recheckReason {
	r.mu.Lock()
	defer r.mu.Unlock()
	taken := r.keys
	r.keys = map[Key]recheckReason{}
	return taken
}

// sweep is the engine's one timer. It asks the store what needs a look, which is
// why a suspended run needs no goroutine, timer or memory of its own.
func (e *Engine) sweep() {
	tick := time.NewTicker(sweepPace)
	defer tick.Stop()
	failing := false
	for e.ctx.Err() == nil {
		more, err := e.sweepOnce()
		if err != nil && !failing && e.ctx.Err() == nil {
			e.log.Error("the store failed; runs go on when it returns", "error", err)
		}
		failing = err != nil
		for waiting := !more || failing; waiting; {
			select {
			case <-e.rechecks.added:
				e.recheck()
			case <-tick.C:
				waiting = false
			case <-e.ctx.Done():
				return
			}
		}
	}
}

// sweepOnce reports whether there may be more to do at once.
func (e *Engine) sweepOnce() (more bool, err error) {
	ctx, cancel := context.WithTimeout(e.ctx, store.CallTimeout)
	defer cancel()
	e.recheck()
	// The store goes on listing damaged threads, and they must not fill the batch.
	paused := e.damaged.paused()
	limit := sweepBatch + len(paused)

	orphans, orphansErr := e.orphans(ctx, limit)
	orphans = slices.DeleteFunc(orphans, func(o Orphan) bool { return paused[o.Key] })
	adopted := forEach(orphans, func(o Orphan) error {
		_, err := e.apply(ctx, o.Key, always(func(c *state.Change) { c.TakeOver(o.Node) }))
		return e.pauseIfDamaged(o.Key, err)
	})

	due, dueErr := e.store.Due(ctx, stored.Now(), limit)
	due = slices.DeleteFunc(due, func(key Key) bool { return paused[key] })
	expired := forEach(due, func(key Key) error {
		_, err := e.apply(ctx, key, noChange)
		return e.pauseIfDamaged(key, err)
	})

	more = adopted >= sweepBatch || expired >= sweepBatch
	return more, errors.Join(orphansErr, dueErr, e.meter.Flush(ctx))
}

// orphans leaves out the jobs that wait for an agent which this node lacks. They must not fill the batch either.
func (e *Engine) orphans(ctx context.Context, limit int) ([]Orphan, error) {
	orphans, err := e.store.Orphans(ctx, limit+e.passedOver)
	listed, s := len(orphans), e.current()
	orphans = slices.DeleteFunc(orphans, func(o Orphan) bool { return s.firstMissing(state.AgentsNeeded(o.Node)) != "" })
	e.passedOver = listed - len(orphans)
	return orphans, err
}

// pauseIfDamaged returns err, unless it is damage, which another try would not cure.
func (e *Engine) pauseIfDamaged(key Key, err error) error {
	if !errors.Is(err, ErrDamaged) {
		return err
	}
	e.damaged.pause(key)
	return nil
}

// recheck makes this node act on the stored state of the threads in doubt.
func (e *Engine) recheck() {
	reasons := e.rechecks.take()
	forEach(slices.Collect(maps.Keys(reasons)), func(key Key) error {
		_, err := e.apply(e.ctx, key, always(func(c *state.Change) {
			if reasons[key] == recheckAfterFailedWrite {
				c.Fence()
			}
		}))
		if errors.Is(err, ErrUnavailable) {
			e.rechecks.add(key, max(reasons[key], recheckLater))
		}
		return err
	})
}

// forEach does the items side by side and counts those that succeeded.
func forEach[T any](items []T, do func(T) error) int {
	var g errgroup.Group
	var succeeded atomic.Int32
	g.SetLimit(sweepers)
	for _, item := range items {
		g.Go(func() error {
			if err := do(item); err == nil {
				succeeded.Add(1)
			}
			return nil
		})
	}
	_ = g.Wait()
	return int(succeeded.Load())
}
