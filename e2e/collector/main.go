// Command collector runs the OpenTelemetry Collector's OTLP receiver for the tests, and lists the spans that it has got.
// It is a module of its own, so that Errand does not depend on the Collector.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"log"
	"net/http"
	"sync"
	"time"

	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/collector/receiver/otlpreceiver"
	"go.opentelemetry.io/collector/receiver/receivertest"
)

type span struct {
	Name, Trace, ID, Parent, Kind, Status, StatusText string
	Start, End                                        time.Time
	Attributes, Resource                              map[string]any
}

type received struct {
	mu    sync.Mutex
	spans []span
}

func (r *received) add(_ context.Context, traces ptrace.Traces) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, resource := range traces.ResourceSpans().All() {
		for _, scope := range resource.ScopeSpans().All() {
			for _, s := range scope.Spans().All() {
				r.spans = append(r.spans, span{
					Name: s.Name(), Trace: s.TraceID().String(), ID: s.SpanID().String(), Parent: s.ParentSpanID().String(),
					Kind: s.Kind().String(), Status: s.Status().Code().String(), StatusText: s.Status().Message(),
					Start: s.StartTimestamp().AsTime(), End: s.EndTimestamp().AsTime(),
					Attributes: s.Attributes().AsRaw(), Resource: resource.Resource().Attributes().AsRaw(),
				})
			}
		}
	}
	return nil
}

func (r *received) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := json.NewEncoder(w).Encode(r.spans); err != nil { //nolint:forbidigo // this is no part of the product
		log.Print(err)
	}
}

func receive(ctx context.Context, addr string, overGRPC bool, into *received) error {
	factory := otlpreceiver.NewFactory()
	config := factory.CreateDefaultConfig()
	protocols := &config.(*otlpreceiver.Config).Protocols
	if overGRPC {
		protocols.GRPC.GetOrInsertDefault().NetAddr.Endpoint = addr
	} else {
		protocols.HTTP.GetOrInsertDefault().ServerConfig.NetAddr.Endpoint = addr
	}
	next, err := consumer.NewTraces(into.add)
	if err != nil {
		return err
	}
	receiver, err := factory.CreateTraces(ctx, receivertest.NewNopSettings(factory.Type()), config, next)
	if err != nil {
		return err
	}
	return receiver.Start(ctx, componenttest.NewNopHost())
}

func main() {
	addr := flag.String("addr", "", "where to list the spans, as JSON")
	otlp := flag.String("otlp", "", "where to receive OTLP")
	overGRPC := flag.Bool("grpc", false, "receive it over gRPC, and not HTTP")
	flag.Parse()
	spans := &received{}
	if err := receive(context.Background(), *otlp, *overGRPC, spans); err != nil {
		log.Fatal(err)
	}
	server := &http.Server{Addr: *addr, Handler: spans, ReadHeaderTimeout: time.Minute}
	log.Fatal(server.ListenAndServe())
}
