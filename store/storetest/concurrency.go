package storetest

import (
	"errors"
	"fmt"
	"sync"

	"github.com/errand-chat/errand/engine"
)

// together runs do side by side and returns each one's error.
func together(count int, do func(i int) error) []error {
	errs := make([]error, count)
	start := make(chan struct{})
	var wg sync.WaitGroup
	for i := range count {
		wg.Go(func() {
			<-start
			errs[i] = do(i)
		})
	}
	close(start)
	wg.Wait()
	return errs
}

// appending returns a commit that adds one record, and says in each part which version it is.
func appending(k engine.Key, previous, version int64, seq uint64) engine.Commit {
	mark := fmt.Append(nil, version)
	return engine.Commit{
		Previous: previous, Head: head(k, version),
		Records: []engine.Record{{Seq: seq, Name: string(mark), Data: mark}},
		Blobs:   []engine.Blob{{ID: string(mark), Data: mark}},
	}
}

func rivals(f *fixture) { contest(f, f.store) }

// contest has rivals make, change and delete one thread, spread over the stores.
func contest(f *fixture, stores ...Store) {
	const count, rounds = 16, 6
	k := key("t")
	var stored engine.Commit
	for round := range int64(rounds) {
		rival := func(i int) engine.Commit {
			return appending(k, stored.Head.Version, round*count+int64(i)+1, uint64(len(stored.Records))+1)
		}
		won := rival(f.soleWinner(together(count, func(i int) error { return stores[i%len(stores)].Commit(f.Context(), rival(i)) })))
		stored = engine.Commit{Head: won.Head, Records: append(stored.Records, won.Records...), Blobs: append(stored.Blobs, won.Blobs...)}
		f.holds(stored)
	}
	f.soleWinner(together(count, func(i int) error {
		s := stores[i/2%len(stores)]
		if i%2 == 0 {
			return s.Delete(f.Context(), k, stored.Head.Version)
		}
		return s.Commit(f.Context(), appending(k, stored.Head.Version, plenty+int64(i), rounds+1))
	}))
}

func (f *fixture) soleWinner(errs []error) int {
	f.Helper()
	var winners []int
	for i, err := range errs {
		if err == nil {
			winners = append(winners, i)
		} else {
			f.fails("a loser", err, engine.ErrConflict)
		}
	}
	f.equal("the number of winners", len(winners), 1)
	return winners[0]
}

func bystanders(f *fixture) {
	commit := func(i int) engine.Commit {
		c := whole(key(fmt.Sprint("t", i)))
		c.Previous = int64(i % 2 * 7)
		return c
	}
	for i, err := range together(64, func(i int) error { return f.store.Commit(f.Context(), commit(i)) }) {
		if c := commit(i); c.Previous == 0 {
			f.ok(err)
			f.holds(c)
		} else {
			f.fails("a stale commit", err, engine.ErrConflict)
			f.lacks(c.Head.Key)
		}
	}
}

func wholeCommits(f *fixture) {
	const last = 60
	k := key("t")
	f.commit(appending(k, 0, 1, 1))
	written := make(chan struct{})
	f.ok(errors.Join(together(3, func(i int) error {
		if i > 0 {
			return readWholeCommits(f, k, written)
		}
		defer close(written)
		for version := int64(2); version <= last; version++ {
			if err := f.store.Commit(f.Context(), appending(k, version-1, version, uint64(version))); err != nil {
				return err
			}
		}
		return nil
	})...))
}

func readWholeCommits(f *fixture, k engine.Key, written <-chan struct{}) error {
	for {
		h, err := f.store.Load(f.Context(), k)
		if err != nil {
			return err
		}
		_, findErr := f.store.Find(f.Context(), k, fmt.Sprint(h.Version))
		_, blobErr := f.store.Blob(f.Context(), k, fmt.Sprint(h.Version))
		if err := errors.Join(findErr, blobErr); err != nil {
			return fmt.Errorf("the head of version %d came before the rest: %w", h.Version, err)
		}
		records, err := f.store.Records(f.Context(), k, 0, plenty)
		if err != nil {
			return err
		}
		if h, err = f.store.Load(f.Context(), k); err != nil {
			return err
		} else if h.Version < int64(len(records)) {
			return fmt.Errorf("record %d came before its head", len(records))
		}
		select {
		case <-written:
			return nil
		default:
		}
	}
}
