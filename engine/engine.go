package engine

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"time"

	"go.opentelemetry.io/otel/trace"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/budget"
	"github.com/errand-chat/errand/engine/internal/live"
	"github.com/errand-chat/errand/engine/internal/operator"
	"github.com/errand-chat/errand/engine/internal/prompt"
	"github.com/errand-chat/errand/engine/internal/schema"
	"github.com/errand-chat/errand/engine/internal/signout"
	"github.com/errand-chat/errand/engine/internal/stored"
	"github.com/errand-chat/errand/engine/internal/tracing"
	"github.com/errand-chat/errand/internal/shared/wake"
	"github.com/errand-chat/errand/store"
)

// Options configure an [Engine].
type Options struct {
	// Store stays the caller's: close it after the engine.
	Store  Store
	Agents []Agent
	Limits Limits
	// Retention, if set, deletes a thread that long after its last run began,
	// unless the run is still live.
	Retention time.Duration
	// SigningSecrets rotate the key of [Invocation.UserToken]. Each gives a key together with the store's own
	// secret: the first signs, and all are published. Every node needs the same. The default is the one word "default".
	SigningSecrets []string
	// Logger gets no message text and no secrets. The default is [slog.Default].
	Logger *slog.Logger
	Hooks  Hooks
	// TracerProvider, if set, gets a trace of each run. It must use [SpanIDs], or [New] fails.
	// It stays the caller's: shut it down after the engine.
	TracerProvider trace.TracerProvider
}

// Hooks let a program count what the engine does. Each is optional and must not block.
type Hooks struct {
	// Event is told of each event that this node has stored.
	Event func(agent string, e *Event)
	// Commit is told of each attempt to commit.
	Commit func(took time.Duration, err error)
	// Step is told of each model request, with its tokens as they count against the budgets.
	Step func(agent string, took time.Duration, usage Usage, err error)
	// Request is told of each model request before it is made, and end of how that went. The model gets the context that it returns.
	Request func(ctx context.Context, r ModelRequest) (_ context.Context, end func(error))
}

// An Engine runs the threads of one [Store]. It is safe for concurrent use.
// A command that returns no error is on disk.
type Engine struct {
	store   Store
	schemas *schema.Set
	log     *slog.Logger
	hooks   Hooks
	tracer  *tracing.Tracer
	// id tells this engine from others that use the same opening of the store.
	id        string
	started   time.Time
	retention time.Duration

	setupMu sync.RWMutex
	setup   *setup

	activeMu sync.Mutex
	active   map[Key]*activeThread
	hub      *live.Hub

	recents   stored.Recents
	histories prompt.Histories
	zones     zones
	meter     *budget.Meter
	// scalingMemory counts bytes.
	scalingMemory *semaphore.Weighted

	// passedOver counts the orphans that the last sweep left to other nodes. Only the sweeper uses it.
	passedOver  int
	rechecks    rechecks
	damaged     damagedThreads
	storeLog    rate.Sometimes
	revocations *signout.Revocations

	// ctx ends when the engine closes.
	ctx     context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup
	jobs    jobCount
}

// New checks the agents and starts an engine, which at once resumes the runs
// that an earlier process left under way. A bad definition is reported by name.
func New(o Options) (*Engine, error) {
	if o.Store == nil {
		return nil, errors.New("engine: Options.Store is nil")
	}
	log := cmp.Or(o.Logger, slog.Default())
	recents := stored.NewRecents()
	e := &Engine{
		store: o.Store, setup: &setup{}, schemas: schema.NewSet(log), log: log, hooks: o.Hooks,
		id: rand.Text()[:16], started: stored.Now(), retention: o.Retention,
		active:        map[Key]*activeThread{},
		recents:       recents,
		histories:     prompt.NewHistories(recents),
		meter:         budget.NewMeter(o.Store, budget.Limits{}),
		scalingMemory: semaphore.NewWeighted(scalingBytes),
		rechecks:      rechecks{keys: map[Key]recheckReason{}, added: wake.NewSignal()},
		storeLog:      rate.Sometimes{Interval: time.Second},
		revocations:   signout.New(o.Store),
	}
	if _, err := e.install(o); err != nil {
		return nil, err
	}
	tracer, err := tracing.New(o.TracerProvider, e.modelInfo)
	if err != nil {
		return nil, err
	}
	e.tracer = tracer
	restored, err := operator.PrepareRestored(context.Background(), o.Store, e.logDamage)
	if err != nil {
		return nil, err
	}
	if restored {
		log.Info("the store has come from a backup; the calls of its live runs will ask first")
	}
	e.ctx, e.stop = context.WithCancel(context.Background())
	e.hub = live.NewHub(e.ctx, o.Store, peer{e})
	e.workers.Go(func() { e.hub.Run(e.ctx) })
	e.workers.Go(func() { e.revocations.Run(e.ctx) })
	e.workers.Go(e.sweep)
	if o.Retention > 0 {
		e.workers.Go(func() { e.retain(o.Retention) })
	}
	return e, nil
}

// Drain waits until no model request or server tool is under way, or ctx ends.
// Call it before Close to let answers finish.
func (e *Engine) Drain(ctx context.Context) error {
	select {
	case <-e.jobs.idle():
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Close stops the engine and ends its feeds. Work under way is abandoned as in a
// crash: the next engine on the store takes it over.
func (e *Engine) Close() error {
	e.stop()
	<-e.jobs.idle()
	e.workers.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), store.CallTimeout)
	defer cancel()
	e.handOver(ctx)
	return e.meter.Flush(ctx)
}

// Limits returns the limits in force, with their defaults filled in.
func (e *Engine) Limits() Limits { return e.current().limits }

// Secret returns 32 random bytes that are made at first use and kept in the
// store, so that every node and every restart signs with the same keys.
func (e *Engine) Secret(ctx context.Context) ([]byte, error) {
	return stored.Secret(ctx, e.store)
}

// Ready reports whether commands can be expected to work: the engine is open,
// and the store answers and takes writes.
func (e *Engine) Ready(ctx context.Context) error {
	if e.ctx.Err() != nil {
		return chat.ErrClosed
	}
	if _, err := e.store.Due(ctx, time.UnixMilli(1), 1); err != nil {
		return e.storeFailed(err)
	}
	if checker, ok := e.store.(WriteChecker); ok {
		return e.storeFailed(checker.CheckWritable(ctx))
	}
	return nil
}
