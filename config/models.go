package config

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/yamlfile"
	"github.com/errand-chat/errand/models"
	"github.com/errand-chat/errand/models/anthropic"
	"github.com/errand-chat/errand/models/demo"
	"github.com/errand-chat/errand/models/openaichat"
	"github.com/errand-chat/errand/models/openairesponses"
)

type model struct {
	API             string                     `yaml:"api"`
	Name            string                     `yaml:"name"`
	BaseURL         string                     `yaml:"base_url"`
	APIKeyEnv       string                     `yaml:"api_key_env"`
	ContextTokens   int                        `yaml:"context_tokens"`
	MaxOutputTokens int                        `yaml:"max_output_tokens"`
	Tools           *bool                      `yaml:"tools"`
	Images          *bool                      `yaml:"images"`
	PDFs            *bool                      `yaml:"pdfs"`
	Params          map[string]json.RawMessage `yaml:"params"`
	HeadersEnv      map[string]string          `yaml:"headers_env"`
	Fallback        string                     `yaml:"fallback"`
	FallbackAfter   time.Duration              `yaml:"fallback_after"`
	Prices          *prices                    `yaml:"prices"`
}

// An api makes models. Its provider's usual variables start with vendor.
type api struct {
	vendor string
	make   func(models.Config) (engine.Model, error)
}

func findAPI(name string) (api, error) {
	apis := map[string]api{
		"openai-chat":      {"OPENAI", func(c models.Config) (engine.Model, error) { return openaichat.New(c) }},
		"openai-responses": {"OPENAI", func(c models.Config) (engine.Model, error) { return openairesponses.New(c) }},
		"anthropic":        {"ANTHROPIC", func(c models.Config) (engine.Model, error) { return anthropic.New(c) }},
		"demo":             {"", func(models.Config) (engine.Model, error) { return demo.New(), nil }},
	}
	names := slices.Sorted(maps.Keys(apis))
	found, ok := yamlfile.Choose(name, names...)
	if !ok {
		return api{}, fmt.Errorf("%q is not a model API; use one of: %s", name, strings.Join(names, ", "))
	}
	return apis[found], nil
}

// ModelFlag returns the model that --model API/NAME names. It reads the
// provider's usual variables: OPENAI_API_KEY and OPENAI_BASE_URL, or ANTHROPIC_….
func ModelFlag(flag string) (_ engine.Model, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("--model: %w", err)
		}
	}()
	apiName, name, _ := strings.Cut(flag, "/")
	a, err := findAPI(apiName)
	switch {
	case err != nil:
		return nil, err
	case a.vendor == "":
		return a.make(models.Config{})
	case name == "":
		return nil, errors.New("write API/NAME, with the model's name after the slash; docs/models.md has current names")
	}
	c, readKey := models.Config{Name: name, BaseURL: os.Getenv(a.vendor + "_BASE_URL")}, requiredSecret
	if c.BaseURL != "" {
		readKey = Secret // a local server may need no key
	}
	if c.APIKey, err = readKey(a.vendor + "_API_KEY"); err != nil {
		return nil, err
	}
	built, err := a.make(c)
	if err != nil {
		return nil, err
	}
	return declared{built, flag, built.Capabilities()}, nil
}

// models builds every model.
func (b *builder) models() map[string]engine.Model {
	built := map[string]engine.Model{}
	for _, name := range slices.Sorted(maps.Keys(b.keys.Models)) {
		built[name] = b.model(name, b.keys.Models[name])
	}
	return built
}

// chains returns every model, followed by its fallbacks. The name "" is for agents that name none: they
// get byDefault, unless that is nil, or else the only model that is not another's fallback.
func (b *builder) chains(byDefault engine.Model) map[string][]engine.Model {
	built, chains := b.models(), map[string][]engine.Model{}
	firsts := maps.Clone(built)
	for _, name := range slices.Sorted(maps.Keys(built)) {
		for _, next := range b.chain(name) {
			chains[name] = append(chains[name], built[next])
		}
		delete(firsts, b.keys.Models[name].Fallback)
	}
	if byDefault != nil {
		chains[""] = []engine.Model{byDefault}
	} else if len(firsts) == 1 {
		chains[""] = chains[slices.Collect(maps.Keys(firsts))[0]]
	}
	return chains
}

// chain returns a model's name, then that of its fallback, and so on.
func (b *builder) chain(name string) []string {
	names := []string{name}
	for b.keys.Models[name].Fallback != "" {
		place, next := "models."+name+".fallback", b.keys.Models[name].Fallback
		if _, known := b.keys.Models[next]; !known {
			b.fail(place, "there is no model %q under models; %s", next, yamlfile.Suggest(next, slices.Sorted(maps.Keys(b.keys.Models))))
			break
		}
		if slices.Contains(names, next) {
			b.fail(place, "the fallbacks go round in a circle (%s -> %s); remove this one", strings.Join(names, " -> "), next)
			break
		}
		names, name = append(names, next), next
	}
	return names
}

// model returns nil after a mistake.
func (b *builder) model(name string, m model) engine.Model {
	place := "models." + name
	a, err := findAPI(m.API)
	if err != nil {
		b.check(place+".api", err)
		return nil
	}
	c := models.Config{Name: m.Name, BaseURL: m.BaseURL, MaxOutputTokens: m.MaxOutputTokens, FallbackAfter: m.FallbackAfter, Params: map[string]any{}}
	// The provider's usual key goes to the provider alone, never to a base_url.
	if m.APIKeyEnv != "" || m.BaseURL == "" && a.vendor != "" {
		c.APIKey = b.secret(place+".api_key_env", cmp.Or(m.APIKeyEnv, a.vendor+"_API_KEY"))
	}
	c.Headers = b.secrets(place+".headers_env", m.HeadersEnv)
	for name, value := range m.Params {
		c.Params[name] = nil
		if value != nil {
			c.Params[name] = value
		}
	}
	if m.ContextTokens < 0 || m.MaxOutputTokens < 0 {
		b.fail(place, "context_tokens and max_output_tokens cannot be negative")
	}
	built, err := a.make(c)
	if err != nil {
		b.check(place, err)
		return nil
	}
	can := built.Capabilities()
	return declared{built, name, engine.Capabilities{
		Tools: *cmp.Or(m.Tools, &can.Tools), Images: *cmp.Or(m.Images, &can.Images), PDFs: *cmp.Or(m.PDFs, &can.PDFs),
		ContextTokens: cmp.Or(m.ContextTokens, can.ContextTokens), Prices: b.prices(place+".prices", m.Prices),
	}}
}

// declared is a model with its name in the file or the flag, and what the file says it can do.
type declared struct {
	engine.Model
	name string
	can  engine.Capabilities
}

func (d declared) Capabilities() engine.Capabilities { return d.can }

func (d declared) Info() engine.ModelInfo { return engine.InfoOf(d.Model) }

func (d declared) String() string { return d.name }

// secrets reads the variable that each key names.
func (b *builder) secrets(place string, variables map[string]string) map[string]string {
	values := map[string]string{}
	for key, variable := range variables {
		values[key] = b.secret(place+"."+key, variable)
	}
	return values
}
