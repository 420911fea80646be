package report

import (
	"encoding/json"
	"time"

	"github.com/errand-chat/errand/engine"
)

// A Call is one use of a tool, from the first event to the last. Its fields are those of an [engine.Call].
type Call struct {
	ID       string             `json:"id"`
	Tool     string             `json:"tool"`
	Kind     engine.CallKind    `json:"kind"`
	Danger   engine.Danger      `json:"danger"`
	Origin   string             `json:"origin,omitzero"`
	Manual   bool               `json:"manual,omitzero"`
	Input    json.RawMessage    `json:"input,omitzero"`
	Proposed json.RawMessage    `json:"proposed,omitzero"`
	Granted  bool               `json:"granted,omitzero"`
	Outcome  engine.Outcome     `json:"outcome,omitzero"`
	Output   json.RawMessage    `json:"output,omitzero"`
	Error    string             `json:"error,omitzero"`
	Reason   string             `json:"reason,omitzero"`
	Late     *engine.LateResult `json:"late,omitzero"`

	// States has each state that the call has been in, and so at least one.
	States []State `json:"states"`
	// WaitedMillis is the time spent waiting for a person or a page, and RanMillis that in the tool.
	WaitedMillis int64 `json:"waitedMs"`
	RanMillis    int64 `json:"ranMs"`
}

// A State is where a call stood from some time on.
type State struct {
	State engine.CallState `json:"state"`
	Time  time.Time        `json:"time"`
	// Approved says that the user's approval led to it.
	Approved bool `json:"approved,omitzero"`
}

// follow takes in the call as an event has it.
func (c *Call) follow(now *engine.Call, at time.Time) {
	c.ID, c.Tool, c.Kind, c.Danger = now.ID, now.Tool, now.Kind, now.Danger
	c.Origin, c.Manual = now.Origin, now.Manual
	c.Input, c.Proposed, c.Granted = now.Input, now.Proposed, now.Granted
	c.Outcome, c.Output, c.Error, c.Reason, c.Late = now.Outcome, now.Output, now.Error, now.Reason, now.Late
	next := State{State: now.State, Time: at}
	if len(c.States) > 0 {
		last := c.States[len(c.States)-1]
		switch {
		case last.State == engine.CallStateDone:
			return // a late result
		case last.isRunning():
			c.RanMillis += millisBetween(last.Time, at)
		default:
			c.WaitedMillis += millisBetween(last.Time, at)
		}
		next.Approved = now.Approved && last.State == engine.CallStateAwaitingApproval
	}
	c.States = append(c.States, next)
}

func (s State) isRunning() bool {
	return s.State == engine.CallStateClaimed || s.State == engine.CallStateRunning
}

// Name is the tool's, and keeps the calls that no model made apart from the others.
func (c *Call) Name() string {
	switch {
	case c.Kind == engine.CallKindUndo:
		return c.Tool + " (undo)"
	case c.Manual:
		return c.Tool + " (manual)"
	case c.Origin != "":
		return c.Tool + " (from a view)"
	default:
		return c.Tool
	}
}
