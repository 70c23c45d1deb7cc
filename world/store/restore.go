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

const (
	// Incoming is the folder, inside a town's, of the files that a restore has yet to move in. The one
	// rename that makes it is the moment at which the restore happens.
	Incoming = ".grokbox-restore"
	// Replaced begins the name of a file that a restore has put aside.
	Replaced = "replaced-"
)

// Install moves the town in staged, and every file beside it, into dir: all of them, or none. The
// town that was there is deleted, and any other file in the way is put aside. The caller holds the
// [Lock] of dir, and staged is on the same disk.
func Install(staged, dir string) error {
	entries, err := os.ReadDir(staged)
	for _, entry := range entries {
		err = errors.Join(err, syncPath(filepath.Join(staged, entry.Name())))
	}
	if err := errors.Join(err, syncPath(staged)); err != nil {
		return err
	}
	if err := os.Rename(staged, filepath.Join(dir, Incoming)); err != nil {
		return err
	}
	return FinishInstall(dir)
}

// FinishInstall does what is left of an [Install] in dir that was cut off, or waits for one that is under way.
func FinishInstall(dir string) error {
	lock := flock.New(filepath.Join(dir, Incoming), flock.SetFlag(os.O_RDONLY))
	defer lock.Close() //nolint:errcheck // the lock goes with the descriptor
	var steps []func() error
	err := lock.Lock()
	if err == nil {
		steps, err = installSteps(dir)
	}
	for i := 0; i < len(steps) && ifThere(err) == nil; i++ {
		err = steps[i]()
	}
	if ifThere(err) != nil {
		return fmt.Errorf("a restore in %s is not finished (%w): mend that, and any command will finish it", dir, err)
	}
	return nil
}

// installSteps may be begun again after any step. The old town goes first and the new one comes last,
// so that no town is ever seen beside another's files.
func installSteps(dir string) (steps []func() error, err error) {
	incoming := filepath.Join(dir, Incoming)
	entries, err := os.ReadDir(incoming)
	if err != nil {
		return nil, err
	}
	add := func(step func() error) { steps = append(steps, step) }
	flush := func() error { return syncPath(dir) }
	move := func(from, name, to string) {
		add(func() error { return os.Rename(filepath.Join(from, name), filepath.Join(dir, to)) })
	}
	if Exists(incoming) {
		add(flush)
		for _, name := range sqlite.WithJournals(File) {
			add(func() error { return os.Remove(filepath.Join(dir, name)) })
		}
		add(flush)
		for _, entry := range entries {
			if entry.Name() != File {
				for _, name := range sqlite.WithJournals(entry.Name()) {
					move(dir, name, Replaced+name)
				}
				move(incoming, entry.Name(), entry.Name())
			}
		}
		add(flush)
		move(incoming, File, File)
	}
	return append(steps, flush, func() error { return os.Remove(incoming) }), nil
}

// ifThere passes over the error of a file that is not there.
func ifThere(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
