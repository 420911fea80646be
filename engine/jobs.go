package engine

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/engine/internal/stored"
	"github.com/errand-chat/errand/internal/shared/wake"
)

// reconcile starts the jobs that the state gives this engine and stops those that
// it no longer lists. The caller holds a.writing.
func (e *Engine) reconcile(a *activeThread, t *state.Thread) {
	listed := t.Jobs()
	for id, cancel := range a.jobs {
		if !slices.ContainsFunc(listed, func(j *state.Job) bool { return j.ID == id }) {
			cancel()
			delete(a.jobs, id)
		}
	}
	for _, j := range listed {
		if j.Engine == e.id && a.jobs[j.ID] == nil {
			e.startJob(a, t, j)
		}
	}
}

func (e *Engine) startJob(a *activeThread, t *state.Thread, j *state.Job) {
	accepted := e.jobs.start(e.ctx, a.key)
	if !accepted {
		return
	}
	ctx, cancel := context.WithCancel(e.ctx)
	a.jobs[j.ID] = cancel
	e.acquire(a.key)
	a.working.Add(1)
	go func() {
		defer e.jobs.done(e.ctx, a.key)
		defer cancel()
		defer e.release(a)
		defer a.working.Add(-1)
		e.runJob(ctx, a, t, j)
	}()
}

// runJob does a job's work and stores the outcome. It reads t but never changes it.
func (e *Engine) runJob(ctx context.Context, a *activeThread, t *state.Thread, j *state.Job) {
	s, release := e.holdSetup()
	defer release()
	l, o := t.FindJob(j.ID)
	if l == nil {
		e.runToolJob(ctx, a, s, t, o)
		return
	}
	out := a.channel.OpenOutput(Draft{ID: j.ID, Lane: l.Agent, Parent: l.Parent}, j.After)
	defer out.Close()
	outcome := e.runStep(ctx, s, t, l, out)
	out.Finish()
	if ctx.Err() != nil {
		e.keepStoppedUses(t, outcome.Uses)
		return
	}
	e.storeOutcome(ctx, a.key, func(c *state.Change) { c.FinishStep(j.ID, e.reviewStep(s, t, l, outcome)) })
}

func (e *Engine) runToolJob(ctx context.Context, a *activeThread, s *setup, t *state.Thread, o *state.OpenCall) {
	if slug := e.leavesCall(s, t, o); slug != "" {
		e.logLeaving(t, slug)
		e.storeOutcome(ctx, t.Key, func(c *state.Change) { c.LeaveTool(o.Job.ID, slug) })
		return
	}
	outcome := e.runTool(ctx, s, t, o)
	e.storeToolOutcome(ctx, a, &finishedTool{o.Job.ID, outcome})
}

// storeOutcome waits for a store that has failed: the work is done, and cannot be done again for free.
func (e *Engine) storeOutcome(ctx context.Context, key Key, finish func(*state.Change)) {
	_ = untilStoreAnswers(ctx, func() error {
		_, err := e.apply(ctx, key, always(finish))
		return err
	})
}

// untilStoreAnswers tries again while the error is [ErrUnavailable], until ctx ends.
func untilStoreAnswers(ctx context.Context, try func() error) error {
	const firstDelay, lastDelay = 20 * time.Millisecond, 2 * time.Second
	for delay := firstDelay; ctx.Err() == nil; delay = min(2*delay, lastDelay) {
		err := try()
		if _, fromModel := errors.AsType[*ModelError](err); fromModel || !errors.Is(err, ErrUnavailable) {
			return err
		}
		wake.Sleep(ctx, delay)
	}
	return ctx.Err()
}

// handOver gives up the jobs that closing has cut off. The store outlives the engine,
// and would not otherwise report them to another engine on the same opening.
// If that fails, the other engine finds them when the thread is next used.
func (e *Engine) handOver(ctx context.Context) {
	forEach(e.jobs.takeAbandoned(), func(key Key) error {
		t, err := e.load(ctx, key)
		if err != nil {
			return err
		}
		c := state.NewChange(t, state.Env{Engine: e.id})
		c.DisownJobs()
		return e.commit(ctx, c, stored.Recent{})
	})
}

// jobCount is a WaitGroup that may be waited for while it grows.
type jobCount struct {
	mu      sync.Mutex
	running int
	waiters []chan struct{}
	// abandoned holds the threads whose jobs were cut off when the engine closed.
	abandoned []Key
}

// start counts a job, unless the engine has closed.
func (n *jobCount) start(engine context.Context, key Key) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	if engine.Err() != nil {
		n.abandoned = append(n.abandoned, key)
		return false
	}
	n.running++
	return true
}

func (n *jobCount) done(engine context.Context, key Key) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if engine.Err() != nil {
		n.abandoned = append(n.abandoned, key)
	}
	n.running--
	if n.running == 0 {
		for _, w := range n.waiters {
			close(w)
		}
		n.waiters = nil
	}
}

func (n *jobCount) idle() <-chan struct{} {
	n.mu.Lock()
	defer n.mu.Unlock()
	w := make(chan struct{})
	if n.running == 0 {
		close(w)
	} else {
		n.waiters = append(n.waiters, w)
	}
	return w
}

func (n *jobCount) takeAbandoned() []Key {
	n.mu.Lock()
	defer n.mu.Unlock()
	keys := n.abandoned
	n.abandoned = nil
	return keys
}
