package chat

import (
	"encoding/json"
	"time"
)

// Capabilities says what a model can do. The zero value is a text-only model.
type Capabilities struct {
	Tools  bool
	Images bool
	PDFs   bool
	// ContextTokens is the size of the context window; the default is 128,000.
	// Too high a value costs a refused request before the history is shortened.
	ContextTokens int
	// Prices, if set, give each request its [ModelUse.Cost].
	Prices *Prices
}

// Reads reports whether the model can read a file of this media type.
func (c Capabilities) Reads(mediaType string) bool {
	switch KindOfFile(mediaType) {
	case FileText:
		return true
	case FileImage:
		return c.Images
	case FilePDF:
		return c.PDFs
	default:
		return false
	}
}

// A Request is all that a model is told for one step.
//
// Messages starts with a user message and ends with a user or tool message. An
// assistant message with n calls is followed at once by n tool messages, in call order.
type Request struct {
	Instructions string
	Messages     []Message
	Tools        []ToolInfo
	// Tokens is the engine's estimate of the request's size.
	Tokens int
	// Conversation is the same for all steps of one history, and tells nothing about
	// it: a key for a provider's cache. It is empty for a request that stands alone.
	Conversation string
	// Checkpoint changes when the history is shortened. Until then, Messages starts with
	// those of the step before, unless the user has taken back a message or an answer.
	Checkpoint uint64
	// FailFast asks the model to report an outage rather than wait it out, as when a fallback stands ready.
	FailFast bool
}

// Estimate returns the use to count for an attempt at the request that reported none.
// written is the bytes that the model wrote.
func (r *Request) Estimate(written int) Usage {
	return Usage{Input: int64(r.Tokens), Output: int64(written / BytesPerToken)}
}

// ToolInfo describes a tool to a model. InputSchema is a JSON Schema of type object.
type ToolInfo struct {
	Name        string
	Description string
	InputSchema json.RawMessage
}

// Role says who a message is from.
type Role string

// The roles.
const (
	RoleUser      Role = "user"
	RoleAssistant Role = "assistant"
	RoleTool      Role = "tool"
)

// A Message is one entry of a model's history. A user message has text and file
// parts; an assistant message has text, reasoning and call parts; a tool message
// has one result part, then text and file parts for the result's files.
type Message struct {
	Role  Role
	Parts []Part
	// Note marks a user message that the engine wrote, such as the page's context. Its text starts with [NotePrefix].
	Note bool
}

// NotePrefix tells a model that a message is not the user's own.
const NotePrefix = "[Automatic note] "

// DateNoteStart follows [NotePrefix] in the note that tells the date, and the user's time zone and language.
const DateNoteStart = "Today is "

// PartType says which fields of a [Part] are set.
type PartType string

// The part types.
const (
	PartText      PartType = "text"      // Text
	PartReasoning PartType = "reasoning" // Text, which may be empty
	PartCall      PartType = "call"      // CallID, ProviderID, Tool, JSON
	PartResult    PartType = "result"    // CallID, ProviderID, Tool, JSON, Failed
	PartFile      PartType = "file"      // File: an image or PDF that the model can read
	PartNotice    PartType = "notice"    // Text: in a reply, a line for the user that the model is never sent
)

// A Part is a piece of a message.
type Part struct {
	Type PartType
	Text string

	// CallID is made by the engine; a reply leaves it empty.
	CallID string
	// ProviderID is the API's own id for a call. In a reply it may be empty or
	// repeated; in a request it is always set, and no two calls share one.
	ProviderID string
	// Tool and JSON are empty in an [Event], since the [Call] has them.
	Tool string
	// JSON is a call's input or a result's output. In a reply it is whatever the
	// model wrote, valid or not; in a request it is valid, and an input is an object.
	JSON   json.RawMessage
	Failed bool

	File *File

	// Opaque is data that API needs back unchanged, such as signed reasoning.
	// It is stored byte for byte. A model must ignore it when API is not its own.
	Opaque string
	API    string
}

// A Delta is the next piece of a streaming reply.
type Delta struct {
	Text      string
	Reasoning string
	// Input, if set, is more of a call. Streaming calls is optional: only those of the [Reply] are checked and run.
	Input InputDelta
	// WithdrawCalls takes back every call so far, as before a retry.
	WithdrawCalls bool
	// Wait, if set, is shown to the user until the next delta.
	Wait Wait
}

// An InputDelta is the next piece of a call's input. Calls begin in the order that the reply
// will have them in, and their pieces may then take turns.
type InputDelta struct {
	// Index tells the calls of one reply apart.
	Index int
	// Tool is the whole name. Only a call's first piece needs it.
	Tool string
	// Text goes on with the JSON that the reply will hold for the call.
	Text string
}

// A Wait is what a silent step is waiting for. The zero Wait is none.
type Wait struct {
	Reason WaitReason `json:"reason,omitzero"`
	// Until is when the next try starts, for [WaitRetry].
	Until time.Time `json:"until,omitzero"`
}

// WaitReason says what a step is waiting for.
type WaitReason string

// The reasons. A model reports WaitRetry; the engine sees to the others.
const (
	WaitQueued WaitReason = "queued" // its turn, under this server's limits
	WaitRetry  WaitReason = "retry"  // another try, after the model's server failed or asked for a pause
	WaitSlow   WaitReason = "slow"   // the model, which has sent nothing for a while
)

// A Reply is a model's finished step. Its call parts alone decide whether the run goes on.
type Reply struct {
	Parts []Part
	Usage Usage
	// PromptTokens is the size of the prompt, if Usage.Input counts more than that, as after a retry.
	PromptTokens int64
	// Truncated says that the model hit its output limit.
	Truncated bool
	// Refused are the request's files that the reply was made without, since the
	// model's server refused them. The user is told, and they are not sent again.
	Refused []*File
}

// Usage counts tokens. Input includes Cached and CacheWritten.
type Usage struct {
	Input  int64 `json:"input,omitzero"`
	Output int64 `json:"output,omitzero"`
	Cached int64 `json:"cached,omitzero"`
	// CacheWritten is what a provider has put in its cache, if it bills for that.
	CacheWritten int64 `json:"cacheWritten,omitzero"`
}

// Add counts more tokens.
func (u *Usage) Add(more Usage) {
	u.Input += more.Input
	u.Output += more.Output
	u.Cached += more.Cached
	u.CacheWritten += more.CacheWritten
}

// BytesPerToken is for estimates. It errs on the side of more tokens, as JSON and most scripts do.
const BytesPerToken = 3
