package bolt

import (
	"io/fs"
	"os"
	"syscall"
)

// unmapPages drops a read-only file mapping's pages from the process. Failure costs only memory.
func unmapPages(address uintptr, size int64) {
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, address, uintptr(size), syscall.MADV_DONTNEED) //nolint:gosec // the mapping is that large
}

// keepOwner lets root replace a file without taking it from the server's user.
func keepOwner(file *os.File, old fs.FileInfo) error {
	owner, ok := old.Sys().(*syscall.Stat_t)
	if !ok || os.Geteuid() != 0 {
		return nil
	}
	return file.Chown(int(owner.Uid), int(owner.Gid))
}
