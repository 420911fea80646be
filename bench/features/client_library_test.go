package features

import (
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
	talk := c.converse(thread)
	return talk.turn, talk.leave
}

func (c *libraryClient) converse(thread string) *conversation {
	talk := newConversation(c.b, c.script)
	talk.send = func(cmd command) {
		receipt, err := c.command(thread, cmd)
		must(c.b, err)
		if cmd.verb != "claim" {
			c.follow(receipt, talk)
		}
	}
	return talk
}

func (c *libraryClient) command(thread string, cmd command) (engine.Receipt, error) {
	ctx, user := c.b.Context(), c.user()
	switch body := cmd.body.(type) {
	case engine.Approval:
		return c.engine.ApproveSeen(ctx, user, thread, cmd.call, body)
	case engine.ApproveAll:
		return c.engine.ApproveAll(ctx, user, thread, body)
	case answerBody:
		return c.engine.Answer(ctx, user, thread, cmd.call, body.Value)
	case engine.Claim:
		return c.engine.Claim(ctx, user, thread, cmd.call, body)
	case engine.Result:
		return c.engine.Result(ctx, user, thread, cmd.call, body)
	case engine.Arrival:
		return c.engine.Arrive(ctx, user, thread, cmd.call, body)
	case engine.Undo:
		return c.engine.Undo(ctx, user, thread, cmd.call, body)
	case engine.Feedback:
		return c.engine.Rate(ctx, user, thread, body)
	}
	if cmd.verb == "messages" {
		return c.engine.Send(ctx, user, thread, c.script.send())
	}
	result := c.script.result()
	result.Next = cmd.next
	return c.engine.Result(ctx, user, thread, cmd.call, result)
}

func (c *libraryClient) follow(receipt engine.Receipt, talk *conversation) {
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
				talk.note(wait{e.Call.ID, e.Call.State})
			} else if e != nil && e.Type == engine.EventRun {
				talk.status = e.Status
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
