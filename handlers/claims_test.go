package handlers_test

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"net/http"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
	"github.com/errand-chat/errand/store/memory"
)

// A tokenReader is the tool whoami. It keeps the user of its last call, and the payload of their Errand-User token.
type tokenReader struct {
	user    engine.User
	payload string
}

func (r *tokenReader) tools() []engine.Tool {
	return []engine.Tool{{Name: "whoami", Run: func(_ context.Context, call engine.Invocation) (engine.Output, error) {
		token, err := call.UserToken("shop")
		if err != nil {
			return engine.Output{}, err
		}
		payload, err := base64.RawURLEncoding.DecodeString(strings.Split(token, ".")[1])
		r.user, r.payload = call.User, string(payload)
		return engine.Output{}, err
	}}}
}

func TestALargeIDIsNotRounded(t *testing.T) {
	const tenant, inJSON = 1<<53 + 4, `"org":{"id":9007199254740996}`
	for _, means := range []string{"a token", "a cookie"} {
		for id, allowed := range map[int64]bool{tenant: true, tenant + 1: false, tenant - 1: false} {
			p, model, backend := newIDP(t), enginetest.NewModel(t), &tokenReader{}
			r := newNode(t, memory.New(), handlers.Options{
				OIDC: &handlers.OIDC{Issuer: p.url, ClientID: "chat"}, JWKS: &handlers.JWKS{URL: p.url + "/keys", Issuer: p.url},
			}, engine.Agent{
				Slug: "main", Model: model, Tools: backend.tools(),
				RequireClaims: map[string]string{"org.id": "9007199254740996"}, UserClaims: []string{"org", "account"},
			})
			claims := jwt.MapClaims{"org": fields{"id": id}, "account": int64(1234567890123456789), "desk": 7}
			ada := r.holding(p.token(claims))
			if means == "a cookie" {
				p.change(func() { p.claims = claims })
				ada = r.browser()
				ada.get("/auth/signin")
			}
			if !allowed {
				ada.do(http.MethodPost, "/api/threads/t/messages", script("whoami")).want(http.StatusForbidden)
				continue
			}
			ada.follow("messages", script("whoami"))
			same(t, backend.user.Claims["desk"], any(7.0))
			for reader, read := range map[string]string{"backend": backend.payload, "model": enginetest.Describe(model.Requests()[1].Messages)} {
				if !strings.Contains(read, inJSON) || !strings.Contains(read, `"account":1234567890123456789`) || strings.Contains(read, "partial") {
					t.Errorf("with %s, the %s read %s", means, reader, read)
				}
			}
		}
	}
}

func TestABackendIsToldOfATrimmedCookie(t *testing.T) {
	p, backend := newIDP(t), &tokenReader{}
	r := newNode(t, memory.New(), handlers.Options{OIDC: &handlers.OIDC{Issuer: p.url, ClientID: "chat"}},
		engine.Agent{Slug: "main", Model: enginetest.NewModel(t), Tools: backend.tools()})
	for groups, isPartial := range map[int]bool{1: false, 400: true} {
		p.change(func() { p.claims = jwt.MapClaims{"groups": strings.Repeat(rand.Text(), groups)} })
		ada := r.browser()
		ada.get("/auth/signin").want(200)
		ada.follow("messages", script("whoami"))
		same(t, strings.Contains(backend.payload, `"partial_claims":true`), isPartial)
	}
}
