package features

import (
	"bytes"

	"github.com/errand-chat/errand/engine"
)

// A pageClient makes the chat page's requests: it reads cards from the HTML stream, and posts commands.
type pageClient struct{ commands }

func streamPath(thread string) string { return "/ui/threads/" + thread + "/stream?agent=" + agent }

func (c *pageClient) join(thread string) (turn, leave func()) {
	var r run
	stream := c.request(streamPath(thread), eventStream, nil)
	lines := c.scanner(stream)
	listen := func() {
		for lines.Scan() {
			if len(lines.Bytes()) == 0 {
				return
			}
			r.readHTML(lines.Bytes())
		}
		c.b.Fatalf("the stream ended: %v", lines.Err())
	}
	command := func(verb, call string) { c.fetch(commandPath(thread, verb, call), c.bodies[verb]) }
	listen() // the snapshot
	return func() { r.play(c.b, command, listen) }, func() { stream.Close() }
}

func (r *run) readHTML(line []byte) {
	attribute := func(html []byte, name string) (value string, rest []byte) {
		_, rest, _ = bytes.Cut(html, []byte(name+`="`))
		text, rest, _ := bytes.Cut(rest, []byte(`"`))
		return string(text), rest
	}
	if status, _ := attribute(line, "data-status"); status != "" {
		r.status = engine.Status(status)
	}
	for id, rest := attribute(line, "data-call-id"); id != ""; id, rest = attribute(rest, "data-call-id") {
		state, _ := attribute(rest, "data-state")
		r.note(wait{id, engine.CallState(state)})
	}
}

func (c *pageClient) open(thread string) { c.fetch(streamPath(thread)+"&poll", nil) }

func (c *pageClient) list(search string) { c.fetch("/ui/threads?search="+search, nil) }
