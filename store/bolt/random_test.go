package bolt

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/store/memory"
)

// Groups of random changes split and merge pages, and meet on one thread within a transaction.
func TestRandomGroupsAgreeWithTheMemoryStore(t *testing.T) {
	s, reference, r := mustOpen(t, t.TempDir()), memory.New(), rand.New(rand.NewPCG(1, 2))
	s.db.NoSync = true
	for round := range 100 {
		var changes []func() error
		var want []error
		for range 1 + r.IntN(12) {
			change := randomChange(t, r, reference)
			changes, want = append(changes, func() error { return change(s) }), append(want, change(reference))
		}
		if got := inOneGroup(s, changes...); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("round %d: got %v, want %v", round, got, want)
		}
		if round%10 == 9 && !bytes.Equal(contents(t, s), contents(t, reference)) {
			t.Fatalf("round %d: the stores differ", round)
		}
	}
	ok(t, s.Check())
}

func randomChange(t *testing.T, r *rand.Rand, reference engine.Store) func(engine.Store) error {
	data := func() []byte { return bytes.Repeat([]byte{byte(r.Int())}, r.IntN(1<<r.IntN(15))) }
	k := key(r.IntN(30))
	old, _ := reference.Load(t.Context(), k)
	log, _ := reference.Records(t.Context(), k, 0, 1000)
	if r.IntN(10) == 0 {
		old.Version++
	}
	if r.IntN(8) == 0 {
		return func(s engine.Store) error { return s.Delete(t.Context(), k, old.Version) }
	}
	c := engine.Commit{Previous: old.Version, Head: engine.Head{
		Key: k, Version: r.Int64N(1<<62) + 1, State: data(), Nodes: []string{"a", "b"}[:r.IntN(3)],
		Updated: time.UnixMilli(r.Int64N(5)).UTC(), Due: time.UnixMilli(r.Int64N(1 << 40)).UTC(),
	}}
	for i := range r.IntN(4) {
		c.Records = append(c.Records, engine.Record{Seq: uint64(len(log) + i + 1), Name: fmt.Sprint(r.IntN(3)), Data: data()})
	}
	return func(s engine.Store) error { return s.Commit(t.Context(), c) }
}

func contents(t *testing.T, s engine.Store) (all []byte) {
	heads, err := s.List(t.Context(), "ann", engine.Listing{Limit: 1000})
	ok(t, err)
	for _, h := range heads {
		records, err := s.Records(t.Context(), h.Key, 0, 1000)
		ok(t, err)
		named, err := s.Find(t.Context(), h.Key, "1")
		all = fmt.Appendf(all, "%x %x %x %v", h, records, named, err)
	}
	due, dueErr := s.Due(t.Context(), time.UnixMilli(1<<39), 1000)
	orphans, orphansErr := s.Orphans(t.Context(), 1000)
	return fmt.Append(all, due, dueErr, len(orphans), orphansErr)
}
