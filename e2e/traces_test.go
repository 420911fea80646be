package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/errand-chat/errand/internal/testkit/modeltest"
	"github.com/errand-chat/errand/internal/testkit/pgtest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
	"github.com/errand-chat/errand/internal/testkit/testenv"
)

const tracedConfig = `
models:
  main: {api: openai-chat, name: scripted, base_url: %q}
tools:
  - {name: refund, url: %q, needs_approval: true}
agents:
  - {slug: main, tools: [refund]}
`

type span struct {
	Name, Trace, ID, Parent, Kind, Status, StatusText string
	Start, End                                        time.Time
	Attributes, Resource                              map[string]any
}

// tracedShop returns the options of a server whose agent asks for a refund, and the traceparent headers that its backend gets.
func tracedShop(t *testing.T, env ...string) (servertest.Options, <-chan string) {
	model := modeltest.New(t, func(r *modeltest.Request) modeltest.Reply {
		if len(r.Results) > 0 {
			return modeltest.Reply{Text: "A secret answer"}
		}
		return modeltest.Calling("refund", `{"order":"secret"}`)
	})
	parents := make(chan string, 8)
	backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		parents <- r.Header.Get("Traceparent")
		fmt.Fprint(w, `"a secret receipt"`)
	}))
	t.Cleanup(backend.Close)
	return servertest.Options{Config: fmt.Sprintf(tracedConfig, model.URL, backend.URL), Env: append(env, "ERRAND_JWT_SECRET="+pageSecret)}, parents
}

// refund begins a run on one server, does something while it waits for its approval, and finishes it on another.
func refund(t *testing.T, first, second *servertest.Server, meanwhile func()) {
	t.Helper()
	token := servertest.Token(t, pageSecret, "secret-user", time.Hour, map[string]any{"name": "secret"})
	first.Client(token).Send("t", "main", "A secret question")
	call := first.Client(token).WaitStatus("t", "suspended").Calls[0]
	meanwhile()
	second.Client(token).Post("/api/threads/t/calls/"+call.ID+"/approve", struct{}{})
	second.Client(token).WaitStatus("t", "done")
}

func TestACollectorReceivesOneTraceOfARun(t *testing.T) {
	t.Parallel()
	// Listing the packages downloads them.
	if out, err := exec.Command("go", "list", "-C", "collector", "-buildvcs=false", "-deps", "-f", `{{""}}`).CombinedOutput(); err != nil {
		testenv.Missing(t, "the modules of e2e/collector, but they could not be downloaded:\n"+string(out))
	}
	program := filepath.Join(t.TempDir(), "collector")
	if out, err := exec.Command("go", "build", "-C", "collector", "-buildvcs=false", "-o", program).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	// start returns the variables that send spans to a new collector. Only a shutdown is early enough to send them.
	start := func(t *testing.T, args ...string) (*servertest.Server, []string) {
		otlp := servertest.FreeAddr(t)
		collector := servertest.Start(t, servertest.Options{Binary: program, Args: append(args, "--otlp", otlp)})
		return collector, []string{"OTEL_EXPORTER_OTLP_ENDPOINT=http://" + otlp, "OTEL_BSP_SCHEDULE_DELAY=3600000"}
	}

	t.Run("across a restart", func(t *testing.T) {
		collector, env := start(t)
		options, parents := tracedShop(t, env...)
		server := servertest.Start(t, options)
		refund(t, server, server, func() {
			server.Terminate()
			server.Restart()
		})
		server.Terminate()
		checkRefundTrace(t, collector, "errand", <-parents)
	})

	t.Run("over gRPC", func(t *testing.T) {
		collector, env := start(t, "--grpc")
		options, parents := tracedShop(t, append(env, "OTEL_EXPORTER_OTLP_PROTOCOL=grpc")...)
		server := servertest.Start(t, options)
		refund(t, server, server, func() {})
		server.Terminate()
		checkRefundTrace(t, collector, "errand", <-parents)
	})

	t.Run("across two nodes", func(t *testing.T) {
		collector, env := start(t)
		options, parents := tracedShop(t, append(env, "ERRAND_DATABASE_URL="+pgtest.Start(t).URL(t),
			"OTEL_SERVICE_NAME=shop", "OTEL_EXPORTER_OTLP_PROTOCOL=http/json", "OTEL_EXPORTER_OTLP_COMPRESSION=gzip")...)
		first, second := servertest.Start(t, options), servertest.Start(t, options)
		refund(t, first, second, func() {})
		first.Terminate()
		second.Terminate()
		spans := checkRefundTrace(t, collector, "shop", <-parents)
		if spans[0].Resource["service.instance.id"] == spans[len(spans)-1].Resource["service.instance.id"] {
			t.Error("the spans of the two nodes have the same instance id")
		}
	})
}

// checkRefundTrace returns the spans as they arrived.
func checkRefundTrace(t *testing.T, collector *servertest.Server, service, traceparent string) (spans []span) {
	t.Helper()
	_, listed := collector.Client("").Do(http.MethodGet, "/", nil)
	if err := json.Unmarshal(listed, &spans); err != nil || len(spans) != 6 || strings.Contains(string(listed), "secret") {
		t.Fatalf("want six spans and no secret, got %v: %s", err, listed)
	}
	var family []string
	for _, s := range spans {
		if s.Trace != spans[0].Trace || s.Resource["service.name"] != service {
			t.Errorf("a span of another trace or service: %+v", s)
		}
		at := slices.IndexFunc(spans, func(parent span) bool { return parent.ID == s.Parent })
		if at < 0 {
			family = append(family, s.Name+s.Parent)
			continue
		}
		family = append(family, spans[at].Name+" > "+s.Name)
		if s.Start.Before(spans[at].Start) || s.End.After(spans[at].End) {
			t.Errorf("%+v is not within its parent %+v", s, spans[at])
		}
	}
	want := []string{
		"invoke_agent main > chat scripted", "execute_tool refund > await_approval", "execute_tool refund > run_on_server",
		"invoke_agent main > execute_tool refund", "invoke_agent main > chat scripted", "invoke_agent main",
	}
	if !slices.Equal(family, want) {
		t.Fatalf("got the spans %q, want %q", family, want)
	}
	if try := spans[2]; traceparent != "00-"+try.Trace+"-"+try.ID+"-01" {
		t.Errorf("the backend got the traceparent %q, under %+v", traceparent, try)
	}
	wantParts(t, fmt.Sprint(spans[0].Kind, spans[0].Attributes), "Client", "gen_ai.operation.name:chat", "gen_ai.provider.name:openai",
		"gen_ai.request.model:scripted", "gen_ai.conversation.id:t", "server.address:127.0.0.1")
	if tokens, _ := spans[0].Attributes["gen_ai.usage.input_tokens"].(float64); tokens == 0 {
		t.Errorf("the model's span has no tokens: %v", spans[0].Attributes)
	}
	return spans
}

func TestACollectorThatNeverAnswersHoldsUpNothing(t *testing.T) {
	t.Parallel()
	asked := make(chan string, 1)
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		select {
		case asked <- r.URL.Path + " " + r.Header.Get("X-Key"):
		default:
		}
		_, _ = io.Copy(io.Discard, r.Body) // only then does net/http notice that the client has gone
		<-r.Context().Done()
	}))
	t.Cleanup(silent.Close)
	options, _ := tracedShop(t, "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT="+silent.URL+"/spans", "OTEL_EXPORTER_OTLP_HEADERS=x-key=k",
		"OTEL_BSP_MAX_QUEUE_SIZE=1", "OTEL_BSP_MAX_EXPORT_BATCH_SIZE=1", "OTEL_BSP_EXPORT_TIMEOUT=3600000", "OTEL_EXPORTER_OTLP_TIMEOUT=3600000")
	server := servertest.Start(t, options)
	refund(t, server, server, func() {
		servertest.Eventually(t, "the first span", func() bool { return len(asked) > 0 })
		wantParts(t, <-asked, "/spans k")
	})
	if code := server.Terminate(); code != 0 {
		t.Errorf("the server ended with %d", code)
	}
	wantParts(t, server.Log(), "the last spans were not sent")
}

func TestAnotherProgramsVariablesCostOnlyTheTraces(t *testing.T) {
	t.Parallel()
	options, _ := tracedShop(t, "OTEL_EXPORTER_OTLP_ENDPOINT=127.0.0.1:4317")
	server := servertest.Start(t, options)
	refund(t, server, server, func() {})
	wantParts(t, server.Log(), "traces are off", "OTEL_EXPORTER_OTLP_ENDPOINT must look like")
}

func TestABackendLearnsWhetherARunIsTraced(t *testing.T) {
	t.Parallel()
	collector := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(collector.Close)
	endpoint := "OTEL_EXPORTER_OTLP_ENDPOINT=" + collector.URL
	for setting, wantFlags := range map[string]string{"OTEL_SDK_DISABLED=true": "", "OTEL_TRACES_SAMPLER=parentbased_always_off": "-00"} {
		options, parents := tracedShop(t, endpoint, setting)
		server := servertest.Start(t, options)
		refund(t, server, server, func() {})
		if got := <-parents; got[max(0, len(got)-3):] != wantFlags {
			t.Errorf("with %s the traceparent is %q", setting, got)
		}
	}
}
