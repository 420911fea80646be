package bolt

import (
	"errors"
	"runtime"
	"slices"

	"github.com/errand-chat/errand/engine"
)

// maxSyncedFreePages bounds the list of free pages that every commit writes. A
// longer one, as after a large deletion, is written only by Close; the price is
// that the first Open after a crash must then walk the file to find them.
const maxSyncedFreePages = 4096

// A write is one caller's change. Its apply may be run twice, and returns
// [engine.ErrConflict] only before it has changed anything.
type write struct {
	apply func(table) error
	err   error
	sent  bool // it has been part of an attempt to commit
}

// A group is the writes that share one transaction and one sync.
type group struct {
	writes []write
	// threads are those that the writes change.
	threads []engine.Key
	done    chan struct{}
}

// update returns once apply's change is on disk. The first caller of a group
// commits it on its own goroutine, as soon as the group before is done; whoever
// comes meanwhile joins. So a lone caller waits for nobody and for no timer.
// thread is zero for a change outside threads.
func (s *Store) update(thread engine.Key, apply func(table) error) error {
	s.joining.Lock()
	if s.forming == nil {
		s.forming = &group{done: make(chan struct{})}
	}
	g, place := s.forming, len(s.forming.writes)
	g.writes = append(g.writes, write{apply: apply})
	g.threads = append(g.threads, thread)
	s.joining.Unlock()
	if place == 0 {
		s.commitGroup(g)
	}
	<-g.done
	return g.writes[place].err
}

func (s *Store) commitGroup(g *group) {
	defer close(g.done)
	s.writing.Lock()
	defer s.writing.Unlock()
	// Callers that are ready to run are about to join. Letting them makes fewer and larger commits.
	// On one core, nobody else would run before the sync is over, and each write would have its own.
	runtime.Gosched()
	s.joining.Lock()
	s.forming = nil
	s.joining.Unlock()

	s.committing.Store(g)
	defer s.committing.Store(nil)
	if err := s.transact(g.writes); err != nil {
		s.retry(g.writes, err)
	}
}

// retry gives each write of a failed group a transaction of its own, since one
// may be to blame, such as a file too large for the disk.
func (s *Store) retry(writes []write, failure error) {
	if len(writes) == 1 {
		writes[0].err = failure
		return
	}
	for i := range writes {
		w := &writes[i]
		if err := s.transact(writes[i : i+1]); err != nil {
			w.err = err
		} else if w.err != nil && w.sent {
			w.err = failure // the first try may have been stored after all, and be what conflicts
		}
	}
}

// transact stores the writes that do not conflict, and marks those that do.
func (s *Store) transact(writes []write) error {
	return s.guard(func() error {
		tx, err := s.db.Begin(true)
		if err != nil {
			return err
		}
		defer tx.Rollback() //nolint:errcheck // it fails only after Commit
		t, changed := tableOf(tx), false
		if s.unstamped.Load() {
			if err := t.stamp(s.fromBackup); err != nil {
				return err
			}
		}
		for i := range writes {
			w := &writes[i]
			w.err = w.apply(t)
			if w.err == nil {
				changed = true
			} else if !errors.Is(w.err, engine.ErrConflict) {
				return w.err
			}
		}
		if !changed {
			return nil
		}
		for i := range writes {
			writes[i].sent = writes[i].err == nil
		}
		stats := s.db.Stats()
		s.db.NoFreelistSync = stats.FreePageN+stats.PendingPageN > maxSyncedFreePages
		if err := tx.Commit(); err != nil {
			return err
		}
		s.unstamped.Store(false)
		return nil
	})
}

// awaitSync waits until what has been read of a thread is on disk. bbolt shows
// a commit to readers just before its last sync, when a power cut could still undo it.
func (s *Store) awaitSync(key engine.Key) {
	if g := s.committing.Load(); g != nil && slices.Contains(g.threads, key) {
		<-g.done
	}
}
