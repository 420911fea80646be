// Package state holds the rules of a thread: its state, and the transitions that change it.
//
// A transition is a method of [Change]. It reads the thread and an [Env], edits the thread
// and collects events. The package imports no store, network or random source, and is handed
// no function, so the same inputs always give the same change.
package state

import (
	"bytes"
	"cmp"
	"encoding/json"
	"iter"
	"slices"
	"time"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
)

const (
	// WaitLimit is how long a call waits for a page or a person.
	WaitLimit = 7 * 24 * time.Hour
	// staleAfter is how long a call above read may wait before it needs a new approval.
	staleAfter = 10 * time.Minute
	// maxTries bounds how often an idempotent tool is started.
	maxTries = 3
	// maxClaims bounds the claims of a call, each of which logs its input anew. Only
	// claims that were given back unused can outnumber the tries.
	maxClaims = 32
)

// A Thread is all that a transition needs without the log. Its JSON form is stored.
type Thread struct {
	Key chat.Key `json:"-"`
	// Version is that of the stored head; 0 for a thread that does not exist yet.
	Version int64 `json:"-"`

	Agent   string      `json:"agent"`
	Title   string      `json:"title"`
	Created time.Time   `json:"created"`
	Updated time.Time   `json:"updated"`
	Seq     uint64      `json:"seq"`
	Status  chat.Status `json:"status"`
	Turn    Turn        `json:"turn"`
	// Memory is the root agent's. Format 1 has a horizon in its place, which is not read:
	// the turns that it left out come back, summarised if need be.
	Memory Memory      `json:"memory,omitzero"`
	Locale chat.Locale `json:"locale,omitzero"`
	// ToolOrder names the page's tools as the model was last offered them.
	ToolOrder []string `json:"toolOrder,omitzero"`
	// ToolsFiles are the last few that the log has named, the latest first.
	ToolsFiles []ToolsFile `json:"toolsFiles,omitzero"`
	// LastPage is the id of the page that the model last knew the user to be on.
	LastPage string `json:"lastPage,omitzero"`
	// Rated says that the log has a feedback event.
	Rated bool `json:"rated,omitzero"`
	// Undoable holds the calls that can still be undone, oldest first.
	Undoable []Undoable `json:"undoable,omitzero"`
	// Side holds the open calls that belong to no run.
	Side []*OpenCall `json:"side,omitzero"`
	// SideAlike is set only in the stored form, in place of some of Side.
	SideAlike []AlikeCall `json:"sideAlike,omitzero"`
	// Unlogged holds the model requests that the next event will carry.
	Unlogged []chat.ModelUse `json:"unlogged,omitzero"`
	// Run is nil unless a run is live.
	Run *Run `json:"run,omitzero"`
}

// A Turn is what regenerating or editing needs to know of the last turn.
type Turn struct {
	Message uint64         `json:"message"`
	Files   []chat.FileRef `json:"files,omitzero"`
	// Titled says that the thread's title was made from the message, so an edit makes it anew.
	Titled bool `json:"titled,omitzero"`
	// Acted says that the turn has made a call.
	Acted bool `json:"acted,omitzero"`
	// Answer is the step that ended the turn without calls, if any. It stands
	// while a retry runs, but that run's model does not read it.
	Answer uint64 `json:"answer,omitzero"`
	// Partial says that the answer was cut short.
	Partial bool `json:"partial,omitzero"`
	// Page is the one that the turn's last run ended bound to, and Scope is that run's.
	Page  chat.Place `json:"page,omitzero"`
	Scope string     `json:"scope,omitzero"`
}

// A Run is the work that a message or a retry has begun.
type Run struct {
	Sender
	Scope   string          `json:"scope,omitzero"`
	Tools   []chat.PageTool `json:"tools,omitzero"`
	Context json.RawMessage `json:"context,omitzero"`
	Steps   int             `json:"steps,omitzero"`
	Usage   chat.Usage      `json:"usage,omitzero"`
	// Grants holds the tools that the user has allowed for the rest of the run.
	Grants []string `json:"grants,omitzero"`
	// Binding is nil unless the run's sender has named a page.
	Binding *Binding `json:"binding,omitzero"`
	// Restored says that the run has come back from a backup.
	Restored bool `json:"restored,omitzero"`
	// Declined holds a fingerprint of each tool and input that the user declined.
	Declined []string `json:"declined,omitzero"`
	// Trace is nil unless the run began on a node that traces.
	Trace *Trace `json:"trace,omitzero"`
	// Lanes starts with the root; a delegate's lane comes after its parent's.
	Lanes []*Lane `json:"lanes"`
}

// A Sender is what a run keeps of the user who began it.
type Sender struct {
	Claims        jsonvalue.Exact `json:"claims,omitzero"`
	PartialClaims bool            `json:"partialClaims,omitzero"`
	// Address is the digest of an anonymous user's network address.
	Address string `json:"address,omitzero"`
}

// A Lane has a step under way or open calls, never both. With neither, it is due a step, which a navigation may hold back.
type Lane struct {
	Agent string `json:"agent"`
	// Parent is the delegation that the lane works on, and Start the Seq of its task.
	Parent string      `json:"parent,omitzero"`
	Start  uint64      `json:"start,omitzero"`
	Depth  int         `json:"depth,omitzero"`
	Step   *Job        `json:"step,omitzero"`
	Calls  []*OpenCall `json:"calls,omitzero"`
	// Alike is set only in the stored form, in place of some of the Calls.
	Alike []AlikeCall `json:"alike,omitzero"`
	// FailedModels holds the places, among the agent's model and its fallbacks, of those that were down for this step.
	FailedModels []int `json:"failedModels,omitzero"`
	// Memory is a delegate's. See [Thread.MemoryOf].
	Memory Memory `json:"memory,omitzero"`
}

// An AlikeCall is the short stored form of an open call that has all else in common with another.
type AlikeCall struct {
	// Like is the other's place among the calls that are stored whole. At is this one's place among all.
	Like  int             `json:"like,omitzero"`
	At    int             `json:"at"`
	ID    string          `json:"id"`
	Input json.RawMessage `json:"input"`
	Seq   uint64          `json:"seq"`
	// Later is how many milliseconds its Since is after the other's.
	Later   int64  `json:"later,omitzero"`
	Claim   string `json:"claim,omitzero"`
	Decided uint64 `json:"decided,omitzero"`
	Job     *Job   `json:"job,omitzero"`
	Undoes  string `json:"undoes,omitzero"`
}

// A Job is work that a node has under way: a model request or a server tool.
// Only the outcome of a job that the state still lists is accepted, which fences
// off a cancelled job and a node that was taken for dead.
type Job struct {
	ID   string `json:"id"`
	Node string `json:"node"`
	// Engine is the one, of those that have used the node's store, that made the job.
	Engine string `json:"engine,omitzero"`
	// After is the thread's Seq when the job was made.
	After uint64 `json:"after"`
	// Left is set while the job waits for a node that has its agent.
	Left *Left `json:"left,omitzero"`
}

// An OpenCall is a call that is not done, with the terms that it was made under.
type OpenCall struct {
	Call  chat.Call `json:"call"`
	Terms Terms     `json:"terms,omitzero"`
	// SameTermsAs is set only in the stored form, in place of Terms: the call that has them.
	SameTermsAs string `json:"like,omitzero"`
	// Made is when the model made the call, in Unix milliseconds.
	Made int64 `json:"made,omitzero"`
	// Seq and Since are those of the call's last change of state.
	Seq   uint64    `json:"seq"`
	Since time.Time `json:"since"`
	RepeatKeys
	// Renewed is the server's start from which a claim's time was counted anew.
	Renewed time.Time `json:"renewed,omitzero"`
	// LongLived marks a claim that lasts as long as an unclaimed call would.
	LongLived bool `json:"patient,omitzero"`
	// HandedOver is when the claim was left to its tab's next document.
	HandedOver time.Time `json:"handedOver,omitzero"`
	// AsksOnlyForMove says that a moved call was ready until its page was left.
	AsksOnlyForMove bool `json:"asksOnlyForMove,omitzero"`
	// View is set for a call that a tool's view has made.
	View *View `json:"view,omitzero"`
	// EndedClaims cannot be made again.
	EndedClaims []string `json:"spent,omitzero"`
	Job         *Job     `json:"job,omitzero"`
}

// RepeatKeys let a call, open or done, recognise a command that is sent again.
type RepeatKeys struct {
	// Claim is the call's last.
	Claim string `json:"claim,omitzero"`
	// Decided is the Seq of its approval.
	Decided uint64 `json:"decided,omitzero"`
	// Confirmed says that the approval took an earlier edit as it stood.
	Confirmed bool `json:"confirmed,omitzero"`
}

// Terms are what a call keeps of its tool's declaration.
type Terms struct {
	InputSchema  json.RawMessage `json:"inputSchema,omitzero"`
	OutputSchema json.RawMessage `json:"outputSchema,omitzero"`
	Idempotent   bool            `json:"idempotent,omitzero"`
	TimeoutMS    int64           `json:"timeoutMs,omitzero"`
	// ByPage says that the page declared the tool, and not the server.
	ByPage    bool `json:"byPage,omitzero"`
	Grantable bool `json:"grantable,omitzero"`
}

// Equal reports whether two calls could share their terms.
func (t Terms) Equal(other Terms) bool {
	return t.Idempotent == other.Idempotent && t.TimeoutMS == other.TimeoutMS && t.ByPage == other.ByPage && t.Grantable == other.Grantable &&
		bytes.Equal(t.InputSchema, other.InputSchema) && bytes.Equal(t.OutputSchema, other.OutputSchema)
}

// Timeout returns how long the tool may run.
func (t Terms) Timeout() time.Duration {
	return cmp.Or(time.Duration(t.TimeoutMS)*time.Millisecond, chat.DefaultTimeout)
}

// Predates reports whether the call was made before a config came into force, and so perhaps under another.
func (o *OpenCall) Predates(since time.Time) bool { return o.Made <= since.UnixMilli() }

// Waiting reports whether the call has yet to begin.
func (o *OpenCall) Waiting() bool {
	return o.Call.State == chat.CallStateReady || o.Call.State == chat.CallStateAwaitingApproval
}

// repeatable reports whether a first try of the call would do no harm, should its claim be refused.
func (o *OpenCall) repeatable() bool {
	untouched := o.Call.State == chat.CallStateReady && o.Call.Tries == 0 && !o.Call.Approved && !o.Call.Granted
	return untouched && o.Call.Kind == chat.CallKindClient && o.Call.Danger == chat.DangerRead && o.Terms.Idempotent
}

// Shown returns the call as its owner sees it.
func (o *OpenCall) Shown() chat.Call {
	call := o.Call
	call.Grantable = o.grantable() && !call.Granted
	call.Repeatable = o.repeatable()
	if call.State == chat.CallStateAwaitingApproval {
		call.InputSchema = o.Terms.InputSchema
	}
	return call
}

// due returns when the call changes by itself; zero for a call that the server is running.
func (o *OpenCall) due() time.Time {
	switch {
	case o.Call.State == chat.CallStateRunning:
		return time.Time{}
	case o.Call.State == chat.CallStateClaimed && !o.LongLived:
		return o.claimDue()
	case o.Call.IsSide(), o.Call.State == chat.CallStateReady && o.Call.Danger != chat.DangerRead:
		return o.Since.Add(staleAfter)
	default:
		return o.Since.Add(WaitLimit)
	}
}

// claimDue returns when a claim ends: at its tool's timeout, or sooner if it has been handed over.
func (o *OpenCall) claimDue() time.Time {
	timeout := cmp.Or(o.Renewed, o.Since).Add(o.Terms.Timeout())
	if o.HandedOver.IsZero() {
		return timeout
	}
	from := o.HandedOver
	if o.Renewed.After(from) {
		from = o.Renewed
	}
	if due := from.Add(handOverWait); due.Before(timeout) {
		return due
	}
	return timeout
}

// Public returns the thread as its owner sees it.
func (t *Thread) Public() chat.Thread {
	p := chat.Thread{
		Key: t.Key, Agent: t.Agent, Title: t.Title, Status: t.Status, Created: t.Created, Updated: t.Updated,
		Seq: t.Seq, LastMessage: t.Turn.Message, Horizon: t.Memory.Checkpoint.Horizon, Unlogged: t.Unlogged,
	}
	for o := range t.Calls() {
		p.Open = append(p.Open, o.Shown())
	}
	return p
}

// Lanes returns those of the live run, if any.
func (t *Thread) Lanes() []*Lane {
	if t.Run == nil {
		return nil
	}
	return t.Run.Lanes
}

// Calls yields the open calls of every lane, and then the side calls.
func (t *Thread) Calls() iter.Seq[*OpenCall] {
	return func(yield func(*OpenCall) bool) {
		for _, l := range t.Lanes() {
			for _, o := range l.Calls {
				if !yield(o) {
					return
				}
			}
		}
		for _, o := range t.Side {
			if !yield(o) {
				return
			}
		}
	}
}

// FindCall returns the open call with that id, or nil.
func (t *Thread) FindCall(id string) *OpenCall {
	for o := range t.Calls() {
		if o.Call.ID == id {
			return o
		}
	}
	return nil
}

// FindLane returns the lane that works on a delegation, or for "" the root's. It is nil if there is none.
func (t *Thread) FindLane(parent string) *Lane {
	for _, l := range t.Lanes() {
		if l.Parent == parent {
			return l
		}
	}
	return nil
}

// Jobs returns the steps and server tools under way.
func (t *Thread) Jobs() (jobs []*Job) {
	for _, l := range t.Lanes() {
		if l.Step != nil {
			jobs = append(jobs, l.Step)
		}
	}
	for o := range t.Calls() {
		if o.Job != nil {
			jobs = append(jobs, o.Job)
		}
	}
	return jobs
}

// FindJob returns the lane or the call that the job belongs to; neither if the job is over.
func (t *Thread) FindJob(id string) (*Lane, *OpenCall) {
	for _, l := range t.Lanes() {
		if l.Step != nil && l.Step.ID == id {
			return l, nil
		}
	}
	for o := range t.Calls() {
		if o.Job != nil && o.Job.ID == id {
			return nil, o
		}
	}
	return nil, nil
}

// Nodes returns those that have a job under way.
func (t *Thread) Nodes() (nodes []string) {
	for _, j := range t.Jobs() {
		if !slices.Contains(nodes, j.Node) {
			nodes = append(nodes, j.Node)
		}
	}
	return nodes
}

// Due returns the first deadline of the run or of any call; zero if there is none.
func (t *Thread) Due() time.Time {
	first := t.arrivalDue()
	if left := t.firstLeft(); left != nil && (first.IsZero() || left.Until.Before(first)) {
		first = left.Until
	}
	for o := range t.Calls() {
		if due := o.due(); !due.IsZero() && (first.IsZero() || due.Before(first)) {
			first = due
		}
	}
	return first
}
