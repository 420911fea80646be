package tracing

import (
	"context"
	"strconv"
	"strings"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/state"
)

// An openCall is what a Watch keeps of one.
type openCall struct {
	made, since time.Time
	state       chat.CallState
	tries       int
}

// InTool returns the context for this try of a server call. Spans that start under it are the try's children.
func (t *Tracer) InTool(ctx context.Context, thread *state.Thread, o *state.OpenCall) context.Context {
	if t == nil {
		return ctx
	}
	id := t.callSpan(thread.Key.Thread, thread.Run, &o.Call).id
	if !id.IsValid() {
		return ctx
	}
	return trace.ContextWithSpanContext(ctx, tryID(id, o.Call.Tries))
}

func tryID(call trace.SpanContext, try int) trace.SpanContext {
	return derivedID(call, "try "+strconv.Itoa(try))
}

// callChanged ends the span of a call's last state, and the call's own once it is done.
func (w *Watch) callChanged(e *chat.Event) {
	call := e.Call
	was, open := w.calls[call.ID]
	switch {
	case !open && call.Step < w.firstSeq:
		return // it was done already, and has had a late result or an undo
	case !open:
		was = openCall{made: e.Time}
	case was.state == call.State && was.tries == call.Tries:
		return
	}
	w.calls[call.ID] = openCall{made: was.made, since: e.Time, state: call.State, tries: call.Tries}
	s := w.tracer.callSpan(w.change.Key.Thread, w.run, call)
	if !s.id.IsSampled() {
		return
	}
	if last := w.stateSpan(s, call, was); last.name != "" {
		w.tracer.record(last, e.Time)
	}
	if call.State == chat.CallStateDone {
		s.began, s.errorType = was.made, errorTypeOf(call)
		s.attributes = append(s.attributes, outcomeKey.String(string(call.Outcome)))
		w.tracer.record(s, e.Time)
	}
}

// callSpan describes a call. One that belongs to no run has a trace of its own.
func (t *Tracer) callSpan(thread string, run *state.Run, call *chat.Call) span {
	s := span{name: "execute_tool", attributes: []attribute.KeyValue{
		operationKey.String("execute_tool"), conversationKey.String(thread), agentKey.String(call.Lane),
		attribute.String("gen_ai.tool.call.id", call.ID), attribute.String("gen_ai.tool.type", "function"),
	}}
	// The model may have made up the name of a rejected call, out of anything that it has read.
	if call.Outcome != chat.OutcomeRejected || len(call.Faults) > 0 {
		s.name += " " + call.Tool
		s.attributes = append(s.attributes, attribute.String("gen_ai.tool.name", call.Tool),
			attribute.String("errand.call.kind", string(call.Kind)), attribute.String("errand.call.danger", string(call.Danger)))
	}
	if call.IsSide() {
		s.id = rootID(call.ID)
		s.id = t.decide(s)
		return s
	}
	id := runID(run)
	s.id, s.parent = derivedID(id, call.ID), laneID(id, call.Parent)
	return s
}

// stateSpan describes the state that a call has just left. It has no name if that state gets no span.
func (w *Watch) stateSpan(of span, call *chat.Call, was openCall) (s span) {
	switch {
	case was.state == chat.CallStateAwaitingApproval:
		s.name = "await_approval"
	case was.state == chat.CallStateReady:
		s.name = "await_page"
	case was.state == chat.CallStateClaimed:
		s.name = "run_in_page"
	case was.state == chat.CallStateRunning && call.Kind == chat.CallKindDelegation:
		s = w.tracer.agentSpan(w.change.Key.Thread, strings.TrimPrefix(call.Tool, chat.DelegatePrefix))
		s.id, s.errorType = laneID(runID(w.run), call.ID), errorTypeOf(call)
	case was.state == chat.CallStateRunning && was.tries > 0:
		s.name, s.id = "run_on_server", tryID(of.id, was.tries)
	}
	s.parent, s.began = of.id, was.since
	return s
}

// errorTypeOf is empty for a call that has succeeded, and for one that the user chose not to have.
func errorTypeOf(call *chat.Call) string {
	switch call.Outcome {
	case chat.OutcomeFailed, chat.OutcomeRejected, chat.OutcomeExpired, chat.OutcomeUnknown:
		return string(call.Outcome)
	default:
		return ""
	}
}
