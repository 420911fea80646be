package chat

import "encoding/json"

// Send is a user's message.
type Send struct {
	// Agent is needed for a new thread. Later it may be left out, but not changed.
	Agent string `json:"agent"`
	Text  string `json:"text"`
	// ID, if set, makes sending the same message again change nothing.
	ID    string `json:"id"`
	Files []File `json:"files"`
	Page
	Locale
	// Scope, if set, must be named by each claim of the run's calls.
	Scope string `json:"scope"`
	// IfIdle refuses the message with [ErrConflict] where it would end a live run.
	IfIdle bool `json:"ifIdle"`
	// Replace, if set, is the Seq of the last user message, which this one edits.
	Replace uint64 `json:"replace"`
	// Keep lists the ids of the edited message's files that stay, before any new Files. Nil keeps all.
	Keep []string `json:"keep"`
}

// Retry is what a page brings to a run that it begins without a message.
type Retry struct {
	Page
	Locale
	Scope string `json:"scope"`
}

// An Approval says what the user saw, and what they want run.
type Approval struct {
	// Seen, if set, is the call's input as it was shown. Any other is an [ErrConflict].
	Seen json.RawMessage `json:"seen"`
	// Input, if set, is the input as the user edited it.
	Input json.RawMessage `json:"input"`
	// Place, if set, is where the user approved. The approval of a client call above read binds the run to it.
	Place *Place `json:"page"`
	// Grant also allows the call's tool until the run ends. The call must be Grantable.
	Grant bool `json:"grant"`
}

// ApproveAll approves several calls at once, or else none.
type ApproveAll struct {
	Calls []CallApproval `json:"calls"`
	// Place is as in an [Approval].
	Place *Place `json:"page"`
}

// A CallApproval names a call, with Seen and Input as in an [Approval].
type CallApproval struct {
	ID    string          `json:"id"`
	Seen  json.RawMessage `json:"seen"`
	Input json.RawMessage `json:"input"`
}

// Undo asks for a call to be taken back.
type Undo struct {
	// Turn takes back every undoable call that the call's turn made on its page.
	Turn bool `json:"turn"`
	// Place and Scope must be those where the call ran.
	Place *Place `json:"page"`
	Scope string `json:"scope"`
}

// Claim asks for the exclusive right to run a call.
type Claim struct {
	// Claim is a fresh random string.
	Claim string `json:"claim"`
	Scope string `json:"scope"`
	// Place, if set, is where the call would run. It is held against the call's Page.
	Place *Place `json:"page"`
	// Undo must be set for a [CallKindUndo], which must not be taken for a call of its tool.
	Undo bool `json:"undo"`
	// LongLived makes the claim last 7 days in place of the tool's timeout, for
	// clients that may wait for a person.
	LongLived bool `json:"-"`
}

// Release gives a claim up.
type Release struct {
	Claim string `json:"claim"`
	// Unused vouches that the handler never began, so the call is simply ready again.
	Unused bool `json:"unused"`
	// HandOver keeps the claim a little longer, for the tab's next document to report under.
	HandOver bool `json:"handOver"`
	// Navigation is as in a [Result].
	Navigation string `json:"navigation"`
}

// Result is what came of a claimed call: an Error, or else Output and Files.
type Result struct {
	Claim  string          `json:"claim"`
	Output json.RawMessage `json:"output"`
	Error  string          `json:"error"`
	Files  []File          `json:"files"`
	// Data and CardFiles are for the call's card alone, also with an Error. The model is not sent them.
	Data      json.RawMessage `json:"data"`
	CardFiles []File          `json:"cardFiles"`
	// Undoable says that the page has an undo handler for the call.
	Undoable bool `json:"undoable"`
	// Navigation, if set, is the id of one that may be under way. A bound run then waits for its [Arrival].
	Navigation string `json:"navigation"`
	// Unclaimed makes the Claim along with the result, unless it has been made. The call must be Repeatable.
	Unclaimed bool `json:"unclaimed"`
	// Next, if set, claims another call in the same commit. The result is stored whether or not that succeeds.
	Next *NextClaim `json:"next"`
	// Scope is as in a [Claim], for Unclaimed and Next.
	Scope string `json:"scope"`
	Page
}

// A NextClaim is a claim that travels with a result, and is made from that result's Scope and Place.
type NextClaim struct {
	Call string `json:"call"`
	// Claim is a fresh random string.
	Claim string `json:"claim"`
}

// A Page is what a page tells the model along with a message or a result.
// With a result, a nil field leaves what the run has.
type Page struct {
	Tools []PageTool `json:"tools"`
	// Context is any JSON value. The model reads the latest, as data.
	Context json.RawMessage `json:"context"`
	// Place, if set, says which page this is.
	Place *Place `json:"page"`
}

// A PageTool is a client tool that a page declares for one run.
// Its fields are those of [engine.Tool], but Timeout is in milliseconds.
type PageTool struct {
	Name          string          `json:"name"`
	Title         string          `json:"title,omitzero"`
	Description   string          `json:"description,omitzero"`
	InputSchema   json.RawMessage `json:"inputSchema,omitzero"`
	OutputSchema  json.RawMessage `json:"outputSchema,omitzero"`
	NeedsApproval bool            `json:"needsApproval,omitzero"`
	Danger        Danger          `json:"danger,omitzero"`
	Idempotent    bool            `json:"idempotent,omitzero"`
	Timeout       int64           `json:"timeout,omitzero"`
	Summary       string          `json:"summary,omitzero"`
	Display       Display         `json:"display,omitzero"`
	Grantable     *bool           `json:"grantable,omitzero"`
	// LookOnly declares no tool. It only gives a Title, Summary and Display to the tool of that name, where that has none.
	LookOnly bool `json:"lookOnly,omitzero"`
}
