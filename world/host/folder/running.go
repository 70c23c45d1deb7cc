package folder

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/adrg/xdg"
	"github.com/gofrs/flock"
)

// runningDir has a link to each folder in which this user runs a town. The town holds a lock beside
// it, so one that is frozen still counts, and one that crashed does not.
func runningDir() string { return filepath.Join(xdg.StateHome, "grokbox", "running") }

const lockSuffix = ".lock"

// Enlist makes a town known to [Places.Running], until it is closed.
func (f Folder) Enlist() (io.Closer, error) {
	if err := os.MkdirAll(runningDir(), 0o700); err != nil {
		return nil, err
	}
	link := filepath.Join(runningDir(), fmt.Sprintf("%d-%.8x", os.Getpid(), sha256.Sum256([]byte(f))))
	e := enlisted{link, flock.New(link + lockSuffix)}
	if err := e.lock.Lock(); err != nil {
		return nil, err
	}
	if err := os.Symlink(string(f), link); err != nil && !os.IsExist(err) {
		_ = e.Close()
		return nil, err
	}
	return e, nil
}

type enlisted struct {
	link string
	lock *flock.Flock
}

// Close may leave files behind, if the process has given up root. Unlocked, they count for nothing.
func (e enlisted) Close() error {
	_, _ = os.Remove(e.link), os.Remove(e.lock.Path())
	return e.lock.Close()
}

// Running lists the folders in which this user runs a town, wherever they are. It asks no town anything.
func (p Places) Running() (running []Folder) {
	entries, _ := os.ReadDir(runningDir()) // without it there are none
	for _, entry := range entries {
		link := filepath.Join(runningDir(), entry.Name())
		dir, err := os.Readlink(link)
		if err != nil {
			continue
		}
		e := enlisted{link, flock.New(link + lockSuffix)}
		if gone, _ := e.lock.TryRLock(); gone {
			_ = e.Close()
		} else {
			running = append(running, Folder(dir))
		}
	}
	// A town that could not enlist is still found in the usual places.
	running = append(running, slices.DeleteFunc(p.Towns(), func(f Folder) bool { return !f.Has(socketFile) })...)
	slices.Sort(running)
	return slices.Compact(running)
}
