// Package otlp sets up the export of the server's traces from OpenTelemetry's environment variables.
package otlp

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
	"golang.org/x/time/rate"

	"github.com/errand-chat/errand/engine"
)

// flushWait is how long a shutdown waits for the collector. With the default grace it stays within the 10 s that Docker gives.
const flushWait = time.Second

const (
	protocolGRPC     = "grpc"
	protocolProtobuf = "http/protobuf"
	protocolJSON     = "http/json"
)

// Start returns a nil provider unless the environment asks for traces. It makes no request.
// stop sends the spans that are left. instance tells this node from the others.
//
// The variables may be meant for other programs, so a mistake in them is logged and only costs the traces.
func Start(ctx context.Context, version, instance string) (_ trace.TracerProvider, stop func()) {
	provider, err := newProvider(ctx, version, instance)
	if err != nil {
		slog.Error("traces are off", "error", err)
	}
	if provider == nil {
		return nil, func() {}
	}
	warnings := &rate.Sometimes{Interval: time.Minute}
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) {
		warnings.Do(func() { slog.Warn("tracing has a problem; runs go on", "error", err) })
	}))
	return provider, func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushWait)
		defer cancel()
		if err := provider.Shutdown(ctx); err != nil {
			slog.Warn("the last spans were not sent", "error", err)
		}
	}
}

func newProvider(ctx context.Context, version, instance string) (*sdktrace.TracerProvider, error) {
	protocol, err := Protocol(ctx)
	if protocol == "" {
		return nil, err
	}
	// The later source wins, so the environment can replace these.
	service, err := resource.New(ctx, resource.WithAttributes(
		attribute.String("service.name", "errand"), attribute.String("service.version", version), attribute.String("service.instance.id", instance),
	), resource.WithTelemetrySDK(), resource.WithFromEnv())
	if err != nil {
		return nil, err
	}
	var exporter sdktrace.SpanExporter
	if protocol == protocolGRPC {
		exporter, err = otlptracegrpc.New(ctx)
	} else {
		exporter, err = otlptracehttp.New(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("the OTEL_EXPORTER_OTLP variables: %w", err)
	}
	return sdktrace.NewTracerProvider(sdktrace.WithBatcher(exporter), sdktrace.WithResource(service), sdktrace.WithIDGenerator(engine.SpanIDs{})), nil
}

// Protocol returns the one by which the environment asks for traces, or "" if it asks for none.
// Its error names a mistake that the exporter would pass over in silence.
func Protocol(ctx context.Context) (string, error) {
	_, disabled := firstSet("OTEL_SDK_DISABLED")
	_, exporters := firstSet("OTEL_TRACES_EXPORTER")
	endpointName, endpoint := firstSet("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "OTEL_EXPORTER_OTLP_ENDPOINT")
	protocolName, protocol := firstSet("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL", "OTEL_EXPORTER_OTLP_PROTOCOL")
	protocol = cmp.Or(protocol, protocolProtobuf)
	at, err := url.Parse(endpoint)
	switch {
	case endpoint == "" || disabled == "true" || exporters == "none":
		return "", nil
	case exporters != "" && !slices.Contains(strings.Split(strings.ReplaceAll(exporters, " ", ""), ","), "otlp"):
		return "", fmt.Errorf("OTEL_TRACES_EXPORTER is %q, but must be otlp or none", exporters)
	case protocol != protocolProtobuf && protocol != protocolJSON && protocol != protocolGRPC:
		return "", fmt.Errorf("%s is %q, but must be http/protobuf, http/json or grpc", protocolName, protocol)
	case err != nil || at.Host == "" || at.Scheme != "http" && at.Scheme != "https":
		return "", fmt.Errorf("%s must look like http://collector:4318, or http://collector:4317 for grpc", endpointName)
	}
	if _, err := resource.New(ctx, resource.WithFromEnv()); err != nil {
		return "", fmt.Errorf("OTEL_RESOURCE_ATTRIBUTES: %w", err)
	}
	return protocol, nil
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
