package modelapi

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/errand-chat/errand/engine"
)

const (
	firstBackoff = 500 * time.Millisecond
	maxBackoff   = 8 * time.Second
	// maxRetryAfter is the longest that a person is left waiting at a server's request.
	maxRetryAfter = time.Minute
)

// Generate implements [engine.Model].
func (c *Client) Generate(ctx context.Context, req *engine.Request, emit func(engine.Delta)) (*engine.Reply, error) {
	fields := c.fields
	if len(req.Tools) == 0 {
		fields = c.fieldsWithoutTools
	}
	for retried, backoff := 0, firstBackoff; ; {
		body, err := c.api.Encode(req, fields)
		if err != nil {
			return nil, err
		}
		draft := &Draft{emit: emit}
		reply, err := c.post(ctx, body, draft)
		if err == nil {
			return reply, nil
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		f, ok := errors.AsType[*failure](err)
		if !ok {
			return nil, err
		}
		if draft.emitted {
			f.mend = mendNone
		}
		if lighter := f.mend.apply(req); lighter != nil {
			req = lighter
			continue
		}
		if f.mend != mendRetry || retried >= c.retries {
			return nil, c.report(f, draft.Usage)
		}
		wait := backoff/2 + rand.N(backoff/2) //nolint:gosec // jitter is no secret
		if f.hasRetryAfter {
			if f.retryAfter > maxRetryAfter {
				f.reason += fmt.Sprintf(" The server asks to wait %v.", f.retryAfter.Round(time.Second))
				return nil, c.report(f, draft.Usage)
			}
			wait = f.retryAfter + rand.N(f.retryAfter/10+1) //nolint:gosec // as above
		}
		select {
		case <-time.After(wait):
			retried, backoff = retried+1, min(2*backoff, maxBackoff)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
