package features

import (
	"bytes"

	"github.com/errand-chat/errand/engine"
)

// A pageClient makes the chat page's requests: it reads cards from the HTML stream, and posts commands.
type pageClient struct{ commands }

func (c *pageClient) streamPath(thread string) string {
	return "/ui/threads/" + thread + "/stream?agent=" + c.script.agent()
}

func (c *pageClient) join(thread string) (turn, leave func()) {
	talk := c.converse(thread)
	return talk.turn, talk.leave
}

func (c *pageClient) converse(thread string) *conversation {
	stream := c.request(c.streamPath(thread), eventStream, nil)
	lines := c.scanner(stream)
	talk := newConversation(c.b, c.script)
	talk.listen = func() {
		for lines.Scan() {
			if len(lines.Bytes()) == 0 {
				return
			}
			talk.readHTML(lines.Bytes())
		}
		c.b.Fatalf("the stream ended: %v", lines.Err())
	}
	talk.send = func(cmd command) { c.fetch(cmd.path(thread), c.bodyOf(cmd)) }
	talk.leave = func() { stream.Close() }
	talk.listen() // the snapshot
	return talk
}

func (c *conversation) readHTML(line []byte) {
	attribute := func(html []byte, name string) (value string, rest []byte) {
		_, rest, _ = bytes.Cut(html, []byte(name+`="`))
		text, rest, _ := bytes.Cut(rest, []byte(`"`))
		return string(text), rest
	}
	if status, _ := attribute(line, "data-status"); status != "" {
		c.status = engine.Status(status)
	}
	for id, rest := attribute(line, "data-call-id"); id != ""; id, rest = attribute(rest, "data-call-id") {
		state, _ := attribute(rest, "data-state")
		c.note(wait{id, engine.CallState(state)})
	}
}

func (c *pageClient) open(thread string) { c.fetch(c.streamPath(thread)+"&poll", nil) }

func (c *pageClient) list(search string) { c.fetch("/ui/threads?search="+search, nil) }
