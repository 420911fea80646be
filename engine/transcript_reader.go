package engine

import (
	"context"
	"iter"
	"slices"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/stored"
)

const (
	// readerBytes is about how much of a log a TranscriptReader asks the store for at once, and how much it keeps.
	readerBytes = 512 << 10
	// readerRecords bounds one request, since a store does not say beforehand how large its records are.
	readerRecords = 16
)

// A TranscriptReader gives a whole thread as [Engine.Transcript] does, but one entry at a
// time, so that its memory hardly depends on the thread's size. It is for one goroutine.
type TranscriptReader struct {
	Thread
	// Superseded, Shortened, Ratings, Error and Usage are as in a [Transcript].
	Superseded []uint64
	Shortened  []*Event
	Ratings    map[uint64]Feedback
	Error      string
	Usage      Usage

	engine  *Engine
	entries []entry
	sizes   []int // of each record, by its Seq less one
	batch   []Record
}

// ReadTranscript goes through one of the user's threads once, to learn which entries it has.
// What happens in the thread afterwards is left out.
func (e *Engine) ReadTranscript(ctx context.Context, u User, thread string) (*TranscriptReader, error) {
	t, err := e.read(ctx, u, thread)
	if err != nil {
		return nil, err
	}
	r := &TranscriptReader{Thread: t.Public(), engine: e}
	if t.Run != nil {
		r.Usage = t.Run.Usage
	}
	o, total := newOutline(r.Usage), 0
	visit := func(event *Event, record Record) {
		r.sizes = append(r.sizes, len(record.Data))
		total += len(record.Data)
		o.add(event, total <= readerBytes) // which spares a short thread a second reading
	}
	for after := uint64(0); after < r.Seq; after += readerRecords {
		if err := e.scan(ctx, r.Key, after, min(after+readerRecords, r.Seq), visit); err != nil {
			return nil, err
		}
	}
	r.Ratings = o.ratings()
	r.entries, r.Superseded, r.Shortened, r.Error, r.Usage = o.standing(), o.superseded, o.shortened, o.failure, o.usage
	return r, nil
}

// HeldBytes estimates the most of the log that [TranscriptReader.Entries] has in memory at once.
func (r *TranscriptReader) HeldBytes() int {
	total, largest := 0, 0
	for _, size := range r.sizes {
		total += size
		largest = max(largest, size)
	}
	return min(total, 2*readerBytes+largest)
}

// Entries yields the entries of the given types in order: [EventMessage], [EventCall] or both.
// An error is the last that it yields; it is [ErrNotFound] if the thread has been deleted.
func (r *TranscriptReader) Entries(ctx context.Context, kinds ...EventType) iter.Seq2[*Event, error] {
	return func(yield func(*Event, error) bool) {
		for _, entry := range r.entries {
			if !slices.Contains(kinds, entry.kind) {
				continue
			}
			event, err := r.load(ctx, entry)
			if !yield(event, err) || err != nil {
				return
			}
		}
	}
}

func (r *TranscriptReader) load(ctx context.Context, entry entry) (*Event, error) {
	if entry.event != nil {
		return entry.event, nil
	}
	if len(r.batch) == 0 || entry.seq < r.batch[0].Seq || entry.seq > r.batch[len(r.batch)-1].Seq {
		if err := r.fetch(ctx, entry.seq); err != nil {
			return nil, r.engine.threadFailed(r.Key, err)
		}
	}
	record := r.batch[entry.seq-r.batch[0].Seq]
	if len(record.Data) != r.sizes[entry.seq-1] {
		return nil, chat.ErrNoThread // another thread has its id by now
	}
	event, err := stored.DecodeEvent(record)
	if err != nil {
		return nil, r.engine.threadFailed(r.Key, err)
	}
	return &event.Event, nil
}

// fetch reads the record first, and as many after it as are worth a place in memory.
func (r *TranscriptReader) fetch(ctx context.Context, first uint64) (err error) {
	last, size := first, r.sizes[first-1]
	for last < r.Seq && last-first < 4*readerRecords && size+r.sizes[last] <= readerBytes {
		size += r.sizes[last]
		last++
	}
	r.batch, err = stored.ReadRecords(ctx, r.engine.store, r.Key, first-1, last)
	return err
}

// Message returns the message with the given Seq in one of the user's threads, or [ErrNotFound].
func (e *Engine) Message(ctx context.Context, u User, thread string, seq uint64) (*Event, error) {
	t, err := e.Thread(ctx, u, thread)
	if err != nil {
		return nil, err
	}
	return e.message(ctx, t.Key, t.Seq, seq)
}

// message is for a thread whose log ends at last.
func (e *Engine) message(ctx context.Context, key Key, last, seq uint64) (*Event, error) {
	errNoMessage := Errorf(ErrNotFound, "there is no such message in this thread")
	if seq == 0 || seq > last {
		return nil, errNoMessage
	}
	events, err := e.events(ctx, key, seq-1, seq)
	if err != nil {
		return nil, err
	}
	if events[0].Type != EventMessage {
		return nil, errNoMessage
	}
	return events[0], nil
}
