// Package models holds the settings that every model API shares. Its
// sub-packages implement [engine.Model], one for each API.
package models

import (
	"log/slog"
	"net/http"
	"time"

	"github.com/errand-chat/errand/engine"
)

// Config says where a model is and how to ask it. Only Name is required.
type Config struct {
	// Name is the API's name for the model.
	Name string
	// BaseURL defaults to the provider's own. Redirects from it are not followed.
	BaseURL string
	// APIKey may be empty for a server that needs none.
	APIKey string
	// Capabilities replaces the API's defaults, which [engine.Model.Capabilities] reports.
	Capabilities *engine.Capabilities
	// MaxOutputTokens bounds one reply, reasoning included. The default is the
	// server's, or 16,384 for Anthropic, which has none.
	MaxOutputTokens int
	// Params are extra top-level request fields, such as temperature. They replace
	// the adapter's own optional fields, and a nil value leaves such a field out.
	Params map[string]any
	// Headers are added to each request. Like the key, they are never logged.
	Headers map[string]string
	// Retries is how often a passing failure is tried again, while nothing has
	// been emitted. The default is 3; a negative number means never.
	Retries int
	// StallTimeout is the longest wait for a reply's first or next event. The
	// default is 5 minutes, as a local model may have to be loaded first.
	StallTimeout time.Duration
	// FallbackAfter is the longest wait for a reply's first byte while a fallback stands ready. The default is a
	// minute. Too low a value hands the steps of a model that thinks in silence, or loads slowly, to the fallback.
	FallbackAfter time.Duration
	// Transport replaces the default, which honours HTTPS_PROXY and keeps connections open.
	Transport http.RoundTripper
	// Logger is told of each tool or setting that the server refused and a repair got round. The default is [slog.Default].
	Logger *slog.Logger
}
