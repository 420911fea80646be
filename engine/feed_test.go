package engine_test

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
)

func TestReconnectingInMidTextGivesTheTextSoFar(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		early := watch(f, 0)
		f.Send(`think "hm" say "Once " stall say "upon " stall say "a time"`)
		equal(t, "a page that was there", read(t, early), "message, running, +Once (hm)")
		f.Resume()
		late := watch(f, 3)
		equal(t, "a page that reconnects", read(t, late), "+Once upon (hm)")
		f.Resume()
		equal(t, "the rest for it", read(t, late), "+a time, [Once upon a time], done")
		equal(t, "the rest for the other", read(t, early), "+upon a time, [Once upon a time], done")
		equal(t, "a page that comes afterwards", read(t, watch(f, 1)), "running, [Once upon a time], done")
		equal(t, "a page from the future", read(t, watch(f, 99)), "")
	})
}

func TestFollowingACommandThatLeavesItsRunWaitingGivesItsEventsAlone(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Send("look")
		call := f.Calls()[0].ID
		claimed := f.Claim(call, "a")
		f.Must(f.Engine.Result(t.Context(), f.User, f.Thread, call, engine.Result{Claim: "a"}))
		equal(t, "the feed", read(t, follow(f, claimed)), "look claimed, EOF")
	})
}

func TestDeltasAreWholeCharacters(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Model.Intercept = func(ctx context.Context, _ *engine.Request, emit func(engine.Delta)) (*engine.Reply, error) {
			for _, piece := range []string{"a\xf0\x9f", "\x99", "\x82b"} {
				emit(engine.Delta{Text: piece})
				_ = f.Model.Stall(ctx)
			}
			return &engine.Reply{Parts: []engine.Part{{Type: engine.PartText, Text: "a🙂b"}}, Truncated: true}, nil
		}
		feed := follow(f, f.Send("smile"))
		for _, want := range []string{"message, running, +a", "", "+🙂b", "[a🙂b], done, EOF"} {
			equal(t, "the feed", read(t, feed), want)
			f.Resume()
		}
		equal(t, "a truncated answer is partial", f.Transcript().Entries[1].Partial, true)
	})
}

func TestStopShowsNoTextThatIsNotKept(t *testing.T) {
	withFaults(t, enginetest.Memory, func(t *testing.T, f *fixture, faults *faults) {
		feed := follow(f, f.Send(`say "one " stall say "two " stall say "three" stall`))
		equal(t, "the feed", read(t, feed), "message, running, +one ")
		// The model goes on while the stop is being written.
		meanwhile := func(result func(func() error) error) fault {
			return func(write func() error) error {
				f.Resume()
				equal(t, "the feed meanwhile", read(t, feed), "")
				return result(write)
			}
		}
		faults.set(nil, meanwhile(failBefore))
		refused(t, errOf(f.Engine.Cancel(t.Context(), f.User, f.Thread)), engine.ErrUnavailable, "")
		equal(t, "after a stop that failed", read(t, feed), "+two ")
		f.Wait(time.Second)
		faults.set(nil, meanwhile(func(write func() error) error { return write() }))
		f.Must(f.Engine.Cancel(t.Context(), f.User, f.Thread))
		equal(t, "after the stop", read(t, feed), "[one two ], cancelled, EOF")
	})
}

func TestFastTextComesInBatches(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Model.Intercept = func(_ context.Context, _ *engine.Request, emit func(engine.Delta)) (*engine.Reply, error) {
			for range 1000 {
				emit(engine.Delta{Text: "x"})
				time.Sleep(time.Millisecond)
			}
			return &engine.Reply{Parts: []engine.Part{{Type: engine.PartText, Text: strings.Repeat("x", 1000)}}}, nil
		}
		said := read(t, follow(f, f.Send("write")))
		if batches := strings.Count(said, "+"); batches < 45 || batches > 55 || strings.Count(said, "x") != 2000 {
			t.Fatalf("a second of text came as %s", said)
		}
	})
}

func TestFollowingCommands(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		m := engine.Send{ID: "m", Text: "paint look"}
		const sent = "message, running, [], paint ready, look ready, suspended, EOF"
		equal(t, "a message", read(t, follow(f, must(send(f, m)))), sent)
		calls := f.Calls()
		equal(t, "a result that resumes nothing", read(t, follow(f, f.Handle(calls[0].ID, "1"))), "paint done, EOF")
		f.Handle(calls[1].ID, "2")

		f.Restart(0)
		equal(t, "a repeated message", read(t, follow(f, must(send(f, m)))), sent)
		again := f.Must(f.Engine.Result(t.Context(), f.User, f.Thread, calls[1].ID, engine.Result{Claim: "handler"}))
		equal(t, "a repeated result", read(t, follow(f, again)), "look done, running, +done, [done], done, EOF")
		equal(t, "a stop with no run", read(t, follow(f, f.Must(f.Engine.Cancel(t.Context(), f.User, f.Thread)))), "EOF")

		cutShort := follow(f, f.Send("stall"))
		next := follow(f, f.Send(`say "hi"`))
		equal(t, "a run that a message ends", read(t, cutShort), "message, running, cancelled, EOF")
		equal(t, "that message", read(t, next), "message, running, +hi, [hi], done, EOF")
		equal(t, "Ended", next.Ended(), true)
	})
}

func TestAFeedEndsWithItsThreadOrEngine(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		receipt := f.Send(`say "old" stall`)
		old := watch(f, 0)
		equal(t, "deleting", f.Engine.Delete(t.Context(), f.User, f.Thread), nil)
		equal(t, "following a deleted thread", read(t, follow(f, receipt)), "message, running, error: there is no such thread")
		fresh := watch(f, 0)
		f.Send(`say "new"`)
		equal(t, "a feed of the old thread", read(t, old), "error: there is no such thread")
		equal(t, "a feed of the new one", read(t, fresh), "message, running, +new, [new], done")

		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		refused(t, errOf(fresh.Next(ctx, time.Hour)), context.Canceled, "")
		go f.Crash()
		refused(t, errOf(fresh.Next(t.Context(), time.Hour)), engine.ErrUnavailable, "shutting down")
		synctest.Wait()
	})
}

func TestAFeedChecksAccessWhenItsThreadAppears(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		feed := watch(f, 0)
		f.User.Claims = map[string]any{"role": "admin"}
		f.Must(send(f, engine.Send{Agent: "vault", Text: `say "secret" stall`}))
		equal(t, "the feed", read(t, feed), `error: you do not have access to the agent "vault"`)
	})
}
