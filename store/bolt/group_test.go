package bolt

import (
	"errors"
	"runtime"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"

	"go.etcd.io/bbolt"

	"github.com/errand-chat/errand/engine"
)

// inOneGroup makes the changes wait until they have all joined one group.
func inOneGroup(s *Store, changes ...func() error) []error {
	errs := make([]error, len(changes))
	var wg sync.WaitGroup
	s.writing.Lock()
	for i, change := range changes {
		wg.Go(func() { errs[i] = change() })
		for joined := false; !joined; runtime.Gosched() {
			s.joining.Lock()
			joined = s.forming != nil && len(s.forming.writes) > i
			s.joining.Unlock()
		}
	}
	s.writing.Unlock()
	wg.Wait()
	return errs
}

func committing(t *testing.T, s *Store, c engine.Commit) func() error {
	return func() error { return s.Commit(t.Context(), c) }
}

func transactions(t *testing.T, s *Store) (count int) {
	ok(t, s.db.View(func(tx *bbolt.Tx) error {
		count = tx.ID()
		return nil
	}))
	return count
}

func TestAGroupSharesOneSyncDespiteAConflict(t *testing.T) {
	s := mustOpen(t, t.TempDir())
	before := transactions(t, s)
	errs := inOneGroup(s, committing(t, s, newThread("a", 1)), committing(t, s, newThread("a", 1)), committing(t, s, newThread("b", 1)))
	if errs[0] != nil || !errors.Is(errs[1], engine.ErrConflict) || errs[2] != nil {
		t.Fatal(errs)
	}
	if count := transactions(t, s) - before; count != 1 || s.db.NoSync {
		t.Fatalf("%d transactions, NoSync %v", count, s.db.NoSync)
	}
}

func TestWritesShareSyncsOnOneCore(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	s := mustOpen(t, t.TempDir())
	const writers, rounds = 8, 20
	before := transactions(t, s)
	for round := range rounds {
		var wg sync.WaitGroup
		for i := range writers {
			wg.Go(func() {
				if err := s.Commit(t.Context(), newThread(strconv.Itoa(round*writers+i), 1)); err != nil {
					t.Error(err)
				}
			})
		}
		wg.Wait()
	}
	if count := transactions(t, s) - before; count > 3*rounds {
		t.Errorf("%d rounds of %d writes took %d transactions", rounds, writers, count)
	}
}

func TestOneCallersFailureFailsNobodyElse(t *testing.T) {
	s := mustOpen(t, t.TempDir())
	s.db.MaxSize = 8 << 20
	refusedHalfWay := newThread("refused", 1)
	refusedHalfWay.Records[0].Name = string(make([]byte, bbolt.MaxKeySize))
	for name, bad := range map[string]func() error{
		"refused": committing(t, s, refusedHalfWay),
		"huge":    committing(t, s, newThread("huge", 9<<20)),
		"panics":  func() error { return s.update(engine.Key{}, func(table) error { panic("a bad page") }) },
	} {
		first := committing(t, s, newThread(name+"1", 1))
		errs := inOneGroup(s, first, bad, committing(t, s, newThread(name+"2", 1)), first)
		if errs[0] != nil || errs[1] == nil || errors.Is(errs[1], engine.ErrConflict) || errs[2] != nil || !errors.Is(errs[3], engine.ErrConflict) {
			t.Fatalf("%s: %v", name, errs)
		}
	}
	if heads, err := s.Scan(t.Context(), engine.Key{}, 100); err != nil || len(heads) != 6 {
		t.Fatalf("%d threads are stored (%v), want 6", len(heads), err)
	}
	ok(t, s.Check())
}

func TestAFullDiskLosesNothingAndPasses(t *testing.T) {
	s := mustOpen(t, t.TempDir())
	s.db.MaxSize = 4 << 20
	stored := 0
	for ; s.Commit(t.Context(), newThread(stored, 100_000)) == nil; stored++ {
	}
	if heads, err := s.Scan(t.Context(), engine.Key{}, 100); err != nil || len(heads) != stored || stored == 0 {
		t.Fatalf("%d threads are stored (%v), and %d were acknowledged", len(heads), err, stored)
	}
	s.db.MaxSize = 0
	ok(t, s.Commit(t.Context(), newThread(stored, 100_000)))
	ok(t, s.Check())
}

func TestLoadWaitsUntilWhatItReadIsSynced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := mustOpen(t, t.TempDir())
		synced, loaded := make(chan struct{}), make(chan error, 1)
		ok(t, s.Commit(t.Context(), newThread("t", 1)))
		go s.update(key("t"), func(tb table) error { //nolint:errcheck // it only holds the group open
			tb.bucket.Tx().OnCommit(func() { <-synced })
			return nil
		})
		synctest.Wait()
		go func() {
			_, err := s.Load(t.Context(), key("t"))
			loaded <- err
		}()
		synctest.Wait()
		if _, err := s.Load(t.Context(), key("other")); !errors.Is(err, engine.ErrNotFound) || len(loaded) > 0 {
			t.Errorf("another thread gave %v, and %d loads did not wait", err, len(loaded))
		}
		close(synced)
		ok(t, <-loaded)
	})
}
