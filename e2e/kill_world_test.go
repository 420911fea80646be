package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/testkit/modeltest"
)

// loadWorld is the model and the tools' backend of a server that is being killed. It records what they were asked.
type loadWorld struct {
	config string

	mu sync.Mutex
	// summaries holds, for each thread, the summary in each request of its second turn.
	summaries map[string][]string
	// received counts the backend's requests by their call, and stored holds those calls as they ended.
	received map[string]int
	stored   []engine.Call
}

const loadServerCalls = 4

var (
	loadThreadID = regexp.MustCompile(`<(t\d+)>`)
	loadSummary  = regexp.MustCompile(`Summary \d+ of <t\d+>`)
)

func newLoadWorld(t testing.TB) *loadWorld {
	w := &loadWorld{summaries: map[string][]string{}, received: map[string]int{}}
	backend := httptest.NewServer(http.HandlerFunc(w.serveTool))
	t.Cleanup(backend.Close)
	w.config = fmt.Sprintf(`
models: {main: {api: openai-chat, name: test, base_url: %q, context_tokens: 4000}}
tools:
  - {name: remove, danger: destructive}
  - {name: paint, danger: write, needs_approval: true}
  - {name: look, danger: read, idempotent: true}
  - {name: charge, danger: write, url: %[2]q}
  - {name: quote, danger: read, idempotent: true, url: %[2]q}
agents: [{slug: studio, tools: [remove, paint, look, charge, quote]}]
limits: {anonymous_tokens: 1000000000}
rate_limits: false`, modeltest.New(t, w.reply).URL, backend.URL)
	return w
}

// loadAnswer is the model's last word on a message. That of a first turn overfills its window.
func loadAnswer(message string) string {
	if strings.HasPrefix(message, "turn 0") {
		return "The cube is gone, as you asked: " + strings.Repeat("gone,", 3000)
	}
	return "The cube is gone, as you asked."
}

func (w *loadWorld) reply(r *modeltest.Request) modeltest.Reply {
	thread := loadThreadID.FindStringSubmatch(r.User)[1]
	if len(r.Tools) == 0 {
		return modeltest.Reply{Text: fmt.Sprintf("Summary %d of <%s>", r.N, thread), Pace: 2 * time.Millisecond}
	}
	if strings.HasPrefix(r.User, "turn 1") {
		w.mu.Lock()
		w.summaries[thread] = append(w.summaries[thread], loadSummary.FindString(strings.Join(r.Notes, " ")))
		w.mu.Unlock()
	}
	var reply modeltest.Reply
	var tools []string
	switch len(r.Results) {
	case 0:
		tools = []string{"charge", "charge", "quote", "quote", "remove", "paint", "paint"}
	case loadLook:
		tools = []string{"look", "paint"}
	default:
		reply = modeltest.Reply{Text: loadAnswer(r.User), Pace: 2 * time.Millisecond}
	}
	for i, tool := range tools {
		reply.Calls = append(reply.Calls, modeltest.Call{Tool: tool, Input: fmt.Sprintf(`{"n":%d}`, i)})
	}
	return reply
}

// serveTool answers with the call's id. It takes a moment, for a kill to fall in.
func (w *loadWorld) serveTool(res http.ResponseWriter, r *http.Request) {
	call := r.Header.Get("Idempotency-Key")
	w.mu.Lock()
	w.received[call]++
	w.mu.Unlock()
	time.Sleep(5 * time.Millisecond)
	res.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(res, "%q", call)
}

func (w *loadWorld) keepServerCalls(calls []engine.Call) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stored = append(w.stored, calls...)
}

// auditSummary wants one summary, the thread's own, in every request of its second turn.
// The model words each anew, so one that was used and then lost would show as two.
func (w *loadWorld) auditSummary(thread string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	read := slices.Compact(w.summaries[thread])
	if len(read) != 1 || !strings.HasSuffix(read[0], "<"+thread+">") {
		return fmt.Errorf("the model read the summaries %q", read)
	}
	return nil
}

// auditServerCalls holds what the backend received against what the threads say.
func (w *loadWorld) auditServerCalls(count func(what string)) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, c := range w.stored {
		received := w.received[c.ID]
		delete(w.received, c.ID)
		maxTries := 1
		if c.Tool == "quote" {
			maxTries = 3
		}
		answered := c.Outcome == engine.OutcomeSucceeded && received > 0 && string(c.Output) == strconv.Quote(c.ID)
		cutOff := c.Outcome == engine.OutcomeUnknown && c.Tries == maxTries
		if received > c.Tries || c.Tries > maxTries || !answered && !cutOff {
			return fmt.Errorf("the backend got %d requests for %+v", received, c)
		}
		count("server-calls")
		if cutOff {
			count("unknown-outcomes")
		}
		if c.Tries > 1 {
			count("retried-calls")
		}
	}
	if len(w.received) > 0 {
		return fmt.Errorf("the backend ran calls that no thread has: %v", w.received)
	}
	return nil
}
