package bolt

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"go.etcd.io/bbolt"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/store/storetest"
)

func TestStore(t *testing.T) {
	storetest.Run(t, func(t *testing.T) func() (storetest.Store, error) {
		dir := t.TempDir()
		return func() (storetest.Store, error) { return Open(dir) }
	})
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// refused checks that an error says each of the words.
func refused(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Fatalf("got the error %v, want one with %q", err, word)
		}
	}
}

func mustOpen(t testing.TB, dir string) *Store {
	t.Helper()
	s, err := Open(dir)
	ok(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func key(thread any) engine.Key { return engine.Key{Owner: "ann", Thread: fmt.Sprint(thread)} }

// newThread returns a thread's first commit, with a file of that size.
func newThread(thread any, fileBytes int) engine.Commit {
	return engine.Commit{
		Head:    engine.Head{Key: key(thread), Version: 1, State: fmt.Append(nil, "state of ", thread), Nodes: []string{"node"}},
		Records: []engine.Record{{Seq: 1, Name: "name", Data: fmt.Append(nil, "event of ", thread)}},
		Blobs:   []engine.Blob{{ID: "file", Data: bytes.Repeat([]byte("x"), fileBytes)}},
	}
}

func usedBytes(t testing.TB, s *Store) (size int64) {
	ok(t, s.db.View(func(tx *bbolt.Tx) error {
		size = tx.Size()
		return nil
	}))
	return size
}

func pagesWritten(s *Store) int64 {
	stats := s.db.Stats().TxStats
	return stats.GetPageCount()
}

func TestDeleteLeavesNoKey(t *testing.T) {
	s, c := mustOpen(t, t.TempDir()), newThread("t", 100_000)
	c.Head.Due = c.Head.Due.AddDate(2000, 0, 0)
	ok(t, s.Commit(t.Context(), c))
	ok(t, s.Delete(t.Context(), key("t"), 1))
	ok(t, s.view(func(tb table) (err error) {
		for k := range tb.ascend(nil, 0) {
			if string(k) != formatKey {
				err = errors.Join(err, fmt.Errorf("%q is left", k))
			}
		}
		return err
	}))
}

func TestACommitWritesFewPagesWhateverIsNearby(t *testing.T) {
	const size = 16 << 20
	s := mustOpen(t, t.TempDir())
	large := newThread("t", size)
	large.Records[0].Data = make([]byte, size)
	ok(t, s.Commit(t.Context(), large))
	expectSmall := func(what string, c engine.Commit) {
		before := pagesWritten(s)
		ok(t, s.Commit(t.Context(), c))
		if pages := pagesWritten(s) - before; pages > 6 {
			t.Errorf("a commit %s wrote %d pages", what, pages)
		}
	}
	next := engine.Commit{Previous: 1, Head: large.Head, Records: []engine.Record{{Seq: 2}}}
	next.Head.Version = 2
	expectSmall("beside large values", next)
	ok(t, s.Delete(t.Context(), key("t"), 2))
	ok(t, s.Commit(t.Context(), newThread("u", 1)))
	expectSmall("after a large deletion", newThread("v", 1))
}

func TestDiskGrowsWithTheThreadsLength(t *testing.T) {
	s := mustOpen(t, t.TempDir())
	s.db.NoSync = true
	d := storetest.NewDriver(t, s)
	d.Repeat(30, 1, func() error { return d.Turn("t") })
	short := usedBytes(t, s)
	d.Repeat(270, 1, func() error { return d.Turn("t") })
	if long := usedBytes(t, s); long > 11*short {
		t.Fatalf("30 turns take %d bytes and 300 take %d", short, long)
	}
}
