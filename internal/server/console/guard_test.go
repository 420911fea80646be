package console

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestGuard(t *testing.T) {
	const token, here = "a-token-of-enough-length", "http://127.0.0.1:8081"
	handler := guard(token, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) }), publicRoutes())
	do := func(method, url, header, value string) *httptest.ResponseRecorder {
		r, w := httptest.NewRequest(method, url, nil), httptest.NewRecorder()
		for name := range strings.FieldsSeq(header) {
			first, rest, _ := strings.Cut(value, "|")
			r.Header.Set(name, first)
			value = rest
		}
		handler.ServeHTTP(w, r)
		return w
	}
	set := do("GET", here+"/sign-in?token="+token, "", "").Header().Get("Set-Cookie")
	if !strings.Contains(set, "HttpOnly; SameSite=Lax") || strings.Contains(set, token) {
		t.Fatalf("the cookie is %q", set)
	}
	cookie, _, _ := strings.Cut(set, ";")
	for _, c := range []struct {
		name, method, url, headers, values string
		want                               int
	}{
		{"the cookie", "GET", here + "/", "Cookie", cookie, 204},
		{"the token", "GET", "http://localhost:9000/export", "Authorization", "Bearer " + token, 204},
		{"nothing", "GET", here + "/export", "", "", 401},
		{"a wrong cookie", "GET", here + "/", "Cookie", cookie + "0", 401},
		{"an empty token", "GET", here + "/", "Authorization", "Bearer ", 401},
		{"a wrong link", "GET", here + "/sign-in?token=wrong", "", "", 401},
		{"a stylesheet", "GET", here + "/assets/console.css", "", "", 200},
		{"another host's name", "GET", "http://site.example:8081/", "Authorization", "Bearer " + token, 403},
		{"a form of its own", "POST", here + "/", "Cookie Sec-Fetch-Site", cookie + "|same-origin", 204},
		{"a form on another port", "POST", here + "/", "Cookie Sec-Fetch-Site", cookie + "|same-site", 403},
		{"a form on another site", "POST", here + "/", "Cookie Origin", cookie + "|http://site.example", 403},
	} {
		if got := do(c.method, c.url, c.headers, c.values); got.Code != c.want || got.Header().Get("Content-Security-Policy") != policy {
			t.Errorf("%s: got %d, want %d; headers %v", c.name, got.Code, c.want, got.Header())
		}
	}
}
