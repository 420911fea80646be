package features

import (
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers"
)

// A libraryClient calls the engine, as a Go program does.
type libraryClient struct {
	visitor
	script script
}

func (v visitor) user() engine.User { return engine.User{Owner: handlers.JWTOwner("", v.subject)} }

func (c *libraryClient) prepare(s script) { c.script = s }

func (c *libraryClient) join(thread string) (turn, leave func()) {
	var r run
	command := func(verb, call string) {
		receipt, err := c.command(thread, verb, call)
		if must(c.b, err); verb != "claim" {
			c.follow(receipt, &r)
		}
	}
	return func() { r.play(c.b, command, c.stuck) }, func() {}
}

func (c *libraryClient) command(thread, verb, call string) (engine.Receipt, error) {
	ctx, user := c.b.Context(), c.user()
	switch verb {
	case "messages":
		return c.engine.Send(ctx, user, thread, c.script.send())
	case "approve":
		return c.engine.Approve(ctx, user, thread, call, nil)
	case "answer":
		return c.engine.Answer(ctx, user, thread, call, json.RawMessage(answer))
	case "claim":
		return c.engine.Claim(ctx, user, thread, call, engine.Claim{Claim: claim})
	}
	return c.engine.Result(ctx, user, thread, call, c.script.result())
}

func (c *libraryClient) follow(receipt engine.Receipt, r *run) {
	feed := c.engine.Follow(receipt)
	defer feed.Close()
	for {
		updates, err := feed.Next(c.b.Context(), time.Minute)
		if errors.Is(err, io.EOF) {
			return
		}
		must(c.b, err)
		for _, u := range updates {
			if e := u.Event; e != nil && e.Call != nil {
				r.note(wait{e.Call.ID, e.Call.State})
			} else if e != nil && e.Type == engine.EventRun {
				r.status = e.Status
			}
		}
	}
}

func (c *libraryClient) open(thread string) {
	_, err := c.engine.Transcript(c.b.Context(), c.user(), thread, engine.Stretch{})
	must(c.b, err)
}

func (c *libraryClient) list(search string) {
	_, _, err := c.engine.Threads(c.b.Context(), c.user(), engine.ThreadQuery{Search: search})
	must(c.b, err)
}
