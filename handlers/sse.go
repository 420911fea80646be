package handlers

import (
	"bytes"
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/engine"
)

const (
	// heartbeat keeps proxies from closing a quiet stream, and lets a page notice a dead one.
	heartbeat = 15 * time.Second
	// writeTimeout drops a reader that has stopped reading.
	writeTimeout = 30 * time.Second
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
	defer feed.Close()
	ctx, cancel := context.WithCancel(c.Request().Context())
	defer cancel()
	defer context.AfterFunc(s.open, cancel)()
	// A command's own stream is short, and may finish on the token that began it.
	watching := c.Request().Method == http.MethodGet
	if expires := s.caller(c).expires; watching && !expires.IsZero() {
		defer time.AfterFunc(time.Until(expires), cancel).Stop()
	}

	held := transfer{s: s, c: c}
	if err := held.grow(len(opening)); err != nil {
		return err
	}
	res := c.Response()
	res.Header().Set("Content-Type", "text/event-stream")
	res.Header().Set("X-Accel-Buffering", "no") // nginx would hold the stream back
	res.WriteHeader(http.StatusOK)
	control := http.NewResponseController(res.Writer)
	defer func() { _ = control.SetWriteDeadline(time.Time{}) }()
	send := func(data []byte, flush bool) error {
		defer held.end()
		if err := held.grow(len(data)); err != nil {
			return err
		}
		_ = control.SetWriteDeadline(time.Now().Add(writeTimeout))
		if _, err := res.Write(data); err != nil || !flush {
			return err
		}
		return control.Flush()
	}
	if err := send(opening, watching); err != nil {
		return err
	}
	for {
		updates, err := feed.Next(ctx, heartbeat)
		if err != nil {
			return err
		}
		out := getBuffer()
		ended := render(out, updates)
		if len(updates) == 0 && out.Len() == 0 {
			out.WriteString(":\n\n")
		}
		// The last batch goes out with the end of the response, in one write.
		err = send(out.Bytes(), ended == nil && !feed.Ended())
		putBuffer(out)
		if err != nil {
			return err
		} else if ended != nil {
			return ended
		}
	}
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func getBuffer() *bytes.Buffer { return buffers.Get().(*bytes.Buffer) }

func putBuffer(b *bytes.Buffer) {
	if b.Cap() <= 256<<10 {
		b.Reset()
		buffers.Put(b)
	}
}
