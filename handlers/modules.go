package handlers

import (
	"context"
	"crypto/hmac"
	"encoding/base64"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/static"
)

// A ModuleSet is a group of handler modules for the chat page to load.
type ModuleSet struct {
	// Files holds the modules: each *.js at its top. Scripts in its subfolders can be
	// imported by them, and nothing else in it is served. It is read at every page load.
	Files fs.FS
	// ReadyMade are names from [ReadyMadeModules].
	ReadyMade []string
	// Agents are the slugs whose pages load the set. The default is every agent.
	Agents []string
	// RequireClaims keeps the set from some of those agents' users, as [engine.Agent.RequireClaims] does.
	RequireClaims map[string]string
}

const readyMadeFolder = "js/modules"

// ReadyMadeModules returns the names of the modules in the binary. Each declares the tool of its name.
func ReadyMadeModules() []string {
	names, _ := scripts(static.FS(), readyMadeFolder) // the folder is embedded
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".js")
	}
	return names
}

// modules serves the sets. import() cannot send a bearer token, so a user who may
// list a set is given a signed path that reads that set alone, for a while.
type modules struct {
	*server
	key []byte
}

// passPeriod is how often the signed paths change. Each works for two periods.
const passPeriod = 7 * 24 * time.Hour

func (s *server) moduleRoutes() error {
	known := ReadyMadeModules()
	for _, set := range s.opts.Modules {
		for _, name := range set.ReadyMade {
			if !slices.Contains(known, name) {
				return fmt.Errorf("handlers: there is no ready-made module %q; there are %s", name, strings.Join(known, ", "))
			}
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), 15*time.Second)
	defer cancel()
	secret, err := s.engine.Secret(ctx)
	if err != nil {
		return fmt.Errorf("reading the signing secret: %w", err)
	}
	m := modules{s, sign(secret, "module path")}
	s.echo.GET("/api/agents/:agent/modules", m.list, s.signedIn)
	s.echo.GET("/modules/:set/:pass/*", m.serve)
	return nil
}

// pass covers who the set is for, so that a changed config does not open another set to an old path.
func (m modules) pass(set int, at time.Time) string {
	s := m.opts.Modules[set]
	text := fmt.Sprintf("%d %d %q %q", at.Unix()/int64(passPeriod.Seconds()), set, s.Agents, s.RequireClaims)
	return base64.RawURLEncoding.EncodeToString(sign(m.key, text)[:18])
}

// list answers with an agent's modules. Of two handlers for one name, the page runs the earlier.
func (m modules) list(c echo.Context) error {
	user := m.user(c)
	agent, err := m.engine.Agent(user, c.Param("agent"))
	if err != nil {
		return err
	}
	type module struct {
		Name string `json:"name"`
		URL  string `json:"url"`
	}
	var own, readyMade []module
	// Two sets may hold one folder, whose modules must not run twice.
	type file struct{ name, source string }
	listed := map[file]bool{}
	for i, set := range m.opts.Modules {
		if len(set.Agents) > 0 && !slices.Contains(set.Agents, agent.Slug) || !(&engine.Agent{RequireClaims: set.RequireClaims}).Allows(user) {
			continue
		}
		for _, name := range set.ReadyMade {
			if one := (module{name + ".js", m.base(c) + path.Join("static", readyMadeFolder, name+".js")}); !slices.Contains(readyMade, one) {
				readyMade = append(readyMade, one)
			}
		}
		if set.Files == nil {
			continue
		}
		names, err := scripts(set.Files, ".")
		if err != nil {
			// A folder that has gone must not take the chat with it.
			m.log.Error("a modules folder cannot be read", "error", err)
		}
		for _, name := range names {
			source, _ := fs.ReadFile(set.Files, name) // the page reports a file that cannot be read
			if listed[file{name, string(source)}] {
				continue
			}
			listed[file{name, string(source)}] = true
			own = append(own, module{name, fmt.Sprintf("%smodules/%d/%s/%s", m.base(c), i, m.pass(i, time.Now()), url.PathEscape(name))})
		}
	}
	return writeJSON(c, http.StatusOK, map[string][]module{"modules": append(own, readyMade...)})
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

func (m modules) serve(c echo.Context) error {
	set, err := strconv.Atoi(c.Param("set"))
	if err != nil || set < 0 || set >= len(m.opts.Modules) || m.opts.Modules[set].Files == nil {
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
	source, err := fs.ReadFile(m.opts.Modules[set].Files, name)
	if err != nil {
		return echo.ErrNotFound
	}
	header := c.Response().Header()
	header.Set("Content-Type", "text/javascript; charset=utf-8")
	header.Set("Cache-Control", "private, no-cache")
	header.Set("ETag", fmt.Sprintf(`"%x"`, sign(m.key, string(source))[:12]))
	http.ServeContent(c.Response(), c.Request(), "", time.Time{}, strings.NewReader(string(source)))
	return nil
}
