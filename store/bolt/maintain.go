package bolt

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"go.etcd.io/bbolt"
)

// Check verifies every checksum and then every page; [engine.Check] verifies what
// they mean. Commits wait during the second part. A fault wraps [ErrDamaged].
func (s *Store) Check() error {
	// bbolt checks on a goroutine that guard does not cover, so this walk must meet any wild pointer first.
	err := s.view(func(t table) error {
		for k, v := range t.ascend(nil, 0) {
			if string(k) != formatKey {
				t.value(k, v)
				s.release(t.bucket.Tx())
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	s.writing.Lock() // bbolt's check reads the list of free pages
	defer s.writing.Unlock()
	return s.view(func(t table) (first error) {
		for fault := range t.bucket.Tx().Check() {
			if first == nil {
				first = s.damaged(fault)
			}
		}
		return first
	})
}

// Compact rewrites the store of a folder without its free pages, and so without
// any trace of deleted threads, and returns its size before and after. The store
// must not be in use. It needs room for the copy; after a failure nothing has changed.
func Compact(dir string) (before, after int64, err error) {
	path, err := filepath.EvalSymlinks(filepath.Join(dir, FileName))
	if err != nil {
		return 0, 0, fmt.Errorf("there is no store to compact: %w", err)
	}
	old, err := os.Stat(path)
	if err != nil {
		return 0, 0, err
	}
	s, err := Open(dir)
	if err != nil {
		return 0, 0, err
	}
	defer s.Close()
	if err := s.Check(); err != nil {
		return 0, 0, err
	}
	err = writeWhole(path, func(file *os.File) (err error) {
		if after, err = s.compactInto(file.Name()); err != nil {
			return err
		}
		if runtime.GOOS == "windows" { // which cannot replace an open file
			_ = s.Close()
		}
		return errors.Join(file.Truncate(after), keepOwner(file, old))
	})
	return old.Size(), after, err
}

func (s *Store) compactInto(path string) (size int64, err error) {
	const bytesPerTransaction = 16 << 20
	// The caller syncs once, at the end.
	db, err := bbolt.Open(path, 0o600, &bbolt.Options{NoSync: true})
	if err != nil {
		return 0, err
	}
	err = errors.Join(bbolt.Compact(db, s.db, bytesPerTransaction), db.View(func(tx *bbolt.Tx) error {
		size = tx.Size()
		return nil
	}))
	return size, errors.Join(err, db.Close())
}
