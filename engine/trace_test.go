package engine_test

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.opentelemetry.io/otel/attribute"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	"go.opentelemetry.io/otel/trace"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
	"github.com/errand-chat/errand/store/memory"
)

type spans struct{ *tracetest.SpanRecorder }

func (s spans) provider(sampler sdktrace.Sampler) *sdktrace.TracerProvider {
	return sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(s), sdktrace.WithSampler(sampler), sdktrace.WithIDGenerator(engine.SpanIDs{}))
}

// traced runs a test on an engine that traces every run. Whatever a script calls secret must reach no span.
func traced(t *testing.T, test func(*fixture, spans), configure ...func(*engine.Options)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		got := spans{tracetest.NewSpanRecorder()}
		f := enginetest.Start(t, enginetest.Cluster(), append(configure, func(o *engine.Options) {
			o.TracerProvider = got.provider(sdktrace.ParentBased(sdktrace.AlwaysSample()))
		})...)
		f.User = engine.User{Owner: "secret-owner", Claims: map[string]any{"name": "secret"}}
		test(f, got)
		for _, s := range got.Ended() {
			if all := fmt.Sprintf("%+v", tracetest.SpanStubFromReadOnlySpan(s)); strings.Contains(all, "secret") {
				t.Errorf("a span tells a secret: %s", all)
			}
		}
	})
}

// outline writes each span with its time, if any, its error and its children. One whose parent is missing is left out.
func (s spans) outline(under trace.SpanContext) string {
	children := slices.DeleteFunc(s.Ended(), func(child sdktrace.ReadOnlySpan) bool {
		return child.Parent().SpanID() != under.SpanID() || child.Parent().TraceID() != under.TraceID()
	})
	slices.SortStableFunc(children, func(a, b sdktrace.ReadOnlySpan) int { return a.StartTime().Compare(b.StartTime()) })
	var lines []string
	for _, child := range children {
		line := child.Name()
		if took := child.EndTime().Sub(child.StartTime()); took > 0 {
			line += " " + took.String()
		}
		if failure := attributeOf(child, "error.type"); failure != "" {
			line += " !" + failure
		}
		if inner := s.outline(child.SpanContext()); inner != "" {
			line += " [" + inner + "]"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, ", ")
}

func (s spans) String() string { return s.outline(trace.SpanContext{}) }

// values lists an attribute of the spans whose name starts so.
func (s spans) values(name string, key attribute.Key) (list []string) {
	for _, span := range s.Ended() {
		if strings.HasPrefix(span.Name(), name) {
			list = append(list, cmp.Or(attributeOf(span, key), "-"))
		}
	}
	return list
}

func attributeOf(s sdktrace.ReadOnlySpan, key attribute.Key) string {
	for _, a := range s.Attributes() {
		if a.Key == key {
			return fmt.Sprint(a.Value.AsInterface())
		}
	}
	return ""
}

func TestATraceFollowsAClientCallAcrossARestartAndNodes(t *testing.T) {
	traced(t, func(f *fixture, got spans) {
		f.Send(`say "secret" erase {"id":7}; say "secret"`)
		call := f.Calls()[0].ID
		f.Restart(time.Hour)
		other := f.Join()
		other.Must(other.Engine.Approve(f.T.Context(), f.User, f.Thread, call, nil))
		f.Wait(2 * time.Second)
		f.Claim(call, "handler")
		f.Wait(3 * time.Second)
		for range 2 {
			other.Must(other.Engine.Result(f.T.Context(), f.User, f.Thread, call, engine.Result{Claim: "handler", Output: []byte(`"secret"`)}))
		}
		equal(f.T, "the trace", got.String(),
			"invoke_agent main 1h0m5s [chat, execute_tool erase 1h0m5s [await_approval 1h0m0s, await_page 2s, run_in_page 3s], chat]")
		equal(f.T, "the spans", len(got.Ended()), 7)
		equal(f.T, "the tokens of each step", got.values("chat", "gen_ai.usage.input_tokens"), []string{"9", "9"})
		equal(f.T, "the tokens of the run", got.values("invoke_agent", "gen_ai.usage.input_tokens"), []string{"18"})
		equal(f.T, "why each step ended", got.values("chat", "gen_ai.response.finish_reasons"), []string{"[tool_call]", "[stop]"})
	})
}

func TestTracesOfScripts(t *testing.T) {
	for script, want := range map[string]string{
		`fail "secret"`:                  "invoke_agent main !failed [chat !_OTHER]",
		`explode`:                        "invoke_agent main [chat, execute_tool explode !failed [run_on_server], chat]",
		`secret_tool`:                    "invoke_agent main [chat, execute_tool !rejected, chat]",
		`paint {"secret":1}`:             "invoke_agent main [chat, execute_tool paint !rejected, chat]",
		`delegate_scout {"task":"echo"}`: "invoke_agent main [chat, execute_tool delegate_scout [invoke_agent scout [chat, execute_tool echo [run_on_server], chat]], chat]",
	} {
		traced(t, func(f *fixture, got spans) {
			f.Send(script)
			equal(f.T, script, got.String(), want)
		})
	}
}

func TestANewMessageAndADeletionEachEndATrace(t *testing.T) {
	traced(t, func(f *fixture, got spans) {
		f.Send(`ask_user {"question":"secret","type":"text"}`)
		f.Wait(time.Minute)
		f.Send(`stall`)
		f.Wait(time.Second)
		if err := f.Engine.Delete(f.T.Context(), f.User, f.Thread); err != nil {
			f.T.Fatal(err)
		}
		synctest.Wait()
		equal(f.T, "the traces", got.String(), "invoke_agent main 1m0s [chat, execute_tool ask_user 1m0s], invoke_agent main 1s [chat 1s]")
		equal(f.T, "the outcomes", got.values("invoke_agent", "errand.outcome"), []string{"cancelled", "cancelled"})
	})
}

func TestEachTryOfAServerToolIsASpan(t *testing.T) {
	var parents []trace.SpanID
	traced(t, func(f *fixture, got spans) {
		f.Send(`flaky`)
		f.Wait(time.Minute)
		equal(f.T, "the trace", got.String(), "invoke_agent main 500ms [chat, execute_tool flaky 500ms [run_on_server 500ms, run_on_server], chat]")
		equal(f.T, "what the tool was told", parents, []trace.SpanID{got.Ended()[1].SpanContext().SpanID(), got.Ended()[2].SpanContext().SpanID()})
	}, func(o *engine.Options) {
		o.Agents[0].Tools = []engine.Tool{{Name: "flaky", Idempotent: true, Run: func(ctx context.Context, _ engine.Invocation) (engine.Output, error) {
			parents = append(parents, trace.SpanContextFromContext(ctx).SpanID())
			if len(parents) == 1 {
				return engine.Output{}, engine.ErrOutcomeUnknown
			}
			return engine.Output{}, nil
		}}}
	})
}

func TestAnUndoHasATraceOfItsOwn(t *testing.T) {
	traced(t, func(f *fixture, got spans) {
		f.Send(`paint`)
		call := f.Calls()[0].ID
		f.Claim(call, "a")
		f.Must(f.Engine.Result(f.T.Context(), f.User, f.Thread, call, engine.Result{Claim: "a", Undoable: true}))
		undo := f.Must(f.Engine.Undo(f.T.Context(), f.User, f.Thread, call, engine.Undo{}))
		f.Wait(time.Second)
		f.Must(f.Engine.Claim(f.T.Context(), f.User, f.Thread, undo.Call.ID, engine.Claim{Claim: "b", Undo: true}))
		f.Must(f.Engine.Result(f.T.Context(), f.User, f.Thread, undo.Call.ID, engine.Result{Claim: "b"}))
		equal(f.T, "the traces", got.String(),
			"invoke_agent main [chat, execute_tool paint [await_page, run_in_page], chat], execute_tool paint 1s [await_page 1s, run_in_page]")
		equal(f.T, "the kinds", got.values("execute_tool", "errand.call.kind"), []string{"client", "undo"})
	})
}

func TestAFallbackAndASummaryAreMarked(t *testing.T) {
	traced(t, func(f *fixture, got spans) {
		f.Send(`say "hi"`)
		equal(f.T, "the trace", got.String(), "invoke_agent main [chat !unavailable, chat]")
		equal(f.T, "the fallbacks", got.values("chat", "errand.fallback"), []string{"-", "1"})
		for range 8 {
			f.Send(`say "` + strings.Repeat("secret ", 500) + `"`)
		}
		var want []string
		for _, req := range f.Model.Requests() {
			if enginetest.IsForSummary(&req) {
				want = append(want, "true")
			}
		}
		marked := slices.DeleteFunc(got.values("chat", "errand.summary"), func(value string) bool { return value == "-" })
		if len(want) == 0 || !slices.Equal(marked, want) {
			f.T.Errorf("%d spans are marked, for %d summaries", len(marked), len(want))
		}
	}, func(o *engine.Options) {
		down := newFlakyModel(t)
		down.goDown(0)
		o.Agents[0].Model.(*enginetest.Model).Can.ContextTokens = 12000
		o.Agents[0].Model, o.Agents[0].Fallbacks = down, []engine.Model{o.Agents[0].Model}
	})
}

func TestARunJoinsTheTraceOfItsCaller(t *testing.T) {
	traced(t, func(f *fixture, got spans) {
		ctx, request := got.provider(sdktrace.AlwaysSample()).Tracer("app").Start(f.T.Context(), "request")
		f.Must(f.Engine.Send(ctx, f.User, f.Thread, engine.Send{Agent: "main", Text: "look"}))
		request.End()
		f.Restart(time.Second)
		f.Handle(f.Calls()[0].ID, "1")
		equal(f.T, "the trace", got.String(), "request [invoke_agent main 1s [chat, execute_tool look 1s [await_page 1s, run_in_page], chat]]")
	})
}

func TestARunIsSampledWholeOrNotAtAll(t *testing.T) {
	const runs, spansPerRun = 64, 6
	for _, half := range []sdktrace.Sampler{sdktrace.TraceIDRatioBased(0.5), sdktrace.ParentBased(sdktrace.TraceIDRatioBased(0.5))} {
		traced(t, func(f *fixture, got spans) {
			f.RestartWith(func(o *engine.Options) { o.TracerProvider = got.provider(half) })
			other := f.Join()
			for run := range runs {
				f.Send(`look`)
				other.Handle(f.Calls()[run].ID, "1")
			}
			whole := strings.Count(got.String(), "invoke_agent main [chat, execute_tool look [await_page, run_in_page], chat]")
			if whole == 0 || whole == runs || len(got.Ended()) != whole*spansPerRun {
				f.T.Errorf("%s: %d spans, and %d whole traces of %d runs", half.Description(), len(got.Ended()), whole, runs)
			}
		})
	}
}

func TestAProviderNeedsTheEnginesIDs(t *testing.T) {
	_, err := engine.New(engine.Options{
		Store: memory.New(), Agents: enginetest.Agents(enginetest.NewModel(t), nil), TracerProvider: sdktrace.NewTracerProvider(),
	})
	if err == nil || !strings.Contains(err.Error(), "WithIDGenerator(engine.SpanIDs{})") {
		t.Errorf("got %v", err)
	}
}
