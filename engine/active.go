package engine

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/errand-chat/errand/engine/internal/live"
)

// An activeThread is all that a node holds in memory for a thread. It exists
// only while a command, a job or a reader uses it.
type activeThread struct {
	key     Key
	channel *live.Channel
	users   int // guarded by Engine.activeMu

	// writing makes this node's changes take turns, which saves them conflicts.
	writing sync.Mutex
	// jobs stops each of this node's jobs, by its id. It is guarded by writing.
	jobs map[string]context.CancelFunc
	// working counts the jobs' goroutines.
	working  atomic.Int32
	finished finishedTools

	// reading makes readers of the log take turns, so that many requests for one
	// long thread do not all have it in memory at once.
	reading sync.Mutex
}

// acquire returns a thread's place in memory, which must be released.
func (e *Engine) acquire(key Key) *activeThread {
	e.activeMu.Lock()
	defer e.activeMu.Unlock()
	a := e.active[key]
	if a == nil {
		a = &activeThread{key: key, channel: e.hub.Acquire(key), jobs: map[string]context.CancelFunc{}}
		e.active[key] = a
	}
	a.users++
	return a
}

func (e *Engine) release(a *activeThread) {
	e.activeMu.Lock()
	defer e.activeMu.Unlock()
	a.users--
	if a.users == 0 {
		delete(e.active, a.key)
		a.channel.Release()
	}
}

// forget drops what this node holds of a deleted thread.
func (e *Engine) forget(a *activeThread) {
	a.channel.Forget()
	e.recents.Remove(a.key)
	e.histories.Remove(a.key)
	e.damaged.remove(a.key)
}

// peer is the engine as the other nodes of a cluster affect it.
type peer struct{ engine *Engine }

func (p peer) Recheck(key Key) { p.engine.rechecks.add(key, recheckNow) }

// Changed asks the store, since only that can say which jobs still stand.
func (p peer) Changed(key Key) {
	p.engine.recents.Remove(key)
	a := p.engine.acquire(key)
	defer p.engine.release(a)
	if a.working.Load() > 0 {
		p.Recheck(key)
	}
}

func (p peer) Deleted(key Key) {
	a := p.engine.acquire(key)
	defer p.engine.release(a)
	p.engine.forget(a)
	p.Changed(key)
}
