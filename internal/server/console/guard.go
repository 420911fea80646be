package console

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/http"
	"strings"

	"github.com/errand-chat/errand/handlers"
)

const (
	minTokenBytes = 16
	maxBodyBytes  = 1 << 20

	policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

// CheckToken refuses a token that could be guessed.
func CheckToken(token string) error {
	if len(token) < minTokenBytes {
		return fmt.Errorf("ERRAND_CONSOLE_TOKEN needs at least %d characters; make one with: openssl rand -hex 16", minTokenBytes)
	}
	return nil
}

// guard serves public to anyone on this machine, and private to those who have the token.
func guard(token string, private http.Handler, public *http.ServeMux) http.Handler {
	public.Handle("/", &door{token: token, inside: private})
	sameOrigin := http.NewCrossOriginProtection().Handler(http.MaxBytesHandler(public, maxBodyBytes))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", policy)
		h.Set("Cache-Control", "no-store")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		// Any website can point its own name at this machine. Its requests then carry that name.
		if !handlers.IsLoopback(r.Host) {
			http.Error(w, "the console answers only to localhost or a loopback address", http.StatusForbidden)
			return
		}
		sameOrigin.ServeHTTP(w, r)
	})
}

// A door exchanges the token for a cookie, and lets in requests that have either.
type door struct {
	token  string
	inside http.Handler
}

func (d *door) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.URL.Path == "/sign-in":
		d.signIn(w, r)
	case d.admits(r):
		d.inside.ServeHTTP(w, r)
	default:
		askForToken(w, r, false)
	}
}

func (d *door) signIn(w http.ResponseWriter, r *http.Request) {
	given := strings.TrimSpace(r.FormValue("token"))
	if !same(given, d.token) {
		askForToken(w, r, given != "")
		return
	}
	http.SetCookie(w, d.cookie(r))
	http.Redirect(w, r, "/", http.StatusSeeOther)
}

func askForToken(w http.ResponseWriter, r *http.Request, wasWrong bool) {
	w.Header().Set("WWW-Authenticate", "Bearer")
	w.Header().Set("HX-Refresh", "true") // a page that was left open over a restart
	render(w, r, http.StatusUnauthorized, layout("Sign in", nil, "", signIn(wasWrong)))
}

func (d *door) admits(r *http.Request) bool {
	if bearer, found := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); found {
		return same(bearer, d.token)
	}
	want := d.cookie(r)
	got, err := r.Cookie(want.Name)
	return err == nil && same(got.Value, want.Value)
}

// cookie does not hold the token. Its name depends on the port, since browsers share a host's cookies
// among its ports, and an operator may have two consoles open.
func (d *door) cookie(r *http.Request) *http.Cookie {
	mac := hmac.New(sha256.New, []byte(d.token))
	mac.Write([]byte(r.Host))
	address := sha256.Sum256([]byte(r.Host))
	return &http.Cookie{ //nolint:gosec // loopback has no TLS
		Name: "errand_console_" + hex.EncodeToString(address[:4]), Value: hex.EncodeToString(mac.Sum(nil)),
		Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode,
	}
}

func same(a, b string) bool { return hmac.Equal([]byte(a), []byte(b)) }
