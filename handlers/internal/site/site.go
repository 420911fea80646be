// Package site knows where the handler is mounted, and which origins and machines may reach it.
package site

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers/internal/origins"
)

// A Site is where the handler lives and whom it trusts.
type Site struct {
	// Origin and path are the public URL's, if there is one. path has no trailing slash.
	Origin, path string
	// LocalOnly keeps anonymous use that nobody asked for on this machine.
	LocalOnly    bool
	Anonymous    bool
	EmbedOrigins []string
	policy       string
}

// New checks a site's addresses. The caller says who gets in, with LocalOnly and Anonymous.
func New(publicURL string, embedOrigins, connectOrigins []string) (s *Site, err error) {
	s = &Site{}
	if publicURL != "" {
		s.Origin, s.path, err = origins.SplitURL(publicURL)
		if err != nil {
			return nil, fmt.Errorf("the public URL: %w", err)
		}
	}
	for _, text := range embedOrigins {
		origin, err := origins.ParsePattern(text)
		if err != nil {
			return nil, fmt.Errorf("embed_origins: %w", err)
		}
		s.EmbedOrigins = append(s.EmbedOrigins, origin)
	}
	connect := []string{"'self'"}
	for _, text := range connectOrigins {
		origin, err := origins.Parse(text)
		if err != nil {
			return nil, fmt.Errorf("connect_origins: %w", err)
		}
		connect = append(connect, origin)
	}
	// A host page may navigate a card's frame to a blob: of its own, to draw in it.
	s.policy = "default-src 'self'; img-src 'self' blob: data:; frame-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'self'" +
		"; connect-src " + strings.Join(connect, " ") + "; " + s.FrameAncestors()
	return s, nil
}

// FrameAncestors returns the CSP directive that lets only the listed sites frame a page.
func (s *Site) FrameAncestors() string {
	return strings.Join(append([]string{"frame-ancestors 'self'"}, s.EmbedOrigins...), " ")
}

// MayEmbed reports whether a request comes from a site that may embed the chat.
func (s *Site) MayEmbed(r *http.Request) bool {
	return s.SameOrigin(r) || origins.Match(s.EmbedOrigins, r.Header.Get("Origin"))
}

// Base returns the path at which the browser sees the handler, with a trailing slash.
func (s *Site) Base(c echo.Context) string {
	if s.path != "" {
		return s.path + "/"
	}
	// http.StripPrefix leaves RequestURI as it was.
	full, err := url.ParseRequestURI(c.Request().RequestURI)
	if err != nil {
		return "/"
	}
	prefix, found := strings.CutSuffix(full.EscapedPath(), c.Request().URL.EscapedPath())
	prefix = strings.Trim(prefix, "/")
	if !found || prefix == "" {
		return "/"
	}
	return fmt.Sprintf("/%s/", prefix)
}

// Guard sets the security headers and refuses requests from where they may not come.
func (s *Site) Guard(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r, header := c.Request(), c.Response().Header()
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		if r.Method == http.MethodGet {
			header.Set("Content-Security-Policy", s.policy)
			header.Set("Referrer-Policy", "same-origin")
		}
		if s.LocalOnly && c.Path() != "/healthz" && c.Path() != "/readyz" {
			if err := checkLocal(r); err != nil {
				return err
			}
		}
		origin := r.Header.Get("Origin")
		if origin == "" || s.SameOrigin(r) {
			return next(c)
		}
		switch listed := origins.Match(s.EmbedOrigins, origin); {
		case !listed && r.Method != http.MethodGet:
			return engine.Errorf(engine.ErrForbidden, "the origin %.200q may not send commands; add it to embed_origins", origin)
		case listed && (strings.HasPrefix(r.URL.Path, "/api/") || strings.HasPrefix(r.URL.Path, "/agui/")):
			// Credentials are not allowed: another site proves who it acts for with a bearer token.
			header.Set("Access-Control-Allow-Origin", origin)
			header.Set("Access-Control-Expose-Headers", "Retry-After, Content-Disposition")
			header.Add("Vary", "Origin")
			if r.Method == http.MethodOptions {
				header.Set("Access-Control-Allow-Methods", "GET, POST, DELETE")
				header.Set("Access-Control-Allow-Headers", "Authorization, *")
				header.Set("Access-Control-Max-Age", "7200")
				return c.NoContent(http.StatusNoContent)
			}
		}
		return next(c)
	}
}

// SameOrigin reports whether a request comes from our own pages, or from no page at all.
func (s *Site) SameOrigin(r *http.Request) bool {
	if from := r.Header.Get("Sec-Fetch-Site"); from != "" {
		return from == "same-origin" || from == "none"
	}
	origin := r.Header.Get("Origin")
	_, host, _ := strings.Cut(origin, "://")
	return origin == "" || origin == s.Origin || host == r.Host && !strings.HasPrefix(s.Origin, "https:")
}

// checkLocal refuses what a tunnel, a proxy or a rebound DNS name brings in.
func checkLocal(r *http.Request) error {
	const advice = "; to serve it, set --public-url (ERRAND_PUBLIC_URL), and --anonymous if no sign-in is wanted"
	for _, name := range []string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip", "Via"} {
		if r.Header[name] != nil {
			return engine.Errorf(engine.ErrForbidden, "this server has no public URL, so it refuses a forwarded request"+advice)
		}
	}
	if !origins.IsLoopback(r.Host) {
		return engine.Errorf(engine.ErrForbidden, "this server has no public URL, so it refuses the host name %.200q"+advice, r.Host)
	}
	if !origins.IsLoopback(r.RemoteAddr) {
		return engine.Errorf(engine.ErrForbidden, "this server has no public URL, so it refuses a request from another machine"+advice)
	}
	return nil
}
