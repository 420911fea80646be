package handlers_test

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers"
)

func (v visitor) say() reply {
	v.t.Helper()
	return v.do("POST", "/api/threads/t/messages", script("look"))
}

func TestLimitOwnerMessages(t *testing.T) {
	r := newRig(t, handlers.Options{Limits: handlers.Limits{OwnerMessages: 2}})
	ada := r.as("ada")
	ada.say().want(200)
	_, call := ada.follow("messages", script("look"))
	if ada.say().want(429, "limits.owner_messages").header.Get("Retry-After") == "" {
		t.Error("no Retry-After")
	}
	ada.do("POST", "/api/threads/t/retry", "{}").want(429)
	// A run under way is never cut off.
	ada.do("POST", callPath(call, "claim"), `{"claim":"a"}`).want(200)
	r.as("bob").say().want(200)
}

func TestLimitAddressMessages(t *testing.T) {
	r := newRig(t, handlers.Options{Limits: handlers.Limits{AddressMessages: 1}})
	r.anonymous().say().want(200)
	r.anonymous().say().want(429, "limits.address_messages")
	r.as("ada").say().want(200)
}

func TestLimitAddressSessions(t *testing.T) {
	options := handlers.Options{PublicURL: "https://chat.example.com", Anonymous: true, Limits: handlers.Limits{AddressSessions: 1}}
	from := func(r *rig, forwarded string) reply {
		return r.nobody().with("X-Forwarded-For", forwarded).do("POST", "/api/session", "")
	}
	direct := newRig(t, options)
	from(direct, "203.0.113.1").want(200)
	from(direct, "203.0.113.2").want(429, "limits.address_sessions")
	same(t, direct.nobody().get("/chat/main").header.Get("Set-Cookie"), "")

	options.TrustedProxies = []string{"127.0.0.1"}
	proxied := newRig(t, options)
	from(proxied, "203.0.113.1").want(200)
	from(proxied, "203.0.113.2").want(200)
	from(proxied, "198.51.100.9, 203.0.113.1").want(429) // the client wrote the first hop itself
	from(proxied, "2001:db8::1").want(200)
	from(proxied, "2001:db8::2").want(429)
}

func TestLimitStreams(t *testing.T) {
	const events = "/api/threads/t/events?wait"
	r := newRig(t, handlers.Options{Limits: handlers.Limits{OwnerStreams: 1, Streams: 2}})
	r.as("ada").watch(events)
	r.as("ada").get(events).want(429, "limits.owner_streams")
	r.as("ada").with("Accept", "text/event-stream").say().want(429)
	r.as("ada").get("/api/threads/t").want(404) // refused before it was stored
	r.as("bob").watch(events)
	r.as("cy").get(events).want(429, "limits.streams")
	same(t, r.handler.Streams(), 2)
}

func TestLimitOwnerTokensOverHTTP(t *testing.T) {
	ada := newRig(t, handlers.Options{}, engine.Limits{OwnerTokens: 1}).as("ada")
	ada.follow("messages", script(`say "hi"`))
	ada.say().want(429, "limits.owner_tokens")
}

func padded(size int) fields {
	return fields{"agent": "main", "text": "look", "files": []engine.File{{Data: []byte(strings.Repeat("a", size))}}}
}

func TestLimitOwnerUploadBytes(t *testing.T) {
	const messages = "/api/threads/t/messages"
	r := newRig(t, handlers.Options{Limits: handlers.Limits{OwnerUploadBytes: 20_000}})
	ada := r.as("ada")
	_, call := ada.follow("messages", padded(10_000))
	ada.do("POST", messages, padded(10_000)).want(429, "a day (limits.owner_upload_bytes)")
	ada.do("POST", callPath(call, "claim"), `{"claim":"a"}`).want(200)
	ada.do("POST", callPath(call, "result"), fields{"claim": "a", "output": strings.Repeat("a", 10_000)}).want(429)
	ada.do("POST", callPath(call, "result"), `{"claim":"a"}`).want(200)

	r.anonymous().do("POST", messages, padded(10_000)).want(200)
	r.anonymous().do("POST", messages, padded(10_000)).want(429)
}

func TestLimitOwnerUploadBytesCountsOnlyWhatIsNewInAGUI(t *testing.T) {
	ada := newRig(t, handlers.Options{Limits: handlers.Limits{OwnerUploadBytes: 25_000}}).as("ada")
	var messages []fields
	for i, status := range []int{200, 200, 429} {
		id := strings.Repeat("m", i+1)
		messages = append(messages, fields{"id": id, "role": "user", "content": `say "hi"` + strings.Repeat(" ", 10_000)})
		ada.do("POST", "/agui/main", fields{"threadId": "t", "runId": id, "messages": messages}).want(status)
	}
}

// stall sends the start of a body and keeps the rest back until it is closed.
func (v visitor) stall(size int) io.Closer {
	body, sender := io.Pipe()
	req, _ := http.NewRequest(http.MethodPost, v.url+"/api/threads/t/messages", body) //nolint:noctx // it ends with its body
	req.Header = v.header
	go func() {
		if res, err := v.client.Do(req); err == nil {
			res.Body.Close()
		}
	}()
	_, _ = sender.Write([]byte(strings.Repeat(" ", size)))
	v.t.Cleanup(func() { sender.Close() })
	return sender
}

func (v visitor) await(path string, status int) reply {
	v.t.Helper()
	answer := v.get(path)
	for deadline := time.Now().Add(30 * time.Second); answer.status != status && time.Now().Before(deadline); answer = v.get(path) {
		time.Sleep(5 * time.Millisecond)
	}
	return answer.want(status)
}

func TestLimitTransferBytes(t *testing.T) {
	const thread, size = "/api/threads/t", 200_000
	for setting, limits := range map[string]handlers.Limits{
		"limits.owner_transfer_bytes": {OwnerTransferBytes: size / 2},
		"limits.transfer_bytes":       {TransferBytes: size / 2},
	} {
		r := newRig(t, handlers.Options{Limits: limits})
		ada, bob := r.as("ada"), r.as("bob")
		ada.follow("messages", padded(size)) // over the limit, but alone
		var stored struct {
			Messages []struct{ Files []engine.FileRef }
		}
		ada.get(thread).into(&stored)
		file := thread + "/files/" + stored.Messages[0].Files[0].ID

		stalled := ada.stall(size)
		// The stalled body is itself refused if it meets the file on its way.
		for wait := 10 * time.Millisecond; wait < 20*time.Second; wait *= 2 {
			if time.Sleep(wait); ada.get(file).status != 200 {
				break
			}
			stalled.Close()
			time.Sleep(wait)
			stalled = ada.stall(size)
		}
		same(t, ada.get(file).want(429, setting).header.Get("Content-Disposition"), "")
		ada.do("POST", thread+"/messages", padded(size)).want(429, setting)
		ada.say().want(200)
		same(t, bob.do("POST", thread+"/messages", padded(size)).status == 200, limits.TransferBytes == 0)
		stalled.Close()
		ada.await(file, 200)
	}
}

func TestARefusalReachesAClientThatSendsItsWholeBodyFirst(t *testing.T) {
	r := newRig(t, handlers.Options{})
	body := strings.Repeat(" ", 40<<20)
	for status, v := range map[int]visitor{401: r.nobody(), 413: r.as("ada")} {
		for _, size := range []int{len(body), -1} {
			req, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, r.url+"/api/threads/t/messages", strings.NewReader(body))
			req.Header, req.ContentLength = v.header, int64(size)
			conn, err := net.Dial("tcp", req.URL.Host)
			if err != nil {
				t.Fatal(err)
			}
			defer conn.Close()
			if err := req.Write(conn); err != nil {
				t.Fatal(err)
			}
			res, err := http.ReadResponse(bufio.NewReader(conn), req)
			if err != nil {
				t.Fatal(err)
			}
			res.Body.Close()
			same(t, res.StatusCode, status)
		}
	}
}
