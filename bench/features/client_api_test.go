package features

import "github.com/errand-chat/errand/engine"

// commands posts a script's commands to the JSON API.
type commands struct {
	connection
	bodies map[string][]byte
}

func (c *commands) prepare(s script) {
	c.bodies = map[string][]byte{
		"messages": c.encode(s.send()), "result": c.encode(s.result()), "claim": c.encode(engine.Claim{Claim: claim}),
		"approve": []byte("{}"), "answer": []byte(`{"value":` + answer + `}`),
	}
}

func commandPath(thread, verb, call string) string {
	if call != "" {
		verb = "calls/" + call + "/" + verb
	}
	return "/api/threads/" + thread + "/" + verb
}

// An apiClient has each command answered with the events that follow from it.
type apiClient struct{ commands }

func (c *apiClient) join(thread string) (turn, leave func()) {
	type event struct {
		Call   wait          `json:"call"`
		Status engine.Status `json:"status"`
	}
	var r run
	command := func(verb, call string) {
		path := commandPath(thread, verb, call)
		if verb == "claim" {
			c.fetch(path, c.bodies[verb])
			return
		}
		events(&c.connection, path, c.bodies[verb], func(e *event) {
			if r.note(e.Call); e.Status != "" {
				r.status = e.Status
			}
		})
	}
	return func() { r.play(c.b, command, c.stuck) }, func() {}
}

func (c *apiClient) open(thread string) { c.fetch("/api/threads/"+thread, nil) }

func (c *apiClient) list(search string) { c.fetch("/api/threads?search="+search, nil) }

func (c *apiClient) export(thread, format string) {
	c.fetch("/api/threads/"+thread+"/export?format="+format, nil)
}
