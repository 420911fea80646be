package console

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/server/debugging"
)

// A clientTool is one that a page has, or is expected to have.
type clientTool struct {
	engine.OfferedTool
	description string
	schema      json.RawMessage
	// notOffered says why the model is not told of it.
	notOffered string
}

// An openPage is a page with its tools.
type openPage struct {
	*debugging.Page
	tools []clientTool
}

// A configTool is a client tool of the config, with an open page that has its handler, or nil.
type configTool struct {
	agent, name string
	page        *debugging.Page
}

func (c *console) showOpenPages(w http.ResponseWriter, r *http.Request) {
	open := c.Development.Pages.Open()
	var pages []openPage
	for _, page := range open {
		pages = append(pages, openPage{page, c.toolsOf(page)})
	}
	c.show(w, r, "Open pages", "/pages", openPagesPage(pages, c.configTools(open)))
}

// toolsOf returns the client tools of a page's agent, and then those that only the page has.
func (c *console) toolsOf(page *debugging.Page) (tools []clientTool) {
	agent, err := c.Engine.Agent(page.User, page.Agent)
	if err != nil {
		return nil // the page says so itself
	}
	onServer := serverToolNames(agent)
	add := func(tool clientTool) {
		if onServer[tool.Name] {
			tool.notOffered = "A server tool has its name"
		}
		if !slices.ContainsFunc(tools, func(other clientTool) bool { return other.Name == tool.Name }) {
			tools = append(tools, tool)
		}
	}
	for _, t := range agent.Tools {
		if t.Run == nil {
			add(clientTool{OfferedTool: engine.OfferedTool{Name: t.Name}, description: t.Description, schema: t.InputSchema})
		}
	}
	for _, t := range page.Tools {
		tool := clientTool{OfferedTool: engine.OfferedTool{Name: t.Name, ByPage: true}, description: t.Description, schema: t.InputSchema}
		if agent.NoPageTools {
			tool.notOffered = "The agent takes no tools from pages"
		}
		add(tool)
	}
	for _, name := range page.LeftOut {
		add(clientTool{OfferedTool: engine.OfferedTool{Name: name}, notOffered: "Its declaration has a mistake, which the browser's console names"})
	}
	for _, h := range page.Handlers {
		add(clientTool{OfferedTool: engine.OfferedTool{Name: h.Tool}, notOffered: "Neither this agent nor the page declares it"})
	}
	return tools
}

func serverToolNames(agent *engine.Agent) map[string]bool {
	tools := agent.Tools
	for _, box := range agent.Toolboxes {
		tools = slices.Concat(tools, box.Tools())
	}
	names := map[string]bool{}
	for _, t := range tools {
		names[t.Name] = names[t.Name] || t.Run != nil
	}
	return names
}

func (c *console) configTools(open []*debugging.Page) (tools []configTool) {
	agents := c.Engine.AllAgents()
	for _, agent := range agents {
		for _, t := range agent.Tools {
			if t.Run != nil {
				continue
			}
			tool := configTool{agent: agent.Slug, name: t.Name}
			for _, page := range open {
				_, hasHandler := page.Handler(t.Name)
				if hasHandler && reaches(agents, page.Agent, agent.Slug) {
					tool.page = cmp.Or(tool.page, page)
				}
			}
			tools = append(tools, tool)
		}
	}
	return tools
}

// reaches reports whether a thread of one agent can have calls of another: itself, or a delegate at any depth.
func reaches(agents []*engine.Agent, from, to string) bool {
	reached := map[string]bool{from: true}
	for range agents {
		for _, agent := range agents {
			for _, slug := range agent.Delegates {
				reached[slug] = reached[slug] || reached[agent.Slug]
			}
		}
	}
	return reached[to]
}

// placeOf names where a page is.
func placeOf(page *debugging.Page) string {
	if page.Place == nil {
		return "The hosted chat"
	}
	if page.Place.Title == "" {
		return "An embed at " + page.Host
	}
	return page.Place.Title + ", at " + page.Host
}
