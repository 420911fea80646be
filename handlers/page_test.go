package handlers_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"

	"github.com/errand-chat/errand/handlers"
	"github.com/errand-chat/errand/static"
	"github.com/errand-chat/errand/views"
)

func (r reply) lacks(parts ...string) reply {
	r.t.Helper()
	for _, part := range parts {
		if strings.Contains(r.body, part) {
			r.t.Fatalf("%s: the answer has %q: %s", r.what, part, r.body)
		}
	}
	return r
}

var lastMessageID = regexp.MustCompile(`(?s)(?:^|.*\n)id: (\S+)`)

func TestShellHoldsNothingOfTheUsers(t *testing.T) {
	r := newRig(t, handlers.Options{UI: views.Options{Name: "A <b> shop", Logo: []byte(`<?xml version="1.0"?><svg/>`)}})
	ada := r.as("ada")
	ada.follow("messages", script(`say "a secret"`))
	ada.get("/under/chat/main/t").want(200, `data-agent="main"`, `data-thread="t"`, `src="/under/static/js`+static.Stamp()+`/page/main.js"`, "A &lt;b&gt; shop").
		lacks("secret", " style=", "<script>", "about:invalid")
	r.nobody().get("/").want(200, `data-agent="main"`)
	r.nobody().get(`/chat/main/"><b>`).lacks("<b>")
	r.nobody().get("/chat/scout").want(404, "<html")
	logo := r.nobody().get("/ui/logo").want(200)
	same(t, logo.header.Get("Content-Type")+" "+logo.header.Get("Content-Security-Policy"), "image/svg+xml sandbox")

	if _, err := handlers.New(handlers.Options{Engine: r.engine, UI: views.Options{Logo: []byte("<html>")}}); err == nil || !strings.Contains(err.Error(), "ui.logo") {
		t.Errorf("a logo that is no image: %v", err)
	}
}

func TestPageRoutesAreSealed(t *testing.T) {
	r := newRig(t, handlers.Options{})
	admin := r.holding(signed(jwt.MapClaims{"role": "admin"}))
	admin.follow("messages", fields{"agent": "vault", "text": `say "a secret"`})
	const stream, older, list = "/ui/threads/t/stream?poll&agent=main", "/ui/threads/t/older?before=9", "/ui/threads"
	for _, path := range []string{stream, older, list} {
		admin.get(path).want(200, "a secret")
		r.nobody().get(path).want(401)
		r.as("bob").get(path).lacks("a secret")
		r.as("ada").get(path).lacks("a secret") // the same owner, without the claim
	}
	r.as("bob").get("/ui/threads/new/stream?poll&agent=vault").want(403)
	r.as("bob").get("/ui/threads/a.b/stream?poll&agent=main").want(400)
}

func TestHTMLStreamResumesOnlyWhereItCan(t *testing.T) {
	ada := newRig(t, handlers.Options{}).as("ada")
	const snapshot = `swap="innerHTML"`
	poll := func(id string) reply {
		return ada.with("Last-Event-ID", id).get("/ui/threads/t/stream?poll&agent=main").want(200)
	}
	idOf := func(r reply) string { return lastMessageID.FindStringSubmatch(r.body)[1] }

	empty := idOf(poll("").want(200, snapshot, `id="welcome"`))
	poll(empty).lacks(snapshot)
	ada.follow("messages", script(`say "one"`))
	first := idOf(poll(empty).want(200, snapshot, "one</p>"))
	ada.follow("messages", script(`say "two"`))
	second := idOf(poll(first).want(200, "two</p>", `data-status="done"`).lacks(snapshot, "one</p>", `data-status="running"`))
	poll(second).lacks(snapshot, "</p>")
	poll("nonsense").want(200, snapshot)

	ada.do("DELETE", "/api/threads/t", "")
	poll(first).want(200, snapshot, `id="welcome"`)
	for range 3 {
		ada.follow("messages", script(`say "again"`))
	}
	poll(first).want(200, snapshot)
}
