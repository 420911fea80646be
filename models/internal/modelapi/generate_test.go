package modelapi_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/models/openaichat"
)

const (
	word = `data: {"choices":[{"delta":{"content":"a"}}]}` + "\n\n"
	done = "data: [DONE]\n\n"
)

// A script is a transport that runs on synctest's clock.
type script struct {
	status int
	header http.Header
	// Each piece of the body comes after pause. The body then stays open.
	pieces []string
	pause  time.Duration
	times  []time.Time
	// failFast and fallbackAfter are those of the request and the config.
	failFast      bool
	fallbackAfter time.Duration
}

func (s *script) RoundTrip(r *http.Request) (*http.Response, error) {
	s.times = append(s.times, time.Now())
	if s.status != http.StatusOK {
		return &http.Response{StatusCode: s.status, Header: s.header, Body: http.NoBody}, nil
	}
	body, w := io.Pipe()
	go func() {
		defer func() { <-r.Context().Done(); w.CloseWithError(r.Context().Err()) }()
		for _, piece := range s.pieces {
			select {
			case <-time.After(s.pause):
				fmt.Fprint(w, piece)
			case <-r.Context().Done():
				return
			}
		}
	}()
	return &http.Response{StatusCode: s.status, Body: body}, nil
}

func (s *script) ask(ctx context.Context) (time.Duration, error) {
	m, err := openaichat.New(openaichat.Config{Name: "m", BaseURL: "http://127.0.0.1:1", Transport: s, FallbackAfter: s.fallbackAfter})
	if err != nil {
		return 0, err
	}
	began := time.Now()
	_, err = m.Generate(ctx, &engine.Request{FailFast: s.failFast}, func(engine.Delta) {})
	return time.Since(began), err
}

func TestRetriesBackOffWithJitter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		totals := map[time.Duration]bool{}
		for range 5 {
			s := &script{status: http.StatusBadGateway}
			took, err := s.ask(t.Context())
			if totals[took] = true; err == nil || len(s.times) != 4 {
				t.Fatalf("%d tries, %v", len(s.times), err)
			}
			for i, most := range []time.Duration{time.Second / 2, time.Second, 2 * time.Second} {
				if wait := s.times[i+1].Sub(s.times[i]); wait < most/2 || wait > most {
					t.Errorf("wait %d was %v", i, wait)
				}
			}
		}
		if len(totals) == 1 {
			t.Error("no jitter")
		}
	})
}

func TestRetryAfter(t *testing.T) {
	const never = -1
	for header, want := range map[string]time.Duration{
		"Retry-After: 7": 7 * time.Second, "Retry-After: 0": 0, "Retry-After-Ms: 1500": 1500 * time.Millisecond,
		"Retry-After: Sat, 01 Jan 2000 00:00:20 GMT": 20 * time.Second, // synctest's clock starts at midnight
		"Retry-After: 3600":                          never, "Retry-After: 1e99": never, "X-Should-Retry: false": never,
	} {
		synctest.Test(t, func(t *testing.T) {
			name, value, _ := strings.Cut(header, ": ")
			s := &script{status: http.StatusTooManyRequests, header: http.Header{name: {value}}}
			if took, err := s.ask(t.Context()); want == never {
				if len(s.times) != 1 || took != 0 || !strings.Contains(err.Error(), "rate limit") {
					t.Errorf("%s: %d tries in %v, %v", header, len(s.times), took, err)
				}
			} else if wait := s.times[1].Sub(s.times[0]); wait < want || wait > want+want/10 {
				t.Errorf("%s: waited %v", header, wait)
			}
		})
	}
}

func TestStopEndsABackoff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if took, err := (&script{status: http.StatusBadGateway}).ask(ctx); took != time.Millisecond || !errors.Is(err, context.DeadlineExceeded) {
			t.Error(took, err)
		}
	})
}

func TestStalls(t *testing.T) {
	for name, c := range map[string]struct {
		pieces  []string
		took    time.Duration
		stalled bool
	}{
		"silent":               {nil, 5 * time.Minute, true},
		"in mid-text":          {[]string{word}, 9 * time.Minute, true},
		"only comments":        {[]string{":\n\n", ":\n\n", ":\n\n"}, 5 * time.Minute, true},
		"slow, then left open": {[]string{word, word, done}, 12*time.Minute + 100*time.Millisecond, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := &script{status: http.StatusOK, pieces: c.pieces, pause: 4 * time.Minute}
			took, err := s.ask(t.Context())
			if took != c.took || len(s.times) != 1 || (err != nil) != c.stalled || c.stalled && !strings.Contains(err.Error(), "sent nothing for 5 minutes") {
				t.Errorf("%s: %v after %v", name, err, took)
			}
		})
	}
}

func TestSilenceReachesAFallbackSoon(t *testing.T) {
	const comment = ":\n\n"
	for name, c := range map[string]struct {
		script script
		took   time.Duration
		says   string
	}{
		"silent":              {script{}, time.Minute, "sent nothing for 60 seconds"},
		"thinking":            {script{pieces: []string{comment, comment, comment, done}, pause: 50 * time.Second}, 200 * time.Second, ""},
		"silent after a sign": {script{pieces: []string{comment}, pause: time.Second}, 301 * time.Second, "sent nothing for 5 minutes"},
		"slow, and set so":    {script{pieces: []string{word + done}, pause: 8 * time.Minute, fallbackAfter: 10 * time.Minute}, 8 * time.Minute, ""},
	} {
		synctest.Test(t, func(t *testing.T) {
			c.script.status, c.script.failFast = http.StatusOK, true
			took, err := c.script.ask(t.Context())
			failed, _ := errors.AsType[*engine.ModelError](err)
			if took.Round(time.Second) != c.took || c.says != "" && (failed == nil || !failed.ServerFault || !strings.Contains(failed.Reason, c.says)) {
				t.Errorf("%s: %v after %v", name, err, took)
			}
		})
	}
}
