package files

import (
	"errors"
	"io/fs"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// settleTime is longer than the step of any file system's clock. Two changes within one step can
// leave the same stamp.
const settleTime = 2 * time.Second

// Cached is what a list file says. It is as good as reading the file each time, and costs a stat.
type Cached[T any] struct {
	Path  string
	Parse func(lines []string) T

	mu     sync.Mutex
	stamp  *stamp // nil if it cannot be trusted
	text   string
	parsed *T
}

// stamp changes with a file's contents. Unlike the time of modification, that of change cannot be set.
type stamp struct {
	device, inode uint64
	size, changed int64
}

// Get returns the parsed lines of the file, which is empty for as long as it does not exist.
func (c *Cached[T]) Get() (parsed T, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := stampOf(c.Path)
	if now != nil && c.stamp != nil && *now == *c.stamp {
		return *c.parsed, nil
	}
	text, err := Read(c.Path, MaxText)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return parsed, err
	}
	if c.parsed == nil || text != c.text {
		c.text, c.parsed = text, new(c.Parse(Lines(text)))
	}
	c.stamp = now
	return *c.parsed, nil
}

func stampOf(path string) *stamp {
	var info unix.Stat_t
	if unix.Stat(path, &info) != nil || time.Since(time.Unix(info.Ctim.Unix())).Abs() < settleTime {
		return nil
	}
	return &stamp{uint64(info.Dev), info.Ino, info.Size, info.Ctim.Nano()} //nolint:unconvert // its type differs between systems
}
