// Package debugging keeps what the console shows in development: the latest model
// requests, and the pages that are open. All of it is in memory, and bounded.
package debugging

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/wiretap"
)

// The oldest requests are dropped to stay within these.
const (
	MaxRequests = 200
	MaxBytes    = 64 << 20
)

// pruneEvery is how long a deleted thread's requests may stay in memory. They are never shown.
const pruneEvery = 5 * time.Second

// A Request is one of the engine's, with each attempt that was made at it.
type Request struct {
	engine.ModelRequest
	ID int
	// Page is the one that was open for the thread, or nil.
	Page     *Page
	Attempts []Attempt
	Ended    bool
	Took     time.Duration
	// Stopped says that its step was given up first, as by Stop.
	Stopped bool
	// Failure is what the user is told of one that failed, and Cause what the log adds.
	Failure, Cause string
	bytes          int
}

// An Attempt is one HTTP request. Its Response is nil while it is under way.
type Attempt struct {
	wiretap.Request
	// Bytes is the size of its body. One that was too large to keep is empty.
	Bytes    int
	Response *wiretap.Response
}

// A Recorder keeps the latest requests. It is safe for concurrent use.
type Recorder struct {
	store engine.Store
	pages *Pages

	mu sync.Mutex
	// requests holds the oldest first.
	requests []*Request
	lastID   int
}

// NewRecorder returns a recorder of the requests for a store's threads. Call stop before the store is closed.
func NewRecorder(store engine.Store, pages *Pages) (_ *Recorder, stop func()) {
	r := &Recorder{store: store, pages: pages}
	ctx, cancel := context.WithCancel(context.Background())
	var pruning sync.WaitGroup
	pruning.Go(func() {
		for {
			select {
			case <-time.After(pruneEvery):
				_ = r.prune(ctx) // the next round tries again
			case <-ctx.Done():
				return
			}
		}
	})
	return r, func() {
		cancel()
		pruning.Wait()
	}
}

// Record is [engine.Hooks.Request].
func (r *Recorder) Record(ctx context.Context, asked engine.ModelRequest) (_ context.Context, end func(error)) {
	req := &Request{ModelRequest: asked, Page: r.pages.nearest(asked)}
	r.change(func() {
		r.lastID++
		req.ID = r.lastID
		r.requests = append(r.requests, req)
	})
	tap := func(sent wiretap.Request) func(wiretap.Response) { return r.recordAttempt(req, sent) }
	return wiretap.With(ctx, tap), func(err error) {
		r.change(func() { req.end(ctx, err) })
	}
}

func (req *Request) end(ctx context.Context, err error) {
	req.Ended, req.Took = true, time.Since(req.Began)
	failed, isFailure := errors.AsType[*engine.ModelError](err)
	switch {
	case !isFailure:
	case ctx.Err() != nil:
		req.Stopped = true
	case failed.Err == nil:
		req.Failure = failed.Reason
	default:
		req.Failure, req.Cause = failed.Reason, failed.Err.Error()
	}
}

func (r *Recorder) recordAttempt(req *Request, sent wiretap.Request) func(wiretap.Response) {
	var index int
	r.change(func() {
		attempt := Attempt{Request: sent, Bytes: len(sent.Body)}
		index = len(req.Attempts)
		switch {
		case index > 0 && req.Attempts[index-1].Body == sent.Body:
			attempt.Body = req.Attempts[index-1].Body // a retry needs no copy of its own
		case req.bytes+len(sent.Body) > MaxBytes/2:
			attempt.Body = ""
		default:
			req.bytes += len(sent.Body)
		}
		req.Attempts = append(req.Attempts, attempt)
	})
	return func(got wiretap.Response) {
		r.change(func() {
			req.Attempts[index].Response = &got
			req.bytes += len(got.Body)
		})
	}
}

// change edits the requests, and then drops the oldest while they are over a limit.
func (r *Recorder) change(edit func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	edit()
	total := 0
	for i, req := range slices.Backward(r.requests) {
		total += req.bytes
		if total > MaxBytes || len(r.requests)-i > MaxRequests {
			r.requests = slices.Delete(r.requests, 0, i+1)
			return
		}
	}
}

// Requests returns a copy of those whose threads still exist, the newest first.
func (r *Recorder) Requests(ctx context.Context) ([]Request, error) {
	if err := r.prune(ctx); err != nil {
		return nil, err
	}
	return r.snapshot(), nil
}

func (r *Recorder) snapshot() (requests []Request) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, req := range slices.Backward(r.requests) {
		own := *req
		own.Attempts = slices.Clone(req.Attempts)
		requests = append(requests, own)
	}
	return requests
}

// prune drops the requests of deleted threads. It asks the store, since another node or an operator's command may have deleted them.
func (r *Recorder) prune(ctx context.Context) error {
	created, gone := map[engine.Key]time.Time{}, map[int]bool{}
	for _, req := range r.snapshot() {
		if _, known := created[req.Key]; !known {
			t, err := engine.LoadThread(ctx, r.store, req.Key)
			if err != nil && !errors.Is(err, engine.ErrNotFound) && !errors.Is(err, engine.ErrDamaged) {
				return err
			}
			created[req.Key] = t.Created
		}
		gone[req.ID] = !created[req.Key].Equal(req.Created)
	}
	r.change(func() { r.requests = slices.DeleteFunc(r.requests, func(req *Request) bool { return gone[req.ID] }) })
	return nil
}
