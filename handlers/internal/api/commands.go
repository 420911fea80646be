// Package api is the JSON API. The chat page sends its commands through it too.
package api

import (
	"cmp"
	"context"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers/internal/body"
	"github.com/errand-chat/errand/handlers/internal/limits"
	"github.com/errand-chat/errand/handlers/internal/reply"
	"github.com/errand-chat/errand/handlers/internal/request"
	"github.com/errand-chat/errand/handlers/internal/sse"
)

// API serves the routes under /api/threads.
type API struct {
	Engine  *engine.Engine
	Limiter *limits.Limiter
	Streams *sse.Streams
}

// Routes adds them. signedIn is the middleware that gives a route its user.
func (a *API) Routes(e *echo.Echo, signedIn echo.MiddlewareFunc) {
	const thread, call = "/api/threads/:thread", "/api/threads/:thread/calls/:call"
	eng := a.Engine
	small, large := body.Small(eng.Limits()), body.Large(eng.Limits())

	e.GET("/api/threads", a.listThreads, signedIn)
	e.GET(thread, a.getThread, signedIn)
	e.DELETE(thread, a.deleteThread, signedIn)
	e.GET(thread+"/events", a.watchThread, signedIn, a.Streams.Admit)
	e.GET(thread+"/export", a.exportThread, signedIn)
	e.GET(thread+"/files/:file", a.getFile, signedIn)

	e.POST(thread+"/messages", command(a, large, func(r target, m engine.Send) (engine.Receipt, error) {
		m.Locale = eng.FillLocale(m.Locale, r.hints)
		return eng.Send(r, r.user, r.thread, m)
	}), signedIn, a.beginsRun)
	e.POST(thread+"/retry", command(a, large, func(r target, b engine.Retry) (engine.Receipt, error) {
		b.Locale = eng.FillLocale(b.Locale, r.hints)
		return eng.Retry(r, r.user, r.thread, b)
	}), signedIn, a.beginsRun)
	e.POST(thread+"/cancel", command(a, small, func(r target, _ struct{}) (engine.Receipt, error) {
		return eng.Cancel(r, r.user, r.thread)
	}), signedIn)
	e.POST(thread+"/rename", command(a, small, func(r target, b struct{ Title string }) (engine.Receipt, error) {
		return eng.Rename(r, r.user, r.thread, b.Title)
	}), signedIn)
	e.POST(thread+"/feedback", command(a, small, onThread(eng.Rate)), signedIn)
	e.POST(thread+"/approve", command(a, large, onThread(eng.ApproveAll)), signedIn)

	e.GET(call, a.getCall, signedIn)
	e.POST(call+"/undo", command(a, small, onCall(eng.Undo)), signedIn)
	e.POST(call+"/approve", command(a, small+eng.Limits().ResultBytes, func(r target, b approvalBody) (engine.Receipt, error) {
		if err := b.check(); err != nil {
			return engine.Receipt{}, err
		}
		return eng.ApproveSeen(r, r.user, r.thread, r.call, b.Approval)
	}), signedIn)
	e.POST(call+"/decline", command(a, small, func(r target, b struct{ Reason string }) (engine.Receipt, error) {
		return eng.Decline(r, r.user, r.thread, r.call, b.Reason)
	}), signedIn)
	e.POST(call+"/claim", command(a, small, onCall(eng.Claim)), signedIn)
	e.POST(call+"/release", command(a, small, onCall(eng.Release)), signedIn)
	e.POST(call+"/result", command(a, large, func(r target, b resultBody) (engine.Receipt, error) {
		return eng.Result(r, r.user, r.thread, r.call, b.result())
	}), signedIn)
	e.POST(call+"/visit", command(a, small, onCall(eng.Visit)), signedIn)
	e.POST(call+"/arrive", command(a, large, onCall(eng.Arrive)), signedIn)
	e.POST(call+"/skip", command(a, small, func(r target, _ struct{}) (engine.Receipt, error) {
		return eng.Skip(r, r.user, r.thread, r.call)
	}), signedIn)
	e.POST(call+"/answer", command(a, small, func(r target, b struct{ Value jsontext.Value }) (engine.Receipt, error) {
		return eng.Answer(r, r.user, r.thread, r.call, []byte(b.Value))
	}), signedIn)
}

// A target is what a command's path and headers say.
type target struct {
	context.Context
	user         engine.User
	thread, call string
	hints        engine.Locale
}

// An action does a command, given its target and its decoded body.
type action[Body any] func(target, Body) (engine.Receipt, error)

// onThread and onCall make the action of an engine's method that takes the body as it is.
func onThread[Body any](do func(context.Context, engine.User, string, Body) (engine.Receipt, error)) action[Body] {
	return func(r target, b Body) (engine.Receipt, error) { return do(r, r.user, r.thread, b) }
}

func onCall[Body any](do func(context.Context, engine.User, string, string, Body) (engine.Receipt, error)) action[Body] {
	return func(r target, b Body) (engine.Receipt, error) { return do(r, r.user, r.thread, r.call, b) }
}

// command makes a route of an engine command. It answers with the call, or the
// run's status, or on request with the events that follow from the command.
func command[Body any](a *API, maxBytes int, do action[Body]) echo.HandlerFunc {
	reader := body.Reader{Max: maxBytes, Limits: a.Engine.Limits()}
	uploads := maxBytes >= body.Large(reader.Limits)
	run := func(c echo.Context) (engine.Receipt, error) {
		held := a.Limiter.Transfer(c)
		defer held.End()
		var decoded Body
		size, err := reader.Read(c, held, &decoded)
		if err == nil && uploads {
			err = a.Limiter.CountUpload(c, size)
		}
		if err != nil {
			return engine.Receipt{}, err
		}
		return do(target{c.Request().Context(), request.User(c), c.Param("thread"), c.Param("call"), request.LocaleHints(c)}, decoded)
	}
	follow := a.Streams.Admit(func(c echo.Context) error {
		receipt, err := run(c)
		if err != nil {
			return err
		}
		return a.Streams.Serve(c, a.Engine.Follow(receipt), nil, renderEvents)
	})
	return func(c echo.Context) error {
		if strings.Contains(c.Request().Header.Get("Accept"), sse.MediaType) {
			return follow(c)
		}
		receipt, err := run(c)
		switch {
		case err != nil:
			return err
		case receipt.Call != nil:
			return reply.JSON(c, callAnswer{*receipt.Call, receipt.Next})
		default:
			return reply.JSON(c, map[string]engine.Status{"status": receipt.Status})
		}
	}
}

// A callAnswer is a command's call, with the one that its result has claimed.
type callAnswer struct {
	engine.Call
	Next *engine.Call `json:"next,omitzero"`
}

// beginsRun is middleware that counts a request against the limits on messages.
func (a *API) beginsRun(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := a.Limiter.CountMessage(c); err != nil {
			return err
		}
		return next(c)
	}
}

type approvalBody struct {
	engine.Approval
	Unknown map[string]jsontext.Value `json:",embed"` //nolint:staticcheck // the option is newer than the linter
}

// check refuses an object under an unknown key. It may be an edit, and the call would run without it.
func (b approvalBody) check() error {
	for key, value := range b.Unknown {
		if value.Kind() == '{' {
			return engine.Errorf(engine.ErrInvalid, "unknown key %.80q; an approval takes seen, input, grant and page", key)
		}
	}
	return nil
}

// resultBody tells an error without a message from no error.
type resultBody struct {
	engine.Result
	Error *string `json:"error"`
}

func (b resultBody) result() engine.Result {
	if b.Error != nil {
		b.Result.Error = cmp.Or(*b.Error, "the handler failed")
	}
	return b.Result
}
