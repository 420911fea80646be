package models_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/wiretap"
	"github.com/errand-chat/errand/models"
)

// tapped asks a model once, and returns what a tap is told.
func tapped(t *testing.T, m engine.Model) (sent []wiretap.Request, got []wiretap.Response) {
	ctx := wiretap.With(t.Context(), func(r wiretap.Request) func(wiretap.Response) {
		sent = append(sent, r)
		return func(r wiretap.Response) { got = append(got, r) }
	})
	req := &engine.Request{Messages: []engine.Message{{Role: engine.RoleUser, Parts: []engine.Part{{Type: engine.PartText, Text: "Go"}}}}}
	_, _ = m.Generate(ctx, req, func(engine.Delta) {})
	return sent, got
}

func TestATapSeesEachAttemptAndNoKey(t *testing.T) {
	eachAPI(t, func(t *testing.T, a api) {
		s := a.serve(t, func(w http.ResponseWriter, r request, n int) {
			if n > 0 {
				stream(w, a.events(answer{text: "Hi"})...)
				return
			}
			w.Header().Set("Retry-After", "0")
			w.Header().Set("X-Echo", r.header.Get(a.keyHeader))
			http.Error(w, `Busy. You sent `+apiKey+`, gate\/way-pass and ?key=in-the-query`, http.StatusServiceUnavailable)
		})
		sent, got := tapped(t, s.model(t, func(c *models.Config) {
			c.Retries, c.BaseURL = 1, s.url+"?key=in-the-query&api-version=2025-01-01"
			c.Headers = map[string]string{"X-Gateway": "Token gate/way-pass", "X-Pin": "zq7"}
		}))
		if len(sent) != 2 || len(got) != 2 {
			t.Fatalf("the tap saw %d requests and %d responses", len(sent), len(got))
		}
		for i, r := range sent {
			if r.Body != string(s.requests[i].body) || r.URL != s.url+a.path+"?key=[hidden]&api-version=2025-01-01" || r.Header.Get(a.keyHeader) != "[hidden]" {
				t.Errorf("attempt %d is %+v", i, r)
			}
		}
		if got[0].Status != "503 Service Unavailable" || got[0].Body != "Busy. You sent [hidden], [hidden] and ?key=[hidden]\n" || got[1].Status != "200 OK" {
			t.Errorf("the responses are %+v", got)
		}
		for _, key := range []string{apiKey, "way-pass", "in-the-query", "zq7"} {
			if strings.Contains(fmt.Sprint(sent, got), key) {
				t.Errorf("the tap was told %q", key)
			}
		}
	})
}

func TestATapSeesNoKeyInTheURLsPath(t *testing.T) {
	gateway := httptest.NewServer(http.NotFoundHandler())
	defer gateway.Close()
	sent, _ := tapped(t, chatAPI().serve(t, nil).model(t, func(c *models.Config) { c.BaseURL = gateway.URL + "/" + apiKey }))
	if want := gateway.URL + "/[hidden]/chat/completions"; sent[0].URL != want {
		t.Errorf("the tap was told %s, not %s", sent[0].URL, want)
	}
}

// The error goes to the log, and to the console.
func TestAKeyThatComesBackAsAnErrorsCodeIsLeftOut(t *testing.T) {
	s := chatAPI().serve(t, func(w http.ResponseWriter, _ request, _ int) {
		w.Header().Set("X-Request-Id", "req_1")
		http.Error(w, `{"error":{"message":"No.","code":"gateway-pass","type":"in-the-query"}}`, http.StatusBadRequest)
	})
	_, err := generate(t, s.model(t, func(c *models.Config) {
		c.BaseURL, c.Headers = s.url+"?key=in-the-query", map[string]string{"X-Gateway": "Token gateway-pass"}
	}), hello())
	if err == nil || !strings.HasSuffix(err.Error(), "(HTTP 400, req_1)") {
		t.Errorf("the error is %v", err)
	}
}

func TestATapKeepsTheErrorAtTheEndOfALongStream(t *testing.T) {
	s := chatAPI().serve(t, func(w http.ResponseWriter, _ request, _ int) {
		stream(w, strings.Repeat(": thinking\n\n", 50_000), `data: {"error":{"message":"Out of memory"}}`+"\n\n")
	})
	_, got := tapped(t, s.model(t, func(c *models.Config) { c.Retries = -1 }))
	if r := got[0]; !r.IsCut || len(r.Body) > 64<<10 || !strings.Contains(r.Body, "Out of memory") {
		t.Errorf("the tap got %d bytes, which end in %q", len(r.Body), r.Body[len(r.Body)-60:])
	}
}
