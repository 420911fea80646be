// Package page serves the ready-made chat.
package page

import (
	"bytes"
	"errors"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers/internal/identity"
	"github.com/errand-chat/errand/handlers/internal/modules"
	"github.com/errand-chat/errand/handlers/internal/reply"
	"github.com/errand-chat/errand/handlers/internal/request"
	"github.com/errand-chat/errand/handlers/internal/site"
	"github.com/errand-chat/errand/handlers/internal/sse"
	"github.com/errand-chat/errand/static"
	"github.com/errand-chat/errand/views"
)

// Page serves the chat's shell, and under /ui/ the HTML that fills it.
type Page struct {
	Engine   *engine.Engine
	Site     *site.Site
	Identity *identity.Service
	Streams  *sse.Streams
	UI       *views.UI
	Modules  *modules.Modules
	// Development serves the script that also reports the page's tools.
	Development bool
}

// Routes adds the page's routes, with those of the operator's stylesheet and logo if there are any.
func (p *Page) Routes(e *echo.Echo, stylesheet, logo []byte) error {
	e.GET("/", p.shell)
	e.GET("/chat/", p.shell)
	e.GET("/chat/:agent", p.shell)
	e.GET("/chat/:agent/", p.shell)
	e.GET("/chat/:agent/:thread", p.shell)
	e.GET("/ui/start", p.start, p.Identity.Require)
	e.POST("/ui/start", p.start, p.Identity.BeginSession, p.Identity.Require)
	e.POST("/ui/idle", p.idle)
	e.GET("/ui/threads", p.threadList, p.Identity.Require)
	e.GET("/ui/threads/:thread/stream", p.watch, p.Identity.Require, p.Streams.Admit)
	e.GET("/ui/threads/:thread/older", p.older, p.Identity.Require)
	e.GET("/ui/threads/:thread/calls/:call", p.extendedCall, p.Identity.Require)

	if len(stylesheet) > 0 {
		e.GET("/ui/style.css", operatorFile("text/css; charset=utf-8", stylesheet))
	}
	if len(logo) > 0 {
		mediaType := http.DetectContentType(logo)
		if strings.HasPrefix(mediaType, "text/") && bytes.Contains(logo, []byte("<svg")) {
			mediaType = "image/svg+xml"
		}
		if !strings.HasPrefix(mediaType, "image/") {
			return errors.New("ui.logo: it is not an SVG, PNG, JPEG, GIF, WebP or ICO image")
		}
		e.GET("/ui/logo", operatorFile(mediaType, logo))
	}
	return nil
}

// shell holds nothing of the user's. For an unknown agent it is a 404, which the page explains.
func (p *Page) shell(c echo.Context) error {
	agent, status := c.Param("agent"), http.StatusOK
	if agent == "" {
		agent = p.firstAgent(c.Request())
	} else if _, err := p.Engine.Agent(engine.User{}, agent); errors.Is(err, engine.ErrNotFound) {
		status = http.StatusNotFound
	}
	// Whoever is refused a session still gets the page, which then says why.
	err := p.Identity.Visit(c)
	if err != nil && !errors.Is(err, engine.ErrLimited) && !errors.Is(err, engine.ErrUnavailable) {
		return err
	}
	return reply.HTML(c, status, p.UI.Page(views.Shell{
		Base: p.Site.Base(c), Agent: agent, Thread: c.Param("thread"), EmbedOrigins: p.Site.EmbedOrigins,
		Limits: p.Engine.Limits(), Embedded: c.QueryParams().Has("embed"), Stamp: static.Stamp(), Development: p.Development,
	}))
}

// firstAgent returns the first agent that the request's sender may use, if there is one.
func (p *Page) firstAgent(r *http.Request) string {
	var user engine.User
	if who, err := p.Identity.Identify(r); err == nil {
		user = who.User
	}
	if agents := p.Engine.Agents(user); len(agents) > 0 {
		return agents[0].Slug
	}
	return ""
}

func (p *Page) threadList(c echo.Context) error {
	q, err := request.ThreadQuery(c)
	if err != nil {
		return err
	}
	list, err := p.listThreads(c, q)
	if err != nil {
		return err
	}
	return reply.HTML(c, http.StatusOK, list)
}

func (p *Page) listThreads(c echo.Context, q engine.ThreadQuery) (list templ.Component, err error) {
	who := request.CallerOf(c)
	q.Limit = max(q.Limit, threadsPerPage)
	page := views.ThreadPage{Base: p.Site.Base(c), First: q.Cursor == "", Searched: q.Search != ""}
	page.SignedIn = !who.Anonymous && p.Identity.OIDC != nil && request.Bearer(c.Request()) == ""
	page.Threads, page.Next, err = p.Engine.Threads(c.Request().Context(), who.User, q)
	if err != nil {
		return nil, err
	}
	if q.Agent == "" {
		page.Agents = p.Engine.Agents(who.User)
	}
	return p.UI.ThreadList(page), nil
}

func (p *Page) older(c echo.Context) error {
	before, err := request.Number(c, "before")
	if err != nil {
		return err
	}
	stretch := engine.Stretch{Before: before, Turns: turnsPerPage}
	t, err := p.Engine.Transcript(c.Request().Context(), request.User(c), c.Param("thread"), stretch)
	if err != nil {
		return err
	}
	return reply.HTML(c, http.StatusOK, p.UI.Older(&t))
}

const (
	threadsPerPage = 30
	turnsPerPage   = 20
)

func operatorFile(mediaType string, content []byte) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Response().Header().Set("Cache-Control", "no-cache")
		c.Response().Header().Set("Content-Security-Policy", "sandbox") // an SVG opened by itself must not act as our page
		return reply.File(c, mediaType, content)
	}
}
