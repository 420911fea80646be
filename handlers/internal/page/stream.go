package page

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers/internal/request"
	"github.com/errand-chat/errand/handlers/internal/sse"
	"github.com/errand-chat/errand/views"
)

// maxCatchUp is how many events a page may be behind before a snapshot is the cheaper way on.
const maxCatchUp = 200

// claimHold is time for a page to run a quick handler. It is about a frame, so nobody sees the wait.
const claimHold = 20 * time.Millisecond

// errReplaced ends a stream whose page needs a snapshot. It gets one when it reconnects.
var errReplaced = errors.New("the thread is not the one displayed")

// A place is how far a page has got, sent as each message's id. The time at which
// the thread was made tells it from a deleted one that had the same id.
type place struct {
	seq     uint64
	created int64
}

func placeOf(t engine.Thread) place {
	if t.Seq == 0 {
		return place{}
	}
	return place{t.Seq, t.Created.UnixMilli()}
}

// An htmlStream renders one thread for one page.
type htmlStream struct {
	live  *views.Live
	agent string
	at    place
}

// watch streams a thread as HTML: a snapshot, or what a returning page has missed, and
// then all that follows. With ?poll it ends once the page is up to date, and has no drafts.
func (p *Page) watch(c echo.Context) error {
	ctx, thread, poll := c.Request().Context(), c.Param("thread"), c.QueryParams().Has("poll")
	var opening bytes.Buffer
	stream, err := p.resume(c)
	if err == nil && stream == nil {
		stream, err = p.snapshot(c, &opening)
	}
	if err != nil {
		return err
	}
	feed, err := p.Engine.Watch(ctx, request.User(c), thread, stream.at.seq)
	if err != nil {
		return err
	}
	// Drawn at once, unfinished text replaces what the page had of it without a flicker.
	updates, err := feed.Next(ctx, 0)
	if poll {
		updates = slices.DeleteFunc(updates, func(u engine.Update) bool { return u.Event == nil })
	}
	if err == nil {
		err = stream.render(ctx, &opening, updates)
	}
	if err != nil || poll {
		feed.Close()
		if err != nil && !errors.Is(err, errReplaced) {
			return err
		}
		return c.Blob(http.StatusOK, sse.MediaType, opening.Bytes())
	}
	return p.Streams.Serve(c, feed, opening.Bytes(), func(out *bytes.Buffer, updates []engine.Update) error {
		updates, err := holdClaim(ctx, feed, updates)
		if err != nil {
			return err
		}
		return stream.render(ctx, out, updates)
	})
}

// holdClaim keeps back a batch that ends in a claim, and adds what follows meanwhile. The page that
// made the claim then starts its handler first, and draws the cards while its result is on the way.
func holdClaim(ctx context.Context, feed *engine.Feed, updates []engine.Update) ([]engine.Update, error) {
	until := time.Now().Add(claimHold)
	for endsInClaim(updates) && time.Now().Before(until) {
		more, err := feed.Next(ctx, time.Until(until))
		if err != nil {
			return nil, err
		}
		updates = append(updates, more...)
	}
	return updates, nil
}

func endsInClaim(updates []engine.Update) bool {
	if len(updates) == 0 {
		return false
	}
	last := updates[len(updates)-1].Event
	return last != nil && last.Call != nil && last.Call.State == engine.CallStateClaimed
}

// resume returns nil unless the page can go on from its Last-Event-ID.
func (p *Page) resume(c echo.Context) (*htmlStream, error) {
	var at place
	found, _ := fmt.Sscanf(c.Request().Header.Get("Last-Event-ID"), "%d.%d", &at.seq, &at.created)
	if found != 2 {
		return nil, nil
	}
	t, err := p.Engine.Thread(c.Request().Context(), request.User(c), c.Param("thread"))
	if err != nil && !errors.Is(err, engine.ErrNotFound) {
		return nil, err
	}
	if now := placeOf(t); at.created != now.created || at.seq > now.seq || now.seq-at.seq > maxCatchUp {
		return nil, nil
	}
	return &htmlStream{live: p.UI.Live(true), agent: c.QueryParam("agent"), at: at}, nil
}

func (p *Page) snapshot(c echo.Context, out *bytes.Buffer) (*htmlStream, error) {
	ctx, user, thread := c.Request().Context(), request.User(c), c.Param("thread")
	t, err := p.Engine.Transcript(ctx, user, thread, engine.Stretch{Turns: turnsPerPage})
	if errors.Is(err, engine.ErrNotFound) {
		t.Key.Thread, t.Agent = thread, c.QueryParam("agent")
	} else if err != nil {
		return nil, err
	}
	agent, err := p.Engine.Agent(user, t.Agent)
	if errors.Is(err, engine.ErrNotFound) && t.Seq > 0 {
		agent = &engine.Agent{Slug: t.Agent} // it has been removed, but its threads can still be read
	} else if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	chat := views.Chat{Base: p.Site.Base(c), Agent: agent, Agents: p.Engine.Agents(user), Transcript: t, Embedded: c.QueryParams().Has("embed")}
	if err := p.UI.Snapshot(chat).Render(ctx, &html); err != nil {
		return nil, err
	}
	stream := &htmlStream{live: p.UI.Live(false), agent: t.Agent, at: placeOf(t.Thread)}
	stream.at.write(out, html.Bytes())
	return stream, nil
}

// render writes a batch as one message, so that a page has all of it or none.
func (s *htmlStream) render(ctx context.Context, out *bytes.Buffer, updates []engine.Update) error {
	for _, u := range updates {
		switch e := u.Event; {
		case e == nil:
		case e.Seq != s.at.seq+1, e.Seq == 1 && e.Lane != s.agent:
			return errReplaced
		case e.Seq == 1:
			s.at = place{1, e.Time.UnixMilli()}
		default:
			s.at.seq = e.Seq
		}
	}
	var html bytes.Buffer
	if err := s.live.Draw(ctx, &html, updates); err != nil {
		return err
	}
	if html.Len() > 0 {
		s.at.write(out, html.Bytes())
	}
	return nil
}

// write frames HTML as an SSE message. A carriage return would end a line of it, so it goes as a reference.
func (at place) write(out *bytes.Buffer, html []byte) {
	sse.Write(out, fmt.Sprintf("%d.%d", at.seq, at.created), bytes.ReplaceAll(html, []byte("\r"), []byte("&#13;")))
}
