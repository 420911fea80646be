package mcptools

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/errand-chat/errand/engine"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// An offer is what comes of one listing of the server's tools.
type offer struct {
	tools       []engine.Tool
	definitions map[string]engine.AppTool
	// views has the URI of each tool's view, with its resource once that has been read.
	views map[string]json.RawMessage
}

// adapt returns the tools to offer, and why any that were wanted are not among them.
func (t *Toolbox) adapt(listed []*mcp.Tool) (o offer, problems []error) {
	c := &t.config
	o.definitions, o.views = map[string]engine.AppTool{}, map[string]json.RawMessage{}
	listed = slices.DeleteFunc(slices.Clone(listed), func(tool *mcp.Tool) bool {
		return c.Tools != nil && !slices.Contains(c.Tools, tool.Name)
	})
	// A name that needs no change keeps its tool, whatever the order of the list.
	owners := map[string]*mcp.Tool{}
	for _, tool := range listed {
		if name := safeName(c.Prefix + tool.Name); owners[name] == nil || name == c.Prefix+tool.Name {
			owners[name] = tool
		}
	}
	for _, from := range listed {
		tool := t.tool(from)
		if owner := owners[tool.Name]; owner != from {
			problems = append(problems, fmt.Errorf("%q and %q would both be named %q; list one of them under tools", from.Name, owner.Name, tool.Name))
		} else if err := tool.Check(); err != nil {
			problems = append(problems, err)
		} else {
			o.tools = append(o.tools, tool)
			o.definitions[tool.Name] = engine.AppTool{Name: from.Name, Description: from.Description, InputSchema: tool.InputSchema}
			if tool.App != "" {
				o.views[tool.App] = nil
			}
		}
	}
	return o, problems
}

func (t *Toolbox) tool(from *mcp.Tool) engine.Tool {
	hints := cmp.Or(from.Annotations, &mcp.ToolAnnotations{})
	dropRoundedNumbers(from.InputSchema)
	schema, _ := marshal(from.InputSchema) // it was decoded from JSON
	view := viewOf(from)
	tool := engine.Tool{
		Name: safeName(t.config.Prefix + from.Name), Title: cmp.Or(from.Title, hints.Title),
		Description: from.Description, InputSchema: schema, Source: "MCP server " + t.config.Name,
		Danger: engine.Destructive,
		App:    view, AppOnly: !visibleTo(from, "model"), AppCallable: visibleTo(from, "app"),
		Run: func(ctx context.Context, call engine.Invocation) (engine.Output, error) {
			return t.run(ctx, from.Name, view != "", call)
		},
	}
	own, all := t.config.Overrides[from.Name], t.config.Policy
	asks := cmp.Or(own.NeedsApproval, all.NeedsApproval)
	if hints.ReadOnlyHint {
		tool.Danger = engine.Read
	} else if hints.DestructiveHint != nil && !*hints.DestructiveHint || asks != nil && !*asks {
		tool.Danger = engine.Write
	}
	tool.Danger = cmp.Or(own.Danger, all.Danger, tool.Danger)
	reads := tool.Danger == engine.Read
	tool.NeedsApproval = *cmp.Or(asks, new(!reads))
	tool.Idempotent = *cmp.Or(own.Idempotent, all.Idempotent, new(reads || hints.IdempotentHint))
	tool.Timeout = cmp.Or(own.Timeout, all.Timeout)
	tool.Summary = cmp.Or(own.Summary, all.Summary)
	tool.Display = cmp.Or(own.Display, all.Display)
	tool.Grantable = cmp.Or(own.Grantable, all.Grantable)
	return tool
}

var (
	refusedInName = regexp.MustCompile(`[^A-Za-z0-9_-]`)
	goodStart     = regexp.MustCompile(`^[A-Za-z_]`)
)

// safeName returns a name that every model API takes. It depends on nothing
// else, since a stored call finds its tool by that name after a restart.
func safeName(name string) string {
	safe := refusedInName.ReplaceAllString(name, "_")
	if !goodStart.MatchString(safe) {
		safe = "_" + safe
	}
	// Names in another script would otherwise all become underscores.
	if len(safe) > engine.MaxToolName || len([]rune(name)) != len(name) {
		sum := sha256.Sum256([]byte(name))
		safe = fmt.Sprintf("%.*s_%x", engine.MaxToolName-9, safe, sum[:4])
	}
	return safe
}

// Clashes reports the tools of an agent's MCP servers that it does not offer,
// because an earlier tool has the name.
func Clashes(a *engine.Agent) error {
	taken := map[string]string{}
	for _, tool := range a.Tools {
		taken[tool.Name] = "the agent"
	}
	if a.Ask {
		taken[engine.AskTool] = "the agent"
	}
	for _, slug := range a.Delegates {
		taken[engine.DelegatePrefix+slug] = "the agent"
	}
	var clashes []error
	for _, box := range a.Toolboxes {
		holder := "a toolbox"
		if server, ok := box.(*Toolbox); ok {
			holder = fmt.Sprintf("the MCP server %q", server.config.Name)
		}
		for _, tool := range box.Tools() {
			if first, ok := taken[tool.Name]; ok {
				clashes = append(clashes, fmt.Errorf("%s and %s both have a tool %q; give the server a prefix", first, holder, tool.Name))
			} else {
				taken[tool.Name] = holder
			}
		}
	}
	return errors.Join(clashes...)
}
