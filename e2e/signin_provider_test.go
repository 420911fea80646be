package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/modeltest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
)

const providerConfig = `
oidc: {issuer: %q, client_id: errand, client_secret_env: OIDC_SECRET}
models:
  main: {api: openai-chat, name: scripted, base_url: %q}
tools:
  - {name: whoami, url: %q, danger: read, audience: shop}
agents:
  - {slug: main, tools: [whoami], user_claims: [name]}
`

func TestSignInAndOutWithARealProvider(t *testing.T) {
	t.Parallel()
	addr := servertest.FreeAddr(t)
	provider := startLemonLDAP(t, "http://"+addr+"/auth/callback")
	issuer := provider.issuer
	prompts, tokens := make(chan string, 8), make(chan string, 8)
	model := modeltest.New(t, func(r *modeltest.Request) modeltest.Reply {
		if len(r.Results) > 0 {
			return modeltest.Reply{Text: "Heard " + r.User}
		}
		prompts <- string(r.Body)
		return modeltest.Calling("whoami", "{}")
	})
	backend := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { tokens <- r.Header.Get("Errand-User") }))
	defer backend.Close()
	server := servertest.Start(t, servertest.Options{
		Addr: addr, Config: fmt.Sprintf(providerConfig, issuer, model.URL, backend.URL), Env: []string{"OIDC_SECRET=" + lemonSecret},
	})
	_, keys := server.Client("").Do(http.MethodGet, "/.well-known/jwks.json", nil)
	tab := browsertest.New(t).Open("about:blank")
	chatAs := func(sub, name string) {
		t.Helper()
		awaitThread(tab.Page, "t")
		tell(tab.Page, "from "+sub)
		tab.WaitText("Heard from " + sub)
		if prompt := <-prompts; !strings.Contains(prompt, name) || strings.Contains(prompt, "badwolf.org") {
			t.Errorf("the model should be told the name %s and no email: %s", name, prompt)
		}
		claims, err := servertest.VerifyUser(<-tokens, keys, "shop")
		if err != nil || claims["sub"] != sub || claims["user_iss"] != issuer {
			t.Errorf("the backend should be told of %s at %s: %v, %v", sub, issuer, claims, err)
		}
	}

	tab.Eval(fmt.Sprintf("location.href = %q", server.URL+"/chat/main/t"))
	logIn(tab, "dwho")
	pressAtProvider(tab, "Accept")
	chatAs("dwho", "Doctor Who")
	copied := cookieHeader(tab, server.URL)
	if got := statusWithCookie(t, server.URL+"/api/me", copied); got != http.StatusOK {
		t.Fatalf("a copy of the cookie gets %d before the sign-out", got)
	}

	tab.Click("Sign out")
	tab.WaitText("You are signed out")
	if got := statusWithCookie(t, server.URL+"/api/me", copied); got != http.StatusUnauthorized {
		t.Errorf("a copy of the cookie gets %d after the sign-out", got)
	}
	// The provider still has its session, but asks for the password again.
	provider.ageLogins(t)
	tab.Click("Sign in")
	pressAtProvider(tab, "Renew session")
	logIn(tab, "dwho")
	tab.WaitText("Heard from dwho")

	// The next person at this browser gets an empty thread of the same id.
	tab.Click("Sign out")
	tab.WaitText("You are signed out")
	provider.ageLogins(t)
	tab.Click("Sign in")
	pressAtProvider(tab, "Renew session")
	logIn(tab, "rtyler")
	pressAtProvider(tab, "Accept")
	chatAs("rtyler", "Rose Tyler")
	if strings.Contains(tab.Text(), "dwho") {
		t.Errorf("the second user sees the first one's thread: %s", tab.Text())
	}
}

// awaitAtProvider waits for a control, and for the texts and images that would still move it.
func awaitAtProvider(tab *browsertest.Tab, name string) {
	tab.WaitControl(name)
	tab.WaitFor(`document.readyState === "complete" && jQuery.active === 0 && [...document.images].every((image) => image.complete)`)
}

func pressAtProvider(tab *browsertest.Tab, name string) {
	awaitAtProvider(tab, name)
	tab.Click(name)
}

// logIn fills in the provider's form. A demo user's password is their name.
func logIn(tab *browsertest.Tab, user string) {
	awaitAtProvider(tab, "Connect")
	for _, field := range []string{"#userfield", "#passwordfield"} {
		tab.ClickSelector(field)
		tab.Eval(fmt.Sprintf("document.querySelector(%q).select()", field))
		tab.Type(user)
	}
	pressAtProvider(tab, "Connect")
}

func cookieHeader(tab *browsertest.Tab, url string) string {
	var jar struct {
		Cookies []struct{ Name, Value string }
	}
	tab.CDP("Network.getCookies", browsertest.Params{"urls": []string{url}}, &jar)
	var pairs []string
	for _, cookie := range jar.Cookies {
		pairs = append(pairs, cookie.Name+"="+cookie.Value)
	}
	return strings.Join(pairs, "; ")
}

func statusWithCookie(t *testing.T, url, cookie string) int {
	t.Helper()
	req, err := http.NewRequest(http.MethodGet, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	req.Header.Set("Cookie", cookie)
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer res.Body.Close()
	return res.StatusCode
}
