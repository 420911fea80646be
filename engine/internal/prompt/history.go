package prompt

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/engine/internal/stored"
	"github.com/errand-chat/errand/internal/shared/cache"
	"github.com/errand-chat/errand/store"
)

const (
	// A shorter history is quicker to read again than worth a place in the cache.
	minCachedEvents = 16
	maxCachedBytes  = 16 << 20
)

// A history is the events from first to last that prompts are made of. The log is
// append-only and a stub stays one, so a cached history is never wrong, only short.
type history struct {
	// created tells a thread from a deleted one of the same id.
	created     time.Time
	first, last uint64
	events      []*chat.Event
	bytes       int
}

func (h history) Weight() int { return h.bytes }

// Histories keeps the histories that were used last.
type Histories struct {
	cache   *cache.Cache[chat.Key, history]
	recents stored.Recents
}

// NewHistories returns an empty set.
func NewHistories(recents stored.Recents) Histories {
	return Histories{cache.New[chat.Key, history](maxCachedBytes), recents}
}

// Remove is for a thread that has been deleted.
func (all Histories) Remove(key chat.Key) { all.cache.Remove(key) }

// Read returns the events for the prompt of a lane's step. What is old is a stub
// already, so a long run does not keep its results in memory, or read them again.
func (all Histories) Read(ctx context.Context, s store.Store, t *state.Thread, l *state.Lane) ([]*chat.Event, error) {
	first, last := max(1, l.Start, t.MemoryOf(l).Checkpoint.Horizon), l.Step.After
	cached, _ := all.cache.Get(t.Key)
	if !cached.created.Equal(t.Created) || cached.first > first || cached.last+1 < first {
		cached = history{first: first, last: first - 1}
	}
	h := history{
		created: t.Created, first: max(cached.first, t.Memory.Checkpoint.Horizon), last: max(cached.last, last),
		events: make([]*chat.Event, 0, len(cached.events)+8),
	}
	for _, e := range cached.events {
		h.add(t, e)
	}
	tail := all.recents.Tail(t, cached.last, last)
	err := stored.Scan(ctx, s, t.Key, cached.last, last-uint64(len(tail)), func(e *chat.Event, _ store.Record) { h.add(t, e) })
	if err != nil {
		return nil, err
	}
	for _, e := range tail {
		h.add(t, e)
	}
	if len(h.events) >= minCachedEvents {
		all.cache.Put(t.Key, h)
	}
	at := func(seq uint64) int {
		i, _ := slices.BinarySearchFunc(h.events, seq, func(e *chat.Event, seq uint64) int { return cmp.Compare(e.Seq, seq) })
		return i
	}
	return h.events[at(first):at(last+1)], nil
}

func (h *history) add(t *state.Thread, e *chat.Event) {
	if e.Seq < h.first || !matters(e) {
		return
	}
	if isOld(t, e) {
		e = stub(e)
	}
	if e.Call != nil && e.Call.Data != nil {
		lighter, call := *e, *e.Call
		lighter.Call, call.Data = &call, nil // it is for the card alone
		e = &lighter
	}
	h.events = append(h.events, e)
	h.bytes += memoryOf(e)
}

// matters reports whether an event has a part in some lane's prompt.
func matters(e *chat.Event) bool {
	if e.Type == chat.EventCall {
		return e.Call.State == chat.CallStateDone && e.Call.Late == nil && e.Call.Origin == "" && !e.Call.Manual
	}
	return e.Type == chat.EventMessage || e.Type == chat.EventRetract || e.Type == chat.EventNote || e.Recap != nil
}

// isOld reports whether a result or a note is behind its lane's checkpoint, or its lane has ended.
func isOld(t *state.Thread, e *chat.Event) bool {
	parent, place := e.Parent, e.Seq
	if e.Call != nil {
		parent, place = e.Call.Parent, e.Call.Step
	}
	l := t.FindLane(parent)
	if l == nil {
		return e.Seq <= t.Seq // a later one may be from a lane that t does not have yet
	}
	return place < t.MemoryOf(l).Checkpoint.StubsBefore
}

// memoryOf is about how many bytes an event holds.
func memoryOf(e *chat.Event) int {
	const structBytes = 400
	size := structBytes + recapBytes(e.Recap)
	for i := range e.Parts {
		size += len(e.Parts[i].Text) + len(e.Parts[i].Opaque)
	}
	if e.Note != nil {
		size += len(e.Note.Text)
	}
	if call := e.Call; call != nil {
		size += structBytes + len(call.Input) + len(call.Proposed) + len(call.Output) + len(call.Error)
	}
	return size
}
