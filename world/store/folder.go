package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"grokbox/world/sqlite"
)

// The store's files in a town's folder.
const (
	File     = "town.db"
	LockFile = "lock"
	// Draft is a town that is being founded or forked.
	Draft = ".town.db.draft"
)

const fileMode fs.FileMode = 0o600

// Exists reports whether dir holds a town.db, sound or not.
func Exists(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, File))
	return err == nil
}

// find returns the path of the town in dir.
func find(dir string) (string, error) {
	path := filepath.Join(dir, File)
	_, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%w in %s: name its folder with --data, or start one with `grokbox serve`", ErrNoTown, dir)
	}
	return path, err
}

// Lock makes dir if need be, takes its lock, and clears up after a holder that was killed. The system
// lets go of the lock when the process ends, however it ends.
func Lock(dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot keep a town in %s: %w: choose another folder with --data", dir, err)
	}
	lock := flock.New(filepath.Join(dir, LockFile), flock.SetPermissions(fileMode))
	switch taken, err := lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("cannot lock the town in %s: %w", dir, err)
	case !taken:
		return nil, fmt.Errorf("%w in %s: stop it first, or choose another folder with --data", ErrLocked, dir)
	}
	if err := errors.Join(removeAll(dir, sqlite.WithJournals(Draft)), FinishInstall(dir)); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return lock, nil
}

func removeAll(dir string, names []string) (err error) {
	for _, name := range names {
		err = errors.Join(err, ifThere(os.Remove(filepath.Join(dir, name))))
	}
	return err
}

// writeWhole has fill make a database, which then becomes the town of a locked folder that has none.
func writeWhole(dir string, fill func(draft string) error) error {
	draft := filepath.Join(dir, Draft)
	defer os.Remove(draft) //nolint:errcheck // it is gone already if all went well
	if err := fill(draft); err != nil {
		return err
	}
	if err := errors.Join(syncPath(draft), removeAll(dir, sqlite.WithJournals(File)[1:])); err != nil {
		return err
	}
	if err := os.Rename(draft, filepath.Join(dir, File)); err != nil {
		return err
	}
	return syncPath(dir)
}

// syncPath puts a file, or the names in a folder, on the disk.
func syncPath(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
