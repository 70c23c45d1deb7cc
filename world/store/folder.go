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

// File is the name of the town's database in its folder.
const File = "town.db"

const (
	lockFile = "lock"

	// The folder also holds the host key and the socket that grants an operator's rights.
	folderMode fs.FileMode = 0o700
	fileMode   fs.FileMode = 0o600
)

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

// claim makes dir if need be, makes it private and takes its lock. The system lets go of the lock
// when the process ends, however it ends.
func claim(dir string) (*flock.Flock, error) {
	if err := makePrivate(dir); err != nil {
		return nil, fmt.Errorf("cannot keep a town in %s: %w: choose another folder with --data", dir, err)
	}
	lock := flock.New(filepath.Join(dir, lockFile), flock.SetPermissions(fileMode))
	switch taken, err := lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("cannot lock the town in %s: %w", dir, err)
	case !taken:
		return nil, fmt.Errorf("%w in %s: stop it first, or choose another folder with --data", ErrLocked, dir)
	}
	sweepDrafts(dir)
	return lock, nil
}

// sweepDrafts removes what a crash in the middle of writeWhole left. It may be as large as a town.
func sweepDrafts(dir string) {
	drafts, _ := fs.Glob(os.DirFS(dir), draftPattern(File))
	for _, draft := range drafts {
		_ = os.Remove(filepath.Join(dir, draft)) // if it stays, it does no harm
	}
}

func draftPattern(path string) string { return "." + filepath.Base(path) + ".draft-*" }

func makePrivate(dir string) error {
	if err := os.MkdirAll(dir, folderMode); err != nil {
		return err
	}
	switch info, err := os.Stat(dir); {
	case err != nil:
		return err
	case info.Mode()&fs.ModeSticky != 0:
		return errors.New("it is shared with other users")
	case info.Mode().Perm()&^folderMode != 0:
		return os.Chmod(dir, folderMode)
	}
	return nil
}

// writeWhole has fill write a private database beside path and then moves it there, so that path
// holds either what it held before or all of the new one.
func writeWhole(path string, fill func(draft string) error) error {
	draft, err := os.CreateTemp(filepath.Dir(path), draftPattern(path))
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // it is gone already if all went well
	if err := errors.Join(fill(draft.Name()), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	for _, suffix := range sqlite.Journals {
		if err := os.Remove(path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
