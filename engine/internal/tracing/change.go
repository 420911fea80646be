package tracing

import (
	"context"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/state"
)

// A Watch makes the spans that one change ends. A nil one does nothing.
type Watch struct {
	tracer *Tracer
	change *state.Change
	// run is the one that was live before the change, and calls are those that were open.
	run      *state.Run
	calls    map[string]openCall
	firstSeq uint64
}

// Watch notes how a thread stands. Call it before the change's first transition.
func (t *Tracer) Watch(c *state.Change) *Watch {
	if t == nil {
		return nil
	}
	w := &Watch{tracer: t, change: c, run: c.Run, calls: map[string]openCall{}, firstSeq: c.Seq + 1}
	for o := range c.Calls() {
		call := openCall{made: o.Since, since: o.Since, state: o.Call.State, tries: o.Call.Tries}
		if o.Made != 0 { // a question and a delegation have only one state, and no Made
			call.made = time.UnixMilli(o.Made)
		}
		w.calls[o.Call.ID] = call
	}
	return w
}

// BeforeCommit gives a run that the change has begun its trace, under the span of ctx if there is one.
// The sampler's decision is stored with the run, so every node follows it.
func (w *Watch) BeforeCommit(ctx context.Context) {
	if w == nil || w.change.Run == nil || w.change.Run == w.run {
		return
	}
	s := w.tracer.agentSpan(w.change.Key.Thread, w.change.Agent)
	s.id, s.parent = randomID(), trace.SpanContextFromContext(ctx)
	id := w.tracer.decide(s)
	if !id.IsValid() {
		return
	}
	stored := &state.Trace{ID: id.TraceID().String(), Span: id.SpanID().String(), Sampled: id.IsSampled(), Began: w.change.Updated}
	if s.parent.IsValid() {
		stored.Parent = s.parent.SpanID().String()
	}
	w.change.Run.Trace = stored
}

// Committed makes the spans, once the change is stored.
func (w *Watch) Committed() {
	if w == nil {
		return
	}
	for _, e := range w.change.Events {
		switch {
		case e.Type == chat.EventCall:
			w.callChanged(&e.Event)
		case e.Type == chat.EventRun && !e.Status.Live():
			w.runEnded(&e.Event)
		}
	}
}

func (w *Watch) runEnded(e *chat.Event) {
	id := runID(w.run)
	if !id.IsSampled() {
		return
	}
	s := w.tracer.agentSpan(w.change.Key.Thread, w.change.Agent)
	s.id, s.began = id, w.run.Trace.Began
	if parent, err := trace.SpanIDFromHex(w.run.Trace.Parent); err == nil {
		s.parent = id.WithSpanID(parent)
	}
	s.attributes = append(s.attributes, outcomeKey.String(string(e.Status)))
	s.attributes = append(s.attributes, usageAttributes(e.Usage)...)
	if e.Status == chat.StatusFailed {
		s.errorType = string(e.Status)
	}
	w.tracer.record(s, e.Time)
}

func (t *Tracer) agentSpan(thread, agent string) span {
	attributes := []attribute.KeyValue{operationKey.String("invoke_agent"), agentKey.String(agent), conversationKey.String(thread)}
	return span{name: "invoke_agent " + agent, attributes: append(attributes, modelAttributes(t.modelOf(agent))...)}
}
