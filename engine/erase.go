package engine

import (
	"context"
	"errors"
)

// Erase deletes all of an owner's threads, whatever their agents and damaged or not, and counts them.
func (e *Engine) Erase(ctx context.Context, owner string) (count int, err error) {
	return erase(ctx, e.store, owner, func(key Key) {
		s := e.slots.acquire(key)
		defer e.slots.release(s)
		e.forget(s)
		e.suspects.add(key, changedElsewhere) // which stops its jobs
	})
}

// EraseFrom is [Engine.Erase] for an operator's tool that has the store but runs
// no engine. The nodes of a [Cluster] are told, so that open pages drop the threads.
func EraseFrom(ctx context.Context, s Store, owner string) (count int, err error) {
	return erase(ctx, s, owner, func(Key) {})
}

func erase(ctx context.Context, s Store, owner string, deleted func(Key)) (count int, err error) {
	for {
		heads, err := s.List(ctx, owner, Listing{Limit: sweepBatch})
		if err != nil || len(heads) == 0 {
			return count, err
		}
		var gone []notice
		for _, h := range heads {
			if err := s.Delete(ctx, h.Key, h.Version); err == nil {
				deleted(h.Key)
				gone = append(gone, notice{Key: h.Key, Deleted: true})
			} else if !errors.Is(err, ErrConflict) { // one that has changed is listed again
				return count + len(gone), err
			}
		}
		count += len(gone)
		if cluster, ok := s.(Cluster); ok {
			if err := cluster.Broadcast(ctx, encode(gone)); err != nil {
				return count, err
			}
		}
	}
}
