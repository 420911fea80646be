package handlers_test

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers"
)

func TestBadTokensAreRefused(t *testing.T) {
	r := newRig(t, handlers.Options{})
	unsigned, _ := jwt.NewWithClaims(jwt.SigningMethodNone, withDefaults(nil)).SignedString(jwt.UnsafeAllowNoneSignatureType)
	foreign, _ := jwt.NewWithClaims(jwt.SigningMethodHS256, withDefaults(nil)).SignedString([]byte("another secret"))
	for token, says := range map[string]string{
		signed(jwt.MapClaims{"exp": time.Now().Add(-time.Second).Unix()}): "expired",
		signed(jwt.MapClaims{"exp": nil}):                                 "exp claim is required",
		signed(jwt.MapClaims{"aud": "other"}):                             "audience",
		signed(jwt.MapClaims{"aud": nil}):                                 "aud claim is required",
		signed(jwt.MapClaims{"sub": nil}):                                 "sub claim",
		signed(jwt.MapClaims{"sub": strings.Repeat("a", 600)}):            "sub claim",
		signed(jwt.MapClaims{"nbf": time.Now().Add(time.Hour).Unix()}):    "not valid yet",
		unsigned:   "takes no none tokens",
		foreign:    "signature",
		"nonsense": "not a JWT",
		strings.TrimPrefix(newRig(t, handlers.Options{}).anonymous().header.Get("Authorization"), "Bearer "): "not from this server",
	} {
		r.holding(token).get("/api/me").want(401, says)
	}
}

func TestAStreamEndsWithItsToken(t *testing.T) {
	r := newRig(t, handlers.Options{})
	brief := r.holding(signed(jwt.MapClaims{"exp": time.Now().Add(3 * time.Second).Unix()}))
	if e, ok := brief.watch("/api/threads/t/events?wait").next(); ok {
		t.Errorf("got %+v", e)
	}
	brief.get("/api/me").want(401, "expired")
}

func TestAShortSecretIsRefused(t *testing.T) {
	_, err := handlers.New(handlers.Options{Engine: newRig(t, handlers.Options{}).engine, JWTSecret: []byte("secret"), PublicURL: "https://chat.example.com"})
	if err == nil || !strings.Contains(err.Error(), "ERRAND_JWT_SECRET") {
		t.Errorf("got %v", err)
	}
}

func TestOwnerFunction(t *testing.T) {
	r := newRig(t, handlers.Options{Authenticate: func(req *http.Request) (engine.User, error) {
		if req.Header.Get("X-User") == "banned" {
			return engine.User{}, errors.New("a private detail")
		}
		return engine.User{Owner: req.Header.Get("X-User")}, nil
	}})
	ada := r.nobody().with("X-User", "ada").with("Host", "app.example.com")
	ada.follow("messages", script("look"))
	if _, err := r.engine.Thread(t.Context(), engine.User{Owner: "ada"}, "t"); err != nil {
		t.Errorf("the program cannot find its user's thread: %v", err)
	}
	r.as("ada").get("/api/threads/t").want(404)
	r.nobody().get("/api/me").want(401)
	r.nobody().do("POST", "/api/session", "").want(401)
	r.nobody().with("X-User", handlers.JWTOwner("", "ada")).get("/api/me").want(500)
	ada.with("Sec-Fetch-Site", "cross-site").do("POST", "/api/threads/t/cancel", "{}").want(403)
	if body := r.nobody().with("X-User", "banned").get("/api/me").want(401).body; strings.Contains(body, "private") {
		t.Errorf("leaked: %s", body)
	}
}

func (r *rig) browser() visitor {
	v := r.nobody()
	jar, _ := cookiejar.New(nil)
	v.client = &http.Client{Jar: jar}
	return v
}

func TestCookieSession(t *testing.T) {
	r := newRig(t, handlers.Options{EmbedOrigins: []string{"https://app.example.com"}})
	ada := r.browser()
	same(t, ada.with("Sec-Fetch-Dest", "iframe").get("/chat/main").want(200).header.Get("Set-Cookie"), "")
	cookie := ada.get("/chat/main").want(200).header.Get("Set-Cookie")
	if !strings.Contains(cookie, "HttpOnly") || !strings.Contains(cookie, "SameSite=Lax") || strings.Contains(cookie, "Secure") {
		t.Errorf("cookie: %s", cookie)
	}
	ada.with("Origin", r.url).follow("messages", script("look"))
	ada.get("/chat/main/t").want(200)
	ada.get("/api/threads/t").want(200)

	// Not even a listed site, nor another port of this one, may act with the cookie.
	for _, forged := range []visitor{
		ada.with("Origin", "https://app.example.com"), ada.with("Origin", "https://evil.example"), ada.with("Origin", "null"),
		ada.with("Origin", "http://127.0.0.1:1"), ada.with("Sec-Fetch-Site", "same-site"),
	} {
		forged.do("POST", "/api/threads/t/cancel", "{}").want(403)
		forged.do("POST", "/api/signout", "{}").want(403)
	}
	ada.get("/api/threads/t").want(200, "suspended")
	ada.with("Authorization", r.as("bob").header.Get("Authorization")).get("/api/threads/t").want(404)
	ada.do("POST", "/api/signout", "").want(200)
	ada.get("/api/threads/t").want(401)

	secure := newRig(t, handlers.Options{PublicURL: "https://chat.example.com/help", Anonymous: true})
	if cookie := secure.nobody().get("/chat/main").header.Get("Set-Cookie"); !strings.Contains(cookie, "Secure") || !strings.Contains(cookie, "Path=/help/") {
		t.Errorf("cookie: %s", cookie)
	}
}

// idp is an identity provider that signs in whoever asks.
type idp struct {
	url string

	mu      sync.Mutex
	key     *rsa.PrivateKey
	kid     string
	down    bool
	fetches int
	claims  jwt.MapClaims
	prompts []string
	// userInfo is what that endpoint answers. Without it, the endpoint refuses.
	userInfo fields
}

func (p *idp) change(edit func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	edit()
}

func (p *idp) rotate() {
	p.key, _ = rsa.GenerateKey(rand.Reader, 2048)
	p.kid = rand.Text()
}

func (p *idp) token(claims jwt.MapClaims) string {
	all := withDefaults(jwt.MapClaims{"iss": p.url})
	maps.Copy(all, claims)
	token := jwt.NewWithClaims(jwt.SigningMethodRS256, all)
	token.Header["kid"] = p.kid
	text, _ := token.SignedString(p.key)
	return text
}

func newIDP(t *testing.T) *idp {
	p := &idp{}
	p.rotate()
	var asked url.Values
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.mu.Lock()
		defer p.mu.Unlock()
		w.Header().Set("Content-Type", "application/json")
		encode := base64.RawURLEncoding.EncodeToString
		challenge := sha256.Sum256([]byte(r.FormValue("code_verifier")))
		switch {
		case p.down:
			w.WriteHeader(http.StatusBadGateway)
		case r.URL.Path == "/keys":
			p.fetches++
			fmt.Fprintf(w, `{"keys":[{"kty":"RSA","alg":"RS256","kid":%q,"n":%q,"e":"AQAB"}]}`, p.kid, encode(p.key.N.Bytes()))
		case r.URL.Path == "/authorize":
			asked = r.URL.Query()
			p.prompts = append(p.prompts, asked.Get("prompt"))
			http.Redirect(w, r, asked.Get("redirect_uri")+"?code=c&state="+asked.Get("state"), http.StatusFound)
		case r.URL.Path == "/token" && encode(challenge[:]) != asked.Get("code_challenge"):
			w.WriteHeader(http.StatusBadRequest)
		case r.URL.Path == "/token":
			claims := jwt.MapClaims{"aud": "chat", "nonce": asked.Get("nonce")}
			maps.Copy(claims, p.claims)
			json.NewEncoder(w).Encode(fields{"access_token": "a", "token_type": "Bearer", "id_token": p.token(claims)}) //nolint:errcheck // the test fails on its own
		case r.URL.Path == "/userinfo" && p.userInfo == nil:
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path == "/userinfo":
			json.NewEncoder(w).Encode(p.userInfo) //nolint:errcheck // the test fails on its own
		default:
			fmt.Fprintf(w, `{"issuer":%q,"userinfo_endpoint":"%[1]s/userinfo","authorization_endpoint":"%[1]s/authorize","token_endpoint":"%[1]s/token","jwks_uri":"%[1]s/keys"}`, p.url)
		}
	}))
	t.Cleanup(server.Close)
	p.url = server.URL
	return p
}

func TestJWKS(t *testing.T) {
	p := newIDP(t)
	r := newRig(t, handlers.Options{JWKS: &handlers.JWKS{URL: p.url + "/keys", Issuer: p.url}})

	p.change(func() { p.down = true })
	r.holding(p.token(nil)).get("/api/me").want(503, "jwks.url")
	p.change(func() { p.down = false })
	r.holding(p.token(nil)).follow("messages", script("look"))
	r.holding(p.token(jwt.MapClaims{"iss": "other"})).get("/api/me").want(401, "issuer")
	r.holding(p.token(jwt.MapClaims{"aud": "other"})).get("/api/me").want(401, "audience")
	// Whoever has the shared secret is not the provider, whatever they claim.
	r.holding(signed(jwt.MapClaims{"iss": p.url})).get("/api/threads/t").want(404)

	p.change(p.rotate)
	r.holding(p.token(nil)).get("/api/threads/t").want(200)

	forger := &idp{url: p.url}
	forger.rotate()
	for range 40 {
		r.holding(forger.token(nil)).get("/api/me").want(401, "signature")
	}
	p.change(func() {
		if p.fetches > 20 {
			t.Errorf("forged tokens made %d requests to the provider", p.fetches)
		}
	})
}

func TestOpenIDConnect(t *testing.T) {
	p := newIDP(t)
	r := newRig(t, handlers.Options{OIDC: &handlers.OIDC{Issuer: p.url, ClientID: "chat", ClientSecret: "s"}})
	signIn := func(v visitor, to string, claims jwt.MapClaims) (int, string) {
		p.change(func() { p.claims = claims })
		res := v.open("GET", "/under/auth/signin?return="+url.QueryEscape(to), "")
		defer res.Body.Close()
		return res.StatusCode, strings.TrimPrefix(res.Request.URL.String(), r.url)
	}

	ada := r.browser()
	ada.get("/under/chat/main").want(200)
	ada.get("/under/api/me").want(401, `"signIn":"/under/auth/signin"`)
	ada.do("POST", "/under/api/session", "").want(401)
	_, landed := signIn(ada, "/under/chat/main/t", nil)
	same(t, landed, "/under/chat/main/t")
	ada.get("/under/api/me").want(200, `"anonymous":false`)
	ada.do("POST", "/under/api/signout", "").want(200)
	signIn(ada, "", nil)
	signIn(ada, "", nil)
	p.change(func() { same(t, strings.Join(p.prompts, ","), ",login,") })

	for _, elsewhere := range []string{"//elsewhere.invalid/", "https://elsewhere.invalid/", "/under/chat/../../x", `/\elsewhere.invalid`} {
		v := r.browser()
		v.client.CheckRedirect = func(req *http.Request, _ []*http.Request) error {
			if !handlers.IsLoopback(req.URL.Host) {
				return errors.New("sent away")
			}
			return nil
		}
		if _, landed = signIn(v, elsewhere, nil); !strings.HasPrefix(landed, "/under/") {
			t.Errorf("return=%s led to %s", elsewhere, landed)
		}
	}

	roles := []string{"admin"}
	for range 400 {
		roles = append(roles, rand.Text())
	}
	busy := r.browser()
	signIn(busy, "", jwt.MapClaims{"role": roles})
	busy.get("/under/api/me").want(200, `"vault"`)

	for _, bad := range []jwt.MapClaims{{"nonce": "replayed"}, {"aud": "other"}, {"iss": "other"}} {
		v := r.browser()
		status, _ := signIn(v, "", bad)
		same(t, status, 401)
		v.get("/under/api/me").want(401)
	}
	r.browser().get("/under/auth/callback?code=c&state=FORGED").want(401, "another browser")
}

func TestASignersClockMayBeALittleAhead(t *testing.T) {
	r := newRig(t, handlers.Options{})
	with := func(claim string, from time.Duration) reply {
		return r.holding(signed(jwt.MapClaims{claim: time.Now().Add(from).Unix()})).get("/api/me")
	}
	with("nbf", 30*time.Second).want(200)
	with("nbf", time.Hour).want(401, "not valid yet")
	with("exp", -time.Second).want(401, "expired")
}
