package views

import (
	"bytes"
	"context"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/views/markdown"
)

// A Live turns one feed's updates into patches for one page. It is for one goroutine.
type Live struct {
	ui *UI
	// drafts holds the text streams of the drafts that the page displays, by id.
	drafts map[string]*markdown.Stream
	// inputs holds the streaming cards that the page displays, by id.
	inputs map[string]*streamingHead
	// resumed says that the page may still show drafts from an earlier stream.
	resumed bool

	// out and err belong to the batch being drawn.
	out *bytes.Buffer
	err error
}

// Live returns a Live for a page that has just had a snapshot or, if resumed,
// that comes from an earlier stream.
func (ui *UI) Live(resumed bool) *Live {
	return &Live{ui: ui, resumed: resumed, drafts: map[string]*markdown.Stream{}, inputs: map[string]*streamingHead{}}
}

// Draw writes the patches for a batch, which the page must get whole. It draws
// nothing that a later update of the batch supersedes.
func (l *Live) Draw(ctx context.Context, out *bytes.Buffer, updates []engine.Update) error {
	l.out, l.err = out, nil
	defer func() { l.out = nil }() // an idle stream must not keep a large buffer alive
	ctx = templ.InitializeContext(ctx)
	if l.resumed {
		l.write("#wait", "textContent", "")
	}
	calls, finished := map[string]*engine.Call{}, map[string]bool{}
	var run *engine.Event
	for _, u := range updates {
		switch e := u.Event; {
		case e == nil:
		case e.Call != nil:
			calls[e.Call.ID] = e.Call
		case e.Role == engine.RoleAssistant:
			finished[e.ID] = true
		case e.Type == engine.EventRun:
			run = e
		}
	}
	for _, u := range updates {
		switch e := u.Event; {
		case u.Wait != nil:
			l.write("#wait", "textContent", templ.EscapeString(l.ui.waitText(*u.Wait)))
		case u.Input != nil && calls[u.Input.Call.ID] == nil:
			l.input(ctx, u.Input)
		case u.Input != nil:
		case u.Discard:
			l.discard(u.Draft.ID)
		case e == nil && !finished[u.Draft.ID]:
			l.delta(ctx, u.Draft, u.Delta)
		case e == nil:
		case e.Call != nil:
			// A card goes where its first event puts it, in the state of its last.
			if latest := calls[e.Call.ID]; latest != nil {
				l.call(ctx, e.Call, latest)
				calls[e.Call.ID] = nil
			}
		case e.Type == engine.EventMessage:
			l.message(ctx, e)
		case e.Type == engine.EventRetract:
			l.retract(ctx, e)
		case e.Type == engine.EventFeedback:
			l.feedback(ctx, *e.Feedback)
		case e.Type == engine.EventTrim && e.ID != "":
			l.draw(ctx, laneOf(e.Parent), "put", l.ui.shortened(e))
		}
	}
	if run != nil {
		out.WriteString(`<hx-patch to="#failure" swap="textContent" data-status="` + string(run.Status) + `">` + templ.EscapeString(failureText(run.Error)) + patchEnd)
	}
	if l.resumed {
		l.dropOldDrafts(updates)
	}
	return l.err
}

func (l *Live) message(ctx context.Context, e *engine.Event) {
	switch {
	case drawn(e):
		if e.Seq == 1 {
			l.write("#welcome", "delete", "")
		}
		l.draw(ctx, laneOf(e.Parent), "put", l.ui.message(e, false, engine.Feedback{}))
		if e.Role == engine.RoleAssistant {
			delete(l.drafts, e.ID)
		}
	case e.Role == engine.RoleAssistant:
		l.discard(e.ID)
	}
}

func (l *Live) call(ctx context.Context, first, latest *engine.Call) {
	delete(l.inputs, latest.ID)
	if first.Late != nil {
		// Its turn may be older than those displayed, and then it has no place.
		l.draw(ctx, "#"+latest.ID, "outerMorph", l.ui.card(latest))
		return
	}
	l.draw(ctx, laneOf(latest.Parent), "put", l.ui.card(latest))
	if hasLane(first) && first.State == engine.CallStateRunning {
		l.draw(ctx, "#"+latest.ID, "afterend", l.ui.lane(latest))
	}
}

func (l *Live) delta(ctx context.Context, d engine.Draft, delta engine.Delta) {
	id, text := draftID(d.ID), l.drafts[d.ID]
	if text == nil {
		// A feed gives a draft from its beginning, so this empties what an earlier stream left.
		l.draw(ctx, laneOf(d.Parent), "put", l.ui.draft(id))
		text = markdown.NewStream(id + "-text")
		l.drafts[d.ID] = text
	}
	if delta.Reasoning != "" {
		l.write("#"+id+" .reasoning div", "beforeend", templ.EscapeString(delta.Reasoning))
	}
	if delta.Text != "" {
		for _, p := range text.Write(delta.Text) {
			l.write("#"+p.Target, p.Swap, p.HTML)
		}
	}
}

func (l *Live) discard(draft string) {
	if l.drafts[draft] != nil {
		delete(l.drafts, draft)
		l.write("#"+draftID(draft), "delete", "")
	}
}

func (l *Live) retract(ctx context.Context, e *engine.Event) {
	for _, seq := range e.Withdrawn {
		l.write(messageAt(seq), "delete", "")
	}
	if e.Superseded != 0 {
		l.draw(ctx, messageAt(e.Superseded), "beforeend", l.ui.note("superseded"))
	}
}

// feedback does nothing to a page that does not display the answer.
func (l *Live) feedback(ctx context.Context, f engine.Feedback) {
	answer := messageAt(f.Seq)
	l.draw(ctx, answer+" > .tools > .answer-rating", "outerMorph", l.ui.ratingButtons(f))
	l.write(answer+" > .answer-comment", "delete", "")
	l.draw(ctx, answer, "beforeend", l.ui.comment(f))
}

func messageAt(seq uint64) string { return "[data-seq='" + strconv.FormatUint(seq, 10) + "']" }

// dropOldDrafts removes the drafts and streaming cards that ended unseen, such as by a restart of the server.
// htmx finds a partial's targets before any patch is applied, so those just redrawn are named.
func (l *Live) dropOldDrafts(updates []engine.Update) {
	l.resumed = false
	var kept []string
	for _, u := range updates {
		switch e := u.Event; {
		case u.Input != nil:
			kept = append(kept, u.Input.Call.ID)
		case u.Draft.ID != "":
			kept = append(kept, draftID(u.Draft.ID))
		case e == nil:
		case e.Call != nil:
			kept = append(kept, e.Call.ID)
		case e.Role == engine.RoleAssistant && drawn(e):
			kept = append(kept, draftID(e.ID))
		}
	}
	l.out.WriteString(`<hx-partial hx-swap="delete" hx-target=":is(.draft,.card[data-state=streaming])`)
	for _, id := range slices.Compact(kept) {
		l.out.WriteString(":not(#" + id + ")")
	}
	l.out.WriteString(`"></hx-partial>`)
}

func (l *Live) draw(ctx context.Context, to, swap string, content templ.Component) {
	l.out.WriteString(patchStart(to, swap))
	if err := content.Render(ctx, l.out); err != nil {
		l.err = err
	}
	l.out.WriteString(patchEnd)
}

func (l *Live) write(to, swap, html string) {
	l.out.WriteString(patchStart(to, swap))
	l.out.WriteString(html)
	l.out.WriteString(patchEnd)
}

func laneOf(parent string) string {
	if parent == "" {
		return "#thread"
	}
	return "#lane-" + parent
}
