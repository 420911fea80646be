package handlers_test

import (
	"testing"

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
