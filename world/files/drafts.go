package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const draftsPrefix = ".grokbox-drafts-"

// WithDrafts lends work a private folder inside dir, and then removes it. It is locked for that long,
// so that if the process is killed, [Sweep] can tell.
func WithDrafts(dir string, work func(drafts string) error) error {
	Sweep(dir)
	drafts, err := os.MkdirTemp(dir, draftsPrefix)
	if err != nil {
		return err
	}
	lock := lockOn(drafts)
	defer lock.Close() //nolint:errcheck // the lock goes with the descriptor
	_ = lock.Lock()    // where there are no locks, nothing is swept either
	if _, err := os.Stat(drafts); errors.Is(err, fs.ErrNotExist) {
		return WithDrafts(dir, work) // it was swept before it was locked
	}
	return errors.Join(work(drafts), os.RemoveAll(drafts))
}

// Sweep removes the drafts that killed processes left in dir. They may be as large as a town.
func Sweep(dir string) {
	entries, _ := os.ReadDir(dir) // whatever is wrong with the folder comes out when it is used
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), draftsPrefix) {
			lock := lockOn(filepath.Join(dir, entry.Name()))
			if abandoned, _ := lock.TryLock(); abandoned {
				_, _ = os.RemoveAll(lock.Path()), lock.Close()
			}
		}
	}
}

func lockOn(dir string) *flock.Flock { return flock.New(dir, flock.SetFlag(os.O_RDONLY)) }
