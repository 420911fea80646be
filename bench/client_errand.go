//go:build linux

package main

import (
	"bufio"
	"crypto/rand"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

var (
	errandSecret = rand.Text() + rand.Text()
	errandBearer = "Bearer " + must(jwt.NewWithClaims(jwt.SigningMethodHS256,
		jwt.MapClaims{"sub": "bench", "aud": "errand", "exp": time.Now().Add(24 * time.Hour).Unix()}).SignedString([]byte(errandSecret)))
)

func command(url string, input object) { must(post(url, "application/json", input)) }

// claim takes a call, and returns where and what to post as its result.
func claim(threadURL, callID string) (resultURL string, result object) {
	call, key := threadURL+"/calls/"+callID, rand.Text()
	command(call+"/claim", object{"claim": key})
	return call + "/result", object{"claim": key, "output": object{"ok": true}}
}

// jsonAPI sends the message, claims the call and posts its result: one request more than the peers need.
func jsonAPI(base, id string) thread {
	url := base + "/api/threads/" + id
	return func() postResult {
		asked := ask(url+"/messages", object{"agent": "studio", "text": prompt})
		resultURL, result := claim(url, asked.callID)
		return func() (reply, error) { return post(resultURL, eventStream, result) }
	}
}

// repeatable sends the message and posts the result, as the peers do. Only a tool that is safe to repeat can go without a claim.
func repeatable(base, id string) thread {
	url := base + "/api/threads/" + id
	return func() postResult {
		asked := ask(url+"/messages", object{"agent": "studio", "text": prompt})
		result := object{"claim": rand.Text(), "unclaimed": true, "output": object{"ok": true}}
		return func() (reply, error) { return post(url+"/calls/"+asked.callID+"/result", eventStream, result) }
	}
}

func watchPage(base, id string) io.ReadCloser {
	return must(request(http.MethodGet, base+"/ui/threads/"+id+"/stream?agent=studio", eventStream, nil))
}

// page does what the chat page does: it holds the HTML stream open, and posts plain commands.
func page(base, id string) (th thread, leave func()) {
	url, stream := base+"/api/threads/"+id, watchPage(base, id)
	lines := bufio.NewScanner(stream)
	until := func(status string) string {
		var html strings.Builder
		for lines.Scan() {
			html.Write(lines.Bytes())
			if strings.Contains(lines.Text(), `data-status="`+status+`"`) {
				break
			}
		}
		return html.String()
	}
	return func() postResult {
		command(url+"/messages", object{"agent": "studio", "text": prompt, "id": rand.Text()})
		_, card, _ := strings.Cut(until("suspended"), `data-call-id="`)
		callID, _, _ := strings.Cut(card, `"`)
		resultURL, result := claim(url, callID)
		return func() (reply, error) {
			command(resultURL, result)
			if html := until("done"); !strings.Contains(html, strings.TrimSpace(answer)) {
				return reply{text: html}, nil
			}
			return reply{text: answer}, nil
		}
	}, func() { stream.Close() }
}

// agui does what an AG-UI client does: it keeps the messages and posts all of them with each run.
func agui(base, id string) thread {
	var messages []object
	run := func(message object) (reply, error) {
		messages = append(messages, message)
		return post(base+"/agui/studio", eventStream, object{"threadId": id, "runId": rand.Text(), "messages": messages, "tools": []object{}, "context": []object{}})
	}
	return func() postResult {
		asked := must(run(object{"id": rand.Text(), "role": "user", "content": prompt}))
		messages = append(messages, object{"id": asked.messageID, "role": "assistant", "toolCalls": []object{
			{"id": asked.callID, "type": "function", "function": object{"name": "frameObject", "arguments": `{"entityId":"cube"}`}},
		}})
		return func() (reply, error) {
			answered, err := run(object{"id": rand.Text(), "role": "tool", "toolCallId": asked.callID, "content": `{"ok":true}`})
			messages = append(messages, object{"id": answered.messageID, "role": "assistant", "content": answered.text})
			return answered, err
		}
	}
}
