//go:build !linux

package bolt

import (
	"io/fs"
	"os"
)

func unmapPages(uintptr, int64) {}

func keepOwner(*os.File, fs.FileInfo) error { return nil }
