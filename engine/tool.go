package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"regexp"
	"time"

	"github.com/errand-chat/errand/engine/internal/schema"
	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
	"github.com/errand-chat/errand/internal/shared/shorten"
)

// A Tool is something that a model can call. Without Run it is a client tool:
// a handler in the user's page does the work.
type Tool struct {
	// Name is 1 to 64 of A-Z, a-z, 0-9, _ and -.
	Name string `yaml:"name"`
	// Title heads the call's card. The default is made from Name.
	Title       string `yaml:"title"`
	Description string `yaml:"description"`
	// InputSchema is a JSON Schema of type object. The default takes any object.
	InputSchema json.RawMessage `yaml:"input_schema"`
	// OutputSchema, if set, turns an output that fails it into an error.
	OutputSchema json.RawMessage `yaml:"output_schema"`
	// NeedsApproval gates every call, whatever its danger.
	NeedsApproval bool   `yaml:"needs_approval"`
	Danger        Danger `yaml:"danger"`
	// DangerOf, if set, computes the danger from valid input, in place of Danger.
	DangerOf func(input json.RawMessage) Danger
	// Idempotent lets a call be tried again, three times in all, when the page or
	// server that ran it was lost. Set wrongly, it repeats a side effect.
	Idempotent bool `yaml:"idempotent"`
	// Timeout counts from the claim, or from the start of Run. The default is [DefaultTimeout].
	Timeout time.Duration `yaml:"timeout"`
	// Summary is the call's line in a transcript, as a template over its input: "Remind {customer}".
	Summary string `yaml:"summary"`
	// Display is how much room a finished call gets. The default is a line.
	Display Display `yaml:"display"`
	// Grantable says whether the user may allow the tool for a whole run. The default is yes for a client tool alone.
	Grantable *bool `yaml:"grantable"`
	// Source tells a developer where the work is done, such as "MCP server shop". It must hold no secret.
	Source string
	// App names the view that shows a toolbox tool's calls, as an MCP server's ui:// URI.
	App string
	// AppCallable lets the views of the same toolbox call the tool. AppOnly keeps it from the model.
	AppCallable, AppOnly bool
	// Run makes this a server tool. The model and the user both read an error's
	// text. ctx ends on timeout, cancel and shutdown.
	Run func(ctx context.Context, call Invocation) (Output, error)
}

// ErrOutcomeUnknown is wrapped by the error of a server tool that lost touch with whatever
// did its work. The call is tried again if the tool is idempotent.
var ErrOutcomeUnknown = Errorf(ErrUnavailable, "outcome unknown")

// A Toolbox holds server tools that can change while the engine runs, such as an
// MCP server's. Tools is called for every step and must not block. A tool that
// is invalid, or whose name is taken, is not offered.
type Toolbox interface {
	Tools() []Tool
}

// An Invocation is one call of a server tool. User is who began the run.
type Invocation struct {
	User   User
	Thread string
	// CallID stays the same when an idempotent call is tried again.
	CallID string
	Input  json.RawMessage
	// Origin is set if a tool's view made the call, and not a model. See [Call.Origin].
	Origin string
	// UserToken signs a JWT that tells one backend, the audience, for whom the call is made. It lasts
	// two minutes. Send it as [UserHeader]; the backend verifies it with [Engine.PublicKeys].
	UserToken func(audience string) (string, error)
	// Limits are the engine's. An output over ResultBytes is refused, so a tool need read no more.
	Limits Limits
}

// Output is what a server tool returns. An empty JSON is null.
type Output struct {
	JSON  json.RawMessage
	Files []File
	// Data and CardFiles are for the call's card alone, and count with an error too. The model is not sent them.
	Data      json.RawMessage
	CardFiles []File
}

func toolOf(p PageTool) Tool {
	return Tool{
		Name: p.Name, Title: p.Title, Description: p.Description,
		InputSchema: p.InputSchema, OutputSchema: p.OutputSchema,
		NeedsApproval: p.NeedsApproval, Danger: p.Danger, Idempotent: p.Idempotent,
		Summary: p.Summary, Display: p.Display, Grantable: p.Grantable,
		Timeout: time.Duration(max(-1, min(p.Timeout, state.WaitLimit.Milliseconds()))) * time.Millisecond,
	}
}

var toolName = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

// maxSummaryBytes is ample for a line. Each event of a call holds a copy.
const maxSummaryBytes = 500

const anyObject = `{"type":"object","properties":{}}`

func (t *Tool) inputSchema() json.RawMessage {
	if jsonvalue.Absent(t.InputSchema) || string(t.InputSchema) == "{}" {
		return json.RawMessage(anyObject)
	}
	return t.InputSchema
}

func (t *Tool) grantable() bool {
	if t.Grantable == nil {
		return t.Run == nil
	}
	return *t.Grantable
}

func (t *Tool) dangerOf(input json.RawMessage) (danger Danger) {
	if t.DangerOf == nil {
		return cmp.Or(t.Danger, Write)
	}
	defer func() {
		crashed := recover() != nil
		if crashed || !danger.Valid() {
			danger = Destructive
		}
	}()
	return cmp.Or(t.DangerOf(input), Write)
}

// Check reports what is wrong with the tool's definition, if anything. [New] checks every tool.
func (t *Tool) Check() error { return t.check(schema.NewSet(slog.New(slog.DiscardHandler)), true) }

func (t *Tool) check(schemas *schema.Set, trusted bool) error {
	switch {
	case !toolName.MatchString(t.Name) || len(t.Name) > MaxToolName:
		return fmt.Errorf("tool %q: a name is 1 to %d letters, digits, _ or -", shorten.Text(t.Name, 80), MaxToolName)
	case !t.Danger.Valid():
		return fmt.Errorf("tool %q: danger is %q; use read, write or destructive", t.Name, shorten.Text(string(t.Danger), 80))
	case !t.Display.Valid():
		return fmt.Errorf("tool %q: display is %q; use line, card or hidden", t.Name, shorten.Text(string(t.Display), 80))
	case len(t.Summary) > maxSummaryBytes:
		return fmt.Errorf("tool %q: a summary is at most %d bytes", t.Name, maxSummaryBytes)
	case t.Timeout < 0:
		return fmt.Errorf("tool %q: the timeout is negative", t.Name)
	}
	ofObject, err := schemas.Check(t.inputSchema(), trusted)
	if err != nil {
		return fmt.Errorf("tool %q: input schema: %w", t.Name, err)
	}
	if !ofObject {
		return fmt.Errorf(`tool %q: input schema: it needs "type": "object", since models pass named arguments`, t.Name)
	}
	if !jsonvalue.Absent(t.OutputSchema) {
		if _, err := schemas.Check(t.OutputSchema, trusted); err != nil {
			return fmt.Errorf("tool %q: output schema: %w", t.Name, err)
		}
	}
	return nil
}
