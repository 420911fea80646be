package stored

import (
	"bytes"
	"context"
	"strconv"
	"time"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/internal/shared/jsonvalue"
	"github.com/errand-chat/errand/store"
)

// LogBatch is the most records that are asked for at once.
const LogBatch = 512

// eventRecord is the stored form of an event.
type eventRecord struct {
	Type       chat.EventType    `json:"type"`
	Time       time.Time         `json:"time"`
	Role       chat.Role         `json:"role,omitzero"`
	ID         string            `json:"id,omitzero"`
	Lane       string            `json:"lane,omitzero"`
	Parent     string            `json:"parent,omitzero"`
	Parts      []partRecord      `json:"parts,omitzero"`
	Files      []chat.FileRef    `json:"files,omitzero"`
	Partial    bool              `json:"partial,omitzero"`
	Unread     []chat.UnreadFile `json:"unread,omitzero"`
	Call       *chat.Call        `json:"call,omitzero"`
	Status     chat.Status       `json:"status,omitzero"`
	Error      string            `json:"error,omitzero"`
	Usage      chat.Usage        `json:"usage,omitzero"`
	Uses       []chat.ModelUse   `json:"uses,omitzero"`
	ToolsFile  string            `json:"toolsFile,omitzero"`
	Withdrawn  []uint64          `json:"withdrawn,omitzero"`
	Superseded uint64            `json:"superseded,omitzero"`
	Note       *chat.Note        `json:"note,omitzero"`
	Horizon    uint64            `json:"horizon,omitzero"`
	Recap      *chat.Recap       `json:"recap,omitzero"`
	Feedback   *chat.Feedback    `json:"feedback,omitzero"`
	Revision   int               `json:"revision,omitzero"`
	state.RepeatKeys
}

type partRecord struct {
	Type       chat.PartType `json:"type"`
	Text       string        `json:"text,omitzero"`
	CallID     string        `json:"callId,omitzero"`
	ProviderID string        `json:"providerId,omitzero"`
	Opaque     string        `json:"opaque,omitzero"`
	API        string        `json:"api,omitzero"`
}

// These start the names under which a store finds a user's message, a call's last event and an answer's last rating.
const (
	messagePrefix  = "m:"
	callPrefix     = "c:"
	feedbackPrefix = "f:"
)

// replacement is what encoding puts in place of bytes that are not UTF-8.
var replacement = []byte("\uFFFD")

// recordOf also makes the event what a later reader of the record will see.
// The two differ only where encoding has replaced bytes that are not UTF-8.
func recordOf(e *state.Event) store.Record {
	form := eventRecord{
		Type: e.Type, Time: e.Time, Role: e.Role, ID: e.ID, Lane: e.Lane, Parent: e.Parent, Files: e.Files,
		Partial: e.Partial, Unread: e.Unread, Call: e.Call, Status: e.Status, Error: e.Error, Usage: e.Usage, Uses: e.Uses,
		Withdrawn: e.Withdrawn, Superseded: e.Superseded, Note: e.Note, Horizon: e.Horizon, Recap: e.Recap, RepeatKeys: e.RepeatKeys,
		ToolsFile: e.ToolsFile, Feedback: e.Feedback, Revision: e.Revision,
	}
	for _, p := range e.Parts {
		form.Parts = append(form.Parts, partRecord{p.Type, p.Text, p.CallID, p.ProviderID, p.Opaque, p.API})
	}
	r := store.Record{Seq: e.Seq, Data: jsonvalue.Encode(&form)}
	if bytes.Contains(r.Data, replacement) {
		if asRead, err := DecodeEvent(r); err == nil {
			*e = *asRead
		}
	}
	switch {
	case e.Type == chat.EventCall && e.Call.State == chat.CallStateDone:
		r.Name = callPrefix + e.Call.ID
	case e.StartsTurn() && e.ID != "":
		r.Name = messagePrefix + e.ID
	case e.Type == chat.EventFeedback:
		r.Name = feedbackName(e.Feedback.Seq)
	}
	if e.Type == chat.EventMessage && e.Parent == "" {
		r.Search = SearchText(e.Text())
	}
	return r
}

// DecodeEvent returns the event in a record, or [chat.ErrDamaged].
func DecodeEvent(r store.Record) (*state.Event, error) {
	var form eventRecord
	if err := jsonvalue.Decode(r.Data, &form); err != nil {
		return nil, chat.Errorf(chat.ErrDamaged, "event %d is damaged: %v", r.Seq, err)
	}
	if form.Type == "" || form.Type == chat.EventCall && form.Call == nil || form.Type == chat.EventNote && form.Note == nil ||
		form.Type == chat.EventFeedback && form.Feedback == nil {
		return nil, chat.Errorf(chat.ErrDamaged, "event %d is damaged: it is incomplete", r.Seq)
	}
	e := &state.Event{RepeatKeys: form.RepeatKeys, Revision: form.Revision, Event: chat.Event{
		Seq: r.Seq, Type: form.Type, Time: form.Time, Role: form.Role, ID: form.ID, Lane: form.Lane, Parent: form.Parent,
		Files: form.Files, Partial: form.Partial, Unread: form.Unread, Call: form.Call, Status: form.Status, Error: form.Error,
		Usage: form.Usage, Withdrawn: form.Withdrawn, Superseded: form.Superseded, Note: form.Note, Horizon: form.Horizon, Recap: form.Recap,
		ToolsFile: form.ToolsFile, Feedback: form.Feedback, Uses: form.Uses,
	}}
	for _, p := range form.Parts {
		e.Parts = append(e.Parts, chat.Part{Type: p.Type, Text: p.Text, CallID: p.CallID, ProviderID: p.ProviderID, Opaque: p.Opaque, API: p.API})
	}
	return e, nil
}

// FindMessage returns the Seq of the user's message with that id, or [chat.ErrNotFound].
func FindMessage(ctx context.Context, s store.Store, key chat.Key, id string) (uint64, error) {
	r, err := s.Find(ctx, key, messagePrefix+id)
	return r.Seq, err
}

// FindDoneCall returns the last event of a call that is done, or [chat.ErrNotFound].
func FindDoneCall(ctx context.Context, s store.Store, key chat.Key, id string) (*state.Event, error) {
	return findEvent(ctx, s, key, callPrefix+id)
}

// FindFeedback returns the last feedback event about an answer, or [chat.ErrNotFound].
func FindFeedback(ctx context.Context, s store.Store, key chat.Key, answer uint64) (*state.Event, error) {
	return findEvent(ctx, s, key, feedbackName(answer))
}

func feedbackName(answer uint64) string { return feedbackPrefix + strconv.FormatUint(answer, 10) }

func findEvent(ctx context.Context, s store.Store, key chat.Key, name string) (*state.Event, error) {
	r, err := s.Find(ctx, key, name)
	if err != nil {
		return nil, err
	}
	return DecodeEvent(r)
}

// Scan passes on each event after after, up to last, with its record.
// It returns [chat.ErrNoThread] if the thread is deleted meanwhile.
func Scan(ctx context.Context, s store.Store, key chat.Key, after, last uint64, visit func(*chat.Event, store.Record)) error {
	for ; after < last; after += LogBatch {
		records, err := ReadRecords(ctx, s, key, after, min(after+LogBatch, last))
		if err != nil {
			return err
		}
		for _, r := range records {
			e, err := DecodeEvent(r)
			if err != nil {
				return err
			}
			visit(&e.Event, r)
		}
	}
	return nil
}

// ReadRecords returns the records after after, up to last.
func ReadRecords(ctx context.Context, s store.Store, key chat.Key, after, last uint64) ([]store.Record, error) {
	records, err := s.Records(ctx, key, after, int(last-after)) //nolint:gosec // callers ask for a batch
	if err != nil {
		return nil, err
	}
	next := after + 1
	for _, r := range records {
		if r.Seq == next {
			next++
		}
	}
	if next <= last {
		return nil, whyMissing(ctx, s, key, next)
	}
	return records, nil
}

// whyMissing explains why a log lacks an event that its head once counted:
// either the thread was deleted, or it is damaged.
func whyMissing(ctx context.Context, s store.Store, key chat.Key, seq uint64) error {
	t, err := Load(ctx, s, key)
	if err != nil {
		return err
	}
	// The thread may have been deleted and made again since the log was read.
	records, err := s.Records(ctx, key, seq-1, 1)
	if err != nil {
		return err
	}
	if t.Seq < seq || len(records) == 1 && records[0].Seq == seq {
		return chat.ErrNoThread
	}
	return chat.Errorf(chat.ErrDamaged, "event %d is missing", seq)
}
