// Package modelapi is what the model adapters share: posting a request, reading
// its stream, retrying, and turning failures into reasons that are safe to show.
// An adapter adds only its wire format, as an [API].
package modelapi

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/redact"
	"github.com/errand-chat/errand/models"
)

const (
	defaultRetries       = 3
	defaultStall         = 5 * time.Minute
	defaultFallbackAfter = time.Minute
	ollamaPort           = ":11434"
)

// An API is one wire format.
type API struct {
	// BaseURL is the provider's own; Path is added to it or to the configured one.
	BaseURL, Path string
	// Provider is OpenTelemetry's name for the API's maker.
	Provider string
	// KeyHeader carries the key, after KeyPrefix.
	KeyHeader, KeyPrefix string
	Headers              map[string]string
	// Fields go in each request unless the config's params say otherwise.
	Fields map[string]any
	// Optional names those of Fields that are left out once a server has refused them.
	Optional []string
	// CacheKey sends the conversation's id as prompt_cache_key.
	CacheKey bool
	// Quirks are those that the server is known to have. Others are learned from its refusals.
	Quirks Quirks
	// Reserved names the fields that Body writes.
	Reserved     []string
	Capabilities engine.Capabilities

	// Body returns the JSON object that holds a request's tools and history. Its Fields are put in front.
	Body func(*Outgoing) any
	// Bound reports whether a part's opaque data is valid only after the very prompt that it answered. It may be nil.
	Bound func(*engine.Part) bool
	// Decoder starts reading one reply into draft.
	Decoder func(draft *Draft) Decoder
}

// A Decoder reads one reply. It must not keep data.
type Decoder interface {
	// Event takes the data of one server-sent event.
	Event(data []byte) error
	// Whole takes the body of a server that did not stream.
	Whole(data []byte) error
}

// A Client is an [engine.Model] for one API.
type Client struct {
	api                  API
	url                  string
	info                 engine.ModelInfo
	header               http.Header
	secrets, keysInURL   []string
	transport            http.RoundTripper
	retries              int
	stall, fallbackAfter time.Duration
	log                  *slog.Logger
	fields               Fields
	// params are the operator's settings, which no repair changes.
	params map[string]any
	memory *memory
}

// New checks cfg. It makes no request.
func New(cfg models.Config, api API) (*Client, error) {
	switch {
	case strings.TrimSpace(cfg.Name) == "":
		return nil, errors.New("the model has no name")
	case cfg.MaxOutputTokens < 0 || cfg.StallTimeout < 0 || cfg.FallbackAfter < 0:
		return nil, errors.New("the output limit and the timeouts cannot be negative")
	}
	if cfg.Capabilities != nil {
		api.Capabilities = *cfg.Capabilities
	}
	c := &Client{api: api, transport: cfg.Transport, retries: cmp.Or(cfg.Retries, defaultRetries), stall: cmp.Or(cfg.StallTimeout, defaultStall)}
	c.fallbackAfter = cmp.Or(cfg.FallbackAfter, min(defaultFallbackAfter, c.stall))
	c.log = cmp.Or(cfg.Logger, slog.Default()).With("model", cfg.Name)
	c.memory = newMemory(api.Quirks)
	if strings.Contains(cfg.BaseURL, ollamaPort) {
		c.memory.learn(NotesInResults)
	}
	if c.transport == nil {
		c.transport = newTransport()
	}
	return c, errors.Join(c.setURL(cfg), c.setHeader(cfg), c.setFields(cfg))
}

// Capabilities implements [engine.Model].
func (c *Client) Capabilities() engine.Capabilities { return c.api.Capabilities }

func (c *Client) setURL(cfg models.Config) error {
	u, err := url.Parse(cmp.Or(strings.TrimSpace(cfg.BaseURL), c.api.BaseURL))
	switch {
	case err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https":
		return fmt.Errorf("the base URL must look like %s", c.api.BaseURL)
	case u.User != nil:
		return errors.New("the base URL cannot hold a user or password: send them in an Authorization header")
	}
	// People paste the base with or without its version, and sometimes the whole endpoint.
	path := strings.TrimRight(u.Path, "/")
	if strings.HasPrefix(c.api.Path, "/v1/") {
		path = strings.TrimSuffix(path, "/v1")
	}
	u.Path, u.RawPath = strings.TrimSuffix(path, c.api.Path)+c.api.Path, ""
	c.url, c.keysInURL = u.String(), redact.KeysInQuery(u.RawQuery)
	c.info = infoOf(cfg.Name, c.api.Provider, u)
	return nil
}

var headerName = regexp.MustCompile(`^[\w.-]+$`)

func (c *Client) setHeader(cfg models.Config) error {
	c.header = http.Header{"Content-Type": {"application/json"}, "Accept": {"text/event-stream"}, "User-Agent": {"errand"}}
	for name, value := range c.api.Headers {
		c.header.Set(name, value)
	}
	set := func(name, prefix, secret string) error {
		secret = strings.TrimSpace(strings.TrimPrefix(secret, "\uFEFF")) // as read from a file
		if !headerName.MatchString(name) {
			return fmt.Errorf("%q is not a header name", name)
		}
		if strings.ContainsFunc(secret, unicode.IsControl) {
			return fmt.Errorf("the value for the %s header has a line break or control character", name)
		}
		if secret != "" {
			c.header.Set(name, prefix+secret)
			c.secrets = append(c.secrets, secret)
		}
		return nil
	}
	err := set(c.api.KeyHeader, c.api.KeyPrefix, cfg.APIKey)
	for name, value := range cfg.Headers {
		err = errors.Join(err, set(name, "", value))
	}
	return err
}

// keys returns the client's secrets in each form that a server may repeat: without a scheme, in JSON or in a URL.
func (c *Client) keys() []string {
	keys := slices.Clone(c.keysInURL)
	for _, value := range c.secrets {
		_, credential, _ := strings.Cut(value, " ")
		keys = slices.Concat(keys, redact.Spellings(value), redact.Spellings(credential))
	}
	return slices.DeleteFunc(keys, func(key string) bool { return key == "" })
}

func newTransport() *http.Transport {
	return &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
		TLSHandshakeTimeout: 10 * time.Second,
		ForceAttemptHTTP2:   true,
		// Without pings, every later request would wait on a dead HTTP/2 connection.
		HTTP2: &http.HTTP2Config{SendPingTimeout: 30 * time.Second},
		// The default of 2 would make concurrent steps dial anew each time.
		MaxIdleConnsPerHost: 1024,
		IdleConnTimeout:     90 * time.Second,
		// A proxy that compresses a stream holds its text back.
		DisableCompression: true,
	}
}
