package engine

import (
	"context"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/prompt"
	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/engine/internal/tracing"
)

// SpanIDs is the ID generator that [Options.TracerProvider] must have: sdktrace.WithIDGenerator(engine.SpanIDs{}).
// It lets any node end a span that another has begun. The program's other spans get random ids, as usual.
type SpanIDs = tracing.IDs

// ModelInfo says which model a request goes to. Traces show it for a [Model] that has the method Info() ModelInfo.
type ModelInfo = chat.ModelInfo

// InfoOf returns what a model says of itself, if anything. A model that wraps another passes it on with this.
func InfoOf(m Model) ModelInfo {
	if described, ok := m.(interface{ Info() ModelInfo }); ok {
		return described.Info()
	}
	return ModelInfo{}
}

func (e *Engine) modelInfo(agent string) ModelInfo {
	if a := e.current().agents[agent]; a != nil {
		return InfoOf(a.Model)
	}
	return ModelInfo{}
}

// startSpan begins the span of a model request, if its run is traced.
func (s *stepper) startSpan(ctx context.Context, req *Request) (context.Context, *tracing.Chat) {
	if s.engine.tracer == nil {
		return ctx, nil
	}
	return s.engine.tracer.StartChat(ctx, s.thread, s.lane, tracing.Request{
		Model: InfoOf(s.model.Model), Fallback: s.model.place, Summary: req.Instructions == prompt.SummaryInstructions,
	})
}

// errorTypeOf gives a failure's class, since its text may quote the prompt. A request that was stopped has none.
func errorTypeOf(ctx context.Context, failed *ModelError) string {
	switch {
	case failed == nil || ctx.Err() != nil:
		return ""
	case failed.ContextFull:
		return "context_full"
	case failed.Unavailable:
		return "unavailable"
	case failed.ServerFault:
		return "server_fault"
	default:
		return "_OTHER"
	}
}

// traceRemoval reads a thread that is about to be deleted. Once it is, the watch's Committed ends its run's spans as Stop would.
func (e *Engine) traceRemoval(ctx context.Context, key Key) *tracing.Watch {
	if e.tracer == nil {
		return nil
	}
	t, err := e.load(ctx, key)
	if err != nil {
		return nil
	}
	c := state.NewChange(t, e.envFor(t, nil))
	watch := e.tracer.Watch(c)
	c.Cancel()
	return watch
}
