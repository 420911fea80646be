package features

import (
	"bytes"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/errand-chat/errand/engine"
)

// An aguiClient keeps the whole conversation and sends it with each request, as AG-UI's own clients do.
type aguiClient struct {
	connection
	script script
	// These hold the script as JSON.
	text, result, tools, state []byte

	thread   string
	messages [][]byte
	body     bytes.Buffer
}

type object = map[string]any

type aguiEvent struct {
	Type     string           `json:"type"`
	ID       string           `json:"messageId"`
	Holder   string           `json:"parentMessageId"`
	Call     string           `json:"toolCallId"`
	Tool     string           `json:"toolCallName"`
	Delta    string           `json:"delta"`
	Content  jsontext.Value   `json:"content"`
	Messages []jsontext.Value `json:"messages"`
	Error    string           `json:"message"`
	Outcome  aguiOutcome      `json:"outcome"`
}

type aguiOutcome struct {
	Pending    []string `json:"pendingToolCallIds"`
	Interrupts []struct {
		ID     string `json:"id"`
		Reason string `json:"reason"`
	} `json:"interrupts"`
}

func (c *aguiClient) path() string { return "/agui/" + c.script.agent() }

func (c *aguiClient) prepare(s script) {
	c.script = s
	var tools []object
	for _, t := range s.page.Tools {
		tools = append(tools, object{"name": t.Name, "description": t.Description, "parameters": t.InputSchema})
	}
	c.text, c.result = c.content(s.text, s.files), c.content(string(s.result().Output), s.outputFiles)
	c.tools, c.state = c.encode(tools), c.encode(s.page.Context)
}

func (c *aguiClient) content(text string, files []engine.File) []byte {
	if files == nil {
		return c.encode(text)
	}
	parts := []object{{"type": "text", "text": text}}
	for _, f := range files {
		source := object{"type": "data", "mimeType": f.Type, "value": base64.StdEncoding.EncodeToString(f.Data)}
		kind := "document"
		if engine.KindOfFile(f.Type) == engine.FileImage {
			kind = "image"
		}
		parts = append(parts, object{"type": kind, "source": source})
	}
	return c.encode(parts)
}

func (c *aguiClient) join(thread string) (turn, leave func()) {
	c.thread, c.messages = thread, nil
	c.exchange(nil) // a snapshot, if the thread exists
	return c.turn, func() {}
}

func (c *aguiClient) turn() {
	c.add(fmt.Sprintf(`"id":%q,"role":"user"`, rand.Text()), c.text)
	for outcome := c.exchange(nil); len(outcome.Pending)+len(outcome.Interrupts) > 0; {
		for _, call := range outcome.Pending {
			c.addResult(rand.Text(), call, c.result)
		}
		var resume []object
		for _, i := range outcome.Interrupts {
			payload := jsontext.Value(`{"approved":true}`)
			if i.Reason == "input_required" {
				payload = jsontext.Value(answer)
			}
			resume = append(resume, object{"interruptId": i.ID, "status": "resolved", "payload": payload})
		}
		outcome = c.exchange(resume)
	}
}

func (c *aguiClient) add(members string, content []byte) {
	c.messages = append(c.messages, slices.Concat([]byte("{"+members+`,"content":`), content, []byte("}")))
}

func (c *aguiClient) addResult(id, call string, content []byte) {
	c.add(fmt.Sprintf(`"id":%q,"role":"tool","toolCallId":%q`, id, call), content)
}

// exchange sends the conversation and adds to it what the answer brings.
func (c *aguiClient) exchange(resume []object) (outcome aguiOutcome) {
	c.body.Reset()
	fmt.Fprintf(&c.body, `{"threadId":%q,"runId":%q,"tools":%s,"state":%s,"resume":%s,"messages":[`, c.thread, rand.Text(), c.tools, c.state, c.encode(resume))
	for i, m := range c.messages {
		if i > 0 {
			c.body.WriteByte(',')
		}
		c.body.Write(m)
	}
	c.body.WriteString("]}")

	texts := map[string][]byte{}
	var call aguiEvent
	events(&c.connection, c.path(), c.body.Bytes(), func(e *aguiEvent) {
		switch e.Type {
		case "MESSAGES_SNAPSHOT":
			c.messages = nil
			for _, m := range e.Messages {
				c.messages = append(c.messages, m)
			}
		case "TEXT_MESSAGE_CONTENT":
			texts[e.ID] = append(texts[e.ID], e.Delta...)
		case "TEXT_MESSAGE_END":
			c.add(fmt.Sprintf(`"id":%q,"role":"assistant"`, e.ID), c.encode(string(texts[e.ID])))
		case "TOOL_CALL_START":
			call = *e
		case "TOOL_CALL_ARGS":
			texts[e.Call] = append(texts[e.Call], e.Delta...)
		case "TOOL_CALL_END":
			const members = `"id":%q,"role":"assistant","toolCalls":[{"id":%q,"type":"function","function":{"name":%q,"arguments":%q}}]`
			c.add(fmt.Sprintf(members, call.Holder, call.Call, call.Tool, texts[e.Call]), []byte(`""`))
		case "TOOL_CALL_RESULT":
			c.addResult(e.ID, e.Call, e.Content)
		case "RUN_FINISHED":
			outcome = e.Outcome
		case "RUN_ERROR":
			c.b.Fatal(e.Error)
		}
	})
	return outcome
}

func (c *aguiClient) open(thread string) {
	c.fetch(c.path(), fmt.Appendf(nil, `{"threadId":%q,"runId":"reload","messages":[]}`, thread))
}
