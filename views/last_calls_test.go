package views

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"github.com/errand-chat/errand/engine"
)

func TestLastCallsAreFewSmallAndFinal(t *testing.T) {
	var transcript engine.Transcript
	var calls []*engine.Call
	for i := range 15 {
		c := &engine.Call{ID: strconv.Itoa(i), Input: []byte(`{}`), State: engine.CallStateDone, Outcome: engine.OutcomeSucceeded}
		calls = append(calls, c)
		transcript.Entries = append(transcript.Entries, &engine.Event{Call: c}, &engine.Event{})
	}
	calls[14].State = engine.CallStateReady
	calls[13].Outcome = engine.OutcomeUnknown
	calls[12].Output = []byte(strings.Repeat("1", maxLastCallBytes))
	calls[11].Error = strings.Repeat("x", maxLastCallBytes)

	var got []engine.Call
	if err := json.Unmarshal([]byte(lastCalls(&transcript)), &got); err != nil {
		t.Fatal(err)
	}
	var ids []string
	for _, c := range got {
		ids = append(ids, c.ID)
	}
	if list := strings.Join(ids, " "); list != "10 9 8 7 6 5" {
		t.Errorf("the last calls are %s", list)
	}
}
