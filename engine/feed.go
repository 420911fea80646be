package engine

import (
	"context"
	"sync"
	"time"

	"github.com/errand-chat/errand/engine/internal/live"
	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/engine/internal/stored"
)

// A Feed reads a thread's log as it grows, with the text of steps under way.
// It is for one goroutine, and must be closed. A slow reader holds up nobody.
type Feed struct {
	feed    *live.Feed
	source  feedSource
	closing sync.Once
}

// Watch returns a feed of the events after the given Seq, then of any unfinished
// text, then of all that follows. The thread need not exist yet.
func (e *Engine) Watch(ctx context.Context, u User, thread string, after uint64) (*Feed, error) {
	key, err := keyOf(u, thread)
	if err != nil {
		return nil, err
	}
	source := feedSource{e, e.acquire(key), u}
	feed, err := source.thread.channel.Watch(ctx, source, after)
	if err != nil {
		e.release(source.thread)
		return nil, err
	}
	return &Feed{feed: feed, source: source}, nil
}

// Follow returns a feed of a command's events and those after them, which ends
// with [io.EOF] when the run suspends or ends.
func (e *Engine) Follow(r Receipt) *Feed {
	source := feedSource{e, e.acquire(r.key), r.user}
	return &Feed{feed: source.thread.channel.Follow(source, r.From, r.events, r.Status), source: source}
}

// Next waits for updates and returns those at hand. If none come within idle, it
// returns none. It returns [ErrNotFound] once the thread is deleted, and
// [ErrUnavailable] when the engine closes or the store fails.
func (f *Feed) Next(ctx context.Context, idle time.Duration) ([]Update, error) {
	return f.feed.Next(ctx, idle)
}

// Ended reports whether a feed from [Engine.Follow] has given its last update.
func (f *Feed) Ended() bool { return f.feed.HasEnded() }

// Close ends the feed. It can be repeated.
func (f *Feed) Close() {
	f.closing.Do(func() {
		f.feed.Close()
		f.source.engine.release(f.source.thread)
	})
}

// feedSource reads the store for a feed that has fallen behind, or has just begun.
type feedSource struct {
	engine *Engine
	thread *activeThread
	user   User
}

func (s feedSource) Progress(ctx context.Context) (live.Progress, error) {
	t, err := s.engine.reload(ctx, s.thread)
	if err != nil {
		return live.Progress{}, err
	}
	return progressOf(t), s.engine.allow(s.user, t.Agent)
}

func (s feedSource) Events(ctx context.Context, after, last uint64) ([]*Event, error) {
	s.thread.reading.Lock()
	defer s.thread.reading.Unlock()
	return s.engine.events(ctx, s.thread.key, after, min(last, after+stored.LogBatch))
}

func progressOf(t *state.Thread) live.Progress {
	p := live.Progress{Seq: t.Seq, Status: t.Status}
	for _, j := range t.Jobs() {
		p.Jobs = append(p.Jobs, j.ID)
	}
	return p
}
