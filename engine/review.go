package engine

import (
	"slices"
	"time"

	"github.com/errand-chat/errand/engine/internal/schema"
	"github.com/errand-chat/errand/engine/internal/state"
)

// A reviewer holds a thread's open calls against the tools that this node would offer today.
type reviewer struct {
	engine *Engine
	setup  *setup
	thread *state.Thread
	// offers holds the tools of each lane that it has asked about, by the lane's parent.
	offers map[string][]offered
}

func (e *Engine) reviewer(t *state.Thread) *reviewer { return e.reviewerUnder(e.current(), t) }

func (e *Engine) reviewerUnder(s *setup, t *state.Thread) *reviewer {
	return &reviewer{engine: e, setup: s, thread: t, offers: map[string][]offered{}}
}

// reviewFor adds to a change what today's config says of a call.
func (e *Engine) reviewFor(c *state.Change, o *state.OpenCall) {
	c.AddReview(o, e.reviewer(c.Thread).review(o))
}

// oldCalls reviews the calls that are older than the setup, or that another engine is running, perhaps under another config.
// Once a deadline has passed it reviews all, since one may be tried again.
func (r *reviewer) oldCalls(now time.Time) map[string]state.Review {
	reviews := map[string]state.Review{}
	due := r.thread.Due()
	overdue := !due.IsZero() && !due.After(now)
	for o := range r.thread.Calls() {
		hasTool := o.Call.Kind == CallKindClient || o.Call.Kind == CallKindServer
		if hasTool && (overdue || o.Predates(r.setup.since) || o.Job != nil && o.Job.Engine != r.engine.id) {
			reviews[o.Call.ID] = r.review(o)
		}
	}
	return reviews
}

// review returns what today's config says of a call.
//
// Only a client tool that was there before this setup counts as removed. A newer one may
// be known to a newer node, and a server tool may be away just while its MCP server reconnects.
func (r *reviewer) review(o *state.OpenCall) (review state.Review) {
	if o.Call.State == CallStateDone || o.Call.Kind == CallKindUndo || o.Call.Manual || r.engine.leavesCall(r.setup, r.thread, o) != "" {
		return review
	}
	if r.setup.barsCall(r.thread, o) {
		return state.Review{Refusal: noAccess}
	}
	tool, err := r.tool(o)
	if tool != nil {
		review.Tool = tool.declare(o.Call.Input)
	}
	if err != nil || o.Call.Kind != CallKindClient || !o.Predates(r.setup.since) {
		return review
	}
	if tool == nil {
		review.Refusal = "the tool is no longer available"
	} else if err := schema.InexactNumber(o.Call.Input); err != nil {
		review.Refusal = "invalid input: " + err.Error()
	}
	return review
}

// tool returns a call's tool, or nil if it is not offered.
func (r *reviewer) tool(o *state.OpenCall) (*offered, error) {
	if o.Call.Manual {
		return nil, nil // it keeps the declaration that it was made under, for the few minutes that it lasts
	}
	catalog, parent := r.setup.catalog, o.Call.Parent
	if o.View != nil {
		tool, err := catalog.toolForView(o.Call.Lane, o.View.Tool, o.Call.Tool)
		r.engine.logCrash(err)
		return tool, err
	}
	if r.offers[parent] == nil {
		tools, err := catalog.offer(r.thread, r.thread.FindLane(parent))
		if err != nil {
			r.engine.logCrash(err)
			return nil, err
		}
		r.offers[parent] = tools
	}
	tool := findTool(r.offers[parent], o.Call.Tool)
	agent := catalog.agents[o.Call.Lane]
	if o.Terms.ByPage && agent != nil && !agent.NoPageTools && (tool == nil || tool.byPage) {
		// The page may have replaced its tools since. The call keeps its own declaration.
		own := Tool{Name: o.Call.Tool, Danger: o.Call.Danger, Idempotent: o.Terms.Idempotent, Grantable: new(o.Terms.Grantable)}
		return &offered{Tool: catalog.noWeaker(own), kind: CallKindClient, byPage: true}, nil
	}
	if tool == nil || tool.kind != o.Call.Kind {
		return nil, nil
	}
	return tool, nil
}

// reviewStep holds the calls of a step that a reload has overtaken to the tools of the setup in force.
func (e *Engine) reviewStep(began *setup, t *state.Thread, l *state.Lane, step state.Step) state.Step {
	today := e.current()
	if today == began || len(step.Calls) == 0 {
		return step
	}
	if slug := today.firstMissing(t.AgentsOf(l.Parent)); slug != "" {
		without := e.stepWithout(t, slug)
		without.Uses = step.Uses
		return without
	}
	tools, err := today.offer(t, l)
	e.logCrash(err) // with no tools, each call is rejected
	isBarred := today.firstBarred(userOf(t), t.AgentsOf(l.Parent)) != ""
	step.Calls = slices.Clone(step.Calls)
	for i, part := range callsIn(step.Parts) {
		proposed := e.proposeCall(l, part, tools)
		proposed.ID = step.Calls[i].ID
		if isBarred {
			proposed.Rejection = noAccess
		}
		step.Calls[i] = proposed
	}
	return step
}
