package engine_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/errand-chat/errand/engine"
)

func claimAll(f *fixture, claim string) ([]*engine.Call, error) {
	var claims []engine.CallClaim
	for _, call := range f.Calls() {
		claims = append(claims, engine.CallClaim{ID: call.ID, Claim: engine.Claim{Claim: claim}})
	}
	return f.Engine.ClaimAll(f.T.Context(), f.User, f.Thread, claims)
}

func resultAll(f *fixture, claims ...string) (engine.Receipt, error) {
	var results []engine.CallResult
	for i, claim := range claims {
		results = append(results, engine.CallResult{ID: f.Calls()[i].ID, Result: engine.Result{Claim: claim, Output: json.RawMessage("1")}})
	}
	return f.Engine.ResultAll(f.T.Context(), f.User, f.Thread, results)
}

func TestClaimAllStopsAtACallThatAnotherHolds(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Send("paint paint paint paint")
		f.Claim(f.Calls()[2].ID, "other")
		equal(t, "calls claimed", len(must(claimAll(f, "mine"))), 2)
		equal(t, "the call behind the other's", f.Calls()[3].State, engine.CallStateReady)
		equal(t, "calls that a repeat claims", len(must(claimAll(f, "mine"))), 0)
		refused(t, errOf(claimAll(f, "third")), engine.ErrConflict, "it is claimed")
		refused(t, errOf(claimAll(f, "")), engine.ErrInvalid, "claim must be")
	})
}

func TestResultAllStoresAllOrNone(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Send("paint paint paint")
		must(claimAll(f, "mine"))
		_, err := resultAll(f, "mine", "wrong")
		refused(t, err, engine.ErrConflict, "not held by that claim")
		equal(t, "the field", engine.DetailOf(err).Field, "calls/1")
		equal(t, "the call before the refused one", f.Calls()[0].State, engine.CallStateClaimed)

		first := f.Must(resultAll(f, "mine"))
		rest := f.Must(resultAll(f, "mine", "mine", "mine"))
		equal(t, "the first event after a repeat", rest.From, first.From+1)
		equal(t, "the status", f.Transcript().Status, engine.StatusDone)
		equal(t, "a repeat of all", f.Must(resultAll(f, "mine", "mine", "mine")).Repeat, true)
	})
}

func TestResultAllStoresNoneBesideALateOne(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Send("paint measure")
		must(claimAll(f, "mine"))
		f.Wait(6 * time.Second)
		refused(t, errOf(resultAll(f, "mine", "mine")), engine.ErrConflict, "closed before this result came")
		equal(t, "the call beside the late one", f.Calls()[0].State, engine.CallStateClaimed)
	})
}
