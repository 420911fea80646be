package tracing

import (
	"context"
	"strings"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/engine/internal/stored"
)

// A Request is what a span says of a model request before it is made.
type Request struct {
	Model chat.ModelInfo
	// Fallback is the model's place among the agent's fallbacks, from 1. It is 0 for the agent's own.
	Fallback int
	// Summary says that the model is asked to sum up its history.
	Summary bool
}

// A Chat is the span of a model request under way. A nil one does nothing.
type Chat struct{ span trace.Span }

// StartChat returns nil if the run is not traced.
func (t *Tracer) StartChat(ctx context.Context, thread *state.Thread, l *state.Lane, r Request) (context.Context, *Chat) {
	run := runID(thread.Run)
	if !run.IsValid() {
		return ctx, nil
	}
	ctx = trace.ContextWithSpanContext(ctx, laneID(run, l.Parent))
	if !run.IsSampled() {
		return ctx, nil
	}
	attributes := append(modelAttributes(r.Model), operationKey.String("chat"), conversationKey.String(thread.Key.Thread), agentKey.String(l.Agent))
	if r.Model.Host != "" {
		attributes = append(attributes, attribute.String("server.address", r.Model.Host), attribute.Int("server.port", r.Model.Port))
	}
	if r.Fallback > 0 {
		attributes = append(attributes, attribute.Int("errand.fallback", r.Fallback))
	}
	if r.Summary {
		attributes = append(attributes, attribute.Bool("errand.summary", true))
	}
	// The times are as coarse as the stored ones, or the span could seem to outlast its run.
	ctx, started := t.tracer.Start(ctx, strings.TrimSpace("chat "+r.Model.Name),
		trace.WithSpanKind(trace.SpanKindClient), trace.WithTimestamp(stored.Now()), trace.WithAttributes(attributes...))
	return ctx, &Chat{started}
}

// End takes the reply, or else the class of the failure. It has neither if the request was stopped.
func (c *Chat) End(reply *chat.Reply, usage chat.Usage, errorType string) {
	if c == nil {
		return
	}
	c.span.SetAttributes(usageAttributes(usage)...)
	switch {
	case reply != nil:
		c.span.SetAttributes(attribute.StringSlice("gen_ai.response.finish_reasons", []string{finishReason(reply)}))
	case errorType == "":
		c.span.SetAttributes(outcomeKey.String(string(chat.OutcomeStopped)))
	}
	end(c.span, errorType, stored.Now())
}

func finishReason(reply *chat.Reply) string {
	if reply.Truncated {
		return "length"
	}
	for _, part := range reply.Parts {
		if part.Type == chat.PartCall {
			return "tool_call"
		}
	}
	return "stop"
}
