package page

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers/internal/identity"
	"github.com/errand-chat/errand/handlers/internal/modules"
	"github.com/errand-chat/errand/handlers/internal/reply"
	"github.com/errand-chat/errand/handlers/internal/request"
)

// startAnswer is the user, with what the page would otherwise ask for next.
type startAnswer struct {
	identity.Me
	// Token is that of a session which this request began.
	Token string `json:"token,omitzero"`
	// Ahead holds "modules:AGENT" and "threads:AGENT". The page asks for whichever is missing, and so learns why.
	Ahead map[string]any `json:"ahead"`
}

// start saves a page's first load the round trips for its modules and its list of threads.
// The query names the agent that the page opens, and as `listed` the one whose threads it lists, if not all.
func (p *Page) start(c echo.Context) error {
	answer := startAnswer{Me: p.Identity.Describe(request.CallerOf(c)), Ahead: map[string]any{}}
	if c.Request().Method == http.MethodPost {
		answer.Token = request.Bearer(c.Request())
	}
	if agent, err := p.Engine.Agent(request.User(c), c.QueryParam("agent")); err == nil {
		answer.Ahead["modules:"+agent.Slug] = modules.Bundled(p.Modules.For(c, agent.Slug), p.Site.Base(c))
	}
	listed := c.QueryParam("listed")
	if list, err := p.listThreads(c, engine.ThreadQuery{Agent: listed}); err == nil {
		var html strings.Builder
		if err := list.Render(c.Request().Context(), &html); err != nil {
			return err
		}
		answer.Ahead["threads:"+listed] = html.String()
	}
	return reply.JSON(c, answer)
}
