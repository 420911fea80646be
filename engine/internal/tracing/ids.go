package tracing

import (
	"context"
	"crypto/rand"
	"crypto/sha256"

	"go.opentelemetry.io/otel/trace"
)

// IDs is an ID generator for the OpenTelemetry SDK. It gives the engine's spans the ids that
// their children have named already, and every other span random ones.
type IDs struct{}

type wantedKey struct{}

// wanting makes the next span that starts under the context get that id.
func wanting(ctx context.Context, id trace.SpanContext) context.Context {
	return context.WithValue(ctx, wantedKey{}, id)
}

// NewIDs returns the ids of a root span.
func (IDs) NewIDs(ctx context.Context) (trace.TraceID, trace.SpanID) {
	id, ok := ctx.Value(wantedKey{}).(trace.SpanContext)
	if !ok {
		id = randomID()
	}
	return id.TraceID(), id.SpanID()
}

// NewSpanID returns the id of a child span.
func (g IDs) NewSpanID(ctx context.Context, _ trace.TraceID) trace.SpanID {
	_, id := g.NewIDs(ctx)
	return id
}

func randomID() trace.SpanContext { return rootID(rand.Text()) }

// rootID returns the same ids for the same seed.
func rootID(seed string) trace.SpanContext {
	sum := sha256.Sum256([]byte(seed))
	return trace.NewSpanContext(trace.SpanContextConfig{TraceID: trace.TraceID(sum[:16]), SpanID: trace.SpanID(sum[16:24])})
}

// derivedID returns the id of the span that has this name under another, the same on every node.
func derivedID(from trace.SpanContext, name string) trace.SpanContext {
	return from.WithSpanID(rootID(from.SpanID().String() + name).SpanID())
}
