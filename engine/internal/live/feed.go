package live

import (
	"context"
	"io"
	"slices"
	"time"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/internal/shared/wake"
)

const (
	// maxQueued bounds the events held for a reader that has stopped reading.
	maxQueued = 64
	// textPace is the least time between two batches that hold only text: about a frame.
	textPace = 20 * time.Millisecond
)

// A source reads one thread from the store, for one user.
type source interface {
	// Progress returns how far the thread has got, or an error if the user may not see it.
	Progress(ctx context.Context) (Progress, error)
	// Events returns the first of the events after after, up to last.
	Events(ctx context.Context, after, last uint64) ([]*chat.Event, error)
}

// A Feed reads a thread's log as it grows, with the text of steps under way. It is for one goroutine.
type Feed struct {
	channel *Channel
	source  source

	// cursor is the last event given. Messages after liveFrom come with their deltas.
	cursor, liveFrom uint64
	// follow ends the feed once the run is no longer running.
	follow, ended bool
	// last is the followed command's last event, if it left no run running. The feed ends there without asking the store.
	last uint64
	// allowed says that the thread exists and the user may see it.
	allowed  bool
	sent     map[chat.Draft]lengths
	inputs   map[string]*sentInput
	lastText time.Time
	wait     chat.Wait

	changed, wrote wake.Signal
	// These are guarded by channel.mu.
	queue           []*chat.Event
	deleted, closed bool
}

// Watch returns a feed of the events after the given Seq, then of any unfinished text, then of all that follows.
func (ch *Channel) Watch(ctx context.Context, src source, after uint64) (*Feed, error) {
	f := ch.addFeed(&Feed{source: src})
	seq, err := f.refresh(ctx)
	if err != nil {
		f.Close()
		return nil, err
	}
	f.cursor, f.liveFrom = min(after, seq), seq
	return f, nil
}

// Follow returns a feed that starts at the Seq from, and ends when the run suspends or ends.
// events are those that a command has just stored, and status is what it left.
func (ch *Channel) Follow(src source, from uint64, events []*chat.Event, status chat.Status) *Feed {
	f := &Feed{source: src, cursor: from - 1, liveFrom: from - 1, follow: true, allowed: true, queue: slices.Clone(events)}
	if len(events) > 0 && status != chat.StatusRunning {
		f.last = events[len(events)-1].Seq
	}
	return ch.addFeed(f)
}

func (ch *Channel) addFeed(f *Feed) *Feed {
	f.channel, f.changed, f.wrote, f.sent = ch, wake.NewSignal(), wake.NewSignal(), map[chat.Draft]lengths{}
	f.inputs = map[string]*sentInput{}
	ch.mu.Lock()
	defer ch.mu.Unlock()
	ch.feeds = append(ch.feeds, f)
	return f
}

// Close takes the feed off its channel.
func (f *Feed) Close() {
	ch := f.channel
	ch.mu.Lock()
	defer ch.mu.Unlock()
	f.closed = true
	ch.feeds = slices.DeleteFunc(ch.feeds, func(other *Feed) bool { return other == f })
}

// HasEnded reports whether the feed has given its last update.
func (f *Feed) HasEnded() bool { return f.ended }

// Next waits for updates and returns those at hand; none if none come within idle.
func (f *Feed) Next(ctx context.Context, idle time.Duration) ([]chat.Update, error) {
	var timeout, paced <-chan time.Time
	wrote := f.wrote
	if wait := textPace - time.Since(f.lastText); wait > 0 {
		wrote, paced = nil, time.After(wait)
	}
	for {
		updates, err := f.poll(ctx, wrote != nil)
		if len(updates) > 0 || err != nil {
			return updates, err
		}
		if f.ended {
			return nil, io.EOF
		}
		if timeout == nil {
			timeout = time.After(idle)
		}
		select {
		case <-f.changed:
		case <-wrote:
		case <-paced:
			wrote = f.wrote
		case <-timeout:
			return nil, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-f.channel.hub.closed:
			return nil, chat.ErrClosed
		}
	}
}

// refresh brings the channel up to the stored state, and returns the thread's Seq.
func (f *Feed) refresh(ctx context.Context) (uint64, error) {
	p, err := f.source.Progress(ctx)
	if err != nil {
		return 0, err
	}
	f.allowed = f.allowed || p.Seq > 0
	f.channel.Observe(p, nil)
	return p.Seq, nil
}

// poll returns the updates at hand, from memory where it can.
func (f *Feed) poll(ctx context.Context, withText bool) ([]chat.Update, error) {
	for !f.ended {
		updates, seen, deleted := f.drain(withText)
		switch {
		case deleted:
			return nil, chat.ErrNoThread
		case len(updates) > 0 || f.ended:
			return updates, nil
		case seen.Seq > 0 && !f.allowed, f.follow && seen.Seq < max(f.cursor, 1):
			seq, err := f.refresh(ctx)
			if err != nil {
				return nil, err
			}
			if seq < max(f.cursor, 1) {
				return nil, chat.ErrNoThread
			}
		case seen.Seq > f.cursor:
			return f.readStore(ctx, seen.Seq)
		default:
			return nil, nil
		}
	}
	return nil, nil
}

// readStore returns the updates for the next stored events, up to last.
func (f *Feed) readStore(ctx context.Context, last uint64) ([]chat.Update, error) {
	events, err := f.source.Events(ctx, f.cursor, last)
	f.channel.mu.Lock()
	defer f.channel.mu.Unlock()
	return f.deliver(events), err
}

// drain takes what the channel has in memory.
func (f *Feed) drain(withText bool) (updates []chat.Update, seen Progress, deleted bool) {
	ch := f.channel
	ch.mu.Lock()
	defer ch.mu.Unlock()
	f.ended = f.closed
	if !f.allowed || f.deleted {
		return nil, ch.seen, f.deleted
	}
	updates = f.deliver(f.queue)
	f.queue = nil
	// Drafts belong to one point in the log. Anywhere else, one that is missing
	// may only have become a message that is yet to be read.
	if f.ended || f.cursor != ch.seen.Seq || ch.seen.Seq == 0 {
		return updates, ch.seen, false
	}
	updates = f.discard(updates, func(d chat.Draft) bool { return ch.findDraft(d.ID) == nil })
	updates = f.discardInputs(updates, func(in *sentInput) bool { return in.withdrawn || ch.findDraft(in.draft.ID) == nil })
	if withText {
		updates = f.addText(updates)
	}
	f.ended = f.follow && ch.seen.Status != chat.StatusRunning
	return updates, ch.seen, false
}

// addText adds what is new in the channel's drafts. It needs channel.mu.
func (f *Feed) addText(updates []chat.Update) []chat.Update {
	for _, d := range f.channel.drafts {
		if d.after > f.cursor {
			continue
		}
		parts := d.shown()
		if rest := f.sent[d.Draft].rest(parts); rest != nil {
			updates = append(updates, deltaOf(d.Draft, rest))
			f.sent[d.Draft], f.lastText = lengthsOf(parts), time.Now()
		}
		updates = f.addInputs(updates, d)
	}
	return f.setWait(updates, f.channel.wait())
}

// deliver returns the updates for those of the events that come next. It needs channel.mu.
func (f *Feed) deliver(events []*chat.Event) (updates []chat.Update) {
	for _, e := range events {
		if f.ended || e.Seq != f.cursor+1 {
			continue
		}
		f.cursor = e.Seq
		switch {
		case e.Type == chat.EventRun && e.Status != chat.StatusRunning:
			f.ended = f.follow
			updates = f.discard(updates, func(chat.Draft) bool { return true })
			updates = f.discardInputs(updates, func(*sentInput) bool { return true })
			updates = f.setWait(updates, chat.Wait{})
		case e.Role == chat.RoleAssistant && e.Seq > f.liveFrom:
			updates = f.finishDraft(updates, e)
			updates = f.finishInputs(updates, e)
		}
		updates = append(updates, chat.Update{Event: e})
		f.ended = f.ended || e.Seq == f.last
	}
	return updates
}

// finishDraft adds the rest of a message's deltas, so that they always add up to its text.
func (f *Feed) finishDraft(updates []chat.Update, message *chat.Event) []chat.Update {
	own := chat.Draft{ID: message.ID, Lane: message.Lane, Parent: message.Parent}
	// A node that stops another node's step may keep less of it than was shown here.
	updates = f.discard(updates, func(d chat.Draft) bool {
		return d.Parent == own.Parent && (d != own || !f.sent[d].within(lengthsOf(message.Parts)))
	})
	if rest := f.sent[own].rest(message.Parts); rest != nil {
		updates = append(updates, deltaOf(own, rest))
	}
	delete(f.sent, own)
	return updates
}

// discard takes back the text of the drafts that are gone.
func (f *Feed) discard(updates []chat.Update, gone func(chat.Draft) bool) []chat.Update {
	for d := range f.sent {
		if gone(d) {
			updates = append(updates, chat.Update{Draft: d, Discard: true})
			delete(f.sent, d)
		}
	}
	return updates
}

func (f *Feed) setWait(updates []chat.Update, wait chat.Wait) []chat.Update {
	if wait == f.wait {
		return updates
	}
	f.wait = wait
	return append(updates, chat.Update{Wait: &wait})
}

func deltaOf(d chat.Draft, parts []chat.Part) chat.Update {
	more := chat.Event{Parts: parts}
	return chat.Update{Draft: d, Delta: chat.Delta{Text: more.Text(), Reasoning: more.Reasoning()}}
}
