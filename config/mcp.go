package config

import (
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"

	"github.com/errand-chat/errand/mcptools"
)

type mcpServer struct {
	Config     mcptools.Config   `yaml:",inline"`
	Env        []string          `yaml:"env"`
	URLEnv     string            `yaml:"url_env"`
	HeadersEnv map[string]string `yaml:"headers_env"`
}

// mcpConfigs returns the servers that some agent names.
func (b *builder) mcpConfigs() (configs []mcptools.Config) {
	names := slices.Sorted(maps.Keys(b.keys.MCP))
	for i, a := range b.keys.Agents {
		place := fmt.Sprintf("agents[%d].mcp", i)
		b.checkNames(place, a.MCP, names, "there is no server %q under mcp")
		for j, name := range a.MCP {
			if slices.Contains(a.MCP[:j], name) {
				b.fail(fmt.Sprintf("%s[%d]", place, j), "%q is listed twice; remove one", name)
			}
		}
	}
	for _, name := range names {
		if b.usesMCP(name) {
			configs = append(configs, b.mcpConfig(name, b.keys.MCP[name]))
		} else {
			slog.Warn("no agent lists this MCP server under its mcp key, so it is not used", "mcp", name)
		}
	}
	return configs
}

func (f *File) usesMCP(name string) bool {
	return slices.ContainsFunc(f.keys.Agents, func(a agent) bool { return slices.Contains(a.MCP, name) })
}

func (b *builder) mcpConfig(name string, s mcpServer) mcptools.Config {
	place, c := "mcp."+name, s.Config
	c.Name, c.Dir = name, b.source.Resolve(".")
	c.Headers = b.secrets(place+".headers_env", s.HeadersEnv)
	if b.source.Has(place+".tools") && len(c.Tools) == 0 {
		b.fail(place+".tools", "an empty list could mean all tools or none; name some, or leave the key out for all")
	}
	if c.URL != "" && s.URLEnv != "" {
		b.fail(place+".url_env", "both url and url_env are set; keep one")
	} else if s.URLEnv != "" {
		c.URL = b.secret(place+".url_env", s.URLEnv)
	}
	for i, entry := range s.Env {
		if !strings.Contains(entry, "=") {
			entry += "=" + b.secret(fmt.Sprintf("%s.env[%d]", place, i), entry)
		}
		c.Env = append(c.Env, entry)
	}
	return c
}
