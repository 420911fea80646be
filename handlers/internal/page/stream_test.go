//go:build unix

package page

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
	"github.com/errand-chat/errand/views"
)

// reportCPU returns a function that reports the process's CPU time since, which a busy machine does not stretch.
func reportCPU(b *testing.B) func() {
	used := func() int64 {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return usage.Utime.Nano() + usage.Stime.Nano()
	}
	began := used()
	return func() { b.ReportMetric(float64(used()-began)/1e6/float64(b.N), "cpu-ms/op") }
}

// answerOf returns the tokens of an answer: Markdown prose, or one code block.
func answerOf(kind string, length int) (tokens []string) {
	sample := "The **key light** stands to the left of `camera`, as [the guide](https://example.com) says, and the fill " +
		"opposite it. Move either one and the shadows follow.\n\n- Keep it warm\n- Keep it low\n\n"
	if kind == "code" {
		sample, tokens = "if light.Power > 0.5 {\n\tscene.Add(light, \"key\") // bright enough\n}\n", []string{"```go\n"}
	}
	words := regexp.MustCompile(`\S{1,6}\s*`).FindAllString(sample, -1)
	for i := 0; len(tokens) < length; i++ {
		tokens = append(tokens, words[i%len(words)])
	}
	return tokens
}

// streamAnswer returns the bytes that a page is sent for an answer. Each token is a batch of its own, which is the worst case.
func streamAnswer(tb testing.TB, ui *views.UI, tokens []string) (sent int) {
	stream := &htmlStream{live: ui.Live(false), at: place{seq: 2, created: 1_800_000_000_000}}
	draft := engine.Draft{ID: "0123456789abcdef"}
	var out bytes.Buffer
	send := func(u engine.Update) {
		out.Reset()
		if err := stream.render(context.Background(), &out, []engine.Update{u}); err != nil {
			tb.Fatal(err)
		}
		sent += out.Len()
	}
	for _, token := range tokens {
		send(engine.Update{Draft: draft, Delta: engine.Delta{Text: token}})
	}
	send(engine.Update{Event: &engine.Event{
		Seq: 3, Type: engine.EventMessage, Role: engine.RoleAssistant, ID: draft.ID,
		Parts: []engine.Part{{Type: engine.PartText, Text: strings.Join(tokens, "")}},
	}})
	return sent
}

func TestAClaimIsDrawnWithAResultThatFollowsAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := enginetest.Start(t, enginetest.Memory())
		f.Send("look look")
		calls := f.Calls()
		feed, err := f.Engine.Watch(t.Context(), f.User, f.Thread, f.Transcript().Seq)
		if err != nil {
			t.Fatal(err)
		}
		defer feed.Close()
		wantBatch := func(want string, wantWait time.Duration, meanwhile func()) {
			t.Helper()
			began := time.Now()
			updates, _ := feed.Next(t.Context(), 0)
			time.AfterFunc(time.Millisecond, meanwhile)
			updates, err := holdClaim(t.Context(), feed, updates)
			var states []string
			for _, u := range updates {
				states = append(states, string(u.Event.Call.State))
			}
			if got := strings.Join(states, " "); err != nil || got != want || time.Since(began) != wantWait {
				t.Errorf("got %q after %v (%v), want %q after %v", got, time.Since(began), err, want, wantWait)
			}
		}

		f.Claim(calls[0].ID, "a")
		wantBatch("claimed done", time.Millisecond, func() {
			_, _ = f.Engine.Result(t.Context(), f.User, f.Thread, calls[0].ID, engine.Result{Claim: "a"})
		})
		f.Claim(calls[1].ID, "b")
		wantBatch("claimed", claimHold, func() {})
	})
}

func TestStreamedAnswerIsLinearInBytes(t *testing.T) {
	ui, _ := views.New(views.Options{})
	for _, kind := range []string{"prose", "code"} {
		short, long := streamAnswer(t, ui, answerOf(kind, 500)), streamAnswer(t, ui, answerOf(kind, 5000))
		if long > 11*short {
			t.Errorf("%s: 500 tokens take %d bytes, and 5,000 take %d", kind, short, long)
		}
	}
}

func BenchmarkPageStreamedAnswer(b *testing.B) {
	ui, _ := views.New(views.Options{})
	for _, kind := range []string{"prose", "code"} {
		for _, length := range []int{2000, 20_000} {
			b.Run(fmt.Sprint(kind, "/", length), func(b *testing.B) {
				tokens, sent := answerOf(kind, length), 0
				defer reportCPU(b)()
				for b.Loop() {
					// Each answer differs, so that no cache of finished messages helps.
					tokens[len(tokens)-1] = rand.Text()[:6]
					sent = streamAnswer(b, ui, tokens)
				}
				b.ReportMetric(float64(sent), "bytes")
			})
		}
	}
}
