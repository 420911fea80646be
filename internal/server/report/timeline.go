// Package report turns stored threads into what an operator reads: a timeline for each, and figures
// over many. The console and the export command both show these. It applies no access rules.
package report

import (
	"context"
	"time"

	"github.com/errand-chat/errand/engine"
)

// EntryType says which fields of an [Entry] are set.
type EntryType string

// The types of entry.
const (
	EntryMessage    EntryType = "message"    // from the user, or a delegate's task
	EntryStep       EntryType = "step"       // a model's reply
	EntryRequest    EntryType = "request"    // a model request that led to no reply
	EntryCheckpoint EntryType = "checkpoint" // the history was shortened; Text is its summary
	EntryNote       EntryType = "note"       // what the engine told the model
	EntryCall       EntryType = "call"
	EntryRun        EntryType = "run" // it follows the entries of its run
)

// An Entry is one thing that happened in a thread. Its JSON form is that of the export.
type Entry struct {
	Type EntryType `json:"type"`
	// Seq is the event that it comes from, or a call's first. A live run and a request have none.
	Seq uint64 `json:"seq,omitzero"`
	// Time is when it began, and Millis how long it took.
	Time   time.Time `json:"time"`
	Millis int64     `json:"ms,omitzero"`
	// Agent is the one at work, and Parent the id of the delegation that it works on.
	Agent  string `json:"agent,omitzero"`
	Parent string `json:"parent,omitzero"`

	Text      string           `json:"text,omitzero"`
	Reasoning string           `json:"reasoning,omitzero"`
	Notice    string           `json:"notice,omitzero"`
	Files     []engine.FileRef `json:"files,omitzero"`
	// Partial marks a step that was cut short, and Replaced a message or step that an edit or a retry took back.
	Partial  bool              `json:"partial,omitzero"`
	Replaced bool              `json:"replaced,omitzero"`
	Requests []engine.ModelUse `json:"requests,omitzero"`
	Rating   *Rating           `json:"rating,omitzero"`

	Call *Call `json:"call,omitzero"`

	// Status, Error and Usage are a run's. A live one has no Usage yet.
	Status engine.Status `json:"status,omitzero"`
	Error  string        `json:"error,omitzero"`
	Usage  engine.Usage  `json:"usage,omitzero"`
}

// A Rating is the latest that an answer has had.
type Rating struct {
	Rating  engine.Rating `json:"rating"`
	Comment string        `json:"comment,omitzero"`
	Time    time.Time     `json:"time"`
}

// ReadTimeline returns all that has happened in a thread, oldest first.
func ReadTimeline(ctx context.Context, s engine.Store, t *engine.Thread) ([]*Entry, error) {
	b := timelineBuilder{messages: map[uint64]*Entry{}, calls: map[string]*Entry{}, agents: map[string]string{}}
	if err := engine.ScanLog(ctx, s, t.Key, t.Seq, b.addEvent); err != nil {
		return nil, err
	}
	b.addRequests(t.Unlogged, nil)
	if b.run != nil {
		b.entries = append(b.entries, b.run)
	}
	return b.entries, nil
}

type timelineBuilder struct {
	entries  []*Entry
	messages map[uint64]*Entry
	calls    map[string]*Entry
	// agents has the one at work on each delegation, and under "" the thread's own.
	agents map[string]string
	// run is the live one. It joins the entries when it ends.
	run *Entry
}

func (b *timelineBuilder) addEvent(e *engine.Event) {
	entry := entryOf(e)
	b.addRequests(e.Uses, entry)
	if entry != nil {
		b.entries = append(b.entries, entry)
	}
	switch e.Type {
	case engine.EventMessage:
		b.messages[e.Seq] = entry
		b.agents[e.Parent] = e.Lane
	case engine.EventCall:
		b.addCall(e)
	case engine.EventRun:
		b.addStatus(e)
	case engine.EventRetract:
		b.markReplaced(e.Withdrawn...)
		b.markReplaced(e.Superseded)
	case engine.EventFeedback:
		b.rate(e)
	case engine.EventTrim, engine.EventNote:
	}
}

// entryOf returns nil for an event that is not an entry by itself.
func entryOf(e *engine.Event) *Entry {
	switch e.Type {
	case engine.EventMessage, engine.EventNote, engine.EventTrim:
	default:
		return nil
	}
	entry := &Entry{Seq: e.Seq, Time: e.Time, Agent: e.Lane, Parent: e.Parent, Text: e.Text(), Files: e.Files}
	switch {
	case e.Type == engine.EventNote:
		entry.Type, entry.Text = EntryNote, e.Note.Text
	case e.Type == engine.EventTrim:
		entry.Type = EntryCheckpoint
		if e.Recap != nil {
			entry.Text = e.Recap.Summary
		}
	case e.Role == engine.RoleUser:
		entry.Type = EntryMessage
	default:
		entry.Type, entry.Reasoning, entry.Notice, entry.Partial = EntryStep, e.Reasoning(), e.Notice(), e.Partial
	}
	return entry
}

// addRequests gives next, which may be nil, the requests that led to it. Each of the others is an entry.
func (b *timelineBuilder) addRequests(uses []engine.ModelUse, next *Entry) {
	fromModel := next != nil && (next.Type == EntryStep || next.Type == EntryCheckpoint)
	for _, use := range uses {
		if !fromModel || use.Stopped {
			b.entries = append(b.entries, &Entry{
				Type: EntryRequest, Time: use.Began, Millis: use.Millis, Agent: b.agents[use.Parent], Parent: use.Parent, Requests: []engine.ModelUse{use},
			})
			continue
		}
		if next.Requests == nil {
			next.Time = use.Began
		}
		next.Requests = append(next.Requests, use)
		next.Millis += use.Millis
	}
}

func (b *timelineBuilder) addCall(e *engine.Event) {
	entry := b.calls[e.Call.ID]
	if entry == nil {
		entry = &Entry{Type: EntryCall, Seq: e.Seq, Time: e.Time, Agent: e.Call.Lane, Parent: e.Call.Parent, Call: &Call{}}
		b.calls[e.Call.ID] = entry
		b.entries = append(b.entries, entry)
	}
	entry.Call.follow(e.Call, e.Time)
	entry.Files, entry.Millis = e.Call.Files, entry.Call.WaitedMillis+entry.Call.RanMillis
}

func (b *timelineBuilder) addStatus(e *engine.Event) {
	if b.run == nil {
		b.run = &Entry{Type: EntryRun, Time: e.Time}
	}
	b.run.Status = e.Status
	if e.Status.Live() {
		return
	}
	b.run.Seq, b.run.Error, b.run.Usage, b.run.Millis = e.Seq, e.Error, e.Usage, millisBetween(b.run.Time, e.Time)
	b.entries, b.run = append(b.entries, b.run), nil
}

func (b *timelineBuilder) markReplaced(seqs ...uint64) {
	for _, seq := range seqs {
		if message := b.messages[seq]; message != nil {
			message.Replaced = true
		}
	}
}

func (b *timelineBuilder) rate(e *engine.Event) {
	answer := b.messages[e.Feedback.Seq]
	switch {
	case answer == nil:
	case e.Feedback.Rating == engine.RatingNone:
		answer.Rating = nil
	default:
		answer.Rating = &Rating{Rating: e.Feedback.Rating, Comment: e.Feedback.Comment, Time: e.Time}
	}
}

// millisBetween is never negative, though the two times may come from the clocks of two nodes.
func millisBetween(from, to time.Time) int64 { return max(to.Sub(from).Milliseconds(), 0) }
