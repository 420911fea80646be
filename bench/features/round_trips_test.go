package features

import (
	"net/http"
	"testing"
	"time"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
)

// BenchmarkRoundTrips counts what each call of a step costs, in round trips to a server that is 50 ms away.
// That is the time of a turn with 21 calls less that of a turn with one, so the page's own work is in it.
func BenchmarkRoundTrips(b *testing.B) {
	const delay, calls = 50 * time.Millisecond, 20
	for _, way := range []option[bool]{{"hosted", false}, {"embed", true}} {
		b.Run(way.name, func(b *testing.B) {
			w := newWebsite(b, way.value, 1, func(*http.Request) { time.Sleep(delay) })
			chat := w.chat(browsertest.New(b).Open(w.url))
			chat.WaitSelector("#thread[data-thread]")
			timeTurn := func(calls int) float64 {
				startThread(chat)
				return playTurn(chat, order(calls, "tool0"))
			}
			measure(b, func() figures {
				extra := timeTurn(calls+1) - timeTurn(1)
				return figures{"trips/call": extra / calls / float64(delay.Milliseconds())}
			})
		})
	}
}
