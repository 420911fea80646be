package httptools_test

import (
	"cmp"
	"compress/gzip"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/httptools"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
	"github.com/errand-chat/errand/store/memory"
)

const (
	secret      = "s3cret-value"
	resultBytes = 4096
)

// play has a model follow a script with the tool pay at an address, and returns the last call.
// It fails the test if the model or the log gets a secret.
func play(t *testing.T, address string, tool engine.Tool, script string) (*engine.Engine, *engine.Call) {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	tool.Name = "pay"
	tool, err = httptools.New(tool, httptools.Config{
		URL: address, Headers: map[string]string{"Authorization": "Bearer " + secret}, Logger: slog.New(slog.NewTextHandler(log, nil)),
	})
	if err != nil {
		t.Fatal(err)
	}
	model, ada := enginetest.NewModel(t), engine.User{Owner: "ada"}
	e, err := engine.New(engine.Options{
		Store: memory.New(), Limits: engine.Limits{ResultBytes: resultBytes}, Agents: []engine.Agent{{Slug: "main", Model: model, Tools: []engine.Tool{tool}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	if _, err := e.Send(t.Context(), ada, "t", engine.Send{Agent: "main", Text: script}); err != nil {
		t.Fatal(err)
	}
	var all engine.Transcript
	servertest.Eventually(t, "the run to end", func() bool {
		all, _ = e.Transcript(t.Context(), ada, "t", engine.Stretch{})
		return all.Status == engine.StatusDone
	})
	logged, _ := os.ReadFile(log.Name())
	read := enginetest.Describe(model.Requests()[len(model.Requests())-1].Messages)
	const tokenStart = "eyJhbGci"
	if both := read + string(logged); strings.Contains(both, secret) || strings.Contains(both, tokenStart) || strings.Contains(read, "127.0.0.1") {
		t.Errorf("the model read\n%s\nand the log has\n%s", read, logged)
	}
	return e, all.Entries[len(all.Entries)-2].Call
}

// serve starts a backend, and counts its requests.
func serve(t *testing.T, handle http.HandlerFunc) (address string, requests *atomic.Int64) {
	requests = &atomic.Int64{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		handle(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/pay", requests
}

func answering(status int, mediaType, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", mediaType)
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, strings.ReplaceAll(body, "HEADERS", r.Header.Get("Authorization")+" "+r.Header.Get("Errand-User")))
	}
}

func hangUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func TestWhatTheBackendGets(t *testing.T) {
	got := make(chan *http.Request, 1)
	address, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		got <- r
		_, _ = io.Copy(w, r.Body)
	})
	const input = `{"cents":1234567,"to":"Zoë"}`
	e, call := play(t, address+"?v=2", engine.Tool{}, "pay "+input)
	r := <-got
	if r.Method != http.MethodPost || r.RequestURI != "/pay?v=2" || string(call.Output) != input {
		t.Errorf("%s %s gave %s", r.Method, r.RequestURI, call.Output)
	}
	for name, want := range map[string]string{"Content-Type": "application/json", "Idempotency-Key": call.ID, "Authorization": "Bearer " + secret} {
		if r.Header.Get(name) != want {
			t.Errorf("%s is %q, want %q", name, r.Header.Get(name), want)
		}
	}
	keys, _ := e.PublicKeys(t.Context())
	if claims, err := servertest.VerifyUser(r.Header.Get("Errand-User"), keys, address); err != nil || claims["sub"] != "ada" || claims["call"] != call.ID {
		t.Errorf("the token says %v, %v", claims, err)
	}
}

func TestWhatTheModelReads(t *testing.T) {
	const json, text = "application/json", "text/plain"
	cutOff := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "100")
		_, _ = io.WriteString(w, "12")
	}
	endless := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		for packed := gzip.NewWriter(w); r.Context().Err() == nil; {
			_, _ = packed.Write(make([]byte, 1<<16))
			_ = packed.Flush()
		}
	}
	errorPage := "<!DOCTYPE html>\n<title>400</title><style>" + strings.Repeat("p { margin: 0 }", 200) +
		"</style><h1>Sorry</h1><script>track()</script><p>The token isn&#39;t\n here: HEADERS</p>"
	for name, c := range map[string]struct {
		backend http.HandlerFunc
		want    string
		// unknown says that an idempotent tool is tried again.
		unknown bool
	}{
		"JSON":              {backend: answering(201, json, "\ufeff{\"id\": 12345678901234567890}\n"), want: `{"id":12345678901234567890}`},
		"no body":           {backend: answering(204, json, ""), want: "null"},
		"text":              {backend: answering(200, text, "Paid <b>"), want: `"Paid <b>"`},
		"Latin-1":           {backend: answering(200, text+"; charset=iso-8859-1", "Zo\xeb"), want: `"Zoë"`},
		"an echo":           {backend: answering(200, json, `["HEADERS"]`), want: `["[hidden] [hidden]"]`},
		"the most":          {backend: answering(200, json, `"`+strings.Repeat("x", resultBytes-2)+`"`), want: `"xxx`},
		"bytes":             {backend: answering(200, "application/zip", "PK\xff"), want: `failed: the tool ran, but its answer ("application/zip") is not JSON`},
		"no end":            {backend: endless, want: "failed: the tool ran, but its answer is over 4096 bytes (limits.result_bytes)"},
		"a refusal":         {backend: answering(403, json, `{"error":"not HEADERS"}`), want: `failed: the backend answered 403 Forbidden: {"error":"not [hidden] [hidden]"}`},
		"an error page":     {backend: answering(400, "text/html", errorPage), want: "failed: the backend answered 400 Bad Request: Sorry The token isn't here: [hidden] [hidden]"},
		"words as HTML":     {backend: answering(400, "text/html", "<id> is missing"), want: "failed: the backend answered 400 Bad Request: <id> is missing"},
		"a bare refusal":    {backend: answering(429, text, ""), want: "failed: the backend answered 429 Too Many Requests"},
		"a move":            {backend: answering(307, text, ""), want: "failed: the backend answered 307 Temporary Redirect, and a redirect is not followed"},
		"a form's redirect": {answering(303, text, ""), "unknown: outcome unknown: the backend answered 303 See Other, and a redirect is not followed", true},
		"a crash":           {answering(500, text, "HEADERS"), "unknown: outcome unknown: the backend answered 500 Internal Server Error", true},
		"a hang-up":         {hangUp, "unknown: outcome unknown: the backend was sent the call", true},
		"half an answer":    {cutOff, "unknown: outcome unknown: the backend was sent the call", true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, idempotent := range []bool{false, true} {
				address, requests := serve(t, c.backend)
				_, call := play(t, address, engine.Tool{Idempotent: idempotent}, "pay")
				got, tries := cmp.Or(string(call.Output), string(call.Outcome)+": "+call.Error), int64(1)
				if idempotent && c.unknown {
					tries = 3
				}
				if !strings.HasPrefix(got, c.want) || requests.Load() != tries {
					t.Errorf("with idempotent %t, %d requests gave %.200s", idempotent, requests.Load(), got)
				}
			}
		})
	}
}

func TestAnImageIsAFile(t *testing.T) {
	address, _ := serve(t, answering(200, "image/png", enginetest.PNG+strings.Repeat("x", 2*resultBytes)))
	if _, call := play(t, address, engine.Tool{}, "pay"); len(call.Files) != 1 || call.Files[0].Name != "answer.png" {
		t.Errorf("the call is %+v", call)
	}
}

// net/http sends a request with an Idempotency-Key again if it fails on a connection that has been used before.
func TestACallAfterAnotherIsStillSentOnce(t *testing.T) {
	var answered atomic.Bool
	address, requests := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if answered.Swap(true) {
			hangUp(w, r)
		}
	})
	if _, call := play(t, address, engine.Tool{}, "pay; pay"); call.Outcome != engine.OutcomeUnknown || requests.Load() != 2 {
		t.Errorf("after %d requests the call is %+v", requests.Load(), call)
	}
}

func TestAnotherTryHasTheSameKey(t *testing.T) {
	keys := make(chan string, 3)
	address, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		keys <- r.Header.Get("Idempotency-Key")
		if len(keys) == 1 {
			hangUp(w, r)
		}
	})
	_, call := play(t, address, engine.Tool{Idempotent: true}, "pay")
	if call.Outcome != engine.OutcomeSucceeded || <-keys != call.ID || <-keys != call.ID {
		t.Errorf("the call is %+v", call)
	}
}

func TestAnotherTryComesAfterAPause(t *testing.T) {
	arrivals := make(chan time.Time, 3)
	address, _ := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		arrivals <- time.Now()
		if len(arrivals) == 1 {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
	if _, call := play(t, address, engine.Tool{Idempotent: true}, "pay"); call.Outcome != engine.OutcomeSucceeded {
		t.Fatalf("the call is %+v", call)
	}
	first, second := <-arrivals, <-arrivals
	if pause := second.Sub(first); pause < 500*time.Millisecond {
		t.Errorf("the second try came after %s", pause)
	}
}

func TestATimeoutIsAnUnknownOutcome(t *testing.T) {
	address, _ := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	})
	if _, call := play(t, address, engine.Tool{Timeout: 2 * time.Second}, "pay"); call.Error != "outcome unknown: the tool did not finish in time" {
		t.Errorf("the call is %+v", call)
	}
}

func TestACallThatWasNeverSentSimplyFails(t *testing.T) {
	closed, untrusted := httptest.NewServer(nil), httptest.NewTLSServer(nil)
	closed.Close()
	defer untrusted.Close()
	silent, err := (&net.ListenConfig{}).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	for _, address := range []string{closed.URL, untrusted.URL, "https://" + silent.Addr().String()} {
		_, call := play(t, address, engine.Tool{Idempotent: true, Timeout: 4 * time.Second}, "pay")
		if call.Outcome != engine.OutcomeFailed || !strings.HasSuffix(call.Error, "was not sent") {
			t.Errorf("at %s the call is %+v", address, call)
		}
	}
}

func TestAKeyInTheQueryIsHidden(t *testing.T) {
	const query = "?list=invoices&api_key=a%2Fb%2Bcdef&x=0123456789abcdef"
	const echo = `{"invoices":"/pay` + query + `","read":["a/b+cdef","a\/b+cdef","a/b\u002Bcdef"]}`
	for _, status := range []int{http.StatusOK, http.StatusForbidden} {
		address, _ := serve(t, answering(status, "application/json", echo))
		_, call := play(t, address+query, engine.Tool{}, "pay")
		if read := string(call.ResultJSON()); strings.Contains(read, "cdef") || !strings.Contains(read, "[hidden]") {
			t.Errorf("after a %d the model read %s", status, read)
		}
		if status == http.StatusOK && !strings.HasPrefix(string(call.Output), `{"invoices":`) {
			t.Errorf("a plain word of the query is gone from %s", call.Output)
		}
	}
}
