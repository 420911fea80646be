package storetest

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/errand-chat/errand/engine"
)

func emptyStore(f *fixture) {
	f.lacks(key("t"))
	f.equal("List", f.list("ann", engine.Listing{Limit: plenty}), []engine.Head{})
	f.equal("Scan", f.scan(engine.Key{}, plenty), []engine.Head{})
	f.equal("Due", f.due(at(1e9), plenty), []engine.Key{})
	f.equal("Orphans", f.orphans(plenty), []string{})
}

// noise returns bytes of every value that do not compress.
func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // never fails
	return data
}

func roundTrip(f *fixture) {
	k := engine.Key{Owner: strings.Repeat("é", 256), Thread: strings.Repeat("Az9_", 32)}
	c := engine.Commit{
		Head: engine.Head{
			Key: k, Version: math.MaxInt64, Updated: at(123), Due: at(456), Nodes: []string{"b", "a"},
			Search: noise(300), State: noise(3000),
		},
		Records: []engine.Record{
			{Seq: 1, Name: strings.Repeat("ü", 128), Search: noise(700), Data: noise(100_000)},
			{Seq: 2},
			{Seq: 3, Name: `{"a",NULL}\`, Data: []byte{0}},
		},
		Blobs: []engine.Blob{{ID: "empty"}, {ID: "big", Data: noise(3 << 20)}},
	}
	f.commit(c)
	f.holds(c)

	c.Head = engine.Head{Key: k, Version: 1}
	f.commit(engine.Commit{Previous: math.MaxInt64, Head: c.Head})
	f.holds(c)
}

func valueSizes(f *fixture) {
	c := engine.Commit{Head: head(key("t"), 0)}
	for i, size := range []int{10, 4000, 5000, 70_000, 9000, 0, 4096, 100} {
		record := engine.Record{Seq: uint64(len(c.Records)) + 1, Data: noise(size)}
		blob := engine.Blob{ID: fmt.Sprint(i), Data: noise(size)}
		c.Head.Version, c.Head.State = int64(i+1), noise(size)
		f.commit(engine.Commit{Previous: int64(i), Head: c.Head, Records: []engine.Record{record}, Blobs: []engine.Blob{blob}})
		c.Records, c.Blobs = append(c.Records, record), append(c.Blobs, blob)
		f.holds(c)
	}
}

func conflicts(f *fixture) {
	k := key("t")
	loser := whole(k)
	loser.Previous, loser.Head.Version = 7, 9
	f.fails("replacing a thread that is not there", f.store.Commit(f.Context(), loser), engine.ErrConflict)
	f.fails("deleting a thread that is not there", f.store.Delete(f.Context(), k, 7), engine.ErrConflict)
	f.fails("deleting version 0", f.store.Delete(f.Context(), k, 0), engine.ErrConflict)
	emptyStore(f)

	f.commit(engine.Commit{Head: head(k, 5)})
	f.commit(engine.Commit{Previous: 5, Head: head(k, 3)})
	for _, loser.Previous = range []int64{0, 2, 5, 9} {
		f.fails("a stale commit", f.store.Commit(f.Context(), loser), engine.ErrConflict)
		f.fails("a stale delete", f.store.Delete(f.Context(), k, loser.Previous), engine.ErrConflict)
	}
	f.equal("the head", f.load(k), head(k, 3))
	f.lacksParts(k)
	f.equal("Due", f.due(at(1e9), plenty), []engine.Key{})
	f.equal("Orphans", f.orphans(plenty), []string{})
}

func recordPages(f *fixture) {
	var all []engine.Record
	for seq := range uint64(600) {
		all = append(all, engine.Record{Seq: seq + 1, Data: fmt.Append(nil, "event ", seq)})
	}
	f.commit(whole(key("s")))
	f.commit(engine.Commit{Head: head(key("t"), 1), Records: all[:300]})
	f.commit(whole(key("u")))
	f.commit(engine.Commit{Previous: 1, Head: head(key("t"), 2), Records: all[300:]})
	for _, page := range [][2]int{{0, 1}, {0, 600}, {254, 4}, {299, 2}, {590, 50}, {600, 5}, {5, 0}} {
		after, limit := page[0], page[1]
		got := f.records(key("t"), uint64(after), limit) //nolint:gosec // not negative
		f.equal(fmt.Sprint("the page ", page), got, all[after:min(after+limit, len(all))])
	}
	f.equal("the page after every Seq", f.records(key("t"), math.MaxUint64, 5), []engine.Record{})
}

func names(f *fixture) {
	k := key("t")
	records := []engine.Record{{Name: "a"}, {Name: "ab"}, {Name: "b"}, {Name: "b"}, {}, {Name: "A"}, {Name: "a"}}
	for i := range records {
		records[i].Seq, records[i].Data = uint64(i+1), fmt.Append(nil, i)
	}
	f.commit(engine.Commit{Head: head(k, 1), Records: records[:5]})
	f.commit(engine.Commit{Previous: 1, Head: head(k, 2), Records: records[5:]})
	for name, index := range map[string]int{"a": 6, "ab": 1, "b": 3, "A": 5} {
		found, err := f.store.Find(f.Context(), k, name)
		f.ok(err)
		f.equal("the record named "+name, found, records[index])
	}
	for _, name := range []string{"", "abc", "a ", "%"} {
		_, err := f.store.Find(f.Context(), k, name)
		f.fails("finding "+name, err, engine.ErrNotFound)
	}
}

func deletion(f *fixture) {
	threads := []string{"t", "t-", "tt"}
	for _, id := range threads {
		f.commit(whole(key(id)))
	}
	f.ok(f.store.Delete(f.Context(), key("t-"), 1))
	f.lacks(key("t-"))
	f.holds(whole(key("t")))
	f.holds(whole(key("tt")))

	f.commit(engine.Commit{Head: head(key("t-"), 1)})
	f.lacksParts(key("t-"))
	f.equal("a search for deleted text", ids(f.list("ann", engine.Listing{Match: []byte("<text"), Limit: plenty})), []string{"tt", "t"})
	for _, id := range threads {
		f.ok(f.store.Delete(f.Context(), key(id), 1))
	}
	emptyStore(f)
}

func sealedOwners(f *fixture) {
	owners := []string{
		"a", "A", "a ", " a", "ab", "a/", "a/t", "at", "a\x01", "a\x01t", "a\n", "a:t", "a%", "a_", "%", `a\`, "a'--", `"a"`,
		"\u00e9", "e\u0301", "a\U0010ffff", "NULL", strings.Repeat("a", 511), strings.Repeat("a", 512),
	}
	for _, owner := range owners {
		f.lacks(engine.Key{Owner: owner, Thread: "t"})
		f.equal("a new owner's list", f.list(owner, engine.Listing{Limit: plenty}), []engine.Head{})
		f.commit(whole(engine.Key{Owner: owner, Thread: "t"}))
		f.ok(f.store.AddUsage(f.Context(), 100, map[string]int64{owner: 1}))
	}
	f.lacks(engine.Key{Owner: "a", Thread: "tt"})
	for i, owner := range owners {
		c := whole(engine.Key{Owner: owner, Thread: "t"})
		f.holds(c)
		for _, q := range []engine.Listing{{}, {Match: []byte("<text")}, {Updated: at(1e9), Thread: "z"}} {
			q.Limit = plenty
			f.equal("the list of "+owner, f.list(owner, q), []engine.Head{c.Head})
		}
		next := whole(engine.Key{Owner: owners[(i+1)%len(owners)], Thread: "t"})
		f.equal("a search for another's text", f.list(owner, engine.Listing{Match: next.Records[0].Search, Limit: plenty}), []engine.Head{})
		f.equal("the usage of "+owner, f.usage(100, owner), [2]int64{1, int64(len(owners))})
		f.ok(f.store.Delete(f.Context(), c.Head.Key, 1))
	}
}

func ownership(f *fixture) {
	k := key("t")
	spoil := func(values ...[]byte) {
		for _, v := range values {
			clear(v[:cap(v)])
		}
	}
	given := whole(k)
	// Spare capacity may be the caller's next value.
	shared := append(bytes.Clone(given.Blobs[0].Data), "next"...)
	given.Blobs[0].Data = shared[:len(shared)-4]
	f.commit(given)
	f.equal("the bytes after a blob", shared[len(shared)-4:], []byte("next"))
	spoil(given.Head.State, given.Head.Search, given.Records[0].Data, given.Records[0].Search, shared)
	given.Head.Nodes[0] = "spoilt"

	for _, h := range []engine.Head{f.load(k), f.scan(engine.Key{}, 1)[0], f.list("ann", engine.Listing{Limit: 1})[0]} {
		spoil(h.State, h.Search)
		h.Nodes[0] = "spoilt"
	}
	found, err := f.store.Find(f.Context(), k, "first")
	f.ok(err)
	for _, r := range append(f.records(k, 0, plenty), found) {
		spoil(r.Data, r.Search)
	}
	blob, err := f.store.Blob(f.Context(), k, "large")
	f.ok(err)
	spoil(blob)
	f.holds(whole(k))

	h, records := f.load(k), f.records(k, 0, plenty)
	f.ok(f.store.Delete(f.Context(), k, 1))
	f.commit(whole(key("other")))
	f.ok(f.store.Close())
	f.equal("a head that outlived the store", h, whole(k).Head)
	f.equal("records that outlived the store", records, whole(k).Records)
}

func reopening(f *fixture) {
	f.commit(whole(key("kept")))
	f.commit(whole(key("deleted")))
	f.ok(f.store.Delete(f.Context(), key("deleted"), 1))
	f.ok(f.store.AddUsage(f.Context(), 100, map[string]int64{"ann": 3}))
	f.secret("first")
	f.reopen()
	f.commit(whole(key("new")))
	f.holds(whole(key("kept")))
	f.holds(whole(key("new")))
	f.lacks(key("deleted"))
	f.equal("List", ids(f.list("ann", engine.Listing{Limit: plenty})), []string{"new", "kept"})
	f.equal("how many are due", len(f.due(at(5), plenty)), 2)
	f.equal("Usage", f.usage(100, "ann"), [2]int64{3, 3})
	f.equal("Secret", f.secret("second"), "first")
}

func closed(f *fixture) {
	f.ok(f.store.Close())
	_, err := f.store.Load(f.Context(), key("t"))
	for _, err := range []error{err, f.store.Commit(f.Context(), whole(key("t")))} {
		if err == nil || errors.Is(err, engine.ErrNotFound) || errors.Is(err, engine.ErrConflict) {
			f.Fatalf("a closed store answered %v", err)
		}
	}
	f.reopen()
	f.lacks(key("t"))
}
