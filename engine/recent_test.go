package engine_test

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
	"github.com/errand-chat/errand/store/memory"
)

// countedStore counts the reads of one owner's heads and logs.
type countedStore struct {
	enginetest.Store
	reads *atomic.Int32
}

func (s countedStore) Load(ctx context.Context, key engine.Key) (engine.Head, error) {
	if key.Owner == "ann" {
		s.reads.Add(1)
	}
	return s.Store.Load(ctx, key)
}

func (s countedStore) Records(ctx context.Context, key engine.Key, after uint64, limit int) ([]engine.Record, error) {
	s.reads.Add(1)
	return s.Store.Records(ctx, key, after, limit)
}

func TestARunDoesNotReadBackWhatItHasStored(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var reads atomic.Int32
		f := enginetest.Start(t, func() enginetest.Store { return countedStore{memory.New(), &reads} })
		f.Send("echo paint")
		equal(t, "reads until the client call", reads.Load(), 1)

		call := f.Calls()[1].ID
		reads.Store(0)
		f.Handle(call, "1")
		equal(t, "reads for the rest of the run", reads.Load(), 0)
		equal(t, "the status", f.Transcript().Status, engine.StatusDone)
	})
}

func TestANodeThatHasNotHeardOfAChangeStillAnswersFromTheStore(t *testing.T) {
	onTwoNodes(t, func(t *testing.T, a, b *fixture, faults *faults) {
		faults.mute.Store(true)
		claimedOnB := func(thread string) (call string) {
			a.Thread, b.Thread = thread, thread
			a.Send("paint")
			call = b.Calls()[0].ID
			b.Claim(call, "first")
			return call
		}

		call := claimedOnB("wrongly-allowed")
		refused(t, errOf(a.Engine.Claim(t.Context(), a.User, a.Thread, call, engine.Claim{Claim: "second"})), engine.ErrConflict, "")

		call = claimedOnB("wrongly-refused")
		a.Must(a.Engine.Result(t.Context(), a.User, a.Thread, call, engine.Result{Claim: "first", Output: []byte("1")}))
		contains(t, "the history", history(a), "tool: 1")

		call = claimedOnB("wrongly-repeated")
		b.Must(b.Engine.Result(t.Context(), b.User, b.Thread, call, engine.Result{Claim: "first", Output: []byte("1")}))
		b.Send("paint")
		next := b.Calls()[1].ID
		a.Claim(next, "held")
		b.Must(b.Engine.Cancel(t.Context(), b.User, b.Thread))
		refused(t, errOf(a.Engine.Claim(t.Context(), a.User, a.Thread, next, engine.Claim{Claim: "held"})), engine.ErrConflict, "")

		call = claimedOnB("deleted")
		equal(t, "deleting", b.Engine.Delete(t.Context(), b.User, b.Thread), nil)
		refused(t, errOf(a.Engine.Claim(t.Context(), a.User, a.Thread, call, engine.Claim{Claim: "second"})), engine.ErrNotFound, "")
	})
}

func TestAToolGetsClaimsAsJSONGivesThem(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		f.User.Claims = map[string]any{"roles": []string{"admin"}, "desk": 7}
		f.Send("paint echo")
		f.User.Claims["desk"] = 8
		f.Handle(f.Calls()[0].ID, "1")
		equal(t, "the claims", f.Ran("echo")[0].User.Claims, map[string]any{"roles": []any{"admin"}, "desk": 7.0})
	})
}
