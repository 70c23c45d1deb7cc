package store

import (
	"errors"
	"fmt"
	"syscall"

	"github.com/mattn/go-sqlite3"

	"grokbox/world/sqlite"
)

// What can be wrong with a town's folder or with a request. Match them with errors.Is: the error
// that is returned also names the file and the fix.
var (
	ErrNoTown  = errors.New("there is no town")
	ErrExists  = errors.New("there is already a town")
	ErrLocked  = errors.New("another grokbox is already running the town")
	ErrForeign = errors.New("is not a Grokbox town")
	ErrNewer   = sqlite.ErrNewer
	ErrDamaged = sqlite.ErrDamaged
	ErrNoDay   = errors.New("is not on record")
	ErrNoEvent = errors.New("is not in the town's record")
)

// unreadable marks stored bytes that do not decode.
type unreadable struct{ error }

// explain names the file that a failure of SQLite or of decoding came from, and what to do about it.
func explain(path string, err error) error {
	failure, fromSQLite := errors.AsType[sqlite3.Error](err)
	_, garbled := errors.AsType[unreadable](err)
	switch {
	case garbled || failure.Code == sqlite3.ErrCorrupt:
		return fmt.Errorf("%s %w (%w): bring back a backup with `grokbox restore`", path, ErrDamaged, err)
	case errors.Is(err, ErrDamaged):
		return fmt.Errorf("%s %w: bring back a backup with `grokbox restore`", path, err)
	case errors.Is(err, ErrNewer):
		return fmt.Errorf("%s %w", path, err)
	case failure.Code == sqlite3.ErrNotADB || errors.Is(err, sqlite.ErrForeign):
		return fmt.Errorf("%s %w, or its start is lost: choose another folder with --data, or bring back a backup with `grokbox restore`", path, ErrForeign)
	case failure.Code == sqlite3.ErrFull || failure.SystemErrno == syscall.ENOSPC:
		return fmt.Errorf("%s: the disk is full: free some space (a few megabytes are enough to run `grokbox prune`)", path)
	case fromSQLite:
		return fmt.Errorf("%s: %w", path, err)
	}
	return err
}
