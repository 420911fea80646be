//go:build unix

package handlers

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/store/bolt"
	"github.com/errand-chat/errand/store/memory"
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

// benchModel calls a tool when it is told to, and otherwise answers in one short paragraph.
type benchModel struct{}

func (benchModel) Capabilities() engine.Capabilities {
	return engine.Capabilities{Tools: true, ContextTokens: 8000}
}

func (benchModel) Generate(_ context.Context, req *engine.Request, emit func(engine.Delta)) (*engine.Reply, error) {
	if req.Messages[len(req.Messages)-1].Parts[0].Text == "call" {
		return &engine.Reply{Parts: []engine.Part{{Type: engine.PartCall, Tool: "frame", JSON: json.RawMessage(`{"entityId":"lamp"}`)}}}, nil
	}
	const text = "The camera now points at the **lamp**, which stands to the left of the table."
	for word := range strings.SplitAfterSeq(text, " ") {
		emit(engine.Delta{Text: word})
	}
	return &engine.Reply{Parts: []engine.Part{{Type: engine.PartText, Text: text}}}, nil
}

// benchServer returns a client's means to send a request to a handler on the store.
func benchServer(b *testing.B, store engine.Store) func(method, path, body, accept string) io.ReadCloser {
	quiet := slog.New(slog.DiscardHandler)
	e, err := engine.New(engine.Options{
		Store: store, Logger: quiet, Limits: engine.Limits{OwnerTokens: -1},
		Agents: []engine.Agent{{Slug: "a", Model: benchModel{}, Tools: []engine.Tool{{Name: "frame", Description: "Frame"}}}},
	})
	if err != nil {
		b.Fatal(err)
	}
	h, err := New(Options{
		Engine: e, Logger: quiet, Limits: Limits{OwnerMessages: -1, AddressMessages: -1, OwnerStreams: -1},
		Authenticate: func(*http.Request) (engine.User, error) { return engine.User{Owner: "ada"}, nil },
	})
	if err != nil {
		b.Fatal(err)
	}
	server := httptest.NewServer(h)
	b.Cleanup(func() { h.Close(); server.Close(); e.Close() })
	return func(method, path, body, accept string) io.ReadCloser {
		req, _ := http.NewRequestWithContext(b.Context(), method, server.URL+path, strings.NewReader(body))
		req.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {accept}}
		res, err := server.Client().Do(req)
		if err != nil || res.StatusCode >= 300 {
			b.Fatal(path, err, res)
		}
		return res.Body
	}
}

func drainBody(body io.ReadCloser) int64 {
	defer body.Close()
	n, _ := io.Copy(io.Discard, body)
	return n
}

func benchStore(b *testing.B) engine.Store {
	store, err := bolt.Open(b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { store.Close() })
	return store
}

func BenchmarkPageOpenThread(b *testing.B) {
	do := benchServer(b, benchStore(b))
	for _, messages := range []int{50, 5000} {
		thread := fmt.Sprint("/threads/t", messages)
		for range messages / 2 {
			drainBody(do("POST", "/api"+thread+"/messages", `{"agent":"a","text":"Where is the lamp?"}`, "text/event-stream"))
		}
		b.Run(fmt.Sprint(messages), func(b *testing.B) {
			var sent int64
			defer reportCPU(b)()
			for b.Loop() {
				sent = drainBody(do("GET", "/ui"+thread+"/stream?poll&agent=a", "", ""))
			}
			b.ReportMetric(float64(sent), "bytes")
		})
	}
}

// BenchmarkPageTurn is a message, a call, its claim and result, and an answer, seen through each kind of stream.
// The store is in memory, so that waiting for a disk hides nothing.
func BenchmarkPageTurn(b *testing.B) {
	callID := regexp.MustCompile(`call_\w+`)
	for _, kind := range []struct{ name, path, done string }{
		{"json", "/api/threads/t/events?wait", `"status":"done"`},
		{"html", "/ui/threads/t/stream?agent=a", `data-status="done"`},
	} {
		b.Run(kind.name, func(b *testing.B) {
			do := benchServer(b, memory.New())
			stream := do("GET", kind.path, "", "")
			defer stream.Close()
			lines := bufio.NewScanner(stream)
			until := func(text string) []byte {
				for lines.Scan() && !bytes.Contains(lines.Bytes(), []byte(text)) {
				}
				return lines.Bytes()
			}
			defer reportCPU(b)()
			for b.Loop() {
				drainBody(do("POST", "/api/threads/t/messages", `{"agent":"a","text":"call"}`, ""))
				call := "/api/threads/t/calls/" + string(callID.Find(until(`"ready"`)))
				drainBody(do("POST", call+"/claim", `{"claim":"c"}`, ""))
				drainBody(do("POST", call+"/result", `{"claim":"c","output":{"ok":true}}`, ""))
				until(kind.done)
			}
		})
	}
}
