package features

import (
	"context"
	"crypto/rand"
	"sync"
	"testing"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/store/memory"
)

// A past is a thread whose turns were really played, once and in memory. It
// gathers their commits into one, which puts a copy of the thread in any store.
type past struct {
	engine.Store
	mu    sync.Mutex
	whole engine.Commit
}

func newPast(b *testing.B, turns int, s script) *past {
	p := &past{Store: memory.New()}
	c := &libraryClient{visitor{newSite(b, p, false), b, "author"}, s}
	turn, _ := c.join("original")
	for range turns {
		turn()
	}
	return p
}

func (p *past) Commit(ctx context.Context, c engine.Commit) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.whole.Head = c.Head
	p.whole.Records = append(p.whole.Records, c.Records...)
	p.whole.Blobs = append(p.whole.Blobs, c.Blobs...)
	return p.Store.Commit(ctx, c)
}

// copyTo gives a visitor that many copies of the thread, and returns the id of one.
func (p *past) copyTo(v visitor, copies int) (thread string) {
	var writers sync.WaitGroup
	room := make(chan struct{}, 64)
	for range copies {
		c := p.whole
		thread = rand.Text()
		c.Head.Key = engine.Key{Owner: v.user().Owner, Thread: thread}
		room <- struct{}{}
		writers.Go(func() {
			defer func() { <-room }()
			if err := v.store.Commit(v.b.Context(), c); err != nil {
				v.b.Error(err)
			}
		})
	}
	writers.Wait()
	return thread
}
