// Package tracing turns runs into OpenTelemetry spans, by the GenAI conventions.
//
// Only a model request has a span in memory. Any other span is made whole, with its past start time, by the
// node whose commit ends it. Its children have named it long before, so its id follows from the stored state.
// No span gets text that a user, a model or a tool has written, nor a thread's owner.
package tracing

import (
	"context"
	"errors"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/state"
)

const (
	scope = "github.com/errand-chat/errand/engine"
	// conventions is the version whose names the spans use.
	conventions = "https://opentelemetry.io/schemas/1.41.0"

	operationKey    = attribute.Key("gen_ai.operation.name")
	conversationKey = attribute.Key("gen_ai.conversation.id")
	agentKey        = attribute.Key("gen_ai.agent.name")
	outcomeKey      = attribute.Key("errand.outcome")
)

// A Tracer makes an engine's spans. A nil one does nothing.
type Tracer struct {
	tracer trace.Tracer
	// modelOf describes an agent's first model.
	modelOf func(agent string) chat.ModelInfo
}

// New returns nil for a nil provider, and an error for one that does not use [IDs].
func New(provider trace.TracerProvider, modelOf func(agent string) chat.ModelInfo) (*Tracer, error) {
	if provider == nil {
		return nil, nil
	}
	t := &Tracer{tracer: provider.Tracer(scope, trace.WithSchemaURL(conventions)), modelOf: modelOf}
	want := randomID()
	if got := t.decide(span{name: "invoke_agent", id: want}); got.IsValid() && got.SpanID() != want.SpanID() {
		return nil, errors.New("engine: Options.TracerProvider must be made with sdktrace.WithIDGenerator(engine.SpanIDs{})")
	}
	return t, nil
}

// A span is the description of one. Without an id it gets a random one, and without a parent it is a root.
type span struct {
	name       string
	id, parent trace.SpanContext
	began      time.Time
	attributes []attribute.KeyValue
	// errorType is empty unless it has failed.
	errorType string
}

func (t *Tracer) start(s span) trace.Span {
	ctx := trace.ContextWithSpanContext(context.Background(), s.parent)
	if s.id.IsValid() {
		ctx = wanting(ctx, s.id)
	}
	_, started := t.tracer.Start(ctx, s.name, trace.WithTimestamp(s.began), trace.WithAttributes(s.attributes...))
	return started
}

// decide returns a span's ids with the sampler's decision. The span is not ended, so it is never exported.
func (t *Tracer) decide(s span) trace.SpanContext { return t.start(s).SpanContext() }

// record makes a span that is over.
func (t *Tracer) record(s span, ended time.Time) { end(t.start(s), s.errorType, ended) }

func end(s trace.Span, errorType string, at time.Time) {
	if errorType != "" {
		s.SetAttributes(attribute.String("error.type", errorType))
		s.SetStatus(codes.Error, "")
	}
	s.End(trace.WithTimestamp(at))
}

// runID returns the id of a run's span. It is not valid, and so not sampled, if the run has no trace.
func runID(run *state.Run) trace.SpanContext {
	if run == nil || run.Trace == nil {
		return trace.SpanContext{}
	}
	// Damaged ids come back as zero, which leaves the run untraced.
	traceID, _ := trace.TraceIDFromHex(run.Trace.ID)
	spanID, _ := trace.SpanIDFromHex(run.Trace.Span)
	id := trace.NewSpanContext(trace.SpanContextConfig{TraceID: traceID, SpanID: spanID})
	return id.WithTraceFlags(id.TraceFlags().WithSampled(run.Trace.Sampled && id.IsValid()))
}

// laneID returns the id of the agent's span that works on a delegation, or for "" the run's.
func laneID(run trace.SpanContext, delegation string) trace.SpanContext {
	if delegation == "" {
		return run
	}
	return derivedID(run, "lane "+delegation)
}

func modelAttributes(m chat.ModelInfo) (list []attribute.KeyValue) {
	if m.Provider != "" {
		list = append(list, attribute.String("gen_ai.provider.name", m.Provider))
	}
	if m.Name != "" {
		list = append(list, attribute.String("gen_ai.request.model", m.Name))
	}
	return list
}

func usageAttributes(u chat.Usage) []attribute.KeyValue {
	return []attribute.KeyValue{
		attribute.Int64("gen_ai.usage.input_tokens", u.Input),
		attribute.Int64("gen_ai.usage.output_tokens", u.Output),
		attribute.Int64("gen_ai.usage.cache_read.input_tokens", u.Cached),
		attribute.Int64("gen_ai.usage.cache_creation.input_tokens", u.CacheWritten),
	}
}
