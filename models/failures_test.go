package models_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/models"
)

func modelError(t *testing.T, err error) *engine.ModelError {
	t.Helper()
	e, ok := errors.AsType[*engine.ModelError](err)
	if !ok || e.Reason == "" {
		t.Fatalf("got %v, want a ModelError", err)
	}
	return e
}

func noRetries(c *models.Config) { c.Retries = -1 }

// cannedBody answers every request with itself, with no network.
type cannedBody string

func (b cannedBody) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(string(b)))}, nil
}

func canned(t testing.TB, a api, body string) engine.Model {
	return (&server{api: a, url: "http://127.0.0.1:1/v1"}).model(t, noRetries, func(c *models.Config) { c.Transport = cannedBody(body) })
}

func TestAStreamCutAnywhereBeforeItsFinishReasonFails(t *testing.T) {
	eachAPI(t, func(t *testing.T, a api) {
		events := a.events(answer{text: "Hi", calls: []call{{"c1", "a", "{}"}}})
		body := strings.Join(events[:len(events)-a.ending+1], "")
		for end := 0; end < len(body)-2; end += 3 {
			if _, err := generate(t, canned(t, a, body[:end]), hello()); !strings.Contains(modelError(t, err).Reason, "was lost") {
				t.Fatalf("cut at %d: %v", end, err)
			}
		}
		if got := describe(generate(t, canned(t, a, body), hello())); got != "text: Hi | c1 a{}" {
			t.Errorf("cut after the finish reason: %s", got)
		}
	})
}

func TestAnErrorInAStreamIsRetriedOnlyBeforeAnyText(t *testing.T) {
	eachAPI(t, func(t *testing.T, a api) {
		for said, want := range map[string]string{"": "text: second", "first": "error: The model's server is overloaded"} {
			t.Run(said, func(t *testing.T) {
				t.Parallel()
				s := a.serve(t, func(w http.ResponseWriter, _ request, n int) {
					if n > 0 {
						stream(w, a.events(answer{text: "second"})...)
						return
					}
					events := a.events(answer{text: said, calls: []call{{"c1", "lost", "{}"}}})
					stream(w, append(events[:len(events)-a.ending], "data: "+a.overloaded+"\n\n")...)
				})
				if got := describe(generate(t, s.model(t), hello())); !strings.HasPrefix(got, want) || strings.Contains(got, "lost") {
					t.Error(got)
				}
			})
		}
	})
}

func TestAFullContextIsReportedByStatusOrInTheBody(t *testing.T) {
	eachAPI(t, func(t *testing.T, a api) {
		s := a.serve(t, func(w http.ResponseWriter, _ request, _ int) { http.Error(w, a.contextFull, http.StatusBadRequest) })
		all := []engine.Model{s.model(t), canned(t, a, a.contextFull), canned(t, a, "event: error\ndata: "+a.contextFull+"\n\n")}
		if a.name == "openai-responses" {
			all = append(all, canned(t, a, `data: {"type":"response.failed","response":`+a.contextFull+"}\n\n"))
		}
		for i, m := range all {
			if _, err := generate(t, m, hello()); !modelError(t, err).ContextFull {
				t.Errorf("%d: %v", i, err)
			}
		}
	})
}

func TestErrorsQuoteNothingFromTheServer(t *testing.T) {
	eachAPI(t, func(t *testing.T, a api) {
		for _, status := range []int{200, 400, 401, 404, 429, 500} {
			s := a.serve(t, func(w http.ResponseWriter, _ request, _ int) {
				w.WriteHeader(status)
				fmt.Fprintf(w, `{"error":{"message":"private","type":"my private prompt","code":%q,"param":"http://private/"}}`, apiKey)
			})
			_, err := generate(t, s.model(t, noRetries), hello())
			if said := modelError(t, err).Error(); strings.Contains(said, "private") || strings.Contains(said, apiKey) {
				t.Error(said)
			}
		}
	})
}

func TestWhatIsNoReplyIsNamedSo(t *testing.T) {
	eachAPI(t, func(t *testing.T, a api) {
		for _, body := range []string{"<!doctype html>private", `{"private":1}`, "data: {private\n\n"} {
			if _, err := generate(t, canned(t, a, body), hello()); !strings.Contains(modelError(t, err).Reason, "not a reply") || strings.Contains(err.Error(), "private") {
				t.Errorf("%q: %v", body, err)
			}
		}
	})
}

func TestRedirectsAreNotFollowed(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") }))
	defer other.Close()
	eachAPI(t, func(t *testing.T, a api) {
		s := a.serve(t, func(w http.ResponseWriter, _ request, _ int) {
			w.Header().Set("Location", other.URL)
			w.WriteHeader(http.StatusTemporaryRedirect)
		})
		if _, err := generate(t, s.model(t), hello()); !strings.Contains(modelError(t, err).Reason, "redirect") {
			t.Error(err)
		}
	})
}

func TestAServerThatIsDownOrUntrusted(t *testing.T) {
	untrusted := httptest.NewTLSServer(http.NotFoundHandler())
	s := &server{api: chatAPI(), url: untrusted.URL + "/v1?key=private"}
	if _, err := generate(t, s.model(t), hello()); !strings.Contains(modelError(t, err).Reason, "certificate") {
		t.Error(err)
	}
	untrusted.Close()
	_, err := generate(t, s.model(t, noRetries), hello())
	if e := modelError(t, err); e.Reason != "The model's server could not be reached." || strings.Contains(e.Error(), "private") {
		t.Error(err)
	}
}

func TestStopEndsTheRequest(t *testing.T) {
	eachAPI(t, func(t *testing.T, a api) {
		release := make(chan struct{})
		defer close(release)
		s := a.serve(t, func(w http.ResponseWriter, _ request, _ int) {
			events := a.events(answer{text: "Hi"})
			stream(w, events[:len(events)-a.ending]...)
			<-release
		})
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		if _, err := s.model(t).Generate(ctx, hello(), func(engine.Delta) { stop() }); !errors.Is(err, context.Canceled) {
			t.Error(err)
		}
	})
}
