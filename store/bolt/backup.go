package bolt

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"go.etcd.io/bbolt"
)

// BackupFile writes a consistent copy of the store to a new, private file, while
// commits go on. It never overwrites, and after a failure there is no such file.
func (s *Store) BackupFile(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists; choose another name for the backup", path)
	}
	return writeWhole(path, s.snapshot)
}

// Backup is like [Store.BackupFile], but writes to w. The copy goes through a
// temporary file in the data folder, so a slow w holds no transaction open.
func (s *Store) Backup(w io.Writer) error {
	spool, err := os.CreateTemp(filepath.Dir(s.path), FileName+".backup-*")
	if err != nil {
		return err
	}
	// Where an open file can lose its name, not even a crash leaves it behind.
	if os.Remove(spool.Name()) != nil {
		defer os.Remove(spool.Name())
	}
	defer spool.Close()
	if err := s.snapshot(spool); err != nil {
		return err
	}
	if _, err := spool.Seek(0, io.SeekStart); err != nil {
		return err
	}
	_, err = io.Copy(w, spool)
	return err
}

func (s *Store) snapshot(to *os.File) error {
	return s.db.View(func(tx *bbolt.Tx) error {
		_, err := tx.WriteTo(to)
		return err
	})
}

// Restore makes a backup the store of a folder that has none. It checks every
// page first, and after a failure the folder still has no store.
func Restore(dir string, backup io.Reader) error {
	if err := makePrivateFolder(dir); err != nil {
		return err
	}
	path := filepath.Join(dir, FileName)
	vacant := func() error {
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s exists; stop the server and move that file away, or restore into another folder", path)
		}
		return nil
	}
	if err := vacant(); err != nil {
		return err
	}
	return writeWhole(path, func(file *os.File) error {
		if size, err := io.Copy(file, backup); err != nil {
			return err
		} else if size == 0 {
			return errors.New("the backup is empty")
		}
		s, err := openFile(file.Name(), true)
		if err == nil {
			err = errors.Join(s.Check(), s.Close())
		}
		if damage, ok := errors.AsType[*damageError](err); ok {
			return fmt.Errorf("the backup %w (%v)", ErrDamaged, damage.cause)
		} else if err != nil {
			return err
		}
		return vacant() // a server may have started meanwhile
	})
}
