package handlers_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers"
)

const idleHost = "https://app.example.com"

func TestIdleNamesOnlyAUserWhoNeedsNoChat(t *testing.T) {
	r := newRig(t, handlers.Options{EmbedOrigins: []string{idleHost}})
	host := r.nobody().with("Origin", idleHost).with("Content-Type", "application/x-www-form-urlencoded")
	var me struct{ ID string }
	r.as("ada").get("/api/me").into(&me)
	ada := signed(jwt.MapClaims{"sub": "ada"})
	for form, want := range map[string]string{
		"":                                    `<html data-user="">`,
		"token=" + ada:                        `<html data-user="` + me.ID + `">`,
		"agent=main&thread=none&token=" + ada: `<html data-user="` + me.ID + `">`,
		"agent=nope&token=" + ada:             `<html>`,
		"token=" + url.QueryEscape("<b>"):     `<html>`,
	} {
		host.do("POST", "/ui/idle", form).want(200, want)
	}
	host.do("POST", "/ui/idle", "token="+strings.Repeat("a", 70_000)).want(400, "at most")
	host.with("Origin", "https://other.example.com").do("POST", "/ui/idle", "token="+ada).want(403, "embed_origins")
}

func TestALauncherAsksWhereACookieMayNameItsUser(t *testing.T) {
	script := func(o handlers.Options, origin string) string {
		o.EmbedOrigins, o.Anonymous = []string{idleHost}, true
		return newRig(t, o).nobody().with("Origin", origin).get("/embed.js").want(200, "errand-chat").body
	}
	byProgram := handlers.Options{Authenticate: func(*http.Request) (engine.User, error) { return engine.User{}, nil }}
	const skips = "skipsNewVisitors=!0"
	same(t, strings.Contains(script(handlers.Options{}, idleHost), skips), true)
	same(t, strings.Contains(script(handlers.Options{}, "https://other.example.com"), skips), false)
	same(t, strings.Contains(script(byProgram, idleHost), skips), false)
}
