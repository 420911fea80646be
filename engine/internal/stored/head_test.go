package stored

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"reflect"
	"strconv"
	"testing"
	"time"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/state"
)

func TestAHeadHoldsEqualTermsOnce(t *testing.T) {
	schema := json.RawMessage(`{"type":"object","title":"shared"}`)
	all := []state.Terms{
		{InputSchema: schema}, {}, {InputSchema: schema, Idempotent: true}, {InputSchema: schema},
		{InputSchema: schema, TimeoutMS: 5}, {OutputSchema: schema}, {InputSchema: schema, Idempotent: true},
	}
	before := &state.Thread{Agent: "main", Seq: 1, Status: chat.StatusSuspended, Run: &state.Run{Lanes: []*state.Lane{{}, {}}}}
	for i, terms := range all {
		l := before.Run.Lanes[i/4]
		l.Calls = append(l.Calls, &state.OpenCall{Call: chat.Call{ID: strconv.Itoa(i), Tool: "tool" + strconv.Itoa(i), Input: json.RawMessage("{}")}, Terms: terms})
	}
	head := headOf(before)
	if n := bytes.Count(head.State, schema); n != 4 {
		t.Errorf("the schema is stored %d times, want once for each of 4 different terms", n)
	}
	after, err := DecodeThread(head)
	if err != nil {
		t.Fatal(err)
	}
	for _, thread := range []*state.Thread{before, after} {
		var got []state.Terms
		for o := range thread.Calls() {
			got = append(got, o.Terms)
		}
		if !reflect.DeepEqual(got, all) {
			t.Errorf("the terms are %+v, want %+v", got, all)
		}
	}

	head.State = bytes.ReplaceAll(head.State, []byte(`"like":"0"`), []byte(`"like":"gone"`))
	if _, err := DecodeThread(head); err == nil {
		t.Error("a call without its terms was read")
	}
}

func TestCallsThatAreAlikeAreStoredShortAndComeBackWhole(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		build := func() *state.Thread {
			random := rand.New(rand.NewPCG(seed, 1))
			l := &state.Lane{}
			for i := range 40 {
				o := &state.OpenCall{Seq: uint64(i + 1), Since: time.UnixMilli(1e12).UTC(), Call: chat.Call{
					ID: strconv.Itoa(i), Input: json.RawMessage(strconv.Itoa(i)), Tool: []string{"paint", "look"}[random.IntN(2)], Page: &chat.Place{ID: "p"},
				}}
				o.Terms.InputSchema = json.RawMessage(`{"title":"` + o.Call.Tool + `"}`)
				switch random.IntN(16) {
				case 0:
					o.Call.Page.Tab = "other"
				case 1:
					o.Terms.Idempotent = true
				case 2:
					o.EndedClaims = []string{"a"}
				case 4:
					o.Claim, o.Since = "a", o.Since.Add(time.Duration(i)*time.Millisecond)
				case 3:
					o.Job = &state.Job{ID: strconv.Itoa(i)}
				}
				l.Calls = append(l.Calls, o)
			}
			return &state.Thread{Agent: "main", Seq: 40, Status: chat.StatusSuspended, Run: &state.Run{Lanes: []*state.Lane{l}}}
		}
		thread := build()
		head := headOf(thread)
		if whole := bytes.Count(head.State, []byte(`"tool"`)); whole > 30 {
			t.Fatalf("seed %d: %d of 40 calls are stored whole", seed, whole)
		}
		after, err := DecodeThread(head)
		if err != nil || !reflect.DeepEqual(after.Run, build().Run) || !reflect.DeepEqual(thread.Run, build().Run) {
			t.Fatalf("seed %d: storing has changed the calls (%v)", seed, err)
		}
		changed := after.Run.Lanes[0].Calls[random.IntN(40)]
		changed.Call.Page.ID = "moved"
		for o := range after.Calls() {
			if o != changed && o.Call.Page.ID != "p" {
				t.Fatalf("seed %d: two calls share their page", seed)
			}
		}
		head.State = bytes.Replace(head.State, []byte(`"at":`), []byte(`"at":999`), 1)
		if _, err := DecodeThread(head); !errors.Is(err, chat.ErrDamaged) {
			t.Fatalf("seed %d: a call without a place gives %v", seed, err)
		}
	}
}

func TestUndoCallsOfATurnAreStoredShort(t *testing.T) {
	thread := &state.Thread{Agent: "main", Seq: 20, Status: chat.StatusDone}
	for i := range 20 {
		thread.Side = append(thread.Side, &state.OpenCall{Seq: uint64(i + 1), RepeatKeys: state.RepeatKeys{Decided: uint64(i + 1)}, Since: time.UnixMilli(1e12).UTC(), Call: chat.Call{
			ID: strconv.Itoa(i), Kind: chat.CallKindUndo, Undoes: "call" + strconv.Itoa(i), Tool: "paint", Input: json.RawMessage(strconv.Itoa(i)),
		}})
	}
	head := headOf(thread)
	if whole := bytes.Count(head.State, []byte(`"tool"`)); whole != 1 {
		t.Errorf("%d of 20 calls are stored whole", whole)
	}
	after, err := DecodeThread(head)
	if err != nil || !reflect.DeepEqual(after.Side, thread.Side) {
		t.Fatalf("storing has changed the calls (%v)", err)
	}
	head.State = bytes.Replace(head.State, []byte(`"undoes":"call7"`), []byte(`"undoes":""`), 1)
	if _, err := DecodeThread(head); !errors.Is(err, chat.ErrDamaged) {
		t.Errorf("an undo of no call gives %v", err)
	}
}
