// Package httptools makes server tools of HTTP endpoints, so that a backend in any language can act as the signed-in user.
//
// A call's input is POSTed as JSON, with the call's id as Idempotency-Key and a token for its user as Errand-User.
// A 2xx body is its output, and a 4xx is an error that the model reads. After a 5xx, a timeout or a broken
// connection its outcome is unknown, and only an idempotent tool is tried again. No redirect is followed.
package httptools

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"strings"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/endpoint"
)

// Config says where a tool's calls go.
type Config struct {
	// URL may have a key in its query, which is hidden where an answer repeats it.
	URL string `yaml:"url"`
	// Headers go with each call. Their values count as secrets, and are hidden where an answer repeats them.
	Headers map[string]string
	// Audience is the aud claim of the user's token. The default is the URL without its query.
	Audience string `yaml:"audience"`
	// Logger is told why a call failed, but no input, output or secret. The default is [slog.Default].
	Logger *slog.Logger
}

// New returns the tool with a Run that calls the backend. The tool's other fields, such as its gate,
// Timeout and Idempotent, keep their meaning. An error names the tool and the setting at fault.
func New(tool engine.Tool, c Config) (engine.Tool, error) {
	b, err := newBackend(tool.Name, c)
	if err != nil {
		return engine.Tool{}, fmt.Errorf("tool %q: %w", tool.Name, err)
	}
	tool.Run, tool.Source = b.call, "HTTP tool at "+b.host
	return tool, nil
}

// A backend is one tool's endpoint.
type backend struct {
	Config
	tool, host, query string
	transport         *http.Transport
}

func newBackend(tool string, c Config) (*backend, error) {
	c.URL = strings.TrimSpace(c.URL)
	address, err := endpoint.Parse(c.URL)
	switch {
	case err != nil:
		return nil, err
	case address.User != nil:
		return nil, errors.New("its url holds a user or a password; send those in an Authorization header")
	case strings.ContainsAny(c.URL, "{}"):
		return nil, errors.New("its url is not a template; the backend gets the input as the request's body")
	}
	if err := endpoint.CheckHeaders(c.Headers); err != nil {
		return nil, err
	}
	c.Headers = maps.Clone(c.Headers)
	c.Audience = cmp.Or(c.Audience, endpoint.Audience(address))
	// Each call has a connection of its own. On a kept one, it could meet the backend closing that,
	// which leaves its outcome unknown; and net/http would send a request with an Idempotency-Key again by itself.
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true, MaxResponseHeaderBytes: 256 << 10}
	return &backend{Config: c, tool: tool, host: address.Host, query: address.RawQuery, transport: transport}, nil
}
