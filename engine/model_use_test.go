package engine_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
)

// uses lists the thread's model requests, each with the type of the event that has it.
func uses(f *fixture) string {
	var lines []string
	add := func(where engine.EventType, uses []engine.ModelUse) {
		for _, u := range uses {
			line := fmt.Sprintf("%s: %s %dms", where, u.Model, u.Millis)
			if u.Cost != nil {
				line += fmt.Sprintf(" costs %.6f", *u.Cost)
			}
			if u.Stopped {
				line += " stopped"
			}
			if u.Summary {
				line += " summary"
			}
			lines = append(lines, strings.TrimSpace(line+" "+u.Error))
		}
	}
	thread := must(engine.LoadThread(f.T.Context(), f.Store, engine.Key{Owner: f.User.Owner, Thread: f.Thread}))
	equal(f.T, "reading the log", engine.ScanLog(f.T.Context(), f.Store, thread.Key, thread.Seq, func(e *engine.Event) { add(e.Type, e.Uses) }), nil)
	add("head", thread.Unlogged)
	return strings.Join(lines, "\n")
}

func TestEachRequestIsLoggedAtItsOwnModelsPrice(t *testing.T) {
	withFallbacks(t, func(t *testing.T, f *fixture, m []*flakyModel, _ *bytes.Buffer) {
		m[0].Can.Prices = &engine.Prices{Input: 10, CachedInput: 1, CacheWrite: 20, Output: 100}
		m[1].Can.Prices = &engine.Prices{Input: 1, Output: 2}
		m[0].failure.Store(&engine.ModelError{Reason: "Cut.", ServerFault: true, Usage: engine.Usage{Input: 100, Cached: 60, CacheWritten: 10, Output: 2}})
		f.Send(`stall delegate_scout {"task":"say \"Hi.\""}`)
		f.Wait(2 * time.Second)
		m[1].Resume()
		synctest.Wait()
		equal(t, "the requests", uses(f), `run: Model 0ms costs 0.000760 Cut.
message: Fallbacks[0] 2000ms costs 0.000011
message: Model 0ms
message: Fallbacks[0] 0ms costs 0.000011`)
	})
}

func TestAStoppedRequestIsKeptOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := enginetest.Start(t, enginetest.Memory())
		f.Send(`say "Once" stall`)
		f.Wait(time.Second)
		f.Must(f.Engine.Cancel(t.Context(), f.User, f.Thread))
		equal(t, "after Stop", uses(f), "head: Model 1000ms stopped")
		f.Send("say \"Hi.\"")
		f.Must(f.Engine.Retry(t.Context(), f.User, f.Thread, engine.Retry{}))
		equal(t, "after two more runs", uses(f), "message: Model 1000ms stopped\nmessage: Model 0ms\nmessage: Model 0ms")
	})
}

func TestASummaryIsLoggedWithItsCheckpoint(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := enginetest.Start(t, enginetest.Memory())
		withProvider(f, 4000)
		for range 40 {
			f.Send(`say "` + strings.Repeat("word ", 200) + `"`)
		}
		contains(t, "the requests", uses(f), "trim: Model 0ms summary")
	})
}
