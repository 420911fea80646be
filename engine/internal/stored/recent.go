package stored

import (
	"bytes"
	"reflect"
	"time"

	"github.com/huandu/go-clone"

	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/state"
	"github.com/errand-chat/errand/internal/shared/cache"
	"github.com/errand-chat/errand/store"
)

const (
	maxRecentBytes = 4 << 20
	// maxTailBytes bounds the events that are kept of one thread.
	maxTailBytes = 64 << 10
	// structBytes is about what a thread, a call or an event takes beyond its stored size.
	structBytes = 1 << 10
	// entryBytes is about what an entry of a map takes beyond its text.
	entryBytes = 64
)

// Many calls share one schema, which nothing changes.
func init() { clone.MarkAsScalar(reflect.TypeFor[state.Terms]()) }

// Recents keeps what this node last stored of threads with open work, which their next change or step
// would otherwise read back at once. Another node may have changed a thread since: only a commit can tell.
type Recents struct {
	cache *cache.Cache[chat.Key, Recent]
}

// A Recent is a thread as a commit left it. The zero value stands for none.
type Recent struct {
	// Thread is a private copy.
	Thread *state.Thread
	// created is the thread's, for readers of the tail, who must not touch Thread.
	created time.Time
	// tail holds the last events of the log.
	tail                  []*chat.Event
	stateBytes, tailBytes int
}

// Weight is about how many bytes it holds.
func (r Recent) Weight() int { return r.stateBytes + r.tailBytes }

// NewRecents returns an empty set.
func NewRecents() Recents { return Recents{cache.New[chat.Key, Recent](maxRecentBytes)} }

// Remove is for a thread that has been changed or deleted in some other way.
func (all Recents) Remove(key chat.Key) { all.cache.Remove(key) }

// Take hands a thread over to the one who holds its lock for writing.
func (all Recents) Take(key chat.Key) Recent {
	r, _ := all.cache.Get(key)
	all.cache.Remove(key)
	return r
}

// Keep remembers a change that has been stored. before is the Recent that the change began from, or zero.
func (all Recents) Keep(before Recent, c *state.Change, commit store.Commit) {
	// Encoding replaces bytes that are not UTF-8, so such a head reads back as another state.
	if c.Run == nil && len(c.Side) == 0 || bytes.Contains(commit.Head.State, replacement) {
		return
	}
	r := Recent{created: c.Created, tail: before.tail, tailBytes: before.tailBytes, stateBytes: structBytes + len(commit.Head.State)}
	r.Thread, _ = clone.Clone(c.Thread).(*state.Thread)
	for o := range c.Calls() {
		r.stateBytes += structBytes + titleBytes(o.Call.Titles)
	}
	for i, event := range c.Events {
		r.tail = append(r.tail, &event.Event)
		r.tailBytes += structBytes + len(commit.Records[i].Data)
	}
	if r.tailBytes > maxTailBytes {
		r.tail, r.tailBytes = nil, 0
	}
	all.cache.Put(c.Key, r)
}

// titleBytes weighs a call's own copy of its titles. A stored head holds them only once for each tool.
func titleBytes(titles map[string]string) int {
	total := 0
	for path, title := range titles {
		total += entryBytes + len(path) + len(title)
	}
	return total
}

// Tail returns those of a thread's events after after, up to last, that need not be read. They end at last.
func (all Recents) Tail(t *state.Thread, after, last uint64) []*chat.Event {
	r, _ := all.cache.Get(t.Key)
	if len(r.tail) == 0 || !r.created.Equal(t.Created) {
		return nil
	}
	first, newest := r.tail[0].Seq, r.tail[len(r.tail)-1].Seq
	from := max(first, after+1)
	if last < from || last > newest {
		return nil
	}
	return r.tail[from-first : last-first+1]
}
