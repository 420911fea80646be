package postgres

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/errand-chat/errand/engine"
)

// grow gives ann 5,000 suspended threads, and her first thread as many records.
const grow = `
	INSERT INTO errand_threads (owner, thread, version, updated, due)
	SELECT 'ann', 'many' || i, 1, i, 1e15 + i FROM generate_series(1, 5000) AS i;
	INSERT INTO errand_records (thread_id, seq, name, search) SELECT id, 1, 'name', 'text' FROM errand_threads WHERE thread LIKE 'many%';
	INSERT INTO errand_records (thread_id, seq, name) SELECT 1, i, 'name' || i FROM generate_series(2, 5000) AS i;
	INSERT INTO errand_blobs (thread_id, id) SELECT id, 'other' FROM errand_threads`

// cachedPlans checks that queries planned on small tables read few rows of large ones.
func cachedPlans(t *testing.T, url string) {
	s := openNode(t, url+"&pool_max_conns=1", defaultTiming())
	long := firstCommit("long")
	ok(t, s.Commit(t.Context(), long))
	rowsRead := func() int {
		_, err := s.pool.Exec(t.Context(), `SELECT pg_stat_force_next_flush()`)
		ok(t, err)
		return query[int](t, s, `
			SELECT (SELECT sum(seq_tup_read) FROM pg_stat_user_tables) + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes)`)
	}
	for round, change := range []string{`ANALYZE`, grow, `ANALYZE`} {
		_, err := s.pool.Exec(t.Context(), change) // another connection would report its reads late
		ok(t, err)
		before := rowsRead()
		useEveryQuery(t, s, long.Head.Key, fmt.Sprint("new", round))
		if rows := rowsRead() - before; rows > 500 {
			t.Errorf("round %d read %d rows; by index: %s", round, rows,
				query[string](t, s, `SELECT json_object_agg(indexrelname, idx_tup_read)::text FROM pg_stat_user_indexes`))
		}
	}
}

func useEveryQuery(t *testing.T, s *Store, long engine.Key, fresh string) {
	check := func(_ any, err error) {
		t.Helper()
		if !errors.Is(err, engine.ErrNotFound) {
			ok(t, err)
		}
	}
	ctx, c := t.Context(), firstCommit(fresh, "gone")
	ok(t, s.Commit(ctx, c))
	ok(t, s.Commit(ctx, engine.Commit{Previous: 1, Head: c.Head}))
	check(s.Load(ctx, c.Head.Key))
	check(s.Records(ctx, long, 2000, 5))
	check(s.Find(ctx, long, "missing"))
	check(s.Blob(ctx, c.Head.Key, "file"))
	check(s.List(ctx, "ann", engine.Listing{Updated: time.UnixMilli(2000), Thread: "many2000", Limit: 5}))
	check(s.List(ctx, "ann", engine.Listing{Match: []byte("text"), Limit: 5}))
	check(s.Scan(ctx, engine.Key{Owner: "ann", Thread: "many3"}, 5))
	check(s.Due(ctx, time.Now(), 256))
	check(s.Orphans(ctx, 256))
	ok(t, s.Delete(ctx, c.Head.Key, 1))
}
