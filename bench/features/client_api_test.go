package features

import (
	"slices"

	"github.com/errand-chat/errand/engine"
)

// commands words a script's commands as requests to the JSON API.
type commands struct {
	connection
	script script
	// bodies holds the script's own message and result, by verb.
	bodies map[string][]byte
}

func (c *commands) prepare(s script) {
	c.script, c.bodies = s, map[string][]byte{"messages": c.encode(s.send()), "result": c.encode(s.result())}
}

func (c *commands) bodyOf(cmd command) []byte {
	switch own := c.bodies[cmd.verb]; {
	case cmd.body != nil:
		return c.encode(cmd.body)
	case cmd.next != nil:
		return slices.Concat([]byte(`{"next":`), c.encode(cmd.next), []byte(","), own[1:])
	default:
		return own
	}
}

func (cmd command) path(thread string) string {
	if cmd.call == "" {
		return "/api/threads/" + thread + "/" + cmd.verb
	}
	return "/api/threads/" + thread + "/calls/" + cmd.call + "/" + cmd.verb
}

// An apiClient has each command answered with the events that follow from it.
type apiClient struct{ commands }

func (c *apiClient) join(thread string) (turn, leave func()) {
	talk := c.converse(thread)
	return talk.turn, talk.leave
}

func (c *apiClient) converse(thread string) *conversation {
	type event struct {
		Call   wait          `json:"call"`
		Status engine.Status `json:"status"`
	}
	talk := newConversation(c.b, c.script)
	talk.send = func(cmd command) {
		if cmd.verb == "claim" {
			c.fetch(cmd.path(thread), c.bodyOf(cmd))
			return
		}
		events(&c.connection, cmd.path(thread), c.bodyOf(cmd), func(e *event) {
			talk.note(e.Call)
			if e.Status != "" {
				talk.status = e.Status
			}
		})
	}
	return talk
}

func (c *apiClient) open(thread string) { c.fetch("/api/threads/"+thread, nil) }

func (c *apiClient) list(search string) { c.fetch("/api/threads?search="+search, nil) }

func (c *apiClient) export(thread, format string) {
	c.fetch("/api/threads/"+thread+"/export?format="+format, nil)
}
