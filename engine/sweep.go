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
)

const (
	sweepPace  = 250 * time.Millisecond
	sweepBatch = 256
	// sweepers lets a batch share the store's group commits.
	sweepers = 32
)

// suspects are threads whose stored state may differ from what this node acts
// on: after a commit that failed, or one by another node.
type suspects struct {
	mu    sync.Mutex
	keys  map[Key]bool
	added signal
}

func (s *suspects) add(key Key, urgent bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.keys[key] = true
	if urgent {
		s.added.raise()
	}
}

func (s *suspects) take() []Key {
	s.mu.Lock()
	defer s.mu.Unlock()
	keys := slices.Collect(maps.Keys(s.keys))
	clear(s.keys)
	return keys
}

// sweep is the engine's one timer. It asks the store what needs a look, which is
// why a suspended run holds no goroutine, timer or memory of its own.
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
			case <-e.suspects.added:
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
	ctx, cancel := context.WithTimeout(e.ctx, storeTimeout)
	defer cancel()
	e.recheck()
	orphans, orphansErr := e.store.Orphans(ctx, sweepBatch)
	adopted := forEach(orphans, func(o Orphan) error {
		_, err := e.apply(ctx, o.Key, func(_ context.Context, c *change) error {
			c.takeOver(o.Node)
			return nil
		})
		return err
	})
	due, dueErr := e.store.Due(ctx, now(), sweepBatch)
	expired := forEach(due, func(key Key) error { return e.touch(ctx, key) })
	return adopted == sweepBatch || expired == sweepBatch, errors.Join(orphansErr, dueErr, e.flushUsage(ctx))
}

func (e *Engine) recheck() {
	forEach(e.suspects.take(), func(key Key) error {
		err := e.touch(e.ctx, key)
		if errors.Is(err, ErrUnavailable) {
			e.suspects.add(key, false)
		}
		return err
	})
}

// touch applies a thread's deadlines and makes this node act on its stored state.
func (e *Engine) touch(ctx context.Context, key Key) error {
	_, err := e.apply(ctx, key, func(context.Context, *change) error { return nil })
	return err
}

// forEach does the items side by side and counts those that succeeded.
func forEach[T any](items []T, do func(T) error) int {
	var g errgroup.Group
	var succeeded atomic.Int32
	g.SetLimit(sweepers)
	for _, item := range items {
		g.Go(func() error {
			if do(item) == nil {
				succeeded.Add(1)
			}
			return nil
		})
	}
	_ = g.Wait()
	return int(succeeded.Load())
}
