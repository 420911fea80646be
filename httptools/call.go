package httptools

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptrace"
	"slices"
	"sync/atomic"
	"time"

	"go.opentelemetry.io/otel/propagation"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/redact"
)

// connectWait bounds how long a call waits for its connection.
const connectWait = 10 * time.Second

// These do not quote the transport, whose errors name the backend's address. The log has those.
var (
	errNotSent  = errors.New("the backend cannot be reached; this attempt was not sent")
	errNoAnswer = fmt.Errorf("%w: the backend was sent the call, but no whole answer came", engine.ErrOutcomeUnknown)
	errTooSlow  = errors.New("no connection was made in time")
)

// call sends a call at most once.
func (b *backend) call(ctx context.Context, call engine.Invocation) (engine.Output, error) {
	token, err := call.UserToken(b.Audience)
	if err != nil {
		return engine.Output{}, fmt.Errorf("the user's token could not be signed, so this attempt was not sent: %w", err)
	}
	credentials := append(redact.InHeaders(b.Headers), token)
	secrets := redact.New(slices.Concat(credentials, redact.InQuery(b.query)))
	warn := func(cause string) {
		cmp.Or(b.Logger, slog.Default()).Warn("a call of an HTTP tool failed", "tool", b.tool, "thread", call.Thread, "call", call.CallID, "error", secrets.Replace(cause))
	}

	ctx, connected, stop := watchConnection(ctx)
	defer stop()
	req, err := b.request(ctx, call, token)
	if err != nil {
		return engine.Output{}, errNotSent
	}
	// A transport, unlike a client, follows no redirect.
	res, err := b.transport.RoundTrip(req)
	if err != nil {
		warn(err.Error())
		if !connected.Load() {
			return engine.Output{}, errNotSent
		}
		return engine.Output{}, errNoAnswer
	}
	defer res.Body.Close()
	if res.StatusCode/100 != 2 {
		warn("the backend answered " + statusOf(res))
		return engine.Output{}, failureOf(res, secrets)
	}
	out, err := outputOf(res, call.Limits, redact.New(slices.Concat(credentials, redact.KeysInQuery(b.query))))
	if err != nil {
		warn(err.Error())
	}
	return out, err
}

func (b *backend) request(ctx context.Context, call engine.Invocation, token string) (*http.Request, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, b.URL, bytes.NewReader(call.Input))
	if err != nil {
		return nil, err
	}
	req.GetBody = nil // so that net/http cannot send it again
	req.Header.Set("User-Agent", "Errand")
	for name, value := range b.Headers {
		req.Header.Set(name, value)
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Accept", "application/json, */*;q=0.5")
	req.Header.Set("Idempotency-Key", call.CallID)
	req.Header.Set(engine.UserHeader, token)
	propagation.TraceContext{}.Inject(ctx, propagation.HeaderCarrier(req.Header))
	return req, nil
}

// watchConnection returns a context for one request. connected stays false only if the backend cannot have seen it.
// The context ends if there is no connection well before its deadline, since a timeout would count as an unknown outcome.
func watchConnection(ctx context.Context) (_ context.Context, connected *atomic.Bool, stop func()) {
	wait := connectWait
	if deadline, ok := ctx.Deadline(); ok {
		wait = min(wait, time.Until(deadline)/2)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	giveUp := time.AfterFunc(wait, func() { cancel(errTooSlow) })
	connected = &atomic.Bool{}
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) {
		connected.Store(true)
		giveUp.Stop()
	}}
	return httptrace.WithClientTrace(ctx, trace), connected, func() {
		giveUp.Stop()
		cancel(nil)
	}
}
