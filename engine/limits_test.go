package engine_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
)

func quoted(size int) json.RawMessage {
	return json.RawMessage(`"` + strings.Repeat("x", size-2) + `"`)
}

func postResult(f *fixture, r engine.Result) error {
	f.Send("look")
	calls := f.Calls()
	r.Claim = "a"
	f.Claim(calls[len(calls)-1].ID, r.Claim)
	return errOf(f.Engine.Result(f.T.Context(), f.User, f.Thread, calls[len(calls)-1].ID, r))
}

func sendPage(f *fixture, p engine.Page) error {
	return errOf(send(f, engine.Send{Text: "look", Page: p}))
}

func pageTools(n int) (tools []engine.PageTool) {
	for i := range n {
		tools = append(tools, engine.PageTool{Name: fmt.Sprint("tool", i)})
	}
	return tools
}

// outcome runs a script, and returns the first error of its run or calls as one of the given kind.
func outcome(f *fixture, kind error, script string) error {
	f.Thread += "x"
	if _, err := send(f, engine.Send{Text: script}); err != nil {
		return err
	}
	messages := []string{f.Transcript().Error}
	for _, c := range f.Calls() {
		messages = append(messages, c.Error)
	}
	if first := cmp.Or(messages...); first != "" {
		return engine.Errorf(kind, "%s", first)
	}
	return nil
}

// TestEveryLimit sets each field of Limits in turn, then goes up to it and one past it.
func TestEveryLimit(t *testing.T) {
	const large, limited = 0, 1
	kinds := []error{engine.ErrTooLarge, engine.ErrLimited}
	type use = func(f *fixture, n int) error
	spend := func(f *fixture, n int, owner func(i int) string) (err error) {
		f.Restart(24 * time.Hour)
		for i := 0; i*enginetest.StepUsage < n && err == nil; i++ {
			f.User.Owner = owner(i)
			err = errOf(send(f, engine.Send{Text: `say "hi"`}))
		}
		return err
	}
	cases := map[string]struct {
		limit, kind int
		uses        []use
	}{
		"MessageBytes": {100, large, []use{
			func(f *fixture, n int) error { return errOf(send(f, engine.Send{Text: "say " + string(quoted(n-4))})) },
			func(f *fixture, n int) error {
				f.Thread += "x"
				f.Send(`ask_user {"question":"?","type":"text"}`)
				return errOf(f.Engine.Answer(f.T.Context(), f.User, f.Thread, f.Calls()[0].ID, quoted(n)))
			},
		}},
		"ResultBytes": {100, large, []use{
			func(f *fixture, n int) error { return postResult(f, engine.Result{Output: quoted(n)}) },
			func(f *fixture, n int) error { return outcome(f, kinds[large], `look {"a":`+string(quoted(n-6))+`}`) },
			func(f *fixture, n int) error {
				f.Thread += "x"
				f.Send("erase")
				return errOf(f.Engine.Approve(f.T.Context(), f.User, f.Thread, f.Calls()[0].ID, fmt.Appendf(nil, `{"a":%s}`, quoted(n-6))))
			},
		}},
		"FileBytes": {100, large, []use{
			func(f *fixture, n int) error {
				return errOf(send(f, engine.Send{Text: "look", Files: []engine.File{png(50), png(n - 50)}}))
			},
			func(f *fixture, n int) error { return postResult(f, engine.Result{Files: []engine.File{png(n)}}) },
		}},
		"Files": {3, large, []use{
			func(f *fixture, n int) error {
				return errOf(send(f, engine.Send{Text: "look", Files: make([]engine.File, n)}))
			},
			func(f *fixture, n int) error { return postResult(f, engine.Result{Files: make([]engine.File, n)}) },
		}},
		"ContextBytes": {100, large, []use{
			func(f *fixture, n int) error { return sendPage(f, engine.Page{Context: quoted(n)}) },
			func(f *fixture, n int) error {
				return postResult(f, engine.Result{Page: engine.Page{Context: quoted(n)}})
			},
		}},
		"SchemaBytes": {100, large, []use{func(f *fixture, n int) error {
			schema := fmt.Appendf(nil, `{"title":%s}`, quoted(40))
			return sendPage(f, engine.Page{Tools: []engine.PageTool{{Name: "a", Description: string(quoted(n - 50)), OutputSchema: schema}}})
		}}},
		"PageTools": {3, large, []use{func(f *fixture, n int) error { return sendPage(f, engine.Page{Tools: pageTools(n)}) }}},
		"JSONDepth": {5, large, []use{
			func(f *fixture, n int) error {
				return postResult(f, engine.Result{Output: []byte(strings.Repeat("[", n) + `"[[["` + strings.Repeat("]", n))})
			},
			func(f *fixture, n int) error {
				return outcome(f, kinds[large], "look "+strings.Repeat(`{"a":`, n)+"1"+strings.Repeat("}", n))
			},
		}},
		"ReplyBytes": {100, large, []use{
			func(f *fixture, n int) error { return outcome(f, kinds[large], `think "a" say `+string(quoted(n+1))) },
			func(f *fixture, n int) error {
				f.Model.Intercept = func(context.Context, *engine.Request, func(engine.Delta)) (*engine.Reply, error) {
					return &engine.Reply{Parts: []engine.Part{{Type: engine.PartText, Text: string(quoted(n))}}}, nil
				}
				return outcome(f, kinds[large], "unstreamed")
			},
		}},
		"StepsPerRun": {5, limited, []use{
			func(f *fixture, n int) error { return outcome(f, kinds[limited], strings.Repeat("echo;", n-1)) },
			func(f *fixture, n int) error {
				return outcome(f, kinds[limited], `delegate_scout {"task":"`+strings.Repeat("echo;", n-3)+`"}`)
			},
		}},
		"CallsPerStep": {3, limited, []use{func(f *fixture, n int) error { return outcome(f, kinds[limited], strings.Repeat("look ", n)) }}},
		"DelegationDepth": {2, limited, []use{func(f *fixture, n int) error {
			script := "echo"
			for range n {
				script = `delegate_scout {"task":` + string(must(json.Marshal(script))) + `}`
			}
			return outcome(f, kinds[limited], script)
		}}},
		"ModelRequests": {3, limited, []use{func(f *fixture, n int) (err error) {
			defer f.Resume()
			for i := 0; i < n && err == nil; i++ {
				err = outcome(f, nil, "stall")
			}
			return err
		}}},
		"OwnerTokens": {3 * enginetest.StepUsage, limited, []use{
			func(f *fixture, n int) error { return spend(f, n, func(int) string { return "ann" }) },
		}},
		"AnonymousTokens": {3 * enginetest.StepUsage, limited, []use{
			func(f *fixture, n int) error {
				return spend(f, n, func(i int) string {
					f.User.AnonymousAt = fmt.Sprint("address", i)
					return fmt.Sprint(i)
				})
			},
		}},
		"AddressTokens": {3 * enginetest.StepUsage, limited, []use{
			func(f *fixture, n int) error {
				f.User.AnonymousAt = "address"
				return spend(f, n, func(i int) string { return fmt.Sprint(i) })
			},
		}},
		"DailyTokens": {3 * enginetest.StepUsage, limited, []use{
			func(f *fixture, n int) error { return spend(f, n, func(i int) string { return fmt.Sprint(i) }) },
		}},
	}
	for field := range reflect.TypeFor[engine.Limits]().Fields() {
		c, l := cases[field.Name], engine.Limits{}
		// PromptBytes refuses nothing: see TestQueuedStepsHoldNoFiles.
		if len(c.uses) == 0 && field.Name != "PromptBytes" {
			t.Errorf("%s has no test", field.Name)
		}
		reflect.ValueOf(&l).Elem().FieldByIndex(field.Index).SetInt(int64(c.limit))
		setting := "limits." + strings.ToLower(regexp.MustCompile(`(.)([A-Z][a-z])`).ReplaceAllString(field.Name, "${1}_$2"))
		for _, use := range c.uses {
			t.Run(field.Name, func(t *testing.T) {
				onMemory(t, func(t *testing.T, f *fixture) {
					equal(t, "at the limit", use(f, c.limit), nil)
					refused(t, use(f, c.limit+1), kinds[c.kind], "("+setting+")")
					equal(t, "its key in the config", "limits."+field.Tag.Get("yaml"), setting)
				}, limits(l))
			})
		}
	}
}

func TestTheTokenBudget(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		refused(t, outcome(f, engine.ErrLimited, "echo; echo; echo; echo"), engine.ErrLimited, "owner_tokens")
		equal(t, "the run's use", f.Transcript().Usage, engine.Usage{Input: 27, Output: 3})
		f.Wait(time.Second)
		f.Restart(time.Hour)
		refused(t, errOf(f.Engine.Retry(t.Context(), f.User, f.Thread, engine.Retry{})), engine.ErrLimited, "owner_tokens")

		f.User.Owner = "bob"
		f.Send(`say "a long answer" stall`)
		f.Must(f.Engine.Cancel(t.Context(), f.User, f.Thread))
		refused(t, outcome(f, nil, "look"), engine.ErrLimited, "owner_tokens") // a stopped step counts too
	}, limits(engine.Limits{OwnerTokens: 3 * enginetest.StepUsage}))
}

func TestAFailedStepThatWasBilledCounts(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Model.Intercept = func(context.Context, *engine.Request, func(engine.Delta)) (*engine.Reply, error) {
			return nil, &engine.ModelError{Reason: "filtered", Usage: engine.Usage{Output: 100}}
		}
		f.Send("look")
		refused(t, errOf(f.Engine.Retry(t.Context(), f.User, f.Thread, engine.Retry{})), engine.ErrLimited, "owner_tokens")
	}, limits(engine.Limits{OwnerTokens: 100}))
}

func TestRunsUnderWayWaitForABusyModel(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Send("look")
		other := *f
		other.Thread = "other"
		other.Send("stall")
		f.Handle(f.Calls()[0].ID, "1")
		equal(t, "requests made", len(f.Model.Requests()), 2)
		f.Resume()
		equal(t, "the status", f.Transcript().Status, engine.StatusDone)
	}, limits(engine.Limits{ModelRequests: 1}))
}

func TestFixedBounds(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		e, ctx, long := f.Engine, t.Context(), strings.Repeat("é", 10_000)
		for _, thread := range []string{"", "a/b", "é", strings.Repeat("a", 129)} {
			refused(t, errOf(e.Thread(ctx, f.User, thread)), engine.ErrInvalid, "a thread id is")
		}
		for _, owner := range []string{"", "a\x00b", "\xff", long} {
			refused(t, errOf(e.Watch(ctx, engine.User{Owner: owner}, "t", 0)), engine.ErrInvalid, "an owner is")
		}
		refused(t, errOf(send(f, engine.Send{Text: "look", ID: long})), engine.ErrInvalid, "a message id is")
		refused(t, errOf(send(f, engine.Send{Text: "look", Scope: long})), engine.ErrTooLarge, "a scope is")
		refused(t, errOf(e.Decline(ctx, f.User, "t", "c", long)), engine.ErrTooLarge, "a reason is")
		refused(t, errOf(e.Rename(ctx, f.User, "t", long)), engine.ErrInvalid, "a title is")
		refused(t, sendPage(f, engine.Page{Context: []byte("{")}), engine.ErrInvalid, "the context is not valid JSON")

		equal(t, "a long error", postResult(f, engine.Result{Error: long}), nil)
		equal(t, "what is kept of it", f.Calls()[0].Error, long[:8<<10]+"…")
		refused(t, errOf(e.Skip(ctx, f.User, "t", long)), engine.ErrNotFound, "no such call")
		f.User.Claims = map[string]any{"f": func() {}}
		refused(t, errOf(send(f, engine.Send{Text: "look"})), engine.ErrInvalid, "claims cannot be stored")
	})
}

func TestACallIsNotClaimedForEver(t *testing.T) {
	for tries, want := range []engine.Outcome{engine.OutcomeExpired, engine.OutcomeUnknown} {
		onMemory(t, func(t *testing.T, f *fixture) {
			f.Send("look")
			id := f.Calls()[0].ID
			for i := range 32 {
				equal(t, "the state", f.Calls()[0].State, engine.CallStateReady)
				f.Claim(id, fmt.Sprint(i))
				must(f.Engine.Release(t.Context(), f.User, f.Thread, id, engine.Release{Claim: fmt.Sprint(i), Unused: i >= tries}))
			}
			equal(t, "the outcome", f.Calls()[0].Outcome, want)
		})
	}
}

func TestAClaimThatItsReleaseHasOvertakenIsRefused(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Send("look")
		id := f.Calls()[0].ID
		for i := range 100 {
			refused(t, errOf(f.Engine.Release(t.Context(), f.User, f.Thread, id, engine.Release{Claim: fmt.Sprint("gone", i)})), engine.ErrConflict, "")
		}
		head := must(f.Store.Load(t.Context(), engine.Key{Owner: f.User.Owner, Thread: f.Thread}))
		equal(t, "releases kept", strings.Count(string(head.State), "gone"), 32)

		f.Restart(0)
		refused(t, errOf(f.Engine.Claim(t.Context(), f.User, f.Thread, id, engine.Claim{Claim: "gone0"})), engine.ErrConflict, "has ended")
		f.Handle(id, "1")
		equal(t, "the status", f.Transcript().Status, engine.StatusDone)
	})
}

func TestAClaimThatItsHandOverHasOvertakenIsKeptForTheNextDocument(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Send("look")
		id := f.Calls()[0].ID
		handOver := engine.Release{Claim: "early", HandOver: true}
		refused(t, errOf(f.Engine.Release(t.Context(), f.User, f.Thread, id, handOver)), engine.ErrConflict, "")

		f.Claim(id, "early")
		refused(t, errOf(f.Engine.Claim(t.Context(), f.User, f.Thread, id, engine.Claim{Claim: "fresh"})), engine.ErrConflict, "")
	})
}
