package chat

import (
	"encoding/json"

	"github.com/errand-chat/errand/internal/shared/jsonvalue"
)

const (
	// MaxToolName is the longest name of a tool that every model API takes.
	MaxToolName = 64
	// AskTool is the tool that puts a question to the user.
	AskTool = "ask_user"
	// RecallTool reads what has been left out of a prompt. It is offered from a lane's first checkpoint on.
	RecallTool = "errand_recall"
	// MaxOptions is how many answers a question may offer.
	MaxOptions = 100
	// DelegatePrefix and an agent's slug name the tool that hands it a task.
	DelegatePrefix = "delegate_"
)

// CallKind says who gives a call its result.
type CallKind string

// The kinds of call.
const (
	CallKindClient     CallKind = "client"     // a handler in the page
	CallKindServer     CallKind = "server"     // a Go function or an MCP server
	CallKindQuestion   CallKind = "question"   // the user
	CallKindDelegation CallKind = "delegation" // another agent
	CallKindUndo       CallKind = "undo"       // the undo handler of a client tool, in the page
)

// Display says how much room a finished call gets in a transcript. An approval or a failure is never hidden.
type Display string

// The displays. A tool that names none gets a line.
const (
	DisplayLine   Display = "line"
	DisplayCard   Display = "card"
	DisplayHidden Display = "hidden"
)

// Valid reports whether d is one of the displays, or empty.
func (d Display) Valid() bool {
	return d == "" || d == DisplayLine || d == DisplayCard || d == DisplayHidden
}

// CallState is where a call stands.
type CallState string

// The states of a call.
const (
	CallStateAwaitingApproval CallState = "awaiting_approval"
	CallStateAwaitingAnswer   CallState = "awaiting_answer"
	CallStateReady            CallState = "ready"
	CallStateClaimed          CallState = "claimed"
	CallStateRunning          CallState = "running"
	CallStateDone             CallState = "done"
)

// Outcome is how a call came to be done.
type Outcome string

// The outcomes. All but Succeeded come with an Error.
const (
	OutcomeSucceeded Outcome = "succeeded"
	OutcomeFailed    Outcome = "failed"   // it ran and failed, or its output was bad
	OutcomeRejected  Outcome = "rejected" // it never ran: unknown tool, bad input, or its page was left
	OutcomeDeclined  Outcome = "declined"
	OutcomeSkipped   Outcome = "skipped"
	OutcomeStopped   Outcome = "stopped" // the run ended before it began
	OutcomeExpired   Outcome = "expired" // nobody came
	OutcomeUnknown   Outcome = "unknown" // it began, and may or may not have had its effect
)

// A Call is one use of a tool. All of it may be shown to the thread's owner.
type Call struct {
	ID    string `json:"id"`
	Tool  string `json:"tool"`
	Title string `json:"title,omitzero"`
	// Summary, Display and App are the tool's. Summary is a template over the input.
	Summary string          `json:"summary,omitzero"`
	Display Display         `json:"display,omitzero"`
	App     string          `json:"app,omitzero"`
	Kind    CallKind        `json:"kind"`
	Input   json.RawMessage `json:"input"`
	State   CallState       `json:"state"`
	Danger  Danger          `json:"danger"`
	// Lane is the slug of the agent that made the call, and Parent the id of the
	// delegation that it was working on, if any.
	Lane   string `json:"lane"`
	Parent string `json:"parent,omitzero"`
	// Step is the Seq of the message that made the call. Calls of one step share it.
	// For a side call it is the first event of the command that made it.
	Step uint64 `json:"step"`
	// Undoes is the id of the call that a [CallKindUndo] takes back. It has that call's tool and input.
	Undoes string `json:"undoes,omitzero"`
	// Origin is the id of the call whose view made this one.
	Origin string `json:"origin,omitzero"`
	// Manual says that a developer made the call, to try its handler. No model hears of it.
	Manual bool `json:"manual,omitzero"`
	// Scope, if set, must be named by a claim.
	Scope string `json:"scope,omitzero"`
	// Page is the page and tab that a client call is for, if its run is bound to one.
	Page *Place `json:"page,omitzero"`

	// Titles label the members of Input and Output, by path: input.lines.amount. They come from the tool's schemas.
	Titles map[string]string `json:"titles,omitzero"`
	// InputSchema is set while the call awaits approval, for editing its input.
	InputSchema json.RawMessage `json:"inputSchema,omitzero"`
	// Stale says that the call awaits approval because it waited too long.
	Stale bool `json:"stale,omitzero"`
	// Restored says that the call is stale because its run came back from a backup: it may have run since.
	Restored bool `json:"restored,omitzero"`
	// Moved says that the call awaits approval while the user is on another page than its own.
	Moved    bool `json:"moved,omitzero"`
	Approved bool `json:"approved,omitzero"`
	// Grantable says that an approval may allow the tool for the rest of the run, and Grants that this call's did.
	Grantable bool `json:"grantable,omitzero"`
	Grants    bool `json:"grants,omitzero"`
	// Granted says that such a grant covers the call. Nobody has then approved its input.
	Granted bool `json:"granted,omitzero"`
	// Proposed is the model's input, if the user edited it.
	Proposed json.RawMessage `json:"proposed,omitzero"`
	// Repeatable says that the ready call only reads and is idempotent, so it need not wait for its claim. See [Result.Unclaimed].
	Repeatable bool `json:"repeatable,omitzero"`
	// Tries counts how often the tool was started.
	Tries int `json:"tries,omitzero"`

	Outcome Outcome         `json:"outcome,omitzero"`
	Output  json.RawMessage `json:"output,omitzero"`
	Error   string          `json:"error,omitzero"`
	// Faults are what is wrong with the input of a rejected call.
	Faults []Fault `json:"faults,omitzero"`
	// Reason is why the user declined.
	Reason string    `json:"reason,omitzero"`
	Files  []FileRef `json:"files,omitzero"`
	// Data and CardFiles are for the call's card alone. The model is not sent them.
	Data      json.RawMessage `json:"data,omitzero"`
	CardFiles []FileRef       `json:"cardFiles,omitzero"`
	// Undoable says that the page which ran the call could undo it. It stays set once it is undone.
	Undoable bool `json:"undoable,omitzero"`
	// Late is a result that came after the call was closed. The model does not read it.
	Late *LateResult `json:"late,omitzero"`
}

// IsSide reports whether the call is the user's and not a model's: an undo, a call of a tool's view, or a manual one.
// It belongs to no run. It can come at any time, and leaves the thread's status alone.
func (c *Call) IsSide() bool { return c.Undoes != "" || c.Origin != "" || c.Manual }

// A LateResult is what a handler reported after its call was closed as [OutcomeUnknown].
type LateResult struct {
	Output json.RawMessage `json:"output,omitzero"`
	Error  string          `json:"error,omitzero"`
}

// ResultJSON returns what the model reads as the result of a done call.
func (c *Call) ResultJSON() json.RawMessage {
	if c.Outcome == OutcomeSucceeded {
		return c.Output
	}
	return jsonvalue.Encode(struct {
		Error  string `json:"error"`
		Reason string `json:"reason,omitzero"`
	}{c.Error, c.Reason})
}

// QuestionInput is the input of a [CallKindQuestion] call.
type QuestionInput struct {
	Question string `json:"question"`
	// Type is text, number, boolean, choice or choices.
	Type    string   `json:"type"`
	Options []string `json:"options,omitzero"`
}

// Question returns the input of a question that awaits, or had, an answer.
func (c *Call) Question() (q QuestionInput) {
	_ = jsonvalue.Decode(c.Input, &q) // the input of a rejected question may not fit; it is then left empty
	return q
}

// A Fault is one way in which a value fails its schema.
type Fault struct {
	// Path holds the names and indexes that lead to the faulty part. For a member
	// that is missing or not allowed, it ends with that member's name.
	Path []string `json:"path"`
	// Rule is the schema's keyword, such as required, type or minLength. It is
	// exactNumber for a number that JavaScript would read as another.
	Rule string `json:"rule"`
	// Limit is the keyword's value as text, with ", " between the entries of a
	// list. It is empty for a keyword such as required, which has none to show.
	Limit string `json:"limit"`
}
