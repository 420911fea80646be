package engine_test

import (
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/errand-chat/errand/engine"
	"github.com/errand-chat/errand/internal/testkit/enginetest"
)

func gateWrites(o *engine.Options) { o.Agents[0].ApproveFrom = engine.Write }

func TestAStepOutlastsAReloadAndTheNextIsNew(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		feed := follow(f, f.Send(`say "Once " stall say "upon" echo; say "the end"`))
		equal(t, "before", read(t, feed), "message, running, +Once ")
		next := enginetest.NewModel(t)
		wait := f.Reload(func(o *engine.Options) { o.Agents[0].Model, o.Agents[0].Instructions = next, "Be new." })
		var retired atomic.Bool
		go func() {
			wait()
			retired.Store(true)
		}()
		f.Wait(time.Second)
		equal(t, "the old agents are retired in mid-step", retired.Load(), false)
		f.Resume()
		equal(t, "after it", retired.Load(), true)
		equal(t, "the feed", read(t, feed), "+upon, [Once upon], echo running, echo done, +the end, [the end], done, EOF")
		equal(t, "the old model's requests", len(f.Model.Requests()), 1)
		contains(t, "the new one's instructions", next.Requests()[0].Instructions, "Be new.")
	})
}

func TestWaitingCallsMeetAReloadedConfig(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Send("paint look copy")
		f.Reload(func(o *engine.Options) {
			gateWrites(o)
			o.Agents[0].Tools = slices.DeleteFunc(o.Agents[0].Tools, func(tool engine.Tool) bool { return tool.Name == "look" })
			for i := range o.Agents[0].Tools {
				o.Agents[0].Tools[i].NeedsApproval = false
			}
		})
		calls := f.Calls()
		equal(t, "under a stricter gate", calls[0].State, engine.CallStateAwaitingApproval)
		equal(t, "of a removed tool", calls[1].Error, "the tool is no longer available")
		equal(t, "under a looser gate", calls[2].State, engine.CallStateAwaitingApproval)
	})
}

func TestTheCallsOfAStepUnderWayMeetAReloadedConfig(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Send("stall echo look")
		f.Reload(func(o *engine.Options) {
			echo := o.Agents[0].Tools[slices.IndexFunc(o.Agents[0].Tools, func(tool engine.Tool) bool { return tool.Name == "echo" })]
			echo.NeedsApproval = true
			o.Agents[0].Tools = []engine.Tool{echo}
		})
		f.Resume()
		equal(t, "the server tool", fmt.Sprint(f.Calls()[0].State, " ", len(f.Ran("echo"))), "awaiting_approval 0")
		equal(t, "the removed one", f.Calls()[1].Outcome, engine.OutcomeRejected)
	})
}

func TestAReloadRemovesTheAgentOfAStepUnderWay(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Send("stall echo")
		f.Reload(without("main"))
		f.Resume()
		equal(t, "alone", f.Transcript().Error, `The agent "main" no longer exists.`)
		equal(t, "runs of the tool", len(f.Ran("echo")), 0)
	})
	onTwoNodes(t, func(t *testing.T, a, b *fixture, _ *faults) {
		a.Send("stall echo")
		a.Reload(without("main"))
		a.Resume()
		b.Wait(time.Second)
		b.Resume()
		equal(t, "beside a node that has it", b.Transcript().Status, engine.StatusDone)
		equal(t, "runs of the tool", len(a.Ran("echo")), 1)
	})
}

func TestABadReloadChangesNothing(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		_, err := f.Engine.Reload(engine.Options{Agents: []engine.Agent{{Slug: "new"}}, Limits: engine.Limits{MessageBytes: 1}})
		equal(t, "the error", fmt.Sprint(err), `agent "new": it has no model`)
		f.Send(`say "hi"`)
		equal(t, "the run", f.Transcript().Status, engine.StatusDone)
	})
}

func TestAReloadKeepsWhatTheLimitsHaveCounted(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Send("stall")
		f.Reload(gateWrites)
		f.Thread = "other"
		refused(t, errOf(send(f, engine.Send{Text: "hi"})), engine.ErrLimited, "busy with 1 requests")
		f.Resume()

		f.Reload(limits(engine.Limits{OwnerTokens: enginetest.StepUsage, MessageBytes: 5}))
		refused(t, errOf(send(f, engine.Send{Text: "hi"})), engine.ErrLimited, "owner_tokens")
		refused(t, errOf(send(f, engine.Send{Text: "too long"})), engine.ErrTooLarge, "the limit is 5")
	}, limits(engine.Limits{ModelRequests: 1}))
}

// requireStaff makes an agent stricter than the fixture's user.
func requireStaff(slug string) func(*engine.Options) {
	return func(o *engine.Options) {
		i := slices.IndexFunc(o.Agents, func(a engine.Agent) bool { return a.Slug == slug })
		o.Agents[i].RequireClaims = map[string]string{"role": "staff"}
	}
}

func TestARunEndsOnceItsUserHasLostAccess(t *testing.T) {
	const reason = `You no longer have access to the agent "main".`
	staff := map[string]any{"role": "staff"}
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Send(`say "Once " stall say "upon" echo; echo; say "the end"`)
		f.Reload(requireStaff("main"))
		f.Resume()
		f.User.Claims = staff
		equal(t, "the run's end", f.Transcript().Error, reason)
		equal(t, "the step under way", f.Transcript().Entries[1].Text(), "Once upon")
		equal(t, "runs of the tool", len(f.Ran("echo")), 0)
		equal(t, "requests", len(f.Model.Requests()), 1)
	})
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Send("copy paint; echo")
		f.Reload(requireStaff("main"))
		f.User.Claims = staff
		equal(t, "a call that waited", f.Calls()[0].Outcome, engine.OutcomeRejected)
		f.Wait(time.Second)
		equal(t, "its run's end", f.Transcript().Error, reason)
	})
	onMemory(t, func(t *testing.T, f *fixture) {
		f.User.Claims = staff
		f.Send(`stall echo; say "the end"`)
		f.Reload(requireStaff("main"))
		f.Resume()
		equal(t, "the run of a user who keeps access", f.Transcript().Status, engine.StatusDone)
	})
}

func TestADelegateEndsOnceItsUserHasLostAccess(t *testing.T) {
	onMemory(t, func(t *testing.T, f *fixture) {
		f.Send(`delegate_scout {"task":"copy"}; say "the end"`)
		f.Reload(requireStaff("scout"))
		equal(t, "its call that waited", f.Calls()[1].Outcome, engine.OutcomeRejected)
		f.Wait(time.Second)
		contains(t, "the delegation", f.Calls()[0].Error, `no longer have access to the agent "scout"`)
		equal(t, "the run", f.Transcript().Status, engine.StatusDone)
	})
}
