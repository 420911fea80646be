// Package handlers serves an engine over HTTP: the chat page, the embed
// element, the JSON API and AG-UI.
package handlers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers/internal/agui"
	"github.com/errand-chat/errand/handlers/internal/api"
	"github.com/errand-chat/errand/handlers/internal/apps"
	"github.com/errand-chat/errand/handlers/internal/identity"
	"github.com/errand-chat/errand/handlers/internal/modules"
	"github.com/errand-chat/errand/handlers/internal/page"
	"github.com/errand-chat/errand/handlers/internal/reply"
	"github.com/errand-chat/errand/handlers/internal/request"
	"github.com/errand-chat/errand/handlers/internal/site"
	"github.com/errand-chat/errand/handlers/internal/sse"
	"github.com/errand-chat/errand/static"
	"github.com/errand-chat/errand/views"
)

// A Handler serves Errand's routes. To mount it under a prefix, wrap it in [http.StripPrefix].
type Handler struct {
	engine     *engine.Engine
	secret     []byte
	streams    *sse.Streams
	endStreams context.CancelFunc

	// A reload replaces router and who. reloading guards the second.
	router    atomic.Pointer[echo.Echo]
	who       *identity.Service
	reloading sync.Mutex
}

// New returns a handler, or an error that names the option at fault.
func New(o Options) (*Handler, error) {
	if o.Engine == nil {
		return nil, errors.New("handlers: Options.Engine is nil")
	}
	ctx, cancel := context.WithTimeout(context.Background(), 15*time.Second)
	defer cancel()
	secret, err := o.Engine.Secret(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the signing secret: %w", err)
	}
	open, endStreams := context.WithCancel(context.Background())
	h := &Handler{engine: o.Engine, secret: secret, streams: &sse.Streams{Limiter: o.Limits.limiter(), Open: open}, endStreams: endStreams}
	if err := h.Reload(o); err != nil {
		return nil, err
	}
	return h, nil
}

// Reload replaces the handler's options, all but Engine, or changes nothing and names the option at fault.
// Requests and streams under way go on as they began, and what the limits have counted stays counted.
// Call it after [engine.Engine.Reload], since the engine's limits also bound the bodies of requests.
func (h *Handler) Reload(o Options) error {
	h.reloading.Lock()
	defer h.reloading.Unlock()
	o.Engine, o.Logger = h.engine, cmp.Or(o.Logger, slog.Default())
	o.UI.AgentName = o.Engine.AgentName
	who, err := h.newIdentity(o)
	if err != nil {
		return err
	}
	router := echo.New()
	router.IPExtractor, err = request.AddressFinder(o.TrustedProxies)
	if err != nil {
		return err
	}
	router.HTTPErrorHandler = reply.ErrorHandler(o.Logger)
	router.Use(who.Site.Guard)
	if err := h.addRoutes(router, o, who); err != nil {
		return err
	}
	if h.who != nil {
		who.KeepKeys(h.who)
	}
	h.who = who
	h.streams.Limiter.TakeLimits(o.Limits.limiter())
	h.router.Store(router)
	return nil
}

// newIdentity returns the part that tells who sent a request, with the site, limiter and views that all parts share.
func (h *Handler) newIdentity(o Options) (*identity.Service, error) {
	where, err := site.New(o.PublicURL, o.EmbedOrigins, o.ConnectOrigins)
	if err != nil {
		return nil, err
	}
	where.Anonymous = o.Anonymous || o.PublicURL == "" && o.Authenticate == nil && o.OIDC == nil
	where.LocalOnly = o.PublicURL == "" && (where.Anonymous || o.Authenticate == nil)
	ui, err := views.New(o.UI)
	if err != nil {
		return nil, err
	}
	var moduleClaims []map[string]string
	for _, set := range o.Modules {
		moduleClaims = append(moduleClaims, set.RequireClaims)
	}
	return identity.New(identity.Options{
		Engine: o.Engine, Site: where, Limiter: h.streams.Limiter, UI: ui, Log: o.Logger, Secret: h.secret, ModuleClaims: moduleClaims,
		JWTSecret: o.JWTSecret, JWKS: (*identity.JWKS)(o.JWKS), OIDC: (*identity.OIDC)(o.OIDC), Authenticate: o.Authenticate,
	})
}

func (h *Handler) addRoutes(e *echo.Echo, o Options, who *identity.Service) error {
	e.GET("/healthz", func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") })
	e.GET("/readyz", h.ready)
	e.GET("/.well-known/jwks.json", h.publicKeys)

	assets := static.Handler()
	e.GET("/static/*", echo.WrapHandler(http.StripPrefix("/static", assets)))
	script := func(name string) echo.HandlerFunc {
		return func(c echo.Context) error {
			r := c.Request().Clone(c.Request().Context())
			r.URL.Path = "/js/" + name
			assets.ServeHTTP(c.Response(), r)
			return nil
		}
	}
	e.GET("/embed.d.ts", script("embed.d.ts"))
	e.GET("/embed.js", func(c echo.Context) error {
		c.Response().Header().Add("Vary", "Origin")
		// There a visitor without a token is a new one, so a closed launcher need not ask about their runs.
		if who.Site.Anonymous && o.Authenticate == nil && who.Site.MayEmbed(c.Request()) {
			return script("embed-anonymous.js")(c)
		}
		return script("embed.js")(c)
	})

	threads := &api.API{Engine: o.Engine, Limiter: who.Limiter, Streams: h.streams}
	threads.Routes(e, who.Require)
	mcpViews := &apps.Apps{Engine: o.Engine, Site: who.Site, Limiter: who.Limiter, Log: o.Logger}
	mcpViews.Routes(e, who.Require)
	e.POST("/agui/:agent", agui.Handler(o.Engine, h.streams), who.Require, h.streams.Admit)

	if o.OnPage != nil {
		e.POST("/ui/report", takeReport(o.OnPage), who.Require)
	}
	scripts := &modules.Modules{Engine: o.Engine, Site: who.Site, Log: o.Logger, Key: identity.Sign(who.Secret, "module path")}
	for _, set := range o.Modules {
		scripts.Sets = append(scripts.Sets, modules.Set(set))
	}
	chat := &page.Page{Engine: o.Engine, Site: who.Site, Identity: who, Streams: h.streams, UI: who.UI, Modules: scripts, Development: o.OnPage != nil}
	err := errors.Join(who.Routes(e), chat.Routes(e, o.UI.Stylesheet, o.UI.Logo), scripts.Routes(e, who.Require))
	if o.Home != nil {
		e.GET("/", echo.WrapHandler(o.Home)) // in place of the chat's
		e.GET("/demo/*", echo.WrapHandler(o.Home))
	}
	return err
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Stripping a prefix that ends in a slash takes the path's own slash too.
	if !strings.HasPrefix(r.URL.Path, "/") {
		r = r.Clone(r.Context())
		r.URL.Path = "/" + r.URL.Path
		if r.URL.RawPath != "" {
			r.URL.RawPath = "/" + r.URL.RawPath
		}
	}
	// Uptime monitors ask with HEAD. net/http drops the body; a stream would never end.
	if r.Method == http.MethodHead && !strings.HasPrefix(r.URL.Path, "/api/") && !strings.HasPrefix(r.URL.Path, "/ui/threads") {
		r = r.Clone(r.Context())
		r.Method = http.MethodGet
	}
	h.router.Load().ServeHTTP(w, r)
}

// Close ends every open stream and makes /readyz fail; commands are still served.
// Call it before [http.Server.Shutdown], which would wait for the streams for ever.
func (h *Handler) Close() { h.endStreams() }

// Streams counts the open event streams.
func (h *Handler) Streams() int { return h.streams.Limiter.Streams.Total() }

func (h *Handler) ready(c echo.Context) error {
	if h.streams.Open.Err() != nil {
		return sse.ErrClosing
	}
	if err := h.engine.Ready(c.Request().Context()); err != nil {
		return err
	}
	return c.String(http.StatusOK, "ready\n")
}

// publicKeys serves the keys with which a backend verifies the Errand-User header.
func (h *Handler) publicKeys(c echo.Context) error {
	keys, err := h.engine.PublicKeys(c.Request().Context())
	if err != nil {
		return err
	}
	c.Response().Header().Set("Cache-Control", "max-age=60")
	return c.JSONBlob(http.StatusOK, keys)
}
