package engine

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/engine/internal/stored"
	"github.com/errand-chat/errand/store"
)

// A transition calls one of a change's methods. It may first read the store or ask
// the program's tools, which the change cannot. It may be run again on fresher state.
type transition func(ctx context.Context, c *state.Change) error

// always makes a transition of a change that needs nothing and cannot fail.
func always(change func(*state.Change)) transition {
	return func(_ context.Context, c *state.Change) error {
		change(c)
		return nil
	}
}

// command applies a user's transition to one of their threads.
func (e *Engine) command(ctx context.Context, u User, thread string, mayCreate bool, do transition) (Receipt, error) {
	key, err := keyOf(u, thread)
	if err != nil {
		return Receipt{}, err
	}
	c, err := e.apply(ctx, key, func(ctx context.Context, c *state.Change) error {
		if c.Seq == 0 && !mayCreate {
			return chat.ErrNoThread
		}
		if err := e.allow(u, c.Agent); err != nil {
			return err
		}
		return do(ctx, c)
	})
	if err != nil {
		return Receipt{}, err
	}
	return Receipt{Status: c.Status, From: c.From, Repeat: c.Empty(), key: key, user: u, events: publicEvents(c)}, c.Refusal
}

// callCommand applies a transition to one call, open or done.
func (e *Engine) callCommand(ctx context.Context, u User, thread, id string, do func(*state.Change, *state.OpenCall) error) (Receipt, error) {
	return e.commandWithCall(ctx, u, thread, func(ctx context.Context, c *state.Change) (*state.OpenCall, error) {
		o, err := e.findCall(ctx, c.Thread, id)
		if err != nil {
			return nil, err
		}
		return o, do(c, o)
	})
}

// commandWithCall is command for a transition that returns the call for the receipt.
func (e *Engine) commandWithCall(ctx context.Context, u User, thread string, do func(context.Context, *state.Change) (*state.OpenCall, error)) (Receipt, error) {
	var o *state.OpenCall
	receipt, err := e.command(ctx, u, thread, false, func(ctx context.Context, c *state.Change) (err error) {
		o, err = do(ctx, c)
		return err
	})
	if receipt.Status != "" {
		receipt.Call = new(o.Call)
	}
	return receipt, err
}

// apply is the one way in which a thread changes: load, transition, commit, act.
func (e *Engine) apply(ctx context.Context, key Key, do transition) (*state.Change, error) {
	if e.ctx.Err() != nil {
		return nil, chat.ErrClosed
	}
	ctx, a, unlock := e.lockForWriting(ctx, key)
	defer unlock()
	defer a.channel.UnfreezeDrafts()

	for range chat.MaxConflicts {
		recent := e.recents.Take(key)
		t, err := e.startFrom(ctx, a, recent)
		if err != nil {
			return nil, err
		}
		c := state.NewChange(t, e.envFor(t, a.channel.Drafts()))
		watch := e.tracer.Watch(c)
		// Deadlines come first, in a commit of their own, so no command depends on the sweeper's pace.
		c.CatchUp()
		wasBehind := !c.Empty()
		if !wasBehind {
			err = do(ctx, c)
		}
		if err == nil {
			c.Settle()
		}
		// Only a commit would show that a recent state still stands, so any other answer comes from the store.
		if recent.Thread != nil && (err != nil || c.Empty()) {
			continue
		}
		if err != nil {
			return nil, err
		}
		for _, event := range c.Events {
			if event.Partial {
				a.channel.FreezeDraft(event.ID, event.Parts)
			}
		}
		watch.BeforeCommit(ctx)
		err = e.commit(ctx, c, recent)
		if errors.Is(err, ErrConflict) {
			continue
		}
		if err != nil {
			return nil, e.writeFailed(key, err)
		}
		watch.Committed()
		e.act(a, c)
		if !wasBehind {
			return c, nil
		}
	}
	return nil, chat.ErrTooBusy
}

// startFrom returns the state for a change to edit.
func (e *Engine) startFrom(ctx context.Context, a *activeThread, recent stored.Recent) (*state.Thread, error) {
	if recent.Thread != nil {
		return recent.Thread, nil
	}
	return e.reload(ctx, a)
}

// lockForWriting waits for this node's other writes of a thread. The context that it returns outlives
// the caller's: one who hangs up must not leave it unknown whether the write happened.
func (e *Engine) lockForWriting(ctx context.Context, key Key) (_ context.Context, a *activeThread, unlock func()) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), store.CallTimeout)
	a = e.acquire(key)
	a.writing.Lock()
	return ctx, a, func() {
		a.writing.Unlock()
		e.release(a)
		cancel()
	}
}

// envFor gathers what a transition of the thread may need to know.
func (e *Engine) envFor(t *state.Thread, drafts map[string][]Part) state.Env {
	// The time comes first, so that a call made under a setup is never newer than the next one.
	now := stored.Now()
	s := e.current()
	return state.Env{
		Now: now, Seed: rand.Text(), Node: e.store.Node(), Engine: e.id, Started: e.started,
		StepsPerRun: s.limits.StepsPerRun, ApproveFrom: s.approveFrom,
		UserClaims: s.userClaims, Zone: e.zones.find(t.Locale.TimeZone),
		Drafts: drafts, Reviews: e.reviewerUnder(s, t).oldCalls(now),
	}
}

func (e *Engine) commit(ctx context.Context, c *state.Change, before stored.Recent) error {
	if c.Empty() {
		return nil
	}
	commit := stored.CommitOf(c)
	began := time.Now()
	err := e.store.Commit(ctx, commit)
	if e.hooks.Commit != nil {
		e.callHook(func() { e.hooks.Commit(time.Since(began), err) })
	}
	if err == nil {
		e.recents.Keep(before, c, commit)
	}
	return err
}

// act makes the world follow stored state: jobs start and stop, and watchers hear.
func (e *Engine) act(a *activeThread, c *state.Change) {
	events := publicEvents(c)
	if c.Empty() {
		a.channel.Observe(progressOf(c.Thread), nil)
	} else {
		a.channel.Publish(progressOf(c.Thread), events)
	}
	e.reconcile(a, c.Thread)
	if e.hooks.Event != nil {
		for _, event := range events {
			e.callHook(func() { e.hooks.Event(c.Agent, event) })
		}
	}
}

func publicEvents(c *state.Change) []*Event {
	events := make([]*Event, len(c.Events))
	for i, event := range c.Events {
		events[i] = &event.Event
	}
	return events
}

// writeFailed is threadFailed for a write, which may have been stored all the same.
func (e *Engine) writeFailed(key Key, err error) error {
	if !errors.Is(err, ErrDamaged) {
		e.rechecks.add(key, recheckAfterFailedWrite)
	}
	return e.threadFailed(key, err)
}
