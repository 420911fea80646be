package config

import (
	"fmt"
	"strings"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/httptools"
)

type tool struct {
	engine.Tool `yaml:",inline"`
	Backend     httptools.Config  `yaml:",inline"`
	HeadersEnv  map[string]string `yaml:"headers_env"`
}

func (b *builder) tools() map[string]engine.Tool {
	tools := map[string]engine.Tool{}
	for i, t := range b.keys.Tools {
		place := fmt.Sprintf("tools[%d]", i)
		b.check(place, t.Check())
		if _, taken := tools[t.Name]; taken {
			b.fail(place+".name", "there is another tool named %q; rename one", t.Name)
		}
		tools[t.Name] = b.tool(place, t)
	}
	return tools
}

func (b *builder) tool(place string, t tool) engine.Tool {
	// A url that is left empty is a mistake, and must not hand the tool to the page.
	if !b.source.Has(place + ".url") {
		for _, key := range []string{"headers_env", "audience"} {
			if b.source.Has(place + "." + key) {
				b.fail(place+"."+key, "this is for a tool with a url; add the url, or remove the key")
			}
		}
		return t.Tool
	}
	t.Backend.Headers = b.secrets(place+".headers_env", t.HeadersEnv)
	built, err := httptools.New(t.Tool, t.Backend)
	b.check(place, err)
	return built
}

// signingSecrets reads the list in ERRAND_SIGNING_SECRETS.
func (b *builder) signingSecrets() []string {
	list, err := Secret("ERRAND_SIGNING_SECRETS")
	b.keep(err)
	return strings.Fields(strings.ReplaceAll(list, ",", " "))
}
