package bolt

import (
	"bytes"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"go.etcd.io/bbolt"

	"github.com/errand-chat/errand/engine"
)

func mode(t *testing.T, path string) fs.FileMode {
	t.Helper()
	info, err := os.Stat(path)
	ok(t, err)
	return info.Mode().Perm()
}

func TestTheFolderAndFileArePrivate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "data")
	path := filepath.Join(dir, FileName)
	expect := func(when string, folder fs.FileMode) {
		ok(t, mustOpen(t, dir).Close())
		if mode(t, dir) != folder || mode(t, path) != 0o600 {
			t.Errorf("%s: the folder is %v and the file %v", when, mode(t, dir), mode(t, path))
		}
		ok(t, errors.Join(os.Chmod(dir, 0o755), os.Chmod(path, 0o644)))
	}
	expect("when new", 0o700)
	expect("once loosened", 0o700)
	ok(t, os.WriteFile(filepath.Join(dir, "index.html"), nil, 0o644))
	expect("beside other files", 0o755)

	_, err := Open(path)
	refused(t, err, "data folder", "not a directory")
}

func TestAStoreInUseIsRefused(t *testing.T) {
	dir := t.TempDir()
	mustOpen(t, dir)
	_, openErr := Open(dir)
	_, _, compactErr := Compact(dir)
	for _, err := range []error{openErr, compactErr} {
		refused(t, err, filepath.Join(dir, FileName), "stop that process")
		if !errors.Is(err, ErrLocked) {
			t.Errorf("%v is not ErrLocked", err)
		}
	}
}

// edited returns the bytes of a bbolt file that has one key.
func edited(t *testing.T, bucket, key, value string) []byte {
	path := filepath.Join(t.TempDir(), "other.db")
	db, err := bbolt.Open(path, 0o600, nil)
	ok(t, err)
	ok(t, db.Update(func(tx *bbolt.Tx) error {
		b, err := tx.CreateBucket([]byte(bucket))
		return errors.Join(err, b.Put([]byte(key), []byte(value)))
	}))
	ok(t, db.Close())
	data, err := os.ReadFile(path)
	ok(t, err)
	return data
}

// sample returns the bytes of a store with that many threads.
func sample(t *testing.T, threads int) []byte {
	s := mustOpen(t, t.TempDir())
	s.db.NoSync = true
	for i := range threads {
		ok(t, s.Commit(t.Context(), newThread(i, i*100)))
	}
	var backup bytes.Buffer
	ok(t, s.Backup(&backup))
	return backup.Bytes()
}

func folderWith(t *testing.T, file []byte) (dir string) {
	dir = t.TempDir()
	ok(t, os.WriteFile(filepath.Join(dir, FileName), file, 0o600))
	return dir
}

func TestAnUnusableFileIsRefusedAndLeftAlone(t *testing.T) {
	good, page := sample(t, 60), os.Getpagesize()
	for name, c := range map[string]struct {
		file []byte
		says string
	}{
		"newer":      {edited(t, bucketName, formatKey, "99"), "has format 99"},
		"foreign":    {edited(t, "accounts", "a", "b"), "not an Errand store"},
		"short text": {[]byte("hello"), "damaged"},
		"long text":  {bytes.Repeat([]byte("hello"), 100_000), "damaged"},
		"cut short":  {good[:len(good)/2], "damaged"},
		"only metas": {good[:2*page], "damaged"},
		"wiped":      {append(bytes.Clone(good[:2*page]), make([]byte, len(good)-2*page)...), "damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := folderWith(t, c.file)
			for range 2 { // the first must not leave it locked
				_, err := Open(dir)
				refused(t, err, filepath.Join(dir, FileName), c.says)
			}
			if after, err := os.ReadFile(filepath.Join(dir, FileName)); err != nil || !bytes.Equal(after, c.file) {
				t.Errorf("the file was changed (%v)", err)
			}
			empty := t.TempDir()
			refused(t, Restore(empty, bytes.NewReader(c.file)), c.says)
			if left, _ := os.ReadDir(empty); len(left) > 0 {
				t.Errorf("Restore left %v", left)
			}
		})
	}
}

func TestAChangedByteIsAnErrorForItsThreadOnly(t *testing.T) {
	s := mustOpen(t, folderWith(t, bytes.ReplaceAll(sample(t, 3), []byte("state of 1"), []byte("state of 7"))))
	_, err := s.Load(t.Context(), key(1))
	refused(t, err, "checksum")
	refused(t, s.Check(), "checksum")
	_, err = s.Load(t.Context(), key(2))
	ok(t, err)
}

func TestADamagedPageNeverPanics(t *testing.T) {
	good, size := sample(t, 50), os.Getpagesize()
	noise, found := rand.NewChaCha8([32]byte{}), 0
	for page := 2; page < len(good)/size; page++ {
		for _, spared := range []int{0, 16} { // with its header, bbolt trusts a page
			file := bytes.Clone(good)
			_, _ = noise.Read(file[page*size+spared : (page+1)*size])
			s, err := Open(folderWith(t, file))
			if err == nil {
				_, scanErr := s.Scan(t.Context(), engine.Key{}, 100)
				err = errors.Join(scanErr, s.Check(), s.Close())
			}
			if errors.Is(err, ErrDamaged) {
				found++
			} else if err != nil {
				t.Errorf("page %d: %v", page, err)
			}
		}
	}
	if found < len(good)/size {
		t.Errorf("only %d faults were found in %d pages", found, len(good)/size)
	}
}
