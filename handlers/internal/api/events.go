package api

import (
	"bytes"
	"cmp"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/labstack/echo/v4"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/handlers/internal/request"
	"github.com/errand-chat/errand/handlers/internal/sse"
)

func (a *API) watchThread(c echo.Context) error {
	after, err := request.ParseNumber("Last-Event-ID or after", cmp.Or(c.Request().Header.Get("Last-Event-ID"), c.QueryParam("after")))
	if err != nil {
		return err
	}
	ctx, thread := c.Request().Context(), c.Param("thread")
	if !c.QueryParams().Has("wait") {
		if _, err := a.Engine.Thread(ctx, request.User(c), thread); err != nil {
			return err
		}
	}
	feed, err := a.Engine.Watch(ctx, request.User(c), thread, after)
	if err != nil {
		return err
	}
	return a.Streams.Serve(c, feed, []byte(sse.Comment), renderEvents)
}

// messageJSON is a message as clients get it.
type messageJSON struct {
	Role    engine.Role         `json:"role"`
	Text    string              `json:"text"`
	Seq     uint64              `json:"seq"`
	Files   []engine.FileRef    `json:"files,omitzero"`
	Partial bool                `json:"partial,omitzero"`
	Unread  []engine.UnreadFile `json:"unread,omitzero"`
	Notice  string              `json:"notice,omitzero"`
	Rating  engine.Rating       `json:"rating,omitzero"`
	Comment string              `json:"comment,omitzero"`
}

// rated returns the message with its rating, if it has one.
func (m messageJSON) rated(ratings map[uint64]engine.Feedback) messageJSON {
	f := ratings[m.Seq]
	m.Rating, m.Comment = f.Rating, f.Comment
	return m
}

// messageOf reports false for a step that only thought or made calls.
func messageOf(e *engine.Event) (messageJSON, bool) {
	m := messageJSON{Role: e.Role, Text: e.Text(), Seq: e.Seq, Files: e.Files, Partial: e.Partial, Unread: e.Unread, Notice: e.Notice()}
	return m, m.Text != "" || m.Notice != "" || m.Unread != nil || m.Role == engine.RoleUser
}

// eventJSON is an event as clients get it.
type eventJSON struct {
	Type   string `json:"type"`
	CallID string `json:"callId,omitzero"`
	Tool   string `json:"tool,omitzero"`
	Delta  string `json:"delta,omitzero"`
	Lane   string `json:"lane,omitzero"`
	Parent string `json:"parent,omitzero"`
	*messageJSON
	*engine.Wait
	Call       *engine.Call     `json:"call,omitzero"`
	Status     engine.Status    `json:"status,omitzero"`
	Error      string           `json:"error,omitzero"`
	Usage      engine.Usage     `json:"usage,omitzero"`
	Withdrawn  []uint64         `json:"withdrawn,omitzero"`
	Superseded uint64           `json:"superseded,omitzero"`
	Horizon    uint64           `json:"horizon,omitzero"`
	Feedback   *engine.Feedback `json:"feedback,omitzero"`
}

// inLane gives a delegate's text a type of its own, so that a client that joins
// the deltas of an answer never mixes it in.
func (e eventJSON) inLane(lane, parent string) eventJSON {
	if parent != "" {
		e.Type, e.Lane, e.Parent = "delegate_"+e.Type, lane, parent
	}
	return e
}

// renderEvents is the JSON API's renderer. Only stored events have an id.
func renderEvents(out *bytes.Buffer, updates []engine.Update) (err error) {
	write := func(id string, e eventJSON) {
		data, failure := json.Marshal(&e, jsontext.AllowInvalidUTF8(true))
		sse.Write(out, id, data)
		err = cmp.Or(err, failure)
	}
	for _, u := range updates {
		if u.Event != nil {
			if e, ok := eventOf(u.Event); ok {
				write(strconv.FormatUint(u.Event.Seq, 10), e)
			}
		}
		if u.Wait != nil {
			write("", eventJSON{Type: "wait", Wait: u.Wait})
		}
		if u.Input != nil {
			write("", inputOf(u.Input))
		}
		if u.Discard {
			write("", eventJSON{Type: "reset"}.inLane(u.Draft.Lane, u.Draft.Parent))
		}
		if u.Delta.Reasoning != "" {
			write("", eventJSON{Type: "reasoning", Delta: u.Delta.Reasoning}.inLane(u.Draft.Lane, u.Draft.Parent))
		}
		if u.Delta.Text != "" {
			write("", eventJSON{Type: "text", Delta: u.Delta.Text}.inLane(u.Draft.Lane, u.Draft.Parent))
		}
	}
	return err
}

// inputOf needs no type of its own for a delegate, since the call's id tells inputs apart.
func inputOf(in *engine.InputUpdate) eventJSON {
	e := eventJSON{Type: "input", CallID: in.Call.ID, Tool: in.Call.Tool, Delta: in.Delta}
	if in.Discard {
		e.Type = "input_reset"
	}
	if in.Call.Parent != "" {
		e.Lane, e.Parent = in.Call.Lane, in.Call.Parent
	}
	return e
}

func eventOf(e *engine.Event) (eventJSON, bool) {
	out := eventJSON{
		Type: string(e.Type), Call: e.Call, Status: e.Status, Error: e.Error, Usage: e.Usage,
		Withdrawn: e.Withdrawn, Superseded: e.Superseded, Horizon: e.Horizon, Feedback: e.Feedback,
	}
	switch call := e.Call; {
	case e.Type == engine.EventMessage:
		m, ok := messageOf(e)
		out.messageJSON = &m
		return out.inLane(e.Lane, e.Parent), ok
	case e.Type == engine.EventNote:
		return out, false
	case e.Type == engine.EventTrim:
		return out.inLane(e.Lane, e.Parent), true
	case call == nil:
	case call.State == engine.CallStateAwaitingAnswer:
		out.Type = "question"
	case call.Kind == engine.CallKindClient && (call.State == engine.CallStateReady || call.State == engine.CallStateAwaitingApproval):
		out.Type = "client_action"
	}
	return out, true
}
