package modelapi

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"time"
	"unicode/utf8"

	"github.com/errand-chat/errand/engine"
)

const (
	// The longest real replies are about 40 MiB on the wire, at 300 bytes a token.
	maxStreamBytes = 128 << 20
	maxEventBytes  = 16 << 20
	maxErrorBytes  = 64 << 10
	// drainTime is how long a finished reply waits for its body's end, which frees the connection.
	drainTime = 100 * time.Millisecond
)

// post makes one attempt.
func (c *Client) post(ctx context.Context, sent *Outgoing, draft *Draft) (*engine.Reply, error) {
	body, err := encodeBody(c.api.Body(sent), sent)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	firstWait := c.stall
	// A caller with a deadline, such as errand validate, has chosen its own wait.
	if _, hasDeadline := ctx.Deadline(); sent.FailFast && !hasDeadline {
		firstWait = c.fallbackAfter
	}
	watchdog := newWatchdog(firstWait, cancel)
	defer watchdog.timer.Stop()

	// A request that has gone out whole may be billed, whatever becomes of the connection.
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteRequest: func(wrote httptrace.WroteRequestInfo) {
		draft.sent.Store(wrote.Err == nil)
	}})
	err = c.exchange(ctx, sent, body, draft, watchdog)
	if inReply, ok := errors.AsType[*serverError](err); ok {
		f := classify(inReply, sent)
		f.detail = inReply.Error()
		err = f
	}
	if f, refused := errors.AsType[*failure](err); refused {
		return draft.replyDespite(f)
	}
	switch {
	case draft.Finished || draft.Closed: // at most the token count is missing
		return draft.reply()
	case errors.Is(context.Cause(ctx), errStalled):
		return nil, &failure{kind: kindServerFault, reason: fmt.Sprintf("%s %s.", reasonSilent, inWords(watchdog.wait)), detail: "stalled"}
	default:
		return nil, networkFailure(err)
	}
}

func (c *Client) exchange(ctx context.Context, sent *Outgoing, body []byte, draft *Draft, watchdog *watchdog) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url, bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header = c.header.Clone()
	// A transport, unlike a client, follows no redirect, so the key goes nowhere else.
	resp, err := c.roundTrip(req, body)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	draft.status = resp.StatusCode
	if resp.Header.Get("Server") == "llama.cpp" {
		c.memory.learn(NotesInResults)
	}
	if resp.StatusCode != http.StatusOK {
		text, _ := io.ReadAll(io.LimitReader(resp.Body, maxErrorBytes)) // the status is enough without it
		return httpFailure(resp, text, sent)
	}

	limited := &io.LimitedReader{R: resp.Body, N: maxStreamBytes}
	r := bufio.NewReaderSize(limited, utf8.UTFMax) // only to look at the first character
	if _, err := r.Peek(1); err != nil {
		return err
	}
	if sent.FailFast {
		watchdog.allow(c.stall) // even a comment shows that the server is at work
	}
	err = read(r, c.api.Decoder(draft), draft, func() { watchdog.allow(c.stall) })
	switch {
	case limited.N == 0:
		return tooLarge()
	case draft.Closed && err == nil:
		watchdog.allow(drainTime)
		_, _ = io.CopyN(io.Discard, r, maxErrorBytes)
	}
	return err
}

// read tells JSON from a stream by the body's first character, since servers mislabel both JSON and streams.
func read(r *bufio.Reader, decoder Decoder, draft *Draft, alive func()) error {
	first, err := skipSpace(r)
	if err != nil {
		return err
	}
	switch first {
	case '<':
		return &failure{kind: kindServerFault, reason: reasonUnreadable, detail: "the reply is a web page"}
	case '{', '[':
		data, err := io.ReadAll(io.LimitReader(r, maxEventBytes+1))
		switch {
		case err != nil:
			return err
		case len(data) > maxEventBytes:
			return tooLarge()
		case first == '[':
			return Refused(data)
		}
		if err := decoder.Whole(data); err != nil || draft.Finished {
			return err
		}
		return &failure{kind: kindServerFault, reason: reasonUnreadable, detail: "the JSON holds no reply"}
	}
	lines := newLineScanner(r)
	for !draft.Closed {
		data, isError, err := nextEvent(lines)
		if err != nil {
			return err
		}
		if isError {
			return Refused(data)
		}
		alive()
		if err := decoder.Event(data); err != nil {
			return err
		}
		if max(len(draft.pieces), len(draft.calls)) > maxPieces {
			return tooLarge()
		}
	}
	return nil
}

func skipSpace(r *bufio.Reader) (rune, error) {
	for {
		c, _, err := r.ReadRune()
		if err != nil {
			return 0, err
		}
		if c > ' ' && c != '\uFEFF' {
			return c, r.UnreadRune()
		}
	}
}
