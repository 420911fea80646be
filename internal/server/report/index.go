package report

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/wake"
)

const (
	// idlePause is the time between passes while nobody asks for a view.
	idlePause = 10 * time.Minute
	// viewWait is how long a view waits for a pass.
	viewWait = 400 * time.Millisecond
	// manyLogs is more than a pass could read in that time.
	manyLogs = 2000
	// watchedFor is how long after a view someone is taken to be looking.
	watchedFor = 5 * time.Second
)

// An Index keeps a digest of every thread in memory. It learns of changes from the store
// alone, in passes, so it sees those of every node and adds nothing to a commit.
type Index struct {
	store  engine.Store
	wanted wake.Signal
	stop   func()
	// known belongs to the goroutine that makes the passes.
	known map[engine.Key]knownThread

	mu sync.Mutex
	// digests is replaced, never changed.
	digests  []*Digest
	progress Progress
	// began is when the latest pass did, and took how long the last whole one was. passEnded is closed at the end of each.
	began     time.Time
	took      time.Duration
	passEnded chan struct{}
	lastView  time.Time
}

// StartIndex begins to read the store in the background. Stop the index before closing the store.
func StartIndex(s engine.Store) *Index {
	ctx, cancel := context.WithCancel(context.Background())
	var working sync.WaitGroup
	x := &Index{store: s, wanted: wake.NewSignal(), known: map[engine.Key]knownThread{}, passEnded: make(chan struct{})}
	x.stop = func() {
		cancel()
		working.Wait()
	}
	working.Go(func() {
		for ctx.Err() == nil {
			x.refresh(ctx)
			x.restAfterLongPass(ctx)
			wake.SleepUnless(ctx, idlePause, x.wanted)
		}
	})
	return x
}

// Stop waits for the work in the background to end.
func (x *Index) Stop() { x.stop() }

// View returns the threads that the filter keeps, with all that was stored by the time asOf if that can be
// had in a moment. Otherwise the view is not Fresh: ask again later, with the same time.
func (x *Index) View(ctx context.Context, f *Filter, asOf time.Time) *View {
	ctx, cancel := context.WithTimeout(ctx, viewWait)
	defer cancel()
	for {
		digests, progress, soon := x.ask(asOf)
		if soon == nil {
			return viewOf(digests, f, progress)
		}
		select {
		case <-soon:
		case <-ctx.Done():
			digests, progress, _ = x.ask(asOf)
			return viewOf(digests, f, progress)
		}
	}
}

// ask returns what the index has, and calls for a pass if one is needed. soon is nil unless that is worth waiting for.
func (x *Index) ask(asOf time.Time) (_ []*Digest, _ Progress, soon <-chan struct{}) {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.lastView = time.Now()
	progress := x.progress
	progress.Fresh = !progress.AsOf.IsZero() && !progress.AsOf.Before(asOf)
	needsPass := x.began.Before(asOf)
	if needsPass || progress.Failed {
		x.wanted.Raise()
	}
	isQuick := x.took < viewWait && progress.ToRead-progress.Read < manyLogs
	if !progress.Fresh && isQuick && (needsPass || !progress.Failed) {
		soon = x.passEnded
	}
	return x.digests, progress, soon
}

// restAfterLongPass keeps an operator who goes from page to page from having a large store read without a break.
func (x *Index) restAfterLongPass(ctx context.Context) {
	if x.took >= viewWait { // only this goroutine writes it
		wake.Sleep(ctx, min(x.took, watchedFor))
	}
}

// restFactor is how many times as long a pass should rest as it has worked.
func (x *Index) restFactor() int {
	x.mu.Lock()
	defer x.mu.Unlock()
	switch {
	case time.Since(x.lastView) >= watchedFor:
		return 9
	case x.progress.AsOf.IsZero():
		return 0 // someone waits for the first count, which happens only once
	default:
		return 1
	}
}

// locked runs a change of what mu guards.
func (x *Index) locked(change func()) {
	x.mu.Lock()
	defer x.mu.Unlock()
	change()
}

func (x *Index) refresh(ctx context.Context) {
	began := time.Now()
	x.locked(func() { x.began = began })
	err := x.pass(ctx)
	x.locked(func() {
		if err != nil && ctx.Err() == nil && !x.progress.Failed {
			slog.Warn("the console could not read the store", "error", err)
		}
		x.progress = Progress{AsOf: x.progress.AsOf, Failed: err != nil}
		if err == nil {
			x.progress.AsOf, x.took = began, time.Since(began)
		}
		close(x.passEnded)
		x.passEnded = make(chan struct{})
	})
}
