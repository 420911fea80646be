package report_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/server/report"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
)

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

// A watchedStore counts the reads of logs, and can delay them, fail them or change what they return.
type watchedStore struct {
	engine.Store
	reads atomic.Int32
	down  atomic.Bool
	delay time.Duration
	// change, if set, may change each record's data.
	change func(key engine.Key, data []byte) []byte
}

func (s *watchedStore) Records(ctx context.Context, key engine.Key, after uint64, limit int) ([]engine.Record, error) {
	s.reads.Add(1)
	time.Sleep(s.delay)
	if s.down.Load() {
		return nil, errors.New("the store is down")
	}
	records, err := s.Store.Records(ctx, key, after, limit)
	for i := range records {
		if s.change != nil {
			records[i].Data = s.change(key, records[i].Data)
		}
	}
	return records, err
}

type fixture struct {
	*enginetest.Fixture
	store *watchedStore
	index *report.Index
}

func inBubble(t *testing.T, test func(t *testing.T, f *fixture)) {
	synctest.Test(t, func(t *testing.T) {
		f := &fixture{Fixture: enginetest.Start(t, enginetest.Memory())}
		f.Model.Can.Prices = &engine.Prices{Input: 1e6, Output: 2e6} // so a step costs 11
		f.startIndex()
		test(t, f)
	})
}

func (f *fixture) startIndex() {
	f.store = &watchedStore{Store: f.Store}
	f.index = report.StartIndex(f.store)
	f.T.Cleanup(f.index.Stop)
	synctest.Wait()
}

func (f *fixture) send(owner, thread, script string) {
	f.User.Owner, f.Thread = owner, thread
	f.Send(script)
}

func (f *fixture) rate(rating engine.Rating) {
	entries := f.timeline()
	for _, e := range slices.Backward(entries) {
		if e.Type == report.EntryStep {
			f.Must(f.Engine.Rate(f.T.Context(), f.User, f.Thread, engine.Feedback{Seq: e.Seq, Rating: rating}))
			return
		}
	}
}

func (f *fixture) timeline() []*report.Entry {
	thread, err := engine.LoadThread(f.T.Context(), f.Store, engine.Key{Owner: f.User.Owner, Thread: f.Thread})
	equal(f.T, "loading", err, nil)
	entries, err := report.ReadTimeline(f.T.Context(), f.Store, &thread)
	equal(f.T, "reading", err, nil)
	return entries
}

func (f *fixture) view(filter report.Filter) *report.View {
	f.Wait(time.Millisecond)
	return f.index.View(f.T.Context(), &filter, time.Now())
}

type line struct {
	Type, Thread string
	report.Totals
}

func (f *fixture) export(filter report.Filter) (lines []line) {
	var out bytes.Buffer
	equal(f.T, "exporting", (&report.Export{Filter: filter}).Write(f.T.Context(), f.store, &out), nil)
	for text := range bytes.Lines(out.Bytes()) {
		var l line
		equal(f.T, "a line", json.Unmarshal(text, &l), nil)
		lines = append(lines, l)
	}
	return lines
}

// expect checks that the index and the export both keep these threads, and agree on their figures.
func (f *fixture) expect(filter report.Filter, threads ...string) report.Totals {
	f.T.Helper()
	var viewed, exported []string
	view, lines := f.view(filter), f.export(filter)
	for _, d := range view.Threads {
		viewed = append(viewed, d.Thread)
	}
	for _, l := range lines {
		if l.Type == "thread" {
			exported = append(exported, l.Thread)
		}
	}
	slices.Sort(viewed)
	slices.Sort(exported)
	equal(f.T, "fresh", view.Fresh, true)
	equal(f.T, fmt.Sprintf("the view of %+v", filter), fmt.Sprint(viewed), fmt.Sprint(threads))
	equal(f.T, fmt.Sprintf("the export of %+v", filter), fmt.Sprint(exported), fmt.Sprint(threads))
	totals := view.Groups(report.InTotal)[0].Totals
	equal(f.T, "the export's last line", lines[len(lines)-1], line{Type: "total", Totals: totals})
	return totals
}

func TestTimeline(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		f.Send(`stall erase {"id":1}; delegate_scout {"task":"refuse"}; say "Gone."`)
		f.Wait(2 * time.Second)
		f.Resume()
		f.Wait(30 * time.Second)
		call := f.Calls()[0].ID
		f.Must(f.Engine.Approve(t.Context(), f.User, f.Thread, call, json.RawMessage(`{"id":2}`)))
		f.Claim(call, "handler")
		f.Wait(time.Second)
		f.Handle(call, "true")
		f.rate(engine.RatingBad)
		f.Must(f.Engine.Retry(t.Context(), f.User, f.Thread, engine.Retry{}))
		f.Send("stall")
		f.Must(f.Engine.Cancel(t.Context(), f.User, f.Thread))
		f.Send("paint")

		var got []string
		for _, e := range f.timeline() {
			text := fmt.Sprint(e.Type, " ", e.Agent, string(e.Status), " ", e.Millis)
			if c := e.Call; c != nil {
				text += fmt.Sprintf(" %s %s waited %d ran %d", c.Tool, c.Outcome, c.WaitedMillis, c.RanMillis)
			}
			if e.Call != nil && e.Call.Proposed != nil {
				text += fmt.Sprintf(" %s to %s approved %v", e.Call.Proposed, e.Call.Input, e.Call.States[1].Approved)
			}
			if e.Rating != nil {
				text += fmt.Sprint(" ", e.Rating.Rating, " replaced ", e.Replaced)
			}
			if e.Type != report.EntryNote {
				got = append(got, text)
			}
		}
		equal(t, "the timeline", strings.Join(got, "\n"), `message main 0
step main 2000
call main 31000 erase succeeded waited 30000 ran 1000 {"id":1} to {"id":2} approved true
step main 0
call main 0 delegate_scout succeeded waited 0 ran 0
message scout 0
step scout 0
call scout 0 refuse failed waited 0 ran 0
step scout 0
step main 0 bad replaced true
run done 33000
step main 0
run done 0
message main 0
run cancelled 0
request main 0
message main 0
step main 0
call main 0 paint  waited 0 ran 0
run suspended 0`)
	})
}

func TestADelegatesFailedRequestStaysInItsDelegation(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		f.Send(`delegate_scout {"task":"fail \"No.\""}`)
		entries := f.timeline()
		failed := entries[slices.IndexFunc(entries, func(e *report.Entry) bool { return e.Type == report.EntryRequest })]
		equal(t, "its agent and delegation", failed.Agent+" "+failed.Parent, "scout "+f.Calls()[0].ID)
	})
}

func TestAManualCallIsNotCountedAsAModels(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		f.Send("look")
		f.Must(f.Engine.CallManually(t.Context(), f.User, f.Thread, engine.ManualCall{Agent: "main", Tool: "look"}))
		calls := map[string]int64{}
		for _, tool := range f.view(report.Filter{}).Tools() {
			calls[tool.Tool] = tool.Calls
		}
		equal(t, "the calls", fmt.Sprint(calls), "map[look:1 look (manual):1]")
	})
}

func TestFiltersAndFigures(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		f.send("ann", "old", `fail "No."`)
		f.send("ann", "mended", `fail "No."`)
		f.index.Stop()
		f.Crash()
		time.Sleep(48 * time.Hour)
		f.Boot()
		f.startIndex()
		f.send("ann", "mended", "echo")
		f.rate(engine.RatingBad)
		f.rate(engine.RatingGood)
		f.send("anna", "waiting", "erase")
		f.send("bob", "bad", "refuse")
		f.rate(engine.RatingBad)
		f.send("bob", "unrated", `say "Hi."`)
		f.rate(engine.RatingBad)
		f.rate(engine.RatingNone)
		equal(t, "signing out", f.Engine.Revoke(t.Context(), "a session", time.Time{}), nil)

		equal(t, "the totals", f.expect(report.Filter{}, "bad", "mended", "old", "unrated", "waiting"), report.Totals{
			Runs: 6, Failed: 2, Good: 1, Bad: 1, Requests: 8, FailedRequests: 2, Usage: engine.Usage{Input: 54, Output: 6}, Cost: 66,
		})
		equal(t, "today's runs", f.expect(report.Filter{Days: 1}, "bad", "mended", "unrated", "waiting").Runs, 4)
		f.expect(report.Filter{Failed: true}, "mended", "old")
		f.expect(report.Filter{Failed: true, Days: 2})
		f.expect(report.Filter{Failed: true, Days: 3, Tool: "echo"}, "mended")
		f.expect(report.Filter{Waiting: true}, "waiting")
		f.expect(report.Filter{RatedBad: true}, "bad")
		f.expect(report.Filter{Owner: "ann"}, "mended", "old")
		f.expect(report.Filter{User: "ann"}, "mended", "old", "waiting")
		f.expect(report.Filter{Owner: "ann", Thread: "old"}, "old")
		f.expect(report.Filter{Owner: "bob", Thread: "old"})
		f.expect(report.Filter{Agent: "strict"})

		view, got := f.view(report.Filter{}), ""
		for _, g := range slices.Concat(view.Groups(report.ByOwner), view.Groups(report.ByDayAndAgent)) {
			got += fmt.Sprintln(g.Name, g.Threads, g.Runs, g.Cost)
		}
		for _, tool := range view.Tools() {
			got += fmt.Sprintln(tool.Tool, tool.Outcomes, tool.Open, tool.Started)
		}
		equal(t, "the groups", got, "bob 2 2 33\nann 2 3 22\nanna 1 1 11\nmain 2 2 0\nmain 4 4 66\necho map[succeeded:1] 0 1\nerase map[] 1 0\nrefuse map[failed:1] 0 1\n")
		equal(t, "damaged threads", view.Damaged, 0)
	})
}

func TestTheIndexRereadsOnlyWhatHasChanged(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		for _, thread := range []string{"a", "b", "c"} {
			f.send("ann", thread, "echo")
		}
		f.send("bob", "d", "echo")
		f.view(report.Filter{})
		f.store.reads.Store(0)
		f.send("ann", "a", "echo")
		equal(t, "the newest", f.view(report.Filter{}).Threads[0].Thread, "a")
		equal(t, "logs read", f.store.reads.Load(), 1)

		_, err := f.Engine.Erase(t.Context(), "ann")
		equal(t, "erasing", err, nil)
		f.send("ann", "a", `fail "No."`)
		equal(t, "the runs that are left", f.expect(report.Filter{}, "a", "d").Runs, 2)
		equal(t, "deleting", f.Engine.EraseThread(t.Context(), engine.Key{Owner: "bob", Thread: "d"}), nil)
		equal(t, "the cost that is left", f.expect(report.Filter{}, "a").Cost, 0)
	})
}

func TestTheFirstCountRestsOnlyWhileNobodyWaitsForIt(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		const threads, eachTakes = 10, 100 * time.Millisecond
		for i := range threads {
			f.send("ann", fmt.Sprint("t", i), "echo")
		}
		for isWatched, want := range map[bool]int32{true: threads, false: 2} {
			slow := &watchedStore{Store: f.Store, delay: eachTakes}
			index, end := report.StartIndex(slow), time.Now().Add(threads*eachTakes+time.Millisecond)
			if isWatched {
				index.View(t.Context(), &report.Filter{}, time.Now())
			}
			time.Sleep(time.Until(end))
			equal(t, fmt.Sprint("logs begun, if watched is ", isWatched), slow.reads.Load(), want)
			index.Stop()
		}
	})
}

func TestTheIndexCatchesUpAfterTheStoreWasDown(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		f.Send("echo")
		f.store.down.Store(true)
		view := f.view(report.Filter{})
		equal(t, "failed and not fresh", view.Failed && !view.Fresh, true)
		f.store.down.Store(false)
		equal(t, "runs", f.expect(report.Filter{}, "t").Runs, 1)
	})
}

func TestDamagedThreadsAreLeftOut(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		f.store.change = func(key engine.Key, data []byte) []byte {
			if key.Thread == "log" {
				return data[1:]
			}
			return data
		}
		f.send("ann", "log", "echo")
		f.send("ann", "whole", "echo")
		head := engine.Head{Key: engine.Key{Owner: "ann", Thread: "head"}, Version: 1, State: []byte("{")}
		equal(t, "storing a bad head", f.Store.Commit(t.Context(), engine.Commit{Head: head}), nil)

		equal(t, "runs", f.expect(report.Filter{}, "whole").Runs, 1)
		equal(t, "damaged", f.view(report.Filter{}).Damaged, 2)
		equal(t, "the export's first line", f.export(report.Filter{})[0], line{Type: "damaged", Thread: "head"})
	})
}

func TestARunWithNoRecordOfItsRequestsStillCountsItsTokens(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		f.store.change = func(key engine.Key, data []byte) []byte {
			if key.Thread == "old" {
				return bytes.Replace(data, []byte(`"uses"`), []byte(`"unknown"`), 1)
			}
			return data
		}
		f.send("ann", "old", "echo")
		f.send("ann", "new", `say "Hi."`)
		totals := f.expect(report.Filter{}, "new", "old")
		equal(t, "tokens, those with no price, and cost", fmt.Sprint(totals.Tokens(), totals.Unpriced, totals.Cost), "30 20 11")
		equal(t, "the model", f.view(report.Filter{}).Groups(report.ByModel)[0].Name, report.UnknownModel)
	})
}
