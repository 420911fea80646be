package scenario

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
	"github.com/errand-chat/errand/internal/shared/yamlfile"
)

// A bound scenario has been held against a config: its agent and its tools exist.
type bound struct {
	*Scenario
	agent string
	user  engine.User
}

func bind(s *Scenario, agents []engine.Agent) (bound, error) {
	root, err := s.findAgent(agents)
	if err != nil {
		return bound{}, err
	}
	team := teamOf(root, agents)
	if err := s.checkTools(team); err != nil {
		return bound{}, err
	}
	user, err := s.userFor(team)
	return bound{s, root.Slug, user}, err
}

// placeOfSetting returns where a key of the setting is written: in the scenario, or else at the top.
func (s *Scenario) placeOfSetting(key string) place {
	if top := (place{file: s.at.file}); !s.at.has(key) && top.has(key) {
		return top.key(key)
	}
	return s.at.key(key)
}

func (s *Scenario) findAgent(agents []engine.Agent) (*engine.Agent, error) {
	public := slices.DeleteFunc(slices.Clone(agents), func(a engine.Agent) bool { return a.Internal })
	var slugs []string
	for i, a := range public {
		if a.Slug == s.Setting.Agent || s.Setting.Agent == "" && len(public) == 1 {
			return &public[i], nil
		}
		slugs = append(slugs, a.Slug)
	}
	at := s.placeOfSetting("agent")
	if s.Setting.Agent == "" {
		return nil, at.errorf("name the agent; use one of: %s", strings.Join(slugs, ", "))
	}
	return nil, at.errorf("there is no agent %q that a user can chat with; check --config, or %s", s.Setting.Agent, yamlfile.Suggest(s.Setting.Agent, slugs))
}

// teamOf returns an agent, and then all those that it can reach by delegating.
func teamOf(root *engine.Agent, agents []engine.Agent) []*engine.Agent {
	team := []*engine.Agent{root}
	for next := 0; next < len(team); next++ {
		for i, a := range agents {
			isNew := !slices.ContainsFunc(team, func(member *engine.Agent) bool { return member.Slug == a.Slug })
			if isNew && slices.Contains(team[next].Delegates, a.Slug) {
				team = append(team, &agents[i])
			}
		}
	}
	return team
}

// toolSchemas returns each tool that a model of the team may be offered at some time in the scenario,
// with the input schemas that its name has. The engine's own tools have none.
func (s *Scenario) toolSchemas(team []*engine.Agent) map[string][]json.RawMessage {
	declared := slices.Clone(s.Setting.Page.Tools)
	for _, t := range s.Turns {
		declared = append(declared, t.Page.Tools...)
		for _, r := range t.Exchange.Results {
			declared = append(declared, r.Page.Tools...)
		}
	}
	schemas := map[string][]json.RawMessage{}
	for _, a := range team {
		tools := slices.Clone(a.Tools)
		for _, box := range a.Toolboxes {
			tools = append(tools, box.Tools()...)
		}
		for _, t := range tools {
			schemas[t.Name] = append(schemas[t.Name], t.InputSchema)
		}
		for _, slug := range a.Delegates {
			schemas[engine.DelegatePrefix+slug] = nil
		}
		if a.Ask {
			schemas[engine.AskTool] = nil
		}
		if !a.NoPageTools {
			for _, t := range declared {
				schemas[t.Name] = append(schemas[t.Name], t.InputSchema)
			}
		}
	}
	return schemas
}

// checkTools refuses a name that no call can have. Under never_calls, a misspelt one would pass for ever, and so would a misspelt input.
func (s *Scenario) checkTools(team []*engine.Agent) error {
	schemas := s.toolSchemas(team)
	known := slices.Sorted(maps.Keys(schemas))
	var r reader
	check := func(at place, tool string) {
		if !slices.Contains(known, tool) {
			r.fail(at.key("tool"), "the agent has no tool %q, and page_tools declares none; %s", tool, yamlfile.Suggest(tool, known))
		}
	}
	for _, t := range s.Turns {
		for i, call := range t.Exchange.Expect.Calls {
			check(t.at.item("expect.calls", i), call.Tool)
		}
		for i, call := range t.Exchange.Expect.NeverCalls {
			at := t.at.item("expect.never_calls", i)
			check(at, call.Tool)
			if err := checkInput(call.Input, schemas[call.Tool]); err != nil {
				r.fail(at.key("input"), "no call would match: %w", err)
			}
		}
		for _, res := range t.Exchange.Results {
			check(res.at, res.Tool)
			if slices.ContainsFunc(team[1:], func(a *engine.Agent) bool { return res.Tool == engine.DelegatePrefix+a.Slug }) {
				r.fail(res.at.key("tool"), "a delegate is played like any agent; give results for its own calls")
			}
		}
	}
	return r.err
}

// userFor returns a user with the scenario's claims. Those that it leaves out, and that
// its agent or a delegate whom it expects requires, are filled in.
func (s *Scenario) userFor(team []*engine.Agent) (engine.User, error) {
	at, written := s.placeOfSetting("claims"), jsonvalue.Exact{}
	if s.Setting.Claims != nil {
		if err := jsonvalue.Decode(s.Setting.Claims, &written); err != nil {
			return engine.User{}, at.errorf("%w", err)
		}
	}
	user := engine.User{Owner: "tester", Claims: maps.Clone(written)}
	for i, a := range team {
		if i > 0 && !s.expectsCallOf(engine.DelegatePrefix+a.Slug) {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(a.RequireClaims)) {
			value := a.RequireClaims[name]
			rule := engine.Agent{RequireClaims: map[string]string{name: value}}
			switch filled := user.Claims[name]; {
			case rule.Allows(user):
			case written[name] != nil:
				return user, at.errorf("the agent %q requires the claim %s to be %q", a.Slug, name, value)
			default:
				user.Claims[name] = addValue(filled, value)
			}
		}
	}
	return user, nil
}

// addValue makes a claim that two agents want different values of a list.
func addValue(claim any, value string) any {
	switch claim := claim.(type) {
	case nil:
		return value
	case []any:
		return append(claim, value)
	default:
		return []any{claim, value}
	}
}

func (s *Scenario) expectsCallOf(tool string) bool {
	return slices.ContainsFunc(s.Turns, func(t turn) bool {
		return slices.ContainsFunc(t.Exchange.Expect.Calls, func(p callPattern) bool { return p.Tool == tool })
	})
}
