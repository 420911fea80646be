//go:build linux

package main

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

var (
	errandSecret = rand.Text() + rand.Text()
	errandBearer = "Bearer " + must(jwt.NewWithClaims(jwt.SigningMethodHS256,
		jwt.MapClaims{"sub": "bench", "aud": "errand", "exp": time.Now().Add(24 * time.Hour).Unix()}).SignedString([]byte(errandSecret)))
)

func accepting(mediaType string) http.Header {
	return http.Header{"Accept": {mediaType}, "Content-Type": {"application/json"}, "Authorization": {errandBearer}}
}

func command(url string, body object) error {
	return post(url, accepting("application/json"), body, func(struct{}) {})
}

// follow posts a command and returns the assistant's text and the call that it leads to.
func follow(url string, body object) (text, callID string, err error) {
	err = post(url, accepting("text/event-stream"), body, func(e struct {
		Type, Role, Text string
		Call             struct {
			ID    string
			Input struct{ EntityID string }
		}
	}) {
		if e.Type == "message" && e.Role == "assistant" {
			text = e.Text
		} else if e.Type == "client_action" && e.Call.Input.EntityID == "cube" {
			callID = e.Call.ID
		}
	})
	return text, callID, err
}

// jsonAPI sends the message, claims the call and posts its result: one request more than the peers need.
func jsonAPI(base, id string) thread {
	url := base + "/api/threads/" + id
	return func() (func() (string, error), error) {
		_, callID, err := follow(url+"/messages", object{"agent": "studio", "text": prompt})
		if err != nil || callID == "" {
			return nil, cmp.Or(err, errNoCall)
		}
		call, claim := url+"/calls/"+callID, rand.Text()
		return func() (string, error) {
			text, _, err := follow(call+"/result", object{"claim": claim, "output": object{"ok": true}})
			return text, err
		}, command(call+"/claim", object{"claim": claim})
	}
}

func watchPage(base, id string) (*http.Response, error) {
	req := must(http.NewRequest(http.MethodGet, base+"/ui/threads/"+id+"/stream?agent=studio", nil))
	req.Header = accepting("text/event-stream")
	res, err := client.Do(req)
	if err == nil && res.StatusCode != http.StatusOK {
		err = errors.New(res.Status)
	}
	return res, err
}

// page does what the chat page does: it holds the HTML stream open, and posts plain commands.
func page(base, id string) (th thread, leave func()) {
	url, stream := base+"/api/threads/"+id, must(watchPage(base, id)) //nolint:bodyclose // closed by leave
	lines := bufio.NewScanner(stream.Body)
	until := func(status string) (string, error) {
		var html strings.Builder
		for lines.Scan() {
			if html.Write(lines.Bytes()); strings.Contains(lines.Text(), `data-status="`+status+`"`) {
				return html.String(), nil
			}
		}
		return "", cmp.Or(lines.Err(), io.ErrUnexpectedEOF)
	}
	return func() (func() (string, error), error) {
		if err := command(url+"/messages", object{"agent": "studio", "text": prompt, "id": rand.Text()}); err != nil {
			return nil, err
		}
		html, err := until("suspended")
		_, card, found := strings.Cut(html, `data-call-id="`)
		if !found {
			return nil, cmp.Or(err, errNoCall)
		}
		callID, _, _ := strings.Cut(card, `"`)
		call, claim := url+"/calls/"+callID, rand.Text()
		return func() (string, error) {
			if err := command(call+"/result", object{"claim": claim, "output": object{"ok": true}}); err != nil {
				return "", err
			}
			if html, err := until("done"); !strings.Contains(html, strings.TrimSpace(answer)) {
				return html, err
			}
			return answer, nil
		}, command(call+"/claim", object{"claim": claim})
	}, func() { stream.Body.Close() }
}

// agui does what an AG-UI client does: it keeps the messages and posts all of them with each run.
func agui(base, id string) thread {
	var messages []object
	type reply struct{ text, messageID, callID string }
	run := func(message object) (r reply, err error) {
		messages = append(messages, message)
		input := object{"threadId": id, "runId": rand.Text(), "messages": slices.Clip(messages), "tools": []object{}, "context": []object{}}
		err = post(base+"/agui/studio", accepting("text/event-stream"), input, func(e struct{ Type, Delta, MessageID, ParentMessageID, ToolCallID string }) {
			switch e.Type {
			case "TOOL_CALL_START":
				r.messageID, r.callID = e.ParentMessageID, e.ToolCallID
			case "TEXT_MESSAGE_CONTENT":
				r.messageID, r.text = e.MessageID, r.text+e.Delta
			}
		})
		return r, err
	}
	return func() (func() (string, error), error) {
		asked, err := run(object{"id": rand.Text(), "role": "user", "content": prompt})
		if err != nil || asked.callID == "" {
			return nil, cmp.Or(err, errNoCall)
		}
		messages = append(messages, object{"id": asked.messageID, "role": "assistant", "toolCalls": []object{
			{"id": asked.callID, "type": "function", "function": object{"name": "frameObject", "arguments": `{"entityId":"cube"}`}},
		}})
		return func() (string, error) {
			answered, err := run(object{"id": rand.Text(), "role": "tool", "toolCallId": asked.callID, "content": `{"ok":true}`})
			messages = append(messages, object{"id": answered.messageID, "role": "assistant", "content": answered.text})
			return answered.text, err
		}, nil
	}
}
