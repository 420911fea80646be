// Package modules lists and serves the handler modules that the chat page loads.
package modules

import (
	"crypto/hmac"
	"encoding/base64"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers/internal/identity"
	"github.com/errand-chat/errand/handlers/internal/reply"
	"github.com/errand-chat/errand/handlers/internal/request"
	"github.com/errand-chat/errand/handlers/internal/site"
	"github.com/errand-chat/errand/static"
)

// A Set is the public package's ModuleSet.
type Set struct {
	Files             fs.FS
	ReadyMade, Agents []string
	RequireClaims     map[string]string
}

const readyMadeFolder = "js/modules"

// ReadyMade returns the names of the modules in the binary. Each declares the tool of its name.
func ReadyMade() []string {
	names, _ := scripts(static.FS(), readyMadeFolder) // the folder is embedded
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".js")
	}
	return names
}

// Modules serves the sets. import() cannot send a bearer token, so a user who may
// list a set is given a signed path that reads that set alone, for a while.
type Modules struct {
	Sets   []Set
	Engine *engine.Engine
	Site   *site.Site
	Log    *slog.Logger
	// Key signs the paths.
	Key []byte
}

// passPeriod is how often the signed paths change. Each works for two periods.
const passPeriod = 7 * 24 * time.Hour

// Routes adds the routes, or names a ready-made module that does not exist.
func (m *Modules) Routes(e *echo.Echo, signedIn echo.MiddlewareFunc) error {
	known := ReadyMade()
	for _, set := range m.Sets {
		for _, name := range set.ReadyMade {
			if !slices.Contains(known, name) {
				return fmt.Errorf("handlers: there is no ready-made module %q; there are %s", name, strings.Join(known, ", "))
			}
		}
	}
	e.GET("/api/agents/:agent/modules", m.list, signedIn)
	e.GET("/modules/:set/:pass/*", m.serve)
	return nil
}

// pass covers who the set is for, so that a changed config does not open another set to an old path.
func (m *Modules) pass(set int, at time.Time) string {
	s := m.Sets[set]
	text := fmt.Sprintf("%d %d %q %q", at.Unix()/int64(passPeriod.Seconds()), set, s.Agents, s.RequireClaims)
	return base64.RawURLEncoding.EncodeToString(identity.Sign(m.Key, text)[:18])
}

// A Module is one script of an agent's.
type Module struct {
	Name string `json:"name"`
	URL  string `json:"url"`
	// Export is the name under which the file exports the module, if it holds several. See [Bundled].
	Export    string `json:"export,omitzero"`
	readyMade bool
}

func (m *Modules) list(c echo.Context) error {
	agent, err := m.Engine.Agent(request.User(c), c.Param("agent"))
	if err != nil {
		return err
	}
	return reply.JSON(c, map[string][]Module{"modules": m.For(c, agent.Slug)})
}

// For returns the caller's modules for an agent that they may use. Of two handlers for one name, the page runs the earlier.
func (m *Modules) For(c echo.Context, agent string) []Module {
	user := request.User(c)
	var own, readyMade []Module
	// Two sets may hold one folder, whose modules must not run twice.
	type file struct{ name, source string }
	listed := map[file]bool{}
	for i, set := range m.Sets {
		gate := engine.Agent{RequireClaims: set.RequireClaims}
		if len(set.Agents) > 0 && !slices.Contains(set.Agents, agent) || !gate.Allows(user) {
			continue
		}
		for _, name := range set.ReadyMade {
			one := Module{Name: name + ".js", URL: m.Site.Base(c) + path.Join("static", readyMadeFolder, name+".js"), readyMade: true}
			if !slices.Contains(readyMade, one) {
				readyMade = append(readyMade, one)
			}
		}
		if set.Files == nil {
			continue
		}
		names, err := scripts(set.Files, ".")
		if err != nil {
			// A folder that has gone must not take the chat with it.
			m.Log.Error("a modules folder cannot be read", "error", err)
		}
		for _, name := range names {
			source, _ := fs.ReadFile(set.Files, name) // the page reports a file that cannot be read
			if listed[file{name, string(source)}] {
				continue
			}
			listed[file{name, string(source)}] = true
			address := fmt.Sprintf("%smodules/%d/%s/%s", m.Site.Base(c), i, m.pass(i, time.Now()), url.PathEscape(name))
			own = append(own, Module{Name: name, URL: address})
		}
	}
	return append(own, readyMade...)
}

// scripts returns the names of the *.js files in a folder, sorted.
func scripts(files fs.FS, folder string) (names []string, err error) {
	entries, err := fs.ReadDir(files, folder)
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && strings.EqualFold(path.Ext(name), ".js") && servable(name) {
			names = append(names, name)
		}
	}
	return names, err
}

// servable keeps back all but scripts, since the folder may also hold the config or the data.
func servable(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return (ext == ".js" || ext == ".mjs") && fs.ValidPath(name) && !strings.Contains("/"+name, "/.") && !strings.Contains(name, `\`)
}

func (m *Modules) serve(c echo.Context) error {
	set, err := strconv.Atoi(c.Param("set"))
	if err != nil || set < 0 || set >= len(m.Sets) || m.Sets[set].Files == nil {
		return echo.ErrNotFound
	}
	given, now := c.Param("pass"), time.Now()
	if !hmac.Equal([]byte(given), []byte(m.pass(set, now))) && !hmac.Equal([]byte(given), []byte(m.pass(set, now.Add(-passPeriod)))) {
		return echo.ErrNotFound
	}
	// The route's parameter is sometimes decoded and sometimes not; the URL's path always is.
	_, name, _ := strings.Cut(c.Request().URL.Path, given+"/")
	if !servable(name) {
		return echo.ErrNotFound
	}
	source, err := fs.ReadFile(m.Sets[set].Files, name)
	if err != nil {
		return echo.ErrNotFound
	}
	c.Response().Header().Set("Cache-Control", "private, no-cache")
	return reply.File(c, "text/javascript; charset=utf-8", source)
}
