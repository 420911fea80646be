// Package scenario tests agents. It reads scenarios, plays them against a model and the real
// engine with canned tool results, and writes a stored thread as one. docs/testing.md has the format.
package scenario

import (
	"encoding/json"
	"time"

	"github.com/errand-chat/errand/engine"
)

// These types are the file. Their yaml tags read it, and their json tags write it.

type document struct {
	// Defaults hold for each scenario that does not set the same key.
	Defaults  setting    `yaml:",inline" json:"-"`
	Scenarios []Scenario `yaml:"scenarios" json:"scenarios"`
}

// A Scenario is one chat, with what is expected of it.
type Scenario struct {
	Name    string  `yaml:"name" json:"name"`
	Setting setting `yaml:",inline" json:",embed"` //nolint:staticcheck // the option is newer than the linter
	// Only stands in for Turns where there is one. Reading moves it there.
	Only  exchange `yaml:",inline" json:"-"`
	Turns []turn   `yaml:"turns" json:"turns"`

	at place
}

// A setting says who chats with whom, on which page.
type setting struct {
	Agent    string          `yaml:"agent" json:"agent"`
	Claims   json.RawMessage `yaml:"claims" json:"claims,omitzero"`
	TimeZone string          `yaml:"time_zone" json:"time_zone,omitzero"`
	Language string          `yaml:"language" json:"language,omitzero"`
	Page     page            `yaml:",inline" json:"-"`
}

// A page is what the page declares from now on. A nil field leaves what it has.
type page struct {
	Tools   []pageTool      `yaml:"page_tools" json:"page_tools,omitzero"`
	Context json.RawMessage `yaml:"context" json:"context,omitzero"`
}

// A pageTool has the keys of a client tool in the config.
type pageTool struct {
	Name          string          `yaml:"name" json:"name"`
	Title         string          `yaml:"title" json:"title,omitzero"`
	Description   string          `yaml:"description" json:"description,omitzero"`
	InputSchema   json.RawMessage `yaml:"input_schema" json:"input_schema,omitzero"`
	OutputSchema  json.RawMessage `yaml:"output_schema" json:"output_schema,omitzero"`
	NeedsApproval bool            `yaml:"needs_approval" json:"needs_approval,omitzero"`
	Danger        engine.Danger   `yaml:"danger" json:"danger,omitzero"`

	// These change nothing in a play. They are read so that a declaration can be pasted whole.
	Idempotent bool           `yaml:"idempotent" json:"-"`
	Timeout    time.Duration  `yaml:"timeout" json:"-"`
	Summary    string         `yaml:"summary" json:"-"`
	Display    engine.Display `yaml:"display" json:"-"`
	Grantable  bool           `yaml:"grantable" json:"-"`
}

type turn struct {
	Exchange exchange `yaml:",inline" json:",embed"` //nolint:staticcheck // as above
	Page     page     `yaml:",inline" json:",embed"` //nolint:staticcheck // as above

	at place
}

// An exchange is a message with all that follows from it.
type exchange struct {
	Message string       `yaml:"message" json:"message"`
	Note    string       `yaml:"note" json:"note,omitzero"`
	Expect  expectations `yaml:"expect" json:"expect"`
	Results []result     `yaml:"results" json:"results,omitzero"`
	Files   []attachment `yaml:"files" json:"files,omitzero"`
}

// An attachment has a Path, or else a Name and Base64.
type attachment struct {
	Path   string `yaml:"path" json:"-"`
	Name   string `yaml:"name" json:"name"`
	Type   string `yaml:"type" json:"type"`
	Base64 string `yaml:"base64" json:"base64"`

	data []byte
}

// SetShort lets a file be written as its path.
func (a *attachment) SetShort(path string) { a.Path = path }

// A result is what the user, the page or the backend does about a call.
type result struct {
	Tool string `yaml:"tool" json:"tool"`
	// Input, if set, keeps the result for the calls whose input has it.
	Input json.RawMessage `yaml:"input" json:"input,omitzero"`
	// Edit is the input that the user approves in place of the model's.
	Edit json.RawMessage `yaml:"edit" json:"edit,omitzero"`

	Output  json.RawMessage `yaml:"output" json:"output,omitzero"`
	Error   string          `yaml:"error" json:"error,omitzero"`
	Answer  json.RawMessage `yaml:"answer" json:"answer,omitzero"`
	Decline bool            `yaml:"decline" json:"decline,omitzero"`
	Skip    bool            `yaml:"skip" json:"skip,omitzero"`
	Stop    bool            `yaml:"stop" json:"stop,omitzero"`

	Reason string       `yaml:"reason" json:"reason,omitzero"`
	Files  []attachment `yaml:"files" json:"files,omitzero"`
	Page   page         `yaml:",inline" json:",embed"` //nolint:staticcheck // as above

	at place
}

type expectations struct {
	// Calls come in this order, with any others between them. An empty list that is not nil allows no call.
	Calls      []callPattern `yaml:"calls" json:"calls,omitzero"`
	AnyOrder   bool          `yaml:"any_order" json:"any_order,omitzero"`
	NoOthers   bool          `yaml:"no_other_calls" json:"-"`
	NeverCalls []callPattern `yaml:"never_calls" json:"-"`
	Says       []string      `yaml:"says" json:"says,omitzero"`
	NeverSays  []string      `yaml:"never_says" json:"-"`
	Matches    []string      `yaml:"matches" json:"-"`
}

type callPattern struct {
	Tool  string          `yaml:"tool" json:"tool"`
	Input json.RawMessage `yaml:"input" json:"input,omitzero"`
	// Asks, if set, is whether the call waits for an approval.
	Asks *bool `yaml:"asks" json:"asks,omitzero"`
}

// SetShort lets a pattern be written as its tool's name.
func (p *callPattern) SetShort(tool string) { p.Tool = tool }
