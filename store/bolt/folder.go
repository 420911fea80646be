package bolt

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const othersAccess = 0o077

func makePrivateFolder(dir string) error {
	if dir == "" {
		return errors.New("the data folder has no name")
	}
	info, err := os.Stat(dir)
	if err != nil || !info.IsDir() {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return fmt.Errorf("cannot make the data folder: %w", err)
		}
		return syncFolder(filepath.Dir(filepath.Clean(dir)))
	}
	if info.Mode().Perm()&othersAccess == 0 || info.Mode()&fs.ModeSticky != 0 {
		return nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("cannot read the data folder: %w", err)
	}
	if !slices.ContainsFunc(entries, isForeign) {
		// A mounted volume may belong to root. The file's own mode still guards the data.
		_ = os.Chmod(dir, 0o700) //nolint:gosec // a folder
	}
	return nil
}

func isForeign(entry fs.DirEntry) bool {
	name := entry.Name()
	return !strings.HasPrefix(name, FileName) && name != "lost+found" && entry.Type()&fs.ModeSocket == 0
}

// syncFolder makes a new name in a folder survive a power cut.
func syncFolder(dir string) error {
	if runtime.GOOS == "windows" {
		return nil // folders cannot be synced there
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.Sync()
}

// writeWhole has fill write a private file beside path, and gives it that name
// only once it is whole and on disk.
func writeWhole(path string, fill func(*os.File) error) error {
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".partial-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(fill(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(path))
}
