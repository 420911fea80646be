package features

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/errand-chat/errand/engine"
)

// A command is one of the JSON API's, which the library shares.
type command struct {
	verb, call string
	// body is nil for the script's own message and result.
	body any
	// next is the claim that a result carries.
	next *engine.NextClaim
}

// A wait is a call that waits for the user or their page.
type wait struct {
	ID    string           `json:"id"`
	State engine.CallState `json:"state"`
}

// A conversation is a commander in one thread.
type conversation struct {
	b      *testing.B
	script script
	send   func(command)
	// listen is called when there is nothing to do but hear more.
	listen, leave func()

	// waits and status are what it has heard.
	waits  []wait
	status engine.Status
	// lastCall is the latest call that it has run.
	lastCall string
}

// newConversation is for clients whose commands already bring all that follows from them.
func newConversation(b *testing.B, s script) *conversation {
	return &conversation{b: b, script: s, leave: func() {}, listen: func() { b.Fatal("the run stopped with nothing for the user to do") }}
}

func (c *conversation) note(w wait) {
	if w.State == engine.CallStateReady || w.State == engine.CallStateAwaitingApproval || w.State == engine.CallStateAwaitingAnswer {
		c.waits = append(c.waits, w)
	}
}

func (c *conversation) nextWait() wait {
	for len(c.waits) == 0 {
		c.listen()
	}
	next := c.waits[0]
	c.waits = c.waits[1:]
	return next
}

// turn plays the script once.
func (c *conversation) turn() {
	c.waits, c.status = nil, ""
	c.send(command{verb: "messages"})
	for c.status != engine.StatusDone {
		if c.status == engine.StatusFailed {
			c.b.Fatal("the run failed")
		}
		if len(c.waits) == 0 {
			c.listen()
			continue
		}
		switch next := c.nextWait(); next.State {
		case engine.CallStateAwaitingApproval:
			c.approve(next.ID)
		case engine.CallStateAwaitingAnswer:
			c.send(command{verb: "answer", call: next.ID, body: answerBody{json.RawMessage(answer)}})
		default:
			c.run(next.ID)
		}
	}
}

type answerBody struct {
	Value json.RawMessage `json:"value"`
}

func (c *conversation) approve(call string) {
	if !c.script.approvesAll && !c.script.grants {
		c.send(command{verb: "approve", call: call, body: engine.Approval{}})
		return
	}
	for c.status != engine.StatusSuspended {
		c.listen()
	}
	all := engine.ApproveAll{Calls: []engine.CallApproval{{ID: call}}}
	for _, w := range c.waits {
		all.Calls = append(all.Calls, engine.CallApproval{ID: w.ID})
	}
	c.waits = nil
	if c.script.grants {
		c.send(command{verb: "approve", call: call, body: engine.Approval{Grant: true}})
	} else {
		c.send(command{verb: "approve", body: all})
	}
}

// run runs a call and the ready ones behind it. Each result claims the next, as the chat page's do.
func (c *conversation) run(call string) {
	c.send(command{verb: "claim", call: call, body: engine.Claim{Claim: claim, Place: c.script.page.Place}})
	for !c.script.claimsApart && len(c.waits) > 0 && c.waits[0].State == engine.CallStateReady {
		next := c.nextWait().ID
		c.send(command{verb: "result", call: call, next: &engine.NextClaim{Call: next, Claim: claim}})
		call = next
	}
	c.send(command{verb: "result", call: call})
	if to := c.script.navigatesTo; to != nil {
		c.send(command{verb: "arrive", call: call, body: engine.Arrival{Claim: claim, Navigation: navigation, ByHandler: true, Page: *to}})
	}
	c.lastCall = call
}

// undo takes back the last turn, which has made that many calls.
func (c *conversation) undo(calls int) {
	c.send(command{verb: "undo", call: c.lastCall, body: engine.Undo{Turn: calls > 1}})
	var undone []string
	for len(undone) < calls {
		call := c.nextWait().ID
		if slices.Contains(undone, call) {
			continue
		}
		c.send(command{verb: "claim", call: call, body: engine.Claim{Claim: claim, Undo: true}})
		c.send(command{verb: "result", call: call, body: engine.Result{Claim: claim, Output: json.RawMessage(ok)}})
		undone = append(undone, call)
	}
}
