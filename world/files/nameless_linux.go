package files

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// nameless returns a file on the disk of dir and the way to name it, or nil if there can be none.
func nameless(dir string, mode os.FileMode) (file *os.File, name func(path string) error) {
	if _, err := os.Stat("/proc/self/fd"); err != nil {
		return nil, nil
	}
	file, _ = os.OpenFile(dir, os.O_WRONLY|unix.O_TMPFILE, mode)
	return file, func(path string) error {
		err := unix.Linkat(unix.AT_FDCWD, fmt.Sprint("/proc/self/fd/", file.Fd()), unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
		return os.NewSyscallError("link", err)
	}
}
