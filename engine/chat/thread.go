package chat

import (
	"slices"
	"time"
)

// A Key names a thread. Owner is 1 to 512 bytes of UTF-8 without NUL; Thread is 1
// to 128 of A-Z, a-z, 0-9, _ and -.
type Key struct {
	Owner  string
	Thread string
}

// A Thread is a conversation as it stood at one event.
type Thread struct {
	Key
	Agent   string
	Title   string
	Status  Status
	Created time.Time
	// Updated is when the last run began.
	Updated time.Time
	// Seq is the last event. Watch after it to hear of all that follows.
	Seq uint64
	// LastMessage is the Seq of the last user message, the one that can be edited.
	LastMessage uint64
	// Horizon is the first event that the model reads as it is, and not in a summary; 0 if it reads all.
	Horizon uint64
	// Open holds the calls that are not done, lane by lane and in order, and then the side calls.
	Open []Call
	// Unlogged are the requests of stopped steps that no event has in its Uses yet.
	Unlogged []ModelUse
}

// NeedsUser reports whether the run waits for the owner: to approve, to answer, or
// to open a page. A call that a page is running, and those queued behind it, need nobody.
func (t *Thread) NeedsUser() bool {
	has := func(state CallState) bool {
		return slices.ContainsFunc(t.Open, func(c Call) bool { return c.State == state && !c.IsSide() })
	}
	return has(CallStateAwaitingApproval) || has(CallStateAwaitingAnswer) || has(CallStateReady) && !has(CallStateClaimed)
}

// An Update is one thing that a feed reports: an Event, a Wait, an Input, or else news of a Draft's text.
type Update struct {
	Event *Event
	// Wait is what the run is waiting for from now on. The zero Wait ends that.
	Wait *Wait

	Draft Draft
	// Input is news of a call that the draft's model is writing.
	Input *InputUpdate
	// Delta continues the draft. A feed gives each draft from its beginning.
	Delta Delta
	// Discard takes back all of the draft's text so far: its step runs again,
	// or has ended with less text.
	Discard bool
}

// An InputUpdate continues a call's input, or takes the call back. A call that
// is written at once has none. Any other ends with Discard, or with an event of the call that has its id.
type InputUpdate struct {
	Call *DraftCall
	// Delta is JSON text as the model wrote it, unchecked. A feed gives each input from its beginning.
	Delta string
	// Discard says that the call will not come to be. Its id is not used again.
	Discard bool
}

// A DraftCall is what is known of a call before its input. It has no Input, State or Step, and must not be changed.
type DraftCall struct {
	Call
	// MayAsk says that the tool, or its danger for some input, needs approval.
	MayAsk bool `json:"mayAsk,omitzero"`
}

// A Draft names a step whose text is streaming. It ends with the message that has its ID.
type Draft struct {
	ID     string
	Lane   string
	Parent string
}
