package report

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/wake"
)

const (
	// logTimeout bounds the reading of one thread, so that a lost connection does not end all passes.
	logTimeout = time.Minute
	// A scan makes the bbolt store let go of the pages that have been read. With none among the logs, its whole file would become resident.
	logsBetweenScans = 256
)

type knownThread struct {
	digest *Digest
	// version is that of the head whose log was read; 0 if that is still to do.
	version int64
}

// An unreadLog is what the second half of a pass keeps of a changed head.
type unreadLog struct {
	digest   *Digest
	version  int64
	seq      uint64
	unlogged []engine.ModelUse
}

// pass looks at every head, and then reads the logs of the threads that have changed, newest first.
func (x *Index) pass(ctx context.Context) error {
	pace := pacer{restFactor: x.restFactor, since: time.Now()}
	unread, err := x.scanHeads(ctx, &pace)
	if err != nil {
		return err
	}
	slices.SortFunc(unread, func(a, b unreadLog) int { return newestFirst(a.digest, b.digest) })
	for i, log := range unread {
		x.locked(func() { x.progress.Read, x.progress.ToRead = i, len(unread) })
		if err := x.readLog(ctx, log); err != nil {
			return err
		}
		if i%logsBetweenScans == logsBetweenScans-1 {
			_, _ = x.store.Scan(ctx, log.digest.Key, 1) // a store that has failed fails the next log too
		}
		pace.rest(ctx)
	}
	return nil
}

// scanHeads publishes the list of threads, which drops those that were deleted.
func (x *Index) scanHeads(ctx context.Context, pace *pacer) (unread []unreadLog, _ error) {
	next := make(map[engine.Key]knownThread, len(x.known))
	for head, err := range engine.AllHeads(ctx, x.store) {
		if err != nil {
			return nil, err
		}
		known := x.known[head.Key]
		if known.version != head.Version {
			log := unreadLogOf(head, known.digest)
			unread = append(unread, log)
			known = knownThread{digest: log.digest}
		}
		next[known.digest.Key] = known
		pace.rest(ctx)
	}
	unchanged := len(unread) == 0 && len(next) == len(x.known)
	x.known = next
	if unchanged {
		return nil, nil
	}
	digests := make([]*Digest, 0, len(next))
	for _, known := range next {
		digests = append(digests, known.digest)
	}
	slices.SortFunc(digests, newestFirst)
	x.locked(func() { x.digests = digests })
	return unread, nil
}

// unreadLogOf lets the counts of the digest before, if there is one, stand until the log is read.
func unreadLogOf(head engine.Head, before *Digest) unreadLog {
	t, err := engine.ThreadOf(head)
	d := digestOf(&t)
	if err != nil {
		d.counts.Store(&counts{unread: engine.ErrDamaged})
	} else if before != nil {
		d.counts.Store(before.counts.Load())
	}
	return unreadLog{digest: d, version: head.Version, seq: t.Seq, unlogged: t.Unlogged}
}

func (x *Index) readLog(ctx context.Context, log unreadLog) error {
	ctx, cancel := context.WithTimeout(ctx, logTimeout)
	defer cancel()
	d := log.digest
	if log.seq > 0 { // a damaged head names no events
		timeline, err := ReadTimeline(ctx, x.store, &engine.Thread{Key: d.Key, Seq: log.seq, Unlogged: log.unlogged})
		switch {
		case err == nil:
			d.counts.Store(countsOf(timeline))
		case isThreadsOwn(err):
			d.counts.Store(&counts{unread: err})
		default:
			return err
		}
	}
	x.known[d.Key] = knownThread{digest: d, version: log.version}
	return ctx.Err()
}

func newestFirst(a, b *Digest) int {
	if a.updated != b.updated {
		return cmp.Compare(b.updated, a.updated)
	}
	return cmp.Or(strings.Compare(a.Owner, b.Owner), strings.Compare(a.Thread, b.Thread))
}

// A pacer keeps a pass from taking the chat's time.
type pacer struct {
	restFactor func() int
	since      time.Time
}

func (p *pacer) rest(ctx context.Context) {
	const stretch, longestRest = 5 * time.Millisecond, time.Second
	worked := time.Since(p.since)
	if worked < stretch {
		return
	}
	wake.Sleep(ctx, min(worked*time.Duration(p.restFactor()), longestRest))
	p.since = time.Now()
}
