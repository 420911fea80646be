package bolt

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"go.etcd.io/bbolt"
	berrors "go.etcd.io/bbolt/errors"

	"github.com/errand-chat/errand/engine"
)

// Open opens the store in a folder, making both if need be. It fails at once if
// the store is in use ([ErrLocked]), unreadable ([ErrDamaged]) or of a newer format.
//
// The file is made private to the user. So is the folder, unless it holds other
// files too, which others may need to reach.
func Open(dir string) (*Store, error) {
	if err := makePrivateFolder(dir); err != nil {
		return nil, err
	}
	path := filepath.Join(dir, FileName)
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		s, err := openFile(path, false)
		if errors.Is(err, syscall.ENOSPC) {
			_ = os.Remove(path) // or its beginning would pass for a damaged store
		}
		return s, err
	} else if err != nil {
		return nil, fmt.Errorf("cannot open the store: %w", err)
	}
	if info.Size() > 0 {
		// Look first: opening to write already follows pointers in the file, and may change it.
		probe, err := openFile(path, true)
		if err != nil {
			return nil, err
		}
		_ = probe.Close() // it wrote nothing
	}
	if info.Mode().Perm()&othersAccess != 0 {
		if err := os.Chmod(path, 0o600); err != nil {
			return nil, fmt.Errorf("cannot make the store private; give it to the user that runs Errand: %w", err)
		}
	}
	return openFile(path, false)
}

func openFile(path string, readOnly bool) (*Store, error) {
	s := &Store{path: path, node: rand.Text()[:12], opened: time.Now()}
	var file *os.File
	options := &bbolt.Options{
		ReadOnly:        readOnly,
		Timeout:         time.Nanosecond,         // zero would wait for the lock for ever
		FreelistType:    bbolt.FreelistArrayType, // it hands out neighbouring pages, which sync faster
		InitialMmapSize: mappingSize(),
		OpenFile: func(name string, flag int, mode fs.FileMode) (_ *os.File, err error) {
			file, err = os.OpenFile(name, flag, mode)
			return file, err
		},
	}
	err := s.guard(func() (err error) {
		s.db, err = bbolt.Open(path, 0o600, options)
		if errors.Is(err, syscall.ENOMEM) { // address space is rationed here
			options.InitialMmapSize = 0
			s.db, err = bbolt.Open(path, 0o600, options)
		}
		if err != nil {
			return s.explain(err)
		}
		s.db.AllocSize = 1 << 20
		return s.prepare(file)
	})
	if err == nil {
		return s, nil
	}
	if s.db != nil {
		_ = s.db.Close()
	}
	_ = file.Close() // still open if bbolt panicked
	return nil, err
}

// mappingSize is address space, not memory. To outgrow it, bbolt stops everybody
// until the longest reader, such as a backup, is done.
func mappingSize() int {
	if runtime.GOOS == "windows" || strconv.IntSize < 64 {
		return 0 // Windows would make the file that large
	}
	return min(64<<30, math.MaxInt)
}

func (s *Store) explain(err error) error {
	var fromSystem syscall.Errno
	switch {
	case errors.Is(err, berrors.ErrTimeout):
		return s.locked()
	case errors.As(err, &fromSystem):
		return fmt.Errorf("cannot open the store %s: %w", s.path, err)
	default:
		return s.damaged(err)
	}
}

func (s *Store) locked() error {
	return fmt.Errorf("the store %s %w, which has locked it; stop that process or choose another data folder (servers can share only PostgreSQL)", s.path, ErrLocked)
}

// prepare checks what the file is, and sets up a new one.
func (s *Store) prepare(file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if named, err := os.Stat(s.path); err != nil || !os.SameFile(info, named) {
		return s.locked() // Compact replaced it before we had the lock
	}
	empty := false
	err = s.db.View(func(tx *bbolt.Tx) error {
		if info.Size() < tx.Size() {
			return s.damaged(fmt.Sprintf("it has %d of its %d bytes", info.Size(), tx.Size()))
		}
		if first, _ := tx.Cursor().First(); first == nil {
			empty = true
			return nil
		}
		return s.checkFormat(tx)
	})
	if err != nil || !empty || s.db.IsReadOnly() {
		return err
	}
	err = s.db.Update(func(tx *bbolt.Tx) error {
		b, err := tx.CreateBucket([]byte(bucketName))
		if err != nil {
			return err
		}
		return b.Put([]byte(formatKey), []byte(strconv.Itoa(engine.FormatVersion)))
	})
	if err != nil {
		return fmt.Errorf("cannot set up the store %s: %w", s.path, err)
	}
	return syncFolder(filepath.Dir(s.path))
}

func (s *Store) checkFormat(tx *bbolt.Tx) error {
	b := tx.Bucket([]byte(bucketName))
	if b == nil {
		return s.damaged("it holds no Errand data")
	}
	format, err := strconv.Atoi(string(b.Get([]byte(formatKey))))
	if err != nil {
		return s.damaged("it has no format version")
	}
	if format > engine.FormatVersion {
		return fmt.Errorf("the store %s has format %d, and this version of Errand reads up to format %d; run a newer Errand", s.path, format, engine.FormatVersion)
	}
	return nil
}
