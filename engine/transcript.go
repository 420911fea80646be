package engine

import (
	"context"
	"slices"

	"github.com/errand-chat/errand/engine/internal/state"
)

// A Transcript is a stretch of a thread as a reader sees it: whole turns, with
// each call in its latest state and without the messages that were taken back.
type Transcript struct {
	Thread
	// Entries holds a message event for each message that has text, reasoning or
	// files, and a call event for each call, where the call was made. Those of
	// delegates are among them, marked by Parent.
	Entries []*Event
	// Superseded holds the Seq of each user message that was edited but stays, since it led to calls.
	Superseded []uint64
	// Shortened holds the first checkpoint of each turn or delegation that had any, without its recap.
	Shortened []*Event
	// Ratings holds the user's rating of each answer that has one, by the answer's Seq.
	Ratings map[uint64]Feedback
	// Error is why the stretch's last run failed, if it did.
	Error string
	// Usage is the token use of the stretch's runs, with the finished steps of a live one.
	Usage Usage
	// Before, passed to [Engine.Transcript], gives the previous stretch; 0 if there is none.
	Before uint64
}

// A Stretch selects part of a thread. The zero value is all of it.
type Stretch struct {
	// Before, if set, ends the stretch before that event, which begins a turn.
	Before uint64
	// Turns, if set, keeps only that many turns from the end. The cost then does
	// not depend on the thread's length.
	Turns int
}

// Transcript reads one of the user's threads.
func (e *Engine) Transcript(ctx context.Context, u User, thread string, s Stretch) (Transcript, error) {
	t, err := e.read(ctx, u, thread)
	if err != nil {
		return Transcript{}, err
	}
	last := t.Seq
	if s.Before > 0 {
		last = min(last, s.Before-1)
	}
	events, err := e.lastTurns(ctx, t.Key, last, s.Turns)
	if err != nil {
		return Transcript{}, err
	}
	out := Transcript{Thread: t.Public()}
	if t.Run != nil && last == t.Seq {
		out.Usage = t.Run.Usage
	}
	if len(events) > 0 && events[0].Seq > 1 {
		out.Before = events[0].Seq
	}
	o := newOutline(out.Usage)
	for _, event := range events {
		o.add(event, true)
	}
	if last < t.Seq {
		if err := e.addLaterFeedback(ctx, t, o, events); err != nil {
			return Transcript{}, err
		}
	}
	out.Ratings = o.ratings()
	out.Superseded, out.Shortened, out.Error, out.Usage = o.superseded, o.shortened, o.failure, o.usage
	for _, entry := range o.standing() {
		event := entry.event
		if last < t.Seq && movedOn(t, event) {
			continue
		}
		// A late result may lie in a later stretch.
		if last < t.Seq && event.Call != nil && event.Call.Outcome == OutcomeUnknown {
			latest, err := e.lastEventOfCall(ctx, t.Key, event.Call.ID)
			if err != nil {
				return Transcript{}, err
			}
			event = &latest.Event
		}
		out.Entries = append(out.Entries, event)
	}
	return out, nil
}

// movedOn reports whether an event shows a side call as open, which has changed since. A later stretch then has it.
func movedOn(t *state.Thread, e *Event) bool {
	if e.Call == nil || !e.Call.IsSide() || e.Call.State == CallStateDone {
		return false
	}
	o := t.FindCall(e.Call.ID)
	return o == nil || o.Seq > e.Seq
}

// lastTurns returns the events of the last turns up to last; all of them if turns is 0.
func (e *Engine) lastTurns(ctx context.Context, key Key, last uint64, turns int) (events []*Event, err error) {
	const eventsPerTurn = 5 // at the least, near enough
	a := e.acquire(key)
	defer e.release(a)
	a.reading.Lock()
	defer a.reading.Unlock()
	for batch, found := uint64(max(0, turns))*eventsPerTurn, 0; last > 0; batch *= 2 {
		after := uint64(0)
		if turns > 0 {
			after = last - min(last, batch)
		}
		older, err := e.events(ctx, key, after, last)
		if err != nil {
			return nil, err
		}
		for i, event := range slices.Backward(older) {
			if event.StartsTurn() {
				found++
				if found == turns {
					return append(older[i:], events...), nil
				}
			}
		}
		events, last = append(older, events...), after
	}
	return events, nil
}
