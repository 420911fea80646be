// Package console is the operator's pages. They show users' text, so they have
// an address of their own, on this machine alone, and ask for a token.
package console

import (
	"embed"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"

	"github.com/a-h/templ"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers"
	"github.com/errand-chat/errand/internal/server/report"
	"github.com/errand-chat/errand/internal/server/sideserver"
	"github.com/errand-chat/errand/static"
)

//go:embed assets
var assets embed.FS

// Options say what a console shows, and to whom.
type Options struct {
	Store engine.Store
	// Token lets its holder in. It must have passed [CheckToken].
	Token string
	// Development, if set, adds the pages of --dev, which need the Engine too.
	Engine      *engine.Engine
	Development *Development
}

// A console holds what the pages need.
type console struct {
	Options
	index *report.Index
}

// Listen opens the console's address, which must be a loopback one.
func Listen(addr string) (net.Listener, error) {
	errPublic := fmt.Errorf("--console-addr %s is not a loopback address, and the console shows what users wrote; "+
		"use one such as 127.0.0.1:8081, and reach it from elsewhere through an SSH tunnel", addr)
	if !handlers.IsLoopback(addr) {
		return nil, errPublic
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --console-addr", err)
	}
	// A name such as localhost is whatever the resolver says it is.
	if !handlers.IsLoopback(listener.Addr().String()) {
		return nil, errors.Join(errPublic, listener.Close())
	}
	return listener, nil
}

// Serve serves the console until stop is called.
func Serve(listener net.Listener, o Options) (stop func()) {
	c := &console{Options: o}
	c.index = report.StartIndex(o.Store)
	stopServing := sideserver.Start(listener, guard(o.Token, c.routes(), publicRoutes()))
	return func() {
		stopServing()
		c.index.Stop()
	}
}

// routes are for those who have the token. A POST from another origin never reaches them.
func (c *console) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", c.showOverview)
	mux.HandleFunc("GET /users", c.showUsers)
	mux.HandleFunc("GET /tools", c.showTools)
	mux.HandleFunc("GET /export", c.export)
	mux.HandleFunc("GET /threads", c.showThreads)
	mux.HandleFunc("GET /thread", c.showThread)
	mux.HandleFunc("GET /thread/scenario", c.saveScenario)
	c.addDevelopmentRoutes(mux)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		c.showProblem(w, r, http.StatusNotFound, "The console has no such page.")
	})
	return mux
}

// publicRoutes are the styles and scripts, which the sign-in page needs too.
func publicRoutes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("GET /assets/", static.Serve(assets))
	mux.Handle("GET /static/", http.StripPrefix("/static", static.Handler()))
	return mux
}

// A section is an entry of the navigation.
type section struct{ name, path string }

func (c *console) sections() []section {
	sections := []section{{"Overview", "/"}, {"Threads", "/threads"}, {"Users", "/users"}, {"Tools", "/tools"}}
	return append(sections, c.developmentSections()...)
}

// show sends a whole page. current is the path of the section that it belongs to.
func (c *console) show(w http.ResponseWriter, r *http.Request, title, current string, content templ.Component) {
	render(w, r, http.StatusOK, layout(title, c.sections(), current, content))
}

// showProblem sends a page that says why there is nothing else to show.
func (c *console) showProblem(w http.ResponseWriter, r *http.Request, status int, message string) {
	title := http.StatusText(status)
	render(w, r, status, layout(title, c.sections(), "", problem(title, message)))
}

// showError is [console.showProblem] for an error of the store.
func (c *console) showError(w http.ResponseWriter, r *http.Request, err error) {
	switch {
	case errors.Is(err, engine.ErrNotFound):
		c.showProblem(w, r, http.StatusNotFound, "There is no such thread. It may have been deleted.")
	case errors.Is(err, engine.ErrDamaged):
		c.showProblem(w, r, http.StatusInternalServerError, "This thread is damaged in the store. errand check names the damage, and errand delete removes the thread.")
	case r.Context().Err() == nil:
		slog.Warn("the console could not read the store", "error", err)
		c.showProblem(w, r, http.StatusServiceUnavailable, "The store could not be read. The server's log has the cause.")
	}
}

func render(w http.ResponseWriter, r *http.Request, status int, page templ.Component) {
	templ.Handler(page, templ.WithStatus(status)).ServeHTTP(w, r)
}
