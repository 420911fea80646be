package engine

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/errand-chat/errand/engine/internal/schema"
	"github.com/errand-chat/errand/internal/shared/shorten"
)

// An Agent is a model with instructions and tools.
type Agent struct {
	// Slug names the agent in URLs: 1 to 55 of A-Z, a-z, 0-9, _ and -.
	Slug string `yaml:"slug"`
	// Name is shown in the page. The default is the slug.
	Name string `yaml:"name"`
	// Description is shown in the agent picker, and to agents that delegate to this one.
	Description  string `yaml:"description"`
	Instructions string `yaml:"instructions"`
	Model        Model
	// Fallbacks take a step, in order, when the models before them are down or over their rate.
	// The log names a model by its String method, if it has one.
	Fallbacks []Model
	Tools     []Tool
	Toolboxes []Toolbox
	// NoPageTools keeps the tools that a page declares from the model.
	NoPageTools bool
	// Ask offers ask_user, which puts a typed question to the user.
	Ask bool `yaml:"ask"`
	// Delegates are slugs. Each offers delegate_<slug>, which hands that agent a task.
	Delegates []string `yaml:"delegates"`
	// ApproveFrom gates calls of this danger and above. The default is [Destructive].
	ApproveFrom Danger `yaml:"approve_from"`
	// RequireClaims limits the agent to users who have each claim with that value.
	// A claim that is a list must hold the value; scope and scp are lists that spaces
	// divide. A name that is no claim's is read as a path, such as realm_access.roles.
	RequireClaims map[string]string `yaml:"require_claims"`
	// UserClaims names the user's claims that the model is told, such as name or groups, with paths as
	// in RequireClaims. They go to the model's provider. The default is none.
	UserClaims []string `yaml:"user_claims"`
	// Internal agents work only as delegates.
	Internal bool `yaml:"internal"`

	// Greeting and Starters fill the empty chat.
	Greeting string   `yaml:"greeting"`
	Starters []string `yaml:"starters"`
	// EmbedStarters replace Starters in a chat that a host page embeds. They are for requests that need the host's tools.
	EmbedStarters []string `yaml:"embed_starters"`
}

// A User is the caller of a command: an owner of threads, with the claims of their token.
type User struct {
	Owner string
	// Claims hold a number as a float64, or as a [encoding/json.Number] if it is a whole one of 2^53 or more. A float64
	// of that size may have been rounded, so it meets no requirement and reaches no backend or model.
	Claims map[string]any
	// PartialClaims says that some of the user's claims have been left out.
	PartialClaims bool
	// AnonymousAt is the network address of a member of the public who has not signed in.
	// Their runs also count against [Limits.AnonymousTokens] and [Limits.AddressTokens].
	AnonymousAt string
}

// AgentName returns the name to show for an agent, internal or not. For one that has been removed it is the slug.
func (e *Engine) AgentName(slug string) string {
	if a := e.current().agents[slug]; a != nil && a.Name != "" {
		return a.Name
	}
	return slug
}

// With its "delegate_" prefix, a slug must still be a tool name.
var agentSlug = regexp.MustCompile(`^[A-Za-z0-9_-]{1,55}$`)

func (a *Agent) check(all map[string]*Agent, schemas *schema.Set) error {
	switch {
	case !agentSlug.MatchString(a.Slug):
		return errors.New("a slug is 1 to 55 letters, digits, _ or -")
	case a.Model == nil:
		return errors.New("it has no model")
	case !a.ApproveFrom.Valid():
		return fmt.Errorf("approve_from is %q; use write or destructive", a.ApproveFrom)
	case !a.Model.Capabilities().Tools && a.hasTools():
		return errors.New("it has tools, but its model cannot call tools; choose another model or remove the tools")
	}
	for i, m := range a.Fallbacks {
		if m == nil {
			return fmt.Errorf("its Fallbacks[%d] is nil", i)
		}
		if !m.Capabilities().Tools && a.hasTools() {
			return fmt.Errorf("it has tools, but its fallback model %q cannot call tools; choose another fallback or remove the tools", modelName(m, i+1))
		}
	}
	for i, name := range a.UserClaims {
		if name == "" || strings.Contains(name, ",") || slices.Contains(a.UserClaims[:i], name) {
			return fmt.Errorf("user_claims has %q; list each claim's name once, as in [name, email]", name)
		}
	}
	var names []string
	if a.Ask {
		names = append(names, AskTool)
	}
	for _, slug := range a.Delegates {
		if all[slug] == nil {
			return fmt.Errorf("its delegate %q is not an agent", slug)
		}
		names = append(names, DelegatePrefix+slug)
	}
	for i := range a.Tools {
		if err := a.Tools[i].check(schemas, true); err != nil {
			return err
		}
		names = append(names, a.Tools[i].Name)
	}
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			return fmt.Errorf("it has two tools named %q", name)
		}
	}
	return nil
}

func (a *Agent) hasTools() bool { return len(a.Tools)+len(a.Toolboxes)+len(a.Delegates) > 0 || a.Ask }

// AllAgents returns every agent, whoever may use it, in their given order. Do not change them.
func (e *Engine) AllAgents() []*Agent { return e.current().ordered }

// Agents returns the agents that the user may chat with, in their given order. Do not change them.
func (e *Engine) Agents(u User) (agents []*Agent) {
	for _, a := range e.current().ordered {
		if !a.Internal && a.Allows(u) {
			agents = append(agents, a)
		}
	}
	return agents
}

// Agent returns an agent that the user may chat with, or [ErrNotFound] or [ErrForbidden].
func (e *Engine) Agent(u User, slug string) (*Agent, error) {
	a := e.current().agents[slug]
	if a == nil || a.Internal {
		return nil, Errorf(ErrNotFound, "there is no agent %q", shorten.Text(slug, 80))
	}
	if err := e.allow(u, slug); err != nil {
		return nil, err
	}
	return a, nil
}

// allow lets an owner still read the threads of an agent that has been removed.
func (e *Engine) allow(u User, slug string) error {
	if a := e.current().agents[slug]; a != nil && !a.Allows(u) {
		return Errorf(ErrForbidden, "you do not have access to the agent %q", slug)
	}
	return nil
}
