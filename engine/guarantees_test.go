package engine_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
)

// race makes n tries at the same moment, and counts those that succeeded.
func race(t *testing.T, n int, try func(i int) error) int {
	var wg sync.WaitGroup
	var won atomic.Int32
	for i := range n {
		wg.Go(func() {
			if err := try(i); err == nil {
				won.Add(1)
			} else if !errors.Is(err, engine.ErrConflict) {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	synctest.Wait()
	return int(won.Load())
}

func TestStoredBeforeShown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk, faults := make(chan struct{}), &faults{}
		slow := func(write func() error) error { <-disk; return write() }
		f := enginetest.Start(t, faults.on(boltIn(t.TempDir())))
		feed := watch(f, 0)

		faults.set(slow, nil)
		f.Send("paint")
		equal(t, "while the call is being written", read(t, feed), "message, running")
		disk <- struct{}{}
		synctest.Wait()
		equal(t, "once it is written", read(t, feed), "[], paint ready, suspended")

		call, acknowledged := f.Calls()[0].ID, make(chan error, 1)
		go func() {
			acknowledged <- errOf(f.Engine.Claim(t.Context(), f.User, f.Thread, call, engine.Claim{Claim: "a"}))
		}()
		equal(t, "while the claim is being written", fmt.Sprint(read(t, feed), len(acknowledged)), "0")
		disk <- struct{}{}
		equal(t, "the claim", <-acknowledged, nil)
		f.Restart(0)
		equal(t, "after a crash", f.Calls()[0].State, engine.CallStateClaimed)
	})
}

func TestASuspendedRunIsOnlyData(t *testing.T) {
	const runs, senders = 4000, 50
	heap := func() int {
		var m runtime.MemStats
		runtime.GC()
		runtime.GC() // pools are emptied in two steps
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc)
	}
	onBolt(t, func(t *testing.T, f *fixture) {
		suspend := func(prefix string, runs int) {
			for j := range runs / senders {
				race(t, senders, func(i int) error {
					return errOf(f.Engine.Send(t.Context(), f.User, fmt.Sprint(prefix, i, "-", j), engine.Send{Agent: "main", Text: "look"}))
				})
			}
			f.Model.Forget()
		}
		idle := goleak.IgnoreCurrent()
		suspend("warm", 20*senders) // this fills the cache, and the runtime keeps what it needed for the first burst
		before := heap()
		suspend("t", runs)
		goleak.VerifyNone(t, idle)
		if grown := heap() - before; grown > 100*runs {
			t.Errorf("%d suspended runs hold %d bytes of heap", runs, grown)
		}

		f.Restart(24 * time.Hour)
		f.Thread = "t7-7"
		f.Handle(f.Calls()[0].ID, "1")
		equal(t, "the status", f.Transcript().Status, engine.StatusDone)
	})
}

func TestOneClaimAtATime(t *testing.T) {
	onBolt(t, func(t *testing.T, f *fixture) {
		f.Send("move")
		call, winner := f.Calls()[0].ID, ""
		claim := func(i int) error {
			_, err := f.Engine.Claim(t.Context(), f.User, f.Thread, call, engine.Claim{Claim: fmt.Sprint(i)})
			if err == nil {
				winner = fmt.Sprint(i)
			}
			return err
		}
		equal(t, "tabs that won", race(t, 20, claim), 1)
		first := winner
		f.Restart(time.Minute)
		equal(t, "tabs that hold it after a restart", race(t, 20, claim), 1)
		equal(t, "the holder", winner, first)

		f.Must(f.Engine.Release(t.Context(), f.User, f.Thread, call, engine.Release{Claim: first}))
		refused(t, errOf(f.Engine.Claim(t.Context(), f.User, f.Thread, call, engine.Claim{Claim: first})), engine.ErrConflict, "fresh")
	})
}

func TestOneResultPerCallOneContinuationPerStep(t *testing.T) {
	onBolt(t, func(t *testing.T, f *fixture) {
		f.Send("paint paint paint")
		calls := f.Calls()
		for _, c := range calls {
			f.Claim(c.ID, "a")
		}
		post := func(i int) error {
			return errOf(f.Engine.Result(t.Context(), f.User, f.Thread, calls[i%3].ID, engine.Result{Claim: "a", Output: fmt.Append(nil, i)}))
		}
		equal(t, "posts acknowledged", race(t, 30, post), 30)
		before := f.Transcript()
		f.Restart(0)
		equal(t, "posts acknowledged after a restart", race(t, 30, post), 30)
		equal(t, "the thread", f.Transcript(), before)
		equal(t, "model requests", len(f.Model.Requests()), 2)
	})
}

func TestEveryCallGetsAResult(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Send(`erase measure measure nonesuch paint {"color":1} paint`)
		calls := f.Calls()
		f.Must(f.Engine.Decline(t.Context(), f.User, f.Thread, calls[0].ID, ""))
		f.Handle(calls[1].ID, `"not a number"`)
		f.Claim(calls[2].ID, "a")
		f.Wait(5 * time.Second)
		f.Must(f.Engine.Cancel(t.Context(), f.User, f.Thread))
		f.Send(`say "On we go."`)
		for i, want := range []string{"declined by user", "fails its schema", "in time", "unknown tool", "invalid input", "cancelled"} {
			contains(t, "the result", string(f.LastRequest().Messages[3+i].Parts[0].JSON), want)
		}
		equal(t, "the status", f.Transcript().Status, engine.StatusDone)
	})
}

func TestNoGuessing(t *testing.T) {
	onBolt(t, func(t *testing.T, f *fixture) {
		f.Send("paint move ship poll")
		for try := range 5 {
			for _, c := range f.Calls() {
				if c.State == engine.CallStateReady {
					f.Claim(c.ID, fmt.Sprint("page", try))
				}
			}
			f.Restart(0)
			f.Wait(engine.DefaultTimeout)
		}
		for i, c := range f.Calls() {
			equal(t, "tries of "+c.Tool, c.Tries, []int{1, 3, 1, 3}[i])
		}
		equal(t, "starts of the server tools", [2]int{len(f.Ran("ship")), len(f.Ran("poll"))}, [2]int{1, 3})
		equal(t, "the id of the last try", f.Ran("poll")[2].CallID, f.Ran("poll")[0].CallID)
		equal(t, "unknown outcomes", strings.Count(history(f), `{"error":"outcome unknown`), 4)
	})
}

func TestApprovalIsTheServers(t *testing.T) {
	onBolt(t, func(t *testing.T, f *fixture) {
		weaker := engine.Page{Tools: []engine.PageTool{{Name: "erase", Danger: engine.Read}, {Name: "pay", Danger: engine.Read}}}
		f.Must(send(f, engine.Send{Text: `erase {"id":1} pay`, Page: weaker}))
		f.Restart(0)
		call := f.Calls()[0].ID
		refused(t, errOf(f.Engine.Claim(t.Context(), f.User, f.Thread, call, engine.Claim{Claim: "a"})), engine.ErrConflict, "awaiting_approval")
		refused(t, errOf(f.Engine.Result(t.Context(), f.User, f.Thread, call, engine.Result{Claim: "a"})), engine.ErrConflict, "not held")

		var approved json.RawMessage
		equal(t, "decisions that won", race(t, 10, func(i int) error {
			input := fmt.Appendf(nil, `{"id":%d}`, i)
			_, err := f.Engine.Approve(t.Context(), f.User, f.Thread, call, input)
			if err == nil {
				approved = input
			}
			return err
		}), 1)
		f.Restart(0)
		equal(t, "the input to run", f.Claim(call, "a").Call.Input, approved)
		equal(t, "runs of the gated server tool", len(f.Ran("pay")), 0)
	})
}

func TestOwnersAreSealedOff(t *testing.T) {
	onBolt(t, func(t *testing.T, f *fixture) {
		e, ctx, bob := f.Engine, t.Context(), *f
		bob.User.Owner = "an" // a prefix of the other's name
		feed := watch(&bob, 0)
		f.Must(send(f, engine.Send{ID: "m", Text: `say "secret" nonesuch erase`, Files: []engine.File{png(8)}}))
		before := f.Transcript()
		equal(t, "the other's feed", read(t, feed), "")
		refused(t, errOf(e.Transcript(ctx, bob.User, "t", engine.Stretch{})), engine.ErrNotFound, "")
		refused(t, errOf(e.Cancel(ctx, bob.User, "t")), engine.ErrNotFound, "")
		refused(t, errOf(e.Retry(ctx, bob.User, "t", engine.Retry{})), engine.ErrNotFound, "")
		refused(t, errOf(e.Rename(ctx, bob.User, "t", "mine")), engine.ErrNotFound, "")
		refused(t, e.Delete(ctx, bob.User, "t"), engine.ErrNotFound, "")

		equal(t, "the same message id is a repeat", bob.Must(send(&bob, engine.Send{ID: "m", Text: "look"})).Repeat, false)
		equal(t, "the other's history", history(f), "user: look")
		for _, c := range f.Calls() {
			for _, err := range []error{
				errOf(e.Approve(ctx, bob.User, "t", c.ID, nil)), errOf(e.Decline(ctx, bob.User, "t", c.ID, "")),
				errOf(e.Claim(ctx, bob.User, "t", c.ID, engine.Claim{Claim: "a"})), errOf(e.Release(ctx, bob.User, "t", c.ID, engine.Release{Claim: "a"})),
				errOf(e.Result(ctx, bob.User, "t", c.ID, engine.Result{Claim: "a"})), errOf(e.Skip(ctx, bob.User, "t", c.ID)),
				errOf(e.Answer(ctx, bob.User, "t", c.ID, nil)), errOf(e.File(ctx, bob.User, "t", before.Entries[0].Files[0].ID)),
			} {
				refused(t, err, engine.ErrNotFound, "no such")
			}
		}
		equal(t, "the other's search", list(&bob, engine.ThreadQuery{Search: "secret"}), "")
		equal(t, "threads erased", must(e.Erase(ctx, bob.User.Owner)), 1)
		equal(t, "the thread", f.Transcript(), before)
	})
}
