package engine

import (
	"context"
	"errors"
	"time"

	"github.com/errand-chat/errand/engine/internal/operator"
	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/engine/internal/stored"
	"github.com/errand-chat/errand/internal/shared/wake"
)

// Delete removes a thread with its events and files, and stops its run.
// It also removes a thread that is damaged.
func (e *Engine) Delete(ctx context.Context, u User, id string) error {
	key, err := keyOf(u, id)
	if err != nil {
		return err
	}
	err = e.eraser().EraseThread(context.WithoutCancel(ctx), key, func(t *state.Thread) error { return e.allow(u, t.Agent) })
	if errors.Is(err, ErrForbidden) {
		return err
	}
	return e.threadFailed(key, err)
}

func (e *Engine) eraser() operator.Eraser { return operator.Eraser{Store: e.store, Remove: e.remove} }

// remove deletes a version of a thread, and ends its feeds and jobs on every node.
func (e *Engine) remove(ctx context.Context, key Key, version int64) error {
	ctx, a, unlock := e.lockForWriting(ctx, key)
	defer unlock()
	watch := e.traceRemoval(ctx, key)
	if err := e.store.Delete(ctx, key, version); err != nil {
		if !errors.Is(err, ErrConflict) {
			e.rechecks.add(key, recheckAfterFailedWrite)
		}
		return err
	}
	watch.Committed()
	e.forget(a)
	e.reconcile(a, &state.Thread{})
	a.channel.PublishDeleted()
	return nil
}

// retain deletes old threads, now and then every hour.
func (e *Engine) retain(retention time.Duration) {
	for e.ctx.Err() == nil {
		e.deleteOlderThan(stored.Now().Add(-retention))
		wake.Sleep(e.ctx, time.Hour)
	}
}

func (e *Engine) deleteOlderThan(cutoff time.Time) {
	inUse := func(t *state.Thread) error {
		if t.Run != nil || !t.Updated.Before(cutoff) {
			return ErrConflict
		}
		return nil
	}
	for head, err := range stored.ThreadHeads(e.ctx, e.store) {
		if err != nil {
			_ = e.storeFailed(err)
			return
		}
		if head.Version == DamagedVersion {
			e.logDamage(head.Key, ErrDamaged)
		}
		// Damage can leave a thread's age unknown.
		if !head.Updated.IsZero() && head.Updated.Before(cutoff) {
			_ = e.eraser().EraseThread(e.ctx, head.Key, inUse) // the next round tries again
		}
	}
}
