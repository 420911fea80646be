// Package operator holds what an operator does to a store: listing, checking, copying, erasing
// and preparing a restored one. It needs no running engine, and applies no access rules.
package operator

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/stored"
	"github.com/errand-chat/errand/store"
)

// A DamageError names a thread that is not whole, for an operator.
type DamageError struct {
	chat.Key
	Cause error
}

func (e *DamageError) Error() string {
	return fmt.Sprintf("owner %q, thread %s: %v", e.Owner, e.Thread, e.Cause)
}

// Unwrap returns [chat.ErrDamaged] and the cause.
func (e *DamageError) Unwrap() []error { return []error{chat.ErrDamaged, e.Cause} }

// Threads yields every thread of every owner. It goes on after a damaged one,
// for which it yields the key and a [DamageError]. Any other error ends it.
func Threads(ctx context.Context, s store.Store) iter.Seq2[chat.Thread, error] {
	return func(yield func(chat.Thread, error) bool) {
		for head, err := range stored.ThreadHeads(ctx, s) {
			if err != nil {
				yield(chat.Thread{}, err)
				return
			}
			if !yield(ThreadOf(head)) {
				return
			}
		}
	}
}

// ThreadOf returns the thread in a head, or its key and a [DamageError].
func ThreadOf(head store.Head) (chat.Thread, error) {
	t, err := stored.DecodeThread(head)
	if err != nil {
		return chat.Thread{Key: head.Key}, &DamageError{head.Key, err}
	}
	return t.Public(), nil
}

// Log returns all of a thread's events.
func Log(ctx context.Context, s store.Store, key chat.Key) (events []*chat.Event, err error) {
	t, err := stored.Load(ctx, s, key)
	if err != nil {
		return nil, err
	}
	if t.Seq == 0 {
		return nil, chat.ErrNoThread
	}
	err = stored.Scan(ctx, s, key, 0, t.Seq, func(e *chat.Event, _ store.Record) { events = append(events, e) })
	return events, err
}

// FindDamage reads every thread, event and file. Its error is one that ended the search.
func FindDamage(ctx context.Context, s store.Store) (threads int, damaged []*DamageError, err error) {
	for head, err := range stored.ThreadHeads(ctx, s) {
		if err != nil {
			return threads, damaged, err
		}
		_, err := readWhole(ctx, s, head)
		switch {
		case errors.Is(err, chat.ErrNoThread):
			continue // it was deleted meanwhile
		case errors.Is(err, chat.ErrDamaged):
			damaged = append(damaged, &DamageError{head.Key, err})
		case err != nil:
			return threads, damaged, err
		}
		threads++
	}
	return threads, damaged, nil
}

// readWhole reads a thread as the one commit that would make it, and checks it on the way.
func readWhole(ctx context.Context, s store.Store, head store.Head) (store.Commit, error) {
	t, err := stored.DecodeThread(head)
	if err != nil {
		return store.Commit{}, err
	}
	whole, fileIDs := store.Commit{Head: head}, map[string]bool{}
	err = stored.Scan(ctx, s, head.Key, 0, t.Seq, func(e *chat.Event, r store.Record) {
		whole.Records = append(whole.Records, r)
		files := e.Files
		if e.Call != nil {
			files = e.Call.Files
		}
		for _, f := range files {
			fileIDs[f.ID] = true
		}
		if e.ToolsFile != "" {
			fileIDs[e.ToolsFile] = true
		}
	})
	if err != nil {
		return store.Commit{}, err
	}
	for _, id := range slices.Sorted(maps.Keys(fileIDs)) {
		_, blob, err := stored.ReadFile(ctx, s, head.Key, id)
		if errors.Is(err, chat.ErrNotFound) {
			if _, err := s.Load(ctx, head.Key); errors.Is(err, chat.ErrNotFound) {
				return store.Commit{}, chat.ErrNoThread
			}
			return store.Commit{}, chat.Errorf(chat.ErrDamaged, "file %s is missing", id)
		}
		if err != nil {
			return store.Commit{}, fmt.Errorf("file %s: %w", id, err)
		}
		whole.Blobs = append(whole.Blobs, blob)
	}
	return whole, nil
}
