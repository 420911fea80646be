// Package otlp sets up the export of the server's traces from OpenTelemetry's environment variables.
package otlp

import (
	"context"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"strings"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
	"golang.org/x/time/rate"

	"github.com/errand-chat/errand/engine"
)

// flushWait is how long a shutdown waits for the collector. With the default grace it stays within the 10 s that Docker gives.
const flushWait = time.Second

// Start returns a nil provider unless the environment asks for traces. It makes no request.
// stop sends the spans that are left. instance tells this node from the others.
func Start(ctx context.Context, version, instance string) (_ trace.TracerProvider, stop func(), err error) {
	on, err := wanted()
	if err != nil || !on {
		return nil, func() {}, err
	}
	warnings := &rate.Sometimes{Interval: time.Minute}
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) {
		warnings.Do(func() { slog.Warn("tracing has a problem; runs go on", "error", err) })
	}))
	// The later source wins, so the environment can replace these.
	service, err := resource.New(ctx, resource.WithAttributes(
		attribute.String("service.name", "errand"), attribute.String("service.version", version), attribute.String("service.instance.id", instance),
	), resource.WithTelemetrySDK(), resource.WithFromEnv())
	if err != nil {
		return nil, nil, fmt.Errorf("OTEL_RESOURCE_ATTRIBUTES: %w", err)
	}
	exporter, err := otlptracehttp.New(ctx)
	if err != nil {
		return nil, nil, fmt.Errorf("the OTEL_EXPORTER_OTLP variables: %w", err)
	}
	provider := sdktrace.NewTracerProvider(sdktrace.WithBatcher(exporter), sdktrace.WithResource(service), sdktrace.WithIDGenerator(engine.SpanIDs{}))
	return provider, func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushWait)
		defer cancel()
		if err := provider.Shutdown(ctx); err != nil {
			slog.Warn("the last spans were not sent", "error", err)
		}
	}, nil
}

// wanted reports whether the environment asks for traces, and refuses what the exporter would pass over in silence.
func wanted() (bool, error) {
	_, disabled := firstSet("OTEL_SDK_DISABLED")
	_, exporter := firstSet("OTEL_TRACES_EXPORTER")
	endpointName, endpoint := firstSet("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "OTEL_EXPORTER_OTLP_ENDPOINT")
	protocolName, protocol := firstSet("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL", "OTEL_EXPORTER_OTLP_PROTOCOL")
	at, err := url.Parse(endpoint)
	switch {
	case endpoint == "" || disabled == "true" || exporter == "none":
		return false, nil
	case exporter != "" && exporter != "otlp":
		return false, fmt.Errorf("OTEL_TRACES_EXPORTER is %q, but must be otlp or none", exporter)
	case protocol != "" && protocol != "http/protobuf" && protocol != "http/json":
		return false, fmt.Errorf("%s is %q, but must be http/protobuf or http/json; a collector takes those on port 4318", protocolName, protocol)
	case err != nil || at.Host == "" || at.Scheme != "http" && at.Scheme != "https":
		return false, fmt.Errorf("%s must look like http://collector:4318", endpointName)
	}
	return true, nil
}

// firstSet returns the first of the variables that has a value, and that value in lower case.
func firstSet(names ...string) (name, value string) {
	for _, name := range names {
		if value := strings.TrimSpace(os.Getenv(name)); value != "" {
			return name, strings.ToLower(value)
		}
	}
	return "", ""
}
