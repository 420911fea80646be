package handlers_test

import (
	"context"
	"crypto/rand"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
	"github.com/errand-chat/errand/store/memory"
)

func TestTokensThatNameAClientAndNoAudience(t *testing.T) {
	p := newIDP(t)
	cognito := p.token(jwt.MapClaims{"aud": nil, "client_id": "1example23", "token_use": "access"})
	clerk := p.token(jwt.MapClaims{"aud": nil, "azp": "https://app.example.com", "sid": "sess_1"})
	keycloak := p.token(jwt.MapClaims{"aud": "account", "azp": "shop"})
	plain := p.token(nil)
	for _, c := range []struct {
		jwks     handlers.JWKS
		accepted string
	}{
		{handlers.JWKS{}, plain},
		{handlers.JWKS{Audience: "1example23"}, ""},
		{handlers.JWKS{Audiences: []string{"shop", "account"}}, keycloak},
		{handlers.JWKS{AudienceClaim: "client_id", Audience: "1example23"}, cognito},
		{handlers.JWKS{AudienceClaim: "client_id", Audience: "errand"}, ""},
		{handlers.JWKS{AudienceClaim: "azp", Audiences: []string{"https://example.com", "https://app.example.com"}}, clerk},
		{handlers.JWKS{AudienceClaim: "azp", Audience: "shop"}, keycloak},
	} {
		c.jwks.URL, c.jwks.Issuer = p.url+"/keys", p.url
		r := newRig(t, handlers.Options{JWKS: &c.jwks})
		for i, token := range []string{cognito, clerk, keycloak, plain} {
			if got := r.holding(token).get("/api/me"); (got.status == http.StatusOK) != (token == c.accepted) {
				t.Errorf("under %+v, token %d gets %d %s", c.jwks, i, got.status, got.body)
			}
		}
	}
}

func TestAnAudienceClaimMustCheckSomething(t *testing.T) {
	r := newRig(t, handlers.Options{})
	for key, jwks := range map[string]handlers.JWKS{
		"jwks.audience is":    {AudienceClaim: "azp"},
		"jwks.audience_claim": {AudienceClaim: "iss", Audience: "https://id.example.com"},
		"jwks.audiences":      {Audiences: []string{""}},
	} {
		jwks.URL, jwks.Issuer = "https://id.example.com/keys", "https://id.example.com"
		if _, err := handlers.New(handlers.Options{Engine: r.engine, JWKS: &jwks}); err == nil || !strings.Contains(err.Error(), key) {
			t.Errorf("%+v gave %v", jwks, err)
		}
	}
}

func TestATrimmedCookieKeepsWhatIsRequired(t *testing.T) {
	p, model := newIDP(t), enginetest.NewModel(t)
	var seen engine.User
	agents := []engine.Agent{
		{Slug: "main", Model: model, Delegates: []string{"scout"}, RequireClaims: map[string]string{"realm_access.roles": "staff", "scope": "chat read"}},
		{Slug: "scout", Model: model, Internal: true, RequireClaims: map[string]string{"https://example.com/roles": "scout"}},
		{Slug: "vault", Model: model, RequireClaims: map[string]string{"realm_access.roles": "admin"}},
	}
	agents[0].UserClaims = []string{"team", "realm_access.roles"}
	agents[0].Tools = []engine.Tool{{Name: "whoami", Description: "Notes the user", Run: func(_ context.Context, call engine.Invocation) (engine.Output, error) {
		seen = call.User
		return engine.Output{}, nil
	}}}
	r := newNode(t, memory.New(), handlers.Options{OIDC: &handlers.OIDC{Issuer: p.url, ClientID: "chat"}}, agents...)
	roles := []string{"staff"}
	for range 400 {
		roles = append(roles, rand.Text())
	}
	p.change(func() {
		p.claims = jwt.MapClaims{"realm_access": fields{"roles": roles}, "scope": "read openid chat", "https://example.com/roles": []string{"scout"}, "team": "north"}
	})
	ada := r.browser()
	ada.get("/auth/signin").want(200)
	ada.follow("messages", script("whoami"))
	for _, agent := range agents {
		same(t, agent.Allows(seen), agent.Slug != "vault")
	}
	same(t, seen.Claims["team"], any("north"))
}

func TestUserInfoAddsWhatTheIDTokenLacks(t *testing.T) {
	p := newIDP(t)
	var seen engine.User
	r := newNode(t, memory.New(), handlers.Options{OIDC: &handlers.OIDC{Issuer: p.url, ClientID: "chat"}}, engine.Agent{
		Slug: "main", Model: enginetest.NewModel(t),
		Tools: []engine.Tool{{Name: "whoami", Run: func(_ context.Context, call engine.Invocation) (engine.Output, error) {
			seen = call.User
			return engine.Output{}, nil
		}}},
	})
	nested := fields{"roles": "clerk"}
	for _, test := range []struct {
		userInfo fields
		wantName any
	}{
		{fields{"sub": "ada", "name": "Ada", "groups": strings.Repeat("many ", 2000)}, "Ada"},
		{fields{"sub": "ada", "email": "other@example.com", "email_verified": true, "realm.roles": "admin"}, nil},
		{fields{"sub": "ada", "name": "Ada", "role": "admin"}, "Ada"},
		{fields{"sub": "bob", "name": "Bob"}, nil},
		{nil, nil},
	} {
		p.change(func() {
			p.claims, p.userInfo = jwt.MapClaims{"sub": "ada", "role": "clerk", "email": "ada@example.com", "realm": nested}, test.userInfo
		})
		ada := r.browser()
		ada.get("/auth/signin").want(200)
		ada.follow("messages", script("whoami"))
		same(t, seen.Claims["name"], test.wantName)
		same(t, seen.Claims["role"], any("clerk"))
		same(t, seen.PartialClaims, test.userInfo["groups"] != nil)
		for name, value := range map[string]string{"email_verified": "true", "realm.roles": "admin"} {
			gate := engine.Agent{RequireClaims: map[string]string{name: value}}
			same(t, gate.Allows(seen), false)
		}
	}
}

func TestAFailedSignInIsAPageWithANextStep(t *testing.T) {
	p := newIDP(t)
	r := newRig(t, handlers.Options{OIDC: &handlers.OIDC{Issuer: p.url, ClientID: "chat"}})
	const again = `href="/under/auth/signin?return=%2Funder%2Fchat%2Fmain%2Ft"`
	const begin = "/under/auth/signin?return=/under/chat/main/t"
	ada := r.browser()
	ada.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

	p.change(func() { p.down = true })
	ada.get(begin).want(503, "Try again shortly", again)
	p.change(func() { p.down = false })

	for answer, says := range map[string]string{
		"error=access_denied":                             "was cancelled",
		"error=invalid_scope&error_description=%3Cb%3Eno": "invalid_scope: &lt;b&gt;no",
		"code=unknown":                                    "could not be verified",
	} {
		provider, _ := url.Parse(ada.get(begin).want(302).header.Get("Location"))
		page := ada.get("/under/auth/callback?state="+provider.Query().Get("state")+"&"+answer).want(401, says, again)
		same(t, strings.HasPrefix(page.header.Get("Content-Type"), "text/html"), true)
	}
	ada.get("/under/auth/callback?code=c&state=old").want(401, "has expired", `href="/under/auth/signin`)
}
