// Package bolt is the default [engine.Store]: one bbolt file in a private folder,
// used by one process at a time. Every commit is synced before it returns.
package bolt

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"go.etcd.io/bbolt"

	"github.com/errand-chat/errand/engine"
)

// FileName is the name of the store's file within its folder.
const FileName = "errand.db"

var (
	// ErrLocked is wrapped by the error for a store that another process has open.
	ErrLocked = errors.New("is in use by another process")
	// ErrDamaged is wrapped, with [engine.ErrDamaged], by the error for a file or a part of it that cannot be read.
	ErrDamaged = errors.New("is damaged, or is not an Errand store")
)

// A Store is an open bbolt store. Its only work of its own is one search for damage, soon after a large one is opened.
type Store struct {
	db   *bbolt.DB
	file *os.File // the one that db has open
	path string
	node string

	writing sync.Mutex // held while a group is committed
	joining sync.Mutex // guards forming
	forming *group
	// committing is the group whose transaction is under way, if there is one.
	committing atomic.Pointer[group]

	// unstamped is set until the file records this version's format and,
	// if fromBackup, the mark of a restore. A full disk can delay that.
	unstamped  atomic.Bool
	fromBackup bool

	// damagedKeys maps the number of a thread whose head is damaged to its key.
	damagedKeys sync.Map
	probe       probe
	// laterSearch is nil if the start has searched the whole file for damage.
	laterSearch *time.Timer
}

var (
	_ engine.Store        = (*Store)(nil)
	_ engine.Restorable   = (*Store)(nil)
	_ engine.WriteChecker = (*Store)(nil)
)

// Node implements [engine.Store].
func (s *Store) Node() string { return s.node }

// Close waits for the transactions under way and unlocks the file. Later calls fail.
func (s *Store) Close() error {
	if s.laterSearch != nil {
		s.laterSearch.Stop()
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.db.NoFreelistSync {
		s.db.NoFreelistSync = false
		// Should this fail, the next Open finds the free pages by itself.
		_ = s.guard(func() error { return s.db.Update(func(*bbolt.Tx) error { return nil }) })
	}
	return s.db.Close()
}

func (s *Store) view(read func(table) error) error {
	return s.guard(func() error {
		return s.db.View(func(tx *bbolt.Tx) error { return read(tableOf(tx)) })
	})
}

// guard turns the panics and memory faults that a damaged file causes into errors.
func (s *Store) guard(do func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = s.damaged(cause)
		}
	}()
	return do()
}

// survives reports whether a read, made under [Store.guard], met no damage.
func survives(read func()) (whole bool) {
	defer func() { whole = recover() == nil }()
	read()
	return true
}

func (s *Store) damaged(cause any) error { return &damageError{s.path, cause} }

type damageError struct {
	path  string
	cause any
}

func (e *damageError) Unwrap() []error { return []error{ErrDamaged, engine.ErrDamaged} }

func (e *damageError) Error() string { return fmt.Sprintf("%s %v (%v)", e.path, ErrDamaged, e.cause) }
