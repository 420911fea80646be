package handlers

import (
	"io/fs"
	"log/slog"
	"net/http"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers/internal/modules"
	"github.com/errand-chat/errand/handlers/internal/origins"
	"github.com/errand-chat/errand/internal/shared/owners"
	"github.com/errand-chat/errand/views"
)

// Options configure a [Handler]. With only Engine set, it serves anonymous
// users on this machine and nobody else.
type Options struct {
	Engine *engine.Engine

	// PublicURL is where users reach the handler, with any path prefix. Without it,
	// a handler that lets anonymous users in answers only requests from this machine.
	PublicURL string
	// Anonymous lets in users who have not signed in. They spend your model's
	// tokens. It is implied when PublicURL, Authenticate and OIDC are all unset.
	Anonymous bool
	// JWTSecret accepts bearer tokens signed with HS256. Unless only this machine
	// is served, it must have at least 32 bytes.
	JWTSecret []byte
	// JWKS accepts bearer tokens signed by an identity provider.
	JWKS *JWKS
	// OIDC makes users of the hosted page sign in.
	OIDC *OIDC
	// Authenticate is asked first who sent a request. It returns the zero User to
	// leave the request to the other means. Its error is a 401 unless it has one of
	// the engine's kinds. Owners that start with "errand:" are reserved.
	Authenticate func(*http.Request) (engine.User, error)

	// EmbedOrigins are the sites that may frame the chat and call the API from a browser.
	// One such as https://*.example.com stands for every subdomain, at any depth.
	EmbedOrigins []string
	// ConnectOrigins are the sites that handler modules may fetch from.
	ConnectOrigins []string
	// TrustedProxies are the addresses or CIDR ranges whose X-Forwarded-For is
	// believed. Without them, all users behind a proxy share one address's limits.
	TrustedProxies []string
	Limits         Limits

	// UI gives the chat page an operator's name, look and words.
	UI views.Options

	// Modules are the handler modules that the chat page loads. An earlier set's handler wins a name.
	Modules []ModuleSet

	// OnPage, if set, is for development. Chat pages then load a script that reports their
	// tools and handlers: at each change, and about once a minute at the least.
	OnPage func(engine.User, PageReport)

	// Home, if set, serves / and /demo/… in place of the first agent's chat.
	Home http.Handler
	// Logger gets no message text and no secrets. The default is [slog.Default].
	Logger *slog.Logger
}

// ParseOrigin checks one of [Options.ConnectOrigins], and returns it as a browser writes it.
func ParseOrigin(text string) (string, error) { return origins.Parse(text) }

// ParseEmbedOrigin is [ParseOrigin] for one of [Options.EmbedOrigins].
func ParseEmbedOrigin(text string) (string, error) { return origins.ParsePattern(text) }

// IsLoopback reports whether a host, with or without a port, can only be this machine. Any other needs [Options.PublicURL].
func IsLoopback(address string) bool { return origins.IsLoopback(address) }

// JWKS names an identity provider whose tokens are accepted.
type JWKS struct {
	// URL serves the provider's public keys. It is https, or on this machine.
	URL string `yaml:"url"`
	// Issuer is the iss claim that tokens must have.
	Issuer string `yaml:"issuer"`
	// Audience is the aud claim that tokens must have. The default is "errand".
	Audience string `yaml:"audience"`
	// Audiences are accepted beside Audience, and take the place of its default.
	Audiences []string `yaml:"audiences"`
	// AudienceClaim is checked in place of aud, for a provider whose tokens name their client
	// and no audience. It is azp, client_id, cid or appid, and needs Audience or Audiences.
	AudienceClaim string `yaml:"audience_claim"`
}

// OIDC names an OpenID Connect provider. Register auth/callback, below the
// public URL, as the client's redirect URI.
type OIDC struct {
	Issuer   string
	ClientID string
	// ClientSecret is empty for a public client.
	ClientSecret string
	// Scopes are asked for beside openid. The default is profile and email.
	Scopes []string
}

// JWTOwner returns the owner of a token signed with [Options.JWTSecret].
// issuer is its iss claim, or "" if it has none.
func JWTOwner(issuer, subject string) string { return owners.OfJWT(issuer, subject) }

// ProviderOwner returns the owner whom an identity provider vouches for, through [JWKS] or [OIDC].
func ProviderOwner(issuer, subject string) string { return owners.OfProvider(issuer, subject) }

// A ModuleSet is a group of handler modules for the chat page to load.
type ModuleSet struct {
	// Files holds the modules: each *.js at its top. Scripts in its subfolders can be
	// imported by them, and nothing else in it is served. It is read at every page load.
	Files fs.FS
	// ReadyMade are names from [ReadyMadeModules].
	ReadyMade []string
	// Agents are the slugs whose pages load the set. The default is every agent.
	Agents []string
	// RequireClaims keeps the set from some of those agents' users, as [engine.Agent.RequireClaims] does.
	RequireClaims map[string]string
}

// ReadyMadeModules returns the names of the modules in the binary. Each declares the tool of its name.
func ReadyMadeModules() []string { return modules.ReadyMade() }
