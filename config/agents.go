package config

import (
	"fmt"
	"maps"
	"slices"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/yamlfile"
)

type agent struct {
	engine.Agent `yaml:",inline"`
	ModelName    string   `yaml:"model"`
	ToolNames    []string `yaml:"tools"`
	MCP          []string `yaml:"mcp"`
	PageTools    *bool    `yaml:"page_tools"`
	Modules      string   `yaml:"modules"`
	ReadyModules []string `yaml:"ready_modules"`
}

// agents builds the agents. byDefault, which may be nil, is the model of those that name none.
func (b *builder) agents(byDefault engine.Model) []engine.Agent {
	tools := b.tools()
	models := b.chains(byDefault)
	agents := make([]engine.Agent, len(b.keys.Agents))
	for i, a := range b.keys.Agents {
		agents[i] = b.agent(fmt.Sprintf("agents[%d]", i), a, tools, models)
	}
	if len(agents) > 0 && !slices.ContainsFunc(b.keys.Agents, func(a agent) bool { return !a.Internal }) {
		b.fail("agents", "every agent is internal, so nobody could chat; remove internal from one")
	}
	return agents
}

func (b *builder) agent(place string, a agent, tools map[string]engine.Tool, models map[string][]engine.Model) engine.Agent {
	if a.Slug == "" {
		b.fail(place, "the agent has no slug; add one, such as `slug: helper`")
	}
	built := a.Agent
	built.NoPageTools = a.PageTools != nil && !*a.PageTools
	for i, name := range a.ToolNames {
		t, ok := tools[name]
		if !ok {
			b.fail(fmt.Sprintf("%s.tools[%d]", place, i), "agent %q names the tool %q, which is not declared under tools; %s",
				a.Slug, name, yamlfile.Suggest(name, slices.Sorted(maps.Keys(tools))))
		}
		built.Tools = append(built.Tools, t)
	}
	var slugs []string
	for _, other := range b.keys.Agents {
		slugs = append(slugs, other.Slug)
	}
	b.checkNames(place+".delegates", a.Delegates, slugs, "there is no agent %q")
	switch chain := models[a.ModelName]; {
	case chain != nil:
		built.Model, built.Fallbacks = chain[0], chain[1:]
	case a.ModelName == "":
		b.fail(place+".model", "the agent names no model; set it to one under models, or start with --model")
	default:
		b.fail(place+".model", "there is no model %q under models; %s", a.ModelName, yamlfile.Suggest(a.ModelName, slices.Sorted(maps.Keys(b.keys.Models))))
	}
	return built
}

// checkNames fails for a name in a list that is not known. missing words that, with a %q for the name.
func (b *builder) checkNames(place string, names, known []string, missing string) {
	for i, name := range names {
		if !slices.Contains(known, name) {
			b.fail(fmt.Sprintf("%s[%d]", place, i), missing+"; %s", name, yamlfile.Suggest(name, known))
		}
	}
}
