package agui

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers/internal/limits"
	"github.com/errand-chat/errand/handlers/internal/request"
)

// An exchange is one request and the stream that answers it: what AG-UI calls a
// run. One run of the engine spans an exchange for each time it suspends.
type exchange struct {
	engine  *engine.Engine
	limiter *limits.Limiter
	http    echo.Context
	ctx     context.Context
	user    engine.User
	agent   string
	input   runInput

	thread string
	view   view
	page   engine.Page
	locale engine.Locale
	out    stream

	// cursor is the last event that the client has, or need not have.
	cursor uint64
	// floor is the first event of the last command. A run that stopped before it has since gone on.
	floor  uint64
	status engine.Status
	// failure and usage are those of a run that has ended.
	failure string
	usage   engine.Usage
	// pending holds the claimed calls that the client has yet to answer.
	pending  map[string]bool
	finished bool
	// hidden is the answer that is left out of the client's list while it is regenerated.
	hidden uint64
}

// begin stores what is new in a request. After an error nothing is to be
// streamed, and the same request can be sent again without harm.
func (x *exchange) begin() error {
	agent, err := x.engine.Agent(x.user, x.agent)
	if err != nil {
		return err
	}
	if err := x.input.check(); err != nil {
		return err
	}
	x.thread = storedThread(x.input.ThreadID)
	if x.view, err = x.input.Messages.view(); err != nil {
		return err
	}
	if x.page, err = x.input.page(x.view.notes); err != nil {
		return err
	}
	given, err := x.input.locale()
	if err != nil {
		return err
	}
	x.locale = x.engine.FillLocale(given, request.LocaleHints(x.http))
	command, err := x.input.command()
	if err != nil {
		return err
	}
	x.out.emit(&event{Type: "RUN_STARTED", ThreadID: x.input.ThreadID, RunID: x.input.RunID, ProtocolVersion: "1.0"})
	t, err := x.engine.Thread(x.ctx, x.user, x.thread)
	switch {
	case errors.Is(err, engine.ErrNotFound) && command == "" && len(x.view.unanswered) > 0:
	case errors.Is(err, engine.ErrNotFound) && len(x.view.results)+len(x.input.Resume) == 0:
		x.finish(outcome{Type: "success"})
		return nil
	case err != nil:
		return err
	case t.Agent != x.agent:
		return engine.Errorf(engine.ErrConflict, "this thread belongs to the agent %q", t.Agent)
	}
	t.Open = withoutSideCalls(t.Open)
	x.out.learn(t.Open)
	x.out.oldMessages = map[string]bool{}
	for _, m := range x.view.answers {
		x.out.oldMessages[m.ID] = true
	}
	return x.apply(&t, command, agent.Model.Capabilities())
}

func (x *exchange) apply(t *engine.Thread, command string, can engine.Capabilities) error {
	if err := x.answerCalls(t); err != nil {
		return err
	}
	switch {
	case command == commandCancel && t.Status.Live():
		return x.follow(x.engine.Cancel(x.ctx, x.user, x.thread))
	case command == commandRegenerate && x.floor == 0:
		return x.retry()
	case command == "":
		if err := x.sendMessages(t, can); err != nil {
			return err
		}
	}
	if x.floor == 0 {
		return x.catchUp(command != commandCancel)
	}
	return nil
}

// follow makes the stream cover a command that changed something.
func (x *exchange) follow(r engine.Receipt, err error) error {
	if err == nil && !r.Repeat {
		if x.floor == 0 {
			x.cursor = r.From - 1
		}
		x.floor, x.status = r.From, r.Status
	}
	return err
}

// upload counts a message's content, with the tools and context that are stored beside it.
// The history that a client repeats does not count.
func (x *exchange) upload(size int) error {
	for _, t := range x.page.Tools {
		size += len(t.Description) + len(t.InputSchema) + len(t.OutputSchema)
	}
	return x.limiter.CountUpload(x.http, size+len(x.page.Context))
}

// refused reports whether the same input would always get this error.
func refused(err error) bool {
	return errors.Is(err, engine.ErrInvalid) || errors.Is(err, engine.ErrTooLarge) || errors.Is(err, engine.ErrBadValue)
}

// maxNewMessages bounds the runs that one request begins.
const maxNewMessages = 16

// sendMessages sends the user messages that the thread does not have.
func (x *exchange) sendMessages(t *engine.Thread, can engine.Capabilities) error {
	fresh, behind := x.view.unanswered, false
	if len(fresh) > 0 && t.Seq > 0 {
		last, err := x.lastTurn()
		if err != nil {
			return err
		}
		known := turnID(&last)
		fresh = fresh[1+slices.IndexFunc(fresh, func(m message) bool { return storedMessage(m.ID) == known }):]
		// A client that sends only its newest message keeps its own list.
		behind = (x.view.asked != "" || len(fresh) < len(x.view.unanswered)) && !x.view.hasTurn(&last)
	}
	if len(fresh) > maxNewMessages {
		return engine.Errorf(engine.ErrTooLarge, "the list ends in %d new user messages; the limit is %d", len(fresh), maxNewMessages)
	}
	sent := false
	for i := range fresh {
		r, err := x.send(&fresh[i], can)
		// A message that was refused stays in the client's list, and must not bar the next one.
		if err != nil && (i == len(fresh)-1 || !refused(err)) {
			return err
		} else if err == nil && !r.Repeat {
			sent, x.cursor, x.floor, x.status = true, r.From, r.From, r.Status
		}
	}
	if sent && behind {
		return x.restate()
	}
	return nil
}

func (x *exchange) send(m *message, can engine.Capabilities) (engine.Receipt, error) {
	if strings.HasPrefix(m.ID, mintedPrefix) {
		return engine.Receipt{Repeat: true}, nil
	}
	c, err := m.content(func(f engine.File) bool { return can.Reads(engine.TrueType(f)) })
	if err != nil {
		return engine.Receipt{}, err
	}
	if len(c.skipped) > 0 {
		x.out.custom("errand.skipped", schema{"messageId": m.ID, "parts": c.skipped})
		if strings.TrimSpace(c.text) == "" && len(c.files) == 0 {
			c.text = "[an attachment that could not be read]"
		}
	}
	if err := x.limiter.CountMessage(x.http); err != nil {
		return engine.Receipt{}, err
	}
	if err := x.upload(len(m.Content)); err != nil {
		return engine.Receipt{}, err
	}
	return x.engine.Send(x.ctx, x.user, x.thread, engine.Send{
		Agent: x.agent, ID: storedMessage(m.ID), Text: c.text, Files: c.files, Page: x.page, Locale: x.locale,
	})
}

// retry asks the model again, and takes the old answer out of the client's list meanwhile.
func (x *exchange) retry() error {
	if err := x.limiter.CountMessage(x.http); err != nil {
		return err
	}
	if err := x.upload(0); err != nil {
		return err
	}
	if err := x.follow(x.engine.Retry(x.ctx, x.user, x.thread, engine.Retry{Page: x.page, Locale: x.locale})); err != nil {
		return err
	}
	x.cursor = x.floor
	shown, err := x.engine.Transcript(x.ctx, x.user, x.thread, engine.Stretch{Before: x.cursor + 1})
	if err != nil {
		return err
	}
	for i, e := range slices.Backward(shown.Entries) {
		if e.IsAnswer() {
			x.hidden = e.Seq
			shown.Entries = slices.Delete(shown.Entries, i, i+1)
		}
		if e.IsAnswer() || e.StartsTurn() {
			break
		}
	}
	return x.snapshot(&shown)
}
