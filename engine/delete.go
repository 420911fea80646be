package engine

import (
	"context"
	"errors"
	"time"
)

// Delete removes a thread with its events and files, and stops its run.
func (e *Engine) Delete(ctx context.Context, u User, id string) error {
	key, err := keyOf(u, id)
	if err != nil {
		return err
	}
	return e.delete(ctx, key, func(t *thread) error { return e.allow(u, t.Agent) })
}

// delete removes a thread unless veto returns an error.
func (e *Engine) delete(ctx context.Context, key Key, veto func(*thread) error) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
	defer cancel()
	s := e.slots.acquire(key)
	defer e.slots.release(s)
	s.writing.Lock()
	defer s.writing.Unlock()
	for {
		t, err := e.reload(ctx, s)
		if err != nil {
			return err
		}
		if t.Seq == 0 {
			return errNoThread
		}
		if err := veto(t); err != nil {
			return err
		}
		if err := e.store.Delete(ctx, key, t.version); errors.Is(err, ErrConflict) {
			continue
		} else if err != nil {
			e.suspects.add(key, inDoubt)
			return e.storeFailed(err)
		}
		e.forget(s)
		e.reconcile(s, &thread{})
		e.relay.post(notice{Key: key, Deleted: true})
		return nil
	}
}

// forget drops what this node holds of a deleted thread.
func (e *Engine) forget(s *slot) {
	s.forget()
	e.histories.remove(s.key)
}

// retain deletes old threads, now and then every hour.
func (e *Engine) retain(retention time.Duration) {
	for {
		cutoff := now().Add(-retention)
		for head, err := range allHeads(e.ctx, e.store) {
			if err != nil {
				_ = e.storeFailed(err)
			} else if head.Updated.Before(cutoff) {
				// A thread that cannot be deleted now is tried again in the next round.
				_ = e.delete(e.ctx, head.Key, func(t *thread) error {
					if t.Run != nil || !t.Updated.Before(cutoff) {
						return ErrConflict
					}
					return nil
				})
			}
		}
		if !sleep(e.ctx, time.Hour) {
			return
		}
	}
}
