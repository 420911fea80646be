package engine_test

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/errand-chat/errand/engine"
)

// A command is one thing that a simulated page does. For a message, claim is its id.
type command struct {
	name, call, claim string
	foreign           bool
	place             *engine.Place
	// A result may make its own claim, and that of another call.
	unclaimed bool
	next      *engine.NextClaim
	send      func() (engine.Receipt, error)
}

// choose mostly picks what fits the thread's state, and otherwise anything at all.
func (s *simulation) choose(o *owner, node *fixture) command {
	e, ctx, u, thread := node.Engine, s.t.Context(), o.user, o.key.Thread
	if o.navigating.call != "" && s.IntN(2) == 0 {
		return s.chooseArrival(o, e)
	}
	switch n := s.IntN(20); {
	case len(o.order) == 0:
	case n == 0:
		return s.chooseApproveAll(o, e)
	case n < 3:
		return s.chooseUndo(o, e)
	}
	if len(o.order) > 0 && s.IntN(100) < map[bool]int{true: 93, false: 30}[o.status.Live() || len(o.open()) > 0] {
		return s.chooseForCall(o, e)
	}
	page := s.page(o)
	o.chosen[o.place.ID] = true
	switch s.IntN(6) {
	case 0:
		return command{name: "cancel", send: func() (engine.Receipt, error) { return e.Cancel(ctx, u, thread) }}
	case 1:
		return command{name: "retry", send: func() (engine.Receipt, error) { return e.Retry(ctx, u, thread, engine.Retry{Page: page}) }}
	}
	m := engine.Send{Agent: "main", ID: fmt.Sprint("m", s.IntN(60)), Text: s.script(0), IfIdle: s.IntN(5) == 0, Page: page}
	if s.IntN(5) == 0 {
		for _, event := range o.log {
			if event.StartsTurn() {
				m.Replace = event.Seq
			}
		}
	}
	return command{name: "send", claim: m.ID, send: func() (engine.Receipt, error) { return e.Send(ctx, u, thread, m) }}
}

// page returns what the owner's tab says of itself. Now and then the user has moved, or uses another tab, or the API.
func (s *simulation) page(o *owner) engine.Page {
	if s.IntN(6) == 0 {
		o.place.ID = pick(s, "A", "B", "C")
	}
	if s.IntN(20) == 0 {
		o.place.Tab = pick(s, "1", "2")
	}
	page := engine.Page{Context: fmt.Appendf(nil, `{"selected":%d}`, s.IntN(3))}
	if s.IntN(8) > 0 {
		page.Place = new(o.place)
	}
	return page
}

// chooseArrival ends the navigation that a handler has announced, on any page.
func (s *simulation) chooseArrival(o *owner, e *engine.Engine) command {
	c := o.navigating
	if s.IntN(5) > 0 {
		o.navigating = command{}
	}
	o.place.ID = pick(s, "A", "B", "C")
	a := engine.Arrival{Claim: c.claim, Navigation: c.call, ByHandler: s.IntN(4) > 0, Page: s.page(o)}
	a.Place = new(o.place)
	if a.ByHandler {
		o.chosen[a.Place.ID] = true
	}
	c.name, c.send = "arrive", func() (engine.Receipt, error) { return e.Arrive(s.t.Context(), o.user, o.key.Thread, c.call, a) }
	return c
}

// checkPlace holds a claim that was granted against the page of its call.
func (s *simulation) checkPlace(o *owner, c command, r engine.Receipt) {
	bound := r.Call.Page
	if bound == nil || c.place == nil || r.Repeat {
		return
	}
	s.tally["claims on a page"]++
	switch {
	case bound.Tab != c.place.Tab && r.Call.Undoes == "":
		s.fail("a call was claimed in another tab than its own")
	case r.Call.Danger != engine.Read && bound.ID != c.place.ID:
		s.fail("a change was claimed on another page than its own")
	case !o.chosen[bound.ID]:
		s.fail("the run is bound to a page that no message, approval or handler has chosen")
	}
}

func (s *simulation) chooseForCall(o *owner, e *engine.Engine) command {
	call := o.calls[pick(s, o.order[max(0, len(o.order)-6):]...)].Call
	if open := o.open(); len(open) > 0 && s.IntN(6) > 0 {
		call = pick(s, open...)
	}
	c := command{call: call.ID, claim: fmt.Sprint("page", s.IntN(1000)), name: pick(s, "approve", "decline", "claim", "release", "result", "answer", "skip")}
	if s.IntN(4) > 0 {
		c.name = map[engine.CallState]string{
			engine.CallStateAwaitingApproval: "approve", engine.CallStateAwaitingAnswer: "answer", engine.CallStateReady: "claim",
			engine.CallStateClaimed: pick(s, "result", "result", "release", "claim"), engine.CallStateRunning: c.name, engine.CallStateDone: c.name,
		}[call.State]
	}
	if c.name == "claim" && (call.Repeatable && s.IntN(2) == 0 || s.IntN(20) == 0) {
		c.name, c.unclaimed = "result", true
		c.claim = fmt.Sprint("late", s.IntN(1e9))
		o.claims[c.call] = append(o.claims[c.call], c.claim)
	}
	if open := o.open(); c.name == "result" && len(open) > 0 && s.IntN(2) == 0 {
		c.next = &engine.NextClaim{Call: pick(s, open...).ID, Claim: fmt.Sprint("next", s.IntN(1e9))}
		o.claims[c.next.Call] = append(o.claims[c.next.Call], c.next.Claim)
	}
	if tried := o.claims[c.call]; len(tried) > 0 && (c.name != "claim" || s.IntN(4) == 0) {
		c.claim = pick(s, tried...)
	} else if c.name == "claim" && !slices.Contains(tried, c.claim) {
		o.claims[c.call] = append(tried, c.claim)
	}
	ctx, u, thread := s.t.Context(), o.user, o.key.Thread
	if other := pick(s, s.owners...); other != o && s.IntN(10) == 0 {
		u, c.foreign = other.user, true
	}
	input, unused, answer := call.Input, s.IntN(3) == 0, pick(s, `"yes"`, `"no"`, `1`)
	if c.name == "approve" && !c.foreign {
		if s.IntN(3) == 0 {
			input = fmt.Appendf(nil, `{"id":%d}`, s.IntN(3))
		}
		o.approvals[[2]string{c.call, string(input)}] = true
	}
	page, navigation, handOver := s.page(o), "", s.IntN(4) == 0
	grant, undoable := call.Grantable && s.IntN(4) > 0, s.IntN(3) > 0
	if call.Undoes != "" && s.IntN(4) > 0 {
		page.Place = call.Page
	}
	c.place = page.Place
	switch {
	case c.name == "approve" && s.IntN(4) == 0:
		c.name, c.place = "visit", new(o.place)
	case c.name == "approve":
		o.chosen[o.place.ID] = true
	case (c.name == "result" || c.name == "release") && !c.foreign && s.IntN(4) == 0:
		navigation, o.navigating = c.call, c
	}
	c.send = func() (engine.Receipt, error) {
		switch c.name {
		case "visit":
			return e.Visit(ctx, u, thread, c.call, engine.Visit{Place: c.place})
		case "approve":
			return e.ApproveSeen(ctx, u, thread, c.call, engine.Approval{Input: input, Place: c.place, Grant: grant})
		case "decline":
			return e.Decline(ctx, u, thread, c.call, "")
		case "claim":
			return e.Claim(ctx, u, thread, c.call, engine.Claim{Claim: c.claim, Place: c.place, Undo: call.Undoes != ""})
		case "release":
			return e.Release(ctx, u, thread, c.call, engine.Release{Claim: c.claim, Unused: unused, HandOver: handOver, Navigation: navigation})
		case "result":
			return e.Result(ctx, u, thread, c.call, engine.Result{
				Claim: c.claim, Output: fmt.Appendf(nil, "%q", c.claim), Navigation: navigation, Page: page, Undoable: undoable,
				Unclaimed: c.unclaimed, Next: c.next,
			})
		case "answer":
			return e.Answer(ctx, u, thread, c.call, json.RawMessage(answer))
		}
		return e.Skip(ctx, u, thread, c.call)
	}
	return c
}

// A reader is a page that watches the thread on one node, and reconnects when that restarts.
type reader struct {
	node   *fixture
	user   engine.User
	engine *engine.Engine
	feed   *engine.Feed

	events   []*engine.Event
	compared int
	// liveFrom is where the log stood when the feed was opened.
	liveFrom uint64
	// drafts holds the unfinished text of steps and the unfinished input of calls, by their id.
	drafts map[string]string
	err    error
}

func (r *reader) close() {
	if r.feed != nil {
		r.feed.Close()
	}
}

func (r *reader) read() {
	ctx := r.node.T.Context()
	if r.engine != r.node.Engine {
		r.close()
		r.engine, r.drafts = r.node.Engine, map[string]string{}
		r.feed = must(r.engine.Watch(ctx, r.user, "t", uint64(len(r.events))))
		thread, _ := r.engine.Thread(ctx, r.user, "t")
		r.liveFrom = thread.Seq
	}
	for more := true; more; {
		updates := must(r.feed.Next(ctx, 0))
		for _, u := range updates {
			r.take(u)
		}
		more = len(updates) > 0
	}
}

func (r *reader) take(u engine.Update) {
	switch e := u.Event; {
	case u.Input != nil && u.Input.Discard:
		delete(r.drafts, u.Input.Call.ID)
	case u.Input != nil:
		r.drafts[u.Input.Call.ID] += u.Input.Delta
	case u.Discard:
		delete(r.drafts, u.Draft.ID)
	case e == nil:
		r.drafts[u.Draft.ID] += u.Delta.Text
	default:
		r.events = append(r.events, e)
		if e.Role == engine.RoleAssistant && e.Seq > r.liveFrom && r.drafts[e.ID] != e.Text() {
			r.err = fmt.Errorf("the deltas were %q, but the message is %q", r.drafts[e.ID], e.Text())
		}
		delete(r.drafts, e.ID)
		if e.Call != nil {
			delete(r.drafts, e.Call.ID)
		}
	}
}

// compare checks that the page has been shown the stored log and nothing else.
func (r *reader) compare(log []*engine.Event, complete bool) error {
	for ; r.compared < len(r.events); r.compared++ {
		if i := r.compared; i >= len(log) || r.events[i].Seq != log[i].Seq || r.events[i].ID != log[i].ID ||
			sumUp(engine.Update{Event: r.events[i]}) != sumUp(engine.Update{Event: log[i]}) {
			return fmt.Errorf("event %d is not the stored one", i+1)
		}
	}
	if complete && (len(r.events) < len(log) || len(r.drafts) > 0) {
		return fmt.Errorf("it has %d of %d events, and the unfinished text %q", len(r.events), len(log), r.drafts)
	}
	return r.err
}
