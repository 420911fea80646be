package page

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers/internal/reply"
	"github.com/errand-chat/errand/handlers/internal/request"
)

// maxIdleForm leaves room for a token with many claims.
const maxIdleForm = 64 << 10

// idleScript tells the element the answer. Only a listed site can frame it.
const idleScript = `parent.postMessage(document.documentElement.dataset.user, "*")`

// idle tells a closed launcher whether it may go without its frame. The element posts a form into a
// hidden frame, so the answer is a page. It names the user unless the chat is needed, and stores nothing.
func (p *Page) idle(c echo.Context) error {
	c.Request().Body = http.MaxBytesReader(c.Response(), c.Request().Body, maxIdleForm)
	if err := c.Request().ParseForm(); err != nil {
		return engine.Errorf(engine.ErrInvalid, "the body must be a form of at most %d bytes", maxIdleForm)
	}
	attribute := ""
	if id, isIdle := p.idleUser(c.Request()); isIdle {
		attribute = fmt.Sprintf(" data-user=%q", id) // it is hexadecimal
	}
	hash := sha256.Sum256([]byte(idleScript))
	policy := fmt.Sprintf("default-src 'none'; script-src 'sha256-%s'; %s", base64.StdEncoding.EncodeToString(hash[:]), p.Site.FrameAncestors())
	c.Response().Header().Set("Content-Security-Policy", policy)
	return c.HTML(http.StatusOK, fmt.Sprintf("<!doctype html><html%s><script>%s</script>", attribute, idleScript))
}

// idleUser returns the id of the form's user, or "" for a new visitor, and whether the chat has nothing to do for them.
// After any error it has something to do, since it is the chat that reports errors and tries again.
func (p *Page) idleUser(r *http.Request) (id string, isIdle bool) {
	token, agent, thread := r.PostForm.Get("token"), r.PostForm.Get("agent"), r.PostForm.Get("thread")
	reading := request.WithBearer(r, token)
	reading.Method = http.MethodGet // this is no command, so a cookie counts
	who, err := p.Identity.Identify(reading)
	if err != nil {
		return "", token == "" && p.Site.Anonymous && errors.Is(err, reply.ErrUnauthorized)
	}
	me := p.Identity.Describe(who)
	if _, err := p.Engine.Agent(who.User, agent); len(me.Agents) == 0 || agent != "" && err != nil {
		return "", false
	}
	if thread != "" {
		t, err := p.Engine.Thread(r.Context(), who.User, thread)
		return me.ID, errors.Is(err, engine.ErrNotFound) || err == nil && !isBusy(t)
	}
	threads, _, err := p.Engine.Threads(r.Context(), who.User, engine.ThreadQuery{Agent: agent})
	return me.ID, err == nil && !slices.ContainsFunc(threads, isBusy)
}

// isBusy counts an undo too, which belongs to no run.
func isBusy(t engine.Thread) bool { return t.Status.Live() || len(t.Open) > 0 }
