package handlers

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/engine"
)

const (
	// heartbeat keeps proxies from closing a quiet stream, and lets a page notice a dead one.
	heartbeat = 15 * time.Second
	// writeTimeout drops a reader that has stopped reading.
	writeTimeout = 30 * time.Second
	// linger is how long a command's stream holds its first events back. An answer
	// that is complete by then goes out in one write.
	linger = 25 * time.Millisecond
)

// A renderer writes the SSE messages for a batch of updates. It is given none
// when a heartbeat is due; if it then writes nothing, a comment is sent. To end
// the stream after what it has written, it returns an error.
type renderer func(out *bytes.Buffer, updates []engine.Update) error

// stream sends opening and then a feed's updates, and closes the feed. It lasts
// until the feed ends, the client leaves, its token expires or the handler closes,
// and returns what ended it: [io.EOF] for a followed run that stopped. The
// response is committed by then, unless opening was refused. Its route needs the streaming middleware.
func (s *server) stream(c echo.Context, feed *engine.Feed, opening []byte, render renderer) error {
	// This frame is kept small, so that the stack of an idle stream can shrink to 8 kB.
	out := s.newEventStream(c, feed)
	defer out.close()
	err := out.begin(opening)
	for err == nil {
		var updates []engine.Update
		if updates, err = feed.Next(out.ctx, out.patience()); err == nil {
			err = out.sendBatch(updates, render)
		}
	}
	return err
}

// An eventStream is the response that a feed is written to.
type eventStream struct {
	feed    *engine.Feed
	res     *echo.Response
	control *http.ResponseController
	held    transfer
	// watching is false for a command's own stream, which is short.
	watching bool
	// lingering is when what has been written must be flushed; zero once it has been.
	lingering time.Time

	ctx      context.Context
	cancel   context.CancelFunc
	unlisten func() bool
}

func (s *server) newEventStream(c echo.Context, feed *engine.Feed) *eventStream {
	r, res := c.Request(), c.Response()
	e := &eventStream{
		feed: feed, res: res, control: http.NewResponseController(res.Writer),
		held: transfer{s: s, c: c}, watching: r.Method == http.MethodGet,
	}
	// A command's stream may finish on the token that began it.
	if expires := s.caller(c).expires; e.watching && !expires.IsZero() {
		e.ctx, e.cancel = context.WithDeadline(r.Context(), expires)
	} else {
		e.ctx, e.cancel = context.WithCancel(r.Context())
	}
	if !e.watching {
		e.lingering = time.Now().Add(linger)
	}
	e.unlisten = context.AfterFunc(s.open, e.cancel)
	return e
}

func (e *eventStream) close() {
	e.feed.Close()
	e.unlisten()
	e.cancel()
	_ = e.control.SetWriteDeadline(time.Time{})
}

func (e *eventStream) begin(opening []byte) error {
	if err := e.held.grow(len(opening)); err != nil {
		return err
	}
	e.res.Header().Set("Content-Type", "text/event-stream")
	e.res.Header().Set("X-Accel-Buffering", "no") // nginx would hold the stream back
	e.res.WriteHeader(http.StatusOK)
	return e.send(opening, e.watching)
}

// patience is how long to wait for updates before something must be sent anyway.
func (e *eventStream) patience() time.Duration {
	if e.lingering.IsZero() {
		return heartbeat
	}
	return time.Until(e.lingering)
}

func (e *eventStream) sendBatch(updates []engine.Update, render renderer) error {
	if !time.Now().Before(e.lingering) {
		e.lingering = time.Time{}
	}
	out := getBuffer()
	defer putBuffer(out)
	ended := render(out, updates)
	if len(updates) == 0 && out.Len() == 0 {
		out.WriteString(":\n\n")
	}
	// The last batch goes out with the end of the response, in one write.
	return cmp.Or(e.send(out.Bytes(), ended == nil && !e.feed.Ended() && e.lingering.IsZero()), ended)
}

func (e *eventStream) send(data []byte, flush bool) error {
	defer e.held.end()
	if err := e.held.grow(len(data)); err != nil {
		return err
	}
	_ = e.control.SetWriteDeadline(time.Now().Add(writeTimeout))
	if _, err := e.res.Write(data); err != nil || !flush {
		return err
	}
	return e.control.Flush()
}
