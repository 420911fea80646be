package engine_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
)

// A provider makes the fixture's model count tokens, and refuse a request that is over its window.
type provider struct {
	window, bytesPerToken int
	// step, if set, gives the calls of each step in place of the script. With none, the model says "done".
	step func(req *engine.Request) []engine.Part
	// summary, if set, answers each request for a summary.
	summary func(ctx context.Context) error

	refused, summaries int
	billed             int64
}

func withProvider(f *fixture, window int) *provider {
	p := &provider{window: window, bytesPerToken: 4}
	f.Model.Can.ContextTokens, f.Model.Can.PDFs, f.Model.Intercept = window, true, p.generate
	return p
}

func (p *provider) tokens(req *engine.Request) int {
	size := len(req.Instructions) + len(must(json.Marshal(req.Tools))) + len(enginetest.Describe(req.Messages))
	for _, m := range req.Messages {
		for _, part := range m.Parts {
			if part.File != nil && part.File.Type == "application/pdf" {
				size += len(part.File.Data)
			} else if part.File != nil {
				size += 1000 * p.bytesPerToken
			}
		}
	}
	return size / p.bytesPerToken
}

func (p *provider) generate(ctx context.Context, req *engine.Request, _ func(engine.Delta)) (*engine.Reply, error) {
	tokens := p.tokens(req)
	if tokens > p.window {
		p.refused++
		return nil, &engine.ModelError{Reason: "It is too long.", ContextFull: true}
	}
	reply := &engine.Reply{Usage: engine.Usage{Input: int64(tokens), Output: 1}, Parts: []engine.Part{{Type: engine.PartText, Text: "done"}}}
	switch {
	case enginetest.IsForSummary(req):
		p.summaries++
		if p.summary != nil {
			if err := p.summary(ctx); err != nil {
				return nil, err
			}
		}
		reply.Parts[0].Text = fmt.Sprint("Summary ", p.summaries)
	case p.step != nil:
		if calls := p.step(req); len(calls) > 0 {
			reply.Parts = calls
		}
	}
	p.billed += reply.Usage.Input
	return reply, nil
}

func callOf(tool, input string, args ...any) []engine.Part {
	return []engine.Part{{Type: engine.PartCall, Tool: tool, JSON: fmt.Appendf(nil, input, args...)}}
}

// inTurn returns steps that make those calls, one list each, and then none.
func inTurn(steps ...[]engine.Part) func(*engine.Request) []engine.Part {
	return func(*engine.Request) (calls []engine.Part) {
		if len(steps) > 0 {
			calls, steps = steps[0], steps[1:]
		}
		return calls
	}
}

// report is a text of about that many bytes, whose lines all differ.
func report(id, bytes int) string {
	var b strings.Builder
	for line := 0; b.Len() < bytes; line++ {
		fmt.Fprintf(&b, "Report %d, line %d: größer als gestern\n", id, line)
	}
	return b.String()
}

// withReports gives every agent tools that return a report: fetch only reads, and store changes something.
func withReports(o *engine.Options) {
	run := func(_ context.Context, call engine.Invocation) (engine.Output, error) {
		var in struct{ ID, Bytes, Images int }
		err := json.Unmarshal(call.Input, &in)
		return engine.Output{JSON: must(json.Marshal(report(in.ID, in.Bytes))), Files: slices.Repeat([]engine.File{png(64)}, in.Images)}, err
	}
	for i := range o.Agents {
		o.Agents[i].Tools = append(slices.Clip(o.Agents[i].Tools), engine.Tool{Name: "fetch", Danger: engine.Read, Run: run}, engine.Tool{Name: "store", Run: run})
	}
	o.Limits.StepsPerRun = 1000
}

func stores(count, bytes int) (steps [][]engine.Part) {
	for i := range count {
		steps = append(steps, callOf("store", `{"id":%d,"bytes":%d}`, i, bytes))
	}
	return steps
}

func checkpoints(f *fixture) int {
	seen := map[uint64]bool{0: true}
	for _, req := range f.Model.Requests() {
		seen[req.Checkpoint] = true
	}
	return len(seen) - 1
}

func finished(t *testing.T, f *fixture) {
	t.Helper()
	thread := f.Transcript()
	equal(t, "how the run ended", string(thread.Status)+thread.Error, "done")
}

const task = "Store every report, and never touch the archive."

func TestAHundredLargeStepsFinishInASmallWindow(t *testing.T) {
	for name, c := range map[string]struct {
		window  int
		summary func(context.Context) error
	}{
		"with stubs alone": {window: 32_000},
		"with summaries":   {window: 12_000},
		"when those fail":  {12_000, func(context.Context) error { return &engine.ModelError{Reason: "Down."} }},
	} {
		t.Run(name, func(t *testing.T) {
			onMemory(t, func(t *testing.T, f *fixture) {
				p := withProvider(f, c.window)
				p.step, p.summary = inTurn(stores(100, 100_000)...), c.summary
				f.Send(task)
				finished(t, f)
				f.Restart(0)
				f.Send("continue")
				finished(t, f)

				contains(t, "the history", history(f), task)
				for i := range 100 {
					contains(t, "the history", history(f), fmt.Sprintf(`{"id":%d,"bytes":100000}`, i))
				}
				equal(t, "the history has the last summary", strings.Contains(history(f), fmt.Sprint("Summary ", p.summaries)), name == "with summaries")
				equal(t, "refused requests", p.refused, 0)
				equal(t, "tokens counted", f.Transcript().Usage.Input, p.billed)
				equal(t, "lines for the reader", len(f.Transcript().Shortened), 1)
				if (p.summaries == 0) != (name == "with stubs alone") || checkpoints(f) > 100/3 {
					t.Errorf("there were %d summaries and %d checkpoints", p.summaries, checkpoints(f))
				}
			}, withReports)
		})
	}
}

func TestWhatFitsIsNotCut(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		withProvider(f, 128_000).step = inTurn(stores(1, 250_000)...)
		f.Send(task)
		equal(t, "checkpoints", checkpoints(f), 0)
		contains(t, "the history", history(f), string(must(json.Marshal(report(0, 250_000)))))
		equal(t, "the recall tool is offered", slices.ContainsFunc(f.LastRequest().Tools, isRecall), false)
	}, withReports)
}

func isRecall(tool engine.ToolInfo) bool { return tool.Name == engine.RecallTool }

func TestNothingLargeEndsARunOrErasesTheThread(t *testing.T) {
	pdf := engine.File{Name: "big.pdf", Data: []byte("%PDF-1.7\n" + report(0, 900_000))}
	for name, c := range map[string]struct {
		steps   [][]engine.Part
		message engine.Send
		window  int
		unread  string
	}{
		"six results in turn":    {steps: stores(6, 100_000)},
		"six results at once":    {steps: [][]engine.Part{slices.Concat(stores(6, 100_000)...)}},
		"128 results at once":    {steps: [][]engine.Part{slices.Concat(stores(128, 20_000)...)}, window: 32_000},
		"one huge result":        {steps: stores(1, 900_000)},
		"a huge input":           {steps: [][]engine.Part{callOf("store", `{"note":%q}`, report(0, 900_000))}},
		"99 screenshots":         {steps: slices.Repeat([][]engine.Part{callOf("fetch", `{"images":1}`)}, 99)},
		"30 screenshots at once": {steps: [][]engine.Part{slices.Repeat(callOf("fetch", `{"images":10}`), 3)}},
		"a text file":            {message: engine.Send{Files: []engine.File{{Name: "big.txt", Data: []byte(report(0, 900_000))}}}},
		"a PDF":                  {message: engine.Send{Files: []engine.File{pdf}}, unread: "big.pdf too_large"},
		"ten images":             {message: engine.Send{Files: slices.Repeat([]engine.File{png(64)}, 10)}, window: 8000, unread: "a.png too_large"},
		"a long message":         {message: engine.Send{Text: report(0, 250_000)}, window: 8000},
		"a large context":        {message: engine.Send{Page: engine.Page{Context: quoted(65_000)}}, window: 8000},
	} {
		t.Run(name, func(t *testing.T) {
			onMemory(t, func(t *testing.T, f *fixture) {
				p := withProvider(f, cmp.Or(c.window, 128_000))
				f.Send("My name is Ann.")
				p.step, c.message.Text = inTurn(c.steps...), task+c.message.Text
				f.Must(send(f, c.message))
				finished(t, f)
				if c.unread != "" {
					entries := f.Transcript().Entries
					told := entries[len(entries)-1].Unread[0]
					equal(t, "what the user is told", told.Name+" "+string(told.Reason), c.unread)
				}
				refused := p.refused
				f.Send("continue")
				finished(t, f)
				contains(t, "the history", history(f), "My name is Ann.")
				contains(t, "the history", history(f), task)
				equal(t, "requests refused in the next turn", p.refused-refused, 0)
			}, withReports)
		})
	}
}

func TestOldImagesGoSeveralAtOnce(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		for i := range 45 {
			f.Must(send(f, engine.Send{Text: `say "nice"`, Files: []engine.File{png(100 + i)}}))
			if sent := strings.Count(history(f), "<a.png"); sent > 20 || sent < min(i+1, 10) {
				t.Fatalf("%d of %d images were sent", sent, i+1)
			}
		}
		equal(t, "checkpoints", checkpoints(f), 3)
		contains(t, "the history", history(f), "101 bytes) is left out: there is no room")
		f.Must(send(f, engine.Send{Text: `say "edited"`, Replace: f.Transcript().LastMessage}))
		contains(t, "an edited message", history(f), `say "edited" <a.png, image/png, 144 bytes>`)
	})
}

func TestAnImageThatWasLeftOutCanBeSeenAgain(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		p := withProvider(f, 128_000)
		for i := range 21 {
			f.Must(send(f, engine.Send{Text: "Look.", Files: []engine.File{png(100 + i)}}))
		}
		const first = "<a.png, image/png, 100 bytes>"
		equal(t, "the first image is sent", strings.Contains(history(f), first), false)
		recallWith(f, p, `{"id":%q}`, cutID.FindStringSubmatch(history(f))[1])
		contains(t, "the history", history(f), first)
	})
}

func TestAQuestionAfterALongPasteIsRead(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		withProvider(f, 8000)
		f.Send("Here is the log: " + report(0, 200_000) + "Which day was worst?")
		contains(t, "the history", history(f), "Here is the log: ")
		contains(t, "the history", history(f), "Which day was worst?")
	})
}

func TestAThreadGoesOnWhenItsToolsFillMostOfTheWindow(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		withProvider(f, 32_000)
		for i := range 20 {
			f.Send(report(i, 2000))
			finished(t, f)
		}
	}, func(o *engine.Options) { o.Agents[0].Instructions = report(0, 115_000) })
}

func TestSizesFollowTheProvidersCount(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		p := withProvider(f, 32_000)
		p.bytesPerToken, p.step = 1, inTurn(stores(60, 2000)...)
		f.Send(task)
		finished(t, f)
		equal(t, "refused requests", p.refused, 0)
	}, withReports)
}

func TestAWindowSmallerThanTheConfigSaysIsLearned(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		p := withProvider(f, 8000)
		f.Model.Can.ContextTokens, p.step = 1_000_000, inTurn(stores(60, 100_000)...)
		f.Send(task)
		finished(t, f)
		contains(t, "the history", history(f), task)
		if p.refused > 5 {
			t.Errorf("%d requests were refused", p.refused)
		}

		// What was learned of one model must not cut the results of a larger one.
		p.window, p.step = 1_000_000, inTurn(callOf("fetch", `{"id":99,"bytes":100000}`))
		f.Send("Read one more.")
		contains(t, "the history", history(f), string(must(json.Marshal(report(99, 100_000)))))
	}, withReports)
}

func TestARefusalThatShorteningCannotCureFailsTheRun(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		p := withProvider(f, 128_000)
		f.Send("My name is Ann.")
		p.window = 10
		f.Send(task)
		equal(t, "the failure", f.Transcript().Error, "It is too long.")
		equal(t, "refused requests", p.refused, 1)

		f.Model.Intercept = func(_ context.Context, _ *engine.Request, emit func(engine.Delta)) (*engine.Reply, error) {
			emit(engine.Delta{Text: "Well"})
			return nil, &engine.ModelError{Reason: "It is too long.", ContextFull: true}
		}
		contains(t, "after text was shown", read(t, follow(f, f.Send(report(0, 50_000)))), "running, +Well, [Well], failed")
		equal(t, "checkpoints", checkpoints(f), 0)
	})
}

func TestADelegateHasAMemoryOfItsOwn(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		p := withProvider(f, 16_000)
		steps := [][]engine.Part{callOf("delegate_scout", `{"task":"Store them."}`)}
		steps = append(append(steps, stores(100, 50_000)...), callOf(engine.RecallTool, `{"find":"archive"}`), nil)
		p.step = inTurn(steps...)
		f.Send(task)
		finished(t, f)
		requests := f.Model.Requests()
		delegate := enginetest.Describe(requests[len(requests)-2].Messages)
		contains(t, "the delegate's history", delegate, "Store them.")
		contains(t, "the delegate's history", delegate, `succeeded: store {"id":0,`)
		contains(t, "a search for what only the root was told", delegate, "[Not found.]")
		equal(t, "the root's checkpoint", f.LastRequest().Checkpoint, 0)

		p.step = inTurn(slices.Repeat([][]engine.Part{callOf("fetch", `{"bytes":50000}`)}, 80)...)
		f.Send("Now read them all.")
		contains(t, "the root's recap", history(f), `succeeded: store {"id":59,`)
	}, withReports)
}

func TestASummaryIsAJobLikeAnyOther(t *testing.T) {
	stalled := func(t *testing.T, f *fixture) *provider {
		p := withProvider(f, 8000)
		p.step, p.summary = inTurn(stores(60, 20_000)...), f.Model.Stall
		f.Send(task)
		equal(t, "summaries begun", p.summaries, 1)
		p.summary = nil
		return p
	}
	t.Run("a crash", func(t *testing.T) {
		onMemory(t, func(t *testing.T, f *fixture) {
			p := stalled(t, f)
			f.Restart(0)
			finished(t, f)
			equal(t, "the tool ran", len(f.Calls()), 60)
			summaries := p.summaries
			f.Restart(0)
			f.Send("continue")
			contains(t, "the history", history(f), fmt.Sprint("Summary ", summaries))
			equal(t, "summaries after another restart", p.summaries, summaries)
		}, withReports)
	})
	t.Run("Stop", func(t *testing.T) {
		onMemory(t, func(t *testing.T, f *fixture) {
			stalled(t, f)
			f.Must(f.Engine.Cancel(t.Context(), f.User, f.Thread))
			equal(t, "the horizon", f.Transcript().Horizon, 0)
			f.Send("continue")
			finished(t, f)
			contains(t, "the history", history(f), task)
		}, withReports)
	})
	t.Run("an outage", func(t *testing.T) {
		onMemory(t, func(t *testing.T, f *fixture) {
			p := withProvider(f, 8000)
			p.step = inTurn(stores(60, 20_000)...)
			p.summary = func(context.Context) error { return &engine.ModelError{Reason: "No credit.", Unavailable: true} }
			f.Send(task)
			equal(t, "the failure", f.Transcript().Error, "No credit.")
			equal(t, "the horizon", f.Transcript().Horizon, 0)
			p.summary = nil
			f.Send("continue")
			finished(t, f)
			contains(t, "the history", history(f), fmt.Sprint("Summary ", p.summaries))
		}, withReports)
	})
	t.Run("an error of the server", func(t *testing.T) {
		onMemory(t, func(t *testing.T, f *fixture) {
			p := withProvider(f, 8000)
			p.step = inTurn(stores(60, 20_000)...)
			p.summary = func(context.Context) error {
				if p.summaries == 1 {
					return &engine.ModelError{Reason: "HTTP 500.", ServerFault: true}
				}
				return nil
			}
			f.Send(task)
			equal(t, "the horizon during the pause", f.Transcript().Horizon, 0)
			f.Wait(time.Minute)
			finished(t, f)
			contains(t, "the history", history(f), fmt.Sprint("Summary ", p.summaries))
		}, withReports)
	})
	t.Run("a budget", func(t *testing.T) {
		onMemory(t, func(t *testing.T, f *fixture) {
			p := withProvider(f, 8000)
			p.step = inTurn(stores(200, 20_000)...)
			f.Send(task)
			contains(t, "the failure", f.Transcript().Error, "owner_tokens")
			if p.summaries == 0 || p.billed > 300_000+8000 {
				t.Errorf("%d summaries and the steps cost %d tokens", p.summaries, p.billed)
			}
		}, withReports, func(o *engine.Options) { o.Limits.OwnerTokens = 300_000 })
	})
}

func TestTheContextOutlastsCheckpoints(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		withProvider(f, 8000).step = inTurn(stores(80, 20_000)...)
		f.Must(send(f, engine.Send{Text: task, Page: pageWith(`{"record":17}`)}))
		for i, req := range f.Model.Requests() {
			if count := strings.Count(enginetest.Describe(req.Messages), `{"record":17}`); count != 1 && !enginetest.IsForSummary(&req) {
				t.Fatalf("request %d has the context %d times", i, count)
			}
		}
	}, withReports)
}

func TestAThousandTurnsKeepTheFirstAndTheLatestMessages(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		p := withProvider(f, 8000)
		for i := range 1000 {
			f.Send(fmt.Sprintf("Message %d. %s", i, report(i, 200)))
			f.Model.Forget()
		}
		f.Send("continue")
		for _, want := range []string{"Message 0.", "more are left out]", "Message 970.", "Message 999."} {
			contains(t, "the history", history(f), want)
		}
		equal(t, "refused requests", p.refused, 0)
		if p.summaries > 1000/20 {
			t.Errorf("there were %d summaries", p.summaries)
		}
	})
}

var cutID = regexp.MustCompile(`errand_recall with id \\?"([0-9.]+)`)

// recallWith has the model call the recall tool, and returns the result.
func recallWith(f *fixture, p *provider, input string, args ...any) (text string) {
	p.step = inTurn(callOf(engine.RecallTool, input, args...))
	f.Send("Look it up.")
	calls := f.Calls()
	last := calls[len(calls)-1]
	if last.Error != "" {
		return last.Error
	}
	contains(f.T, "the history", history(f), string(last.Output))
	equal(f.T, "decoding the result", json.Unmarshal(last.Output, &text), nil)
	return text
}

func TestTheModelReadsAllThatWasCut(t *testing.T) {
	whole := report(7, 200_000)
	for name, begin := range map[string]func(*fixture, *provider){
		"a result": func(f *fixture, p *provider) {
			p.step = inTurn(callOf("fetch", `{"id":7,"bytes":200000}`))
			f.Send(task)
		},
		"a file": func(f *fixture, _ *provider) {
			f.Must(send(f, engine.Send{Files: []engine.File{{Name: "a.txt", Data: []byte(whole)}}}))
		},
		"a message": func(f *fixture, _ *provider) { f.Send(whole) },
	} {
		t.Run(name, func(t *testing.T) {
			onMemory(t, func(t *testing.T, f *fixture) {
				p := withProvider(f, 32_000)
				begin(f, p)
				id, pages := cutID.FindStringSubmatch(history(f))[1], ""
				for len(pages) < len(whole) {
					_, page, _ := strings.Cut(recallWith(f, p, `{"id":%q,"offset":%d}`, id, len(pages)), "\n")
					equal(t, "the page is empty", page == "", false)
					pages += page
				}
				equal(t, "the pages add up", pages == whole, true)
				contains(t, "a search of it", recallWith(f, p, `{"id":%q,"find":"LINE 4000: GRÖßER"}`, id), "Report 7, line 4001")
				contains(t, "a search of all", recallWith(f, p, `{"find":"line 4000:"}`), "[id "+id+",")
				contains(t, "a common word", recallWith(f, p, `{"id":%q,"find":"e"}`, id), "[There may be more.")
				contains(t, "past the end", recallWith(f, p, `{"id":%q,"offset":999999}`, id), "has only")
				contains(t, "a made-up id", recallWith(f, p, `{"id":"99999999"}`), "there is no text")
				contains(t, "no input", recallWith(f, p, `{}`), "give id, find or both")
			}, withReports)
		})
	}
}

func TestWhatWasEditedAwayIsNotRecalled(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		p := withProvider(f, 8000)
		f.Send(report(0, 100_000))
		f.Send("My password is hunter2.")
		withdrawn := f.Transcript().LastMessage
		f.Must(send(f, engine.Send{Text: "Never mind.", Replace: withdrawn}))
		contains(t, "a search", recallWith(f, p, `{"find":"hunter2"}`), "[Not found.]")
		contains(t, "its id", recallWith(f, p, `{"id":"%d"}`, withdrawn), "there is no text")
	})
}
