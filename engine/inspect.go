package engine

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
)

// The functions of this file are for operators. They work on a store, with or
// without a running engine, and apply no access rules.

// AllThreads yields every thread of every owner. It goes on after a damaged one.
func AllThreads(ctx context.Context, s Store) iter.Seq2[Thread, error] {
	return func(yield func(Thread, error) bool) {
		for head, err := range allHeads(ctx, s) {
			public := Thread{Key: head.Key}
			if err == nil {
				var t *thread
				if t, err = decodeThread(head); err == nil {
					public = t.public()
				}
			}
			if !yield(public, err) {
				return
			}
		}
	}
}

// Log returns all of a thread's events, with every approval, claim and result.
func Log(ctx context.Context, s Store, key Key) ([]*Event, error) {
	head, err := s.Load(ctx, key)
	if err != nil {
		return nil, err
	}
	_, events, err := export(ctx, s, head, false)
	return events, err
}

// Check reads every thread, event and file, and counts the threads.
// Its error names each thread that is not whole.
func Check(ctx context.Context, s Store) (threads int, err error) {
	var faults []error
	for head, err := range allHeads(ctx, s) {
		if err != nil {
			return threads, err
		}
		threads++
		if _, _, err := export(ctx, s, head, true); err != nil && len(faults) < maxFaults {
			faults = append(faults, fmt.Errorf("owner %q, thread %s: %w", head.Owner, head.Thread, err))
		}
	}
	return threads, errors.Join(faults...)
}

// export reads a thread as the one commit that would make it, and checks it on the way.
func export(ctx context.Context, s Store, head Head, withFiles bool) (whole Commit, events []*Event, err error) {
	t, err := decodeThread(head)
	if err != nil {
		return whole, nil, err
	}
	whole.Head = head
	var files []string
	for seq := uint64(0); seq < t.Seq; {
		records, err := s.Records(ctx, head.Key, seq, int(min(t.Seq-seq, logBatch))) //nolint:gosec // at most logBatch
		if err != nil {
			return whole, nil, err
		}
		for i := 0; i == 0 || i < len(records); i++ {
			if seq++; i == len(records) || records[i].Seq != seq {
				return whole, nil, fmt.Errorf("event %d is missing", seq)
			}
			e, err := decodeEvent(records[i])
			if err != nil {
				return whole, nil, err
			}
			events = append(events, e)
			files = append(files, e.fileIDs()...)
		}
		whole.Records = append(whole.Records, records...)
	}
	if !withFiles {
		return whole, events, nil
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(files))) {
		data, err := s.Blob(ctx, head.Key, id)
		if err != nil {
			return whole, nil, fmt.Errorf("file %s: %w", id, err)
		}
		whole.Blobs = append(whole.Blobs, Blob{ID: id, Data: data})
	}
	return whole, events, nil
}

func (e *Event) fileIDs() (ids []string) {
	files := e.Files
	if e.Call != nil {
		files = e.Call.Files
	}
	for _, f := range files {
		ids = append(ids, f.ID)
	}
	return ids
}

// allHeads yields every head. An error ends it.
func allHeads(ctx context.Context, s Store) iter.Seq2[Head, error] {
	return func(yield func(Head, error) bool) {
		for after := (Key{}); ; {
			heads, err := s.Scan(ctx, after, sweepBatch)
			if err = errors.Join(err, ctx.Err()); err != nil {
				yield(Head{}, err)
				return
			}
			for _, h := range heads {
				if after = h.Key; !yield(h, nil) {
					return
				}
			}
			if len(heads) < sweepBatch {
				return
			}
		}
	}
}
