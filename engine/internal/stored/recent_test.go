package stored

import (
	"strconv"
	"strings"
	"testing"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/store"
)

func TestARecentThreadWeighsTheTitlesOfEachCall(t *testing.T) {
	const calls, titleLength = 50, 10_000
	titles := map[string]string{"input.name": strings.Repeat("x", titleLength)}
	lane := &state.Lane{}
	for i := range calls {
		lane.Calls = append(lane.Calls, &state.OpenCall{Call: chat.Call{ID: strconv.Itoa(i), Tool: "form", Titles: titles}})
	}
	thread := &state.Thread{Agent: "main", Seq: 1, Status: chat.StatusSuspended, Run: &state.Run{Lanes: []*state.Lane{lane}}}

	all := NewRecents()
	all.Keep(Recent{}, &state.Change{Thread: thread}, store.Commit{Head: headOf(thread)})
	if got := all.Take(thread.Key).Weight(); got < calls*titleLength {
		t.Errorf("it weighs %d bytes, but its copies of the titles take %d", got, calls*titleLength)
	}
}
