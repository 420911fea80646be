// Package config reads the server's YAML file and turns it into the options that
// a library user would write by hand. Each error names its place and how to fix it.
//
// After [Load], pass [File.Engine] through [File.AttachMCP] to [engine.New] with a
// store, and [File.Handlers] to [handlers.New] with that engine.
package config

import (
	"cmp"
	"slices"
	"time"

	"github.com/errand-chat/errand/handlers"
	"github.com/errand-chat/errand/internal/shared/yamlfile"
)

// A File is a config file. Its zero value is the empty one.
type File struct {
	keys   keys
	source yamlfile.File
}

// keys are those at the top of the file.
type keys struct {
	Models map[string]model `yaml:"models"`
	Tools  []tool           `yaml:"tools"`
	Agents []agent          `yaml:"agents"`
	UI     ui               `yaml:"ui"`

	MCP map[string]mcpServer `yaml:"mcp"`

	Modules      string   `yaml:"modules"`
	ReadyModules []string `yaml:"ready_modules"`

	EmbedOrigins   []string       `yaml:"embed_origins"`
	ConnectOrigins []string       `yaml:"connect_origins"`
	TrustedProxies []string       `yaml:"trusted_proxies"`
	JWKS           *handlers.JWKS `yaml:"jwks"`
	OIDC           *oidc          `yaml:"oidc"`

	RateLimits *bool         `yaml:"rate_limits"`
	Limits     limits        `yaml:"limits"`
	Retention  time.Duration `yaml:"retention"`
}

// Load reads a config file, and refuses unknown keys and values of the wrong type. It reads
// no secret and no other file: the methods do, and paths are relative to this one.
func Load(path string) (*File, error) {
	f := &File{}
	var err error
	if f.source, err = configFile().Load(path, &f.keys); err != nil {
		return nil, err
	}
	return f, nil
}

// ForTests returns the file without what only a server needs. So a program that serves no page and runs
// no HTTP tool can do without the secrets of sign-in and of backends, and without the page's files.
func (f *File) ForTests() *File {
	all := f.keys
	lean := &File{source: f.source, keys: keys{
		Models: all.Models, Tools: slices.Clone(all.Tools), Agents: slices.Clone(all.Agents), MCP: all.MCP, Limits: all.Limits,
	}}
	for i := range lean.keys.Tools {
		lean.keys.Tools[i].HeadersEnv = nil
	}
	for i := range lean.keys.Agents {
		lean.keys.Agents[i].Modules = ""
	}
	return lean
}

func configFile() yamlfile.Kind {
	return yamlfile.Kind{
		Name: "config file", MaxBytes: 4 << 20,
		IfMissing: "check --config", IfEmpty: "add agents, or start without --config for the demo",
	}
}

// A builder turns a file into options. It goes on after a mistake, and keeps the first.
type builder struct {
	*File
	err error
}

// keep is for an error that names its place already. It may be nil.
func (b *builder) keep(err error) { b.err = cmp.Or(b.err, err) }

func (b *builder) fail(place, format string, args ...any) {
	b.keep(b.source.Errorf(place, format, args...))
}

func (b *builder) check(place string, err error) {
	if err != nil {
		b.fail(place, "%w", err)
	}
}
