package api

import (
	"cmp"
	"context"
	"io"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/errand-chat/errand/engine"
)

// The exported types copy fields one by one, since events also hold claims and opaque model data.
type exportedThread struct {
	threadSummary
	Created  time.Time    `json:"created"`
	Error    string       `json:"error,omitzero"`
	Usage    engine.Usage `json:"usage"`
	Messages entryList    `json:"messages"`
	Calls    entryList    `json:"calls"`
}

type exportedMessage struct {
	messageJSON
	Reasoning  string    `json:"reasoning,omitzero"`
	Lane       string    `json:"lane"`
	Parent     string    `json:"parent,omitzero"`
	Time       time.Time `json:"time"`
	Superseded bool      `json:"superseded,omitzero"`
}

type exportedCall struct {
	*engine.Call
	// Time is when the call last changed.
	Time time.Time `json:"time"`
}

func exportJSON(ctx context.Context, w io.Writer, t *engine.TranscriptReader) error {
	thread := exportedThread{
		threadSummary: summarize(t.Thread), Created: t.Created, Error: t.Error, Usage: t.Usage,
		Messages: entryList{ctx, t, engine.EventMessage},
		Calls:    entryList{ctx, t, engine.EventCall},
	}
	return json.MarshalEncode(jsontext.NewEncoder(w, jsontext.AllowInvalidUTF8(true)), thread)
}

// An entryList is a JSON array whose items are read as they are written.
type entryList struct {
	ctx    context.Context
	thread *engine.TranscriptReader
	kind   engine.EventType
}

func (l entryList) MarshalJSONTo(out *jsontext.Encoder) error {
	if err := out.WriteToken(jsontext.BeginArray); err != nil {
		return err
	}
	for e, err := range l.thread.Entries(l.ctx, l.kind) {
		if err != nil {
			return err
		}
		if err := json.MarshalEncode(out, l.item(e)); err != nil {
			return err
		}
	}
	return out.WriteToken(jsontext.EndArray)
}

func (l entryList) item(e *engine.Event) any {
	if e.Call != nil {
		return exportedCall{e.Call, e.Time}
	}
	message, _ := messageOf(e)
	return exportedMessage{
		messageJSON: message.rated(l.thread.Ratings), Reasoning: e.Reasoning(), Lane: cmp.Or(e.Lane, l.thread.Agent),
		Parent: e.Parent, Time: e.Time, Superseded: slices.Contains(l.thread.Superseded, e.Seq),
	}
}
