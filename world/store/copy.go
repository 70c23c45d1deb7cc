package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup writes the town as it stood at one commit to a new, private file. A running daemon is not
// held up.
func (v *View) Backup(ctx context.Context, path string) error {
	if _, err := os.Lstat(path); err == nil {
		return &fs.PathError{Op: "back up to", Path: path, Err: fs.ErrExist}
	}
	return writeWhole(path, func(draft string) error { return v.copyTo(ctx, draft) })
}

func (v *View) copyTo(ctx context.Context, draft string) error {
	draft, err := filepath.Abs(draft) // SQLite reads a name that starts with "file:" as a URI
	if err != nil {
		return err
	}
	if _, err := v.db.ExecContext(ctx, `VACUUM INTO ?`, draft); err != nil {
		return fmt.Errorf("cannot copy %s to %s: %w", v.path, filepath.Dir(draft), err)
	}
	return nil
}

// Fork copies the town, as it stands at the end of its record, into a folder that has none. The
// copy is a lab run's town, whatever the original is.
func (v *View) Fork(ctx context.Context, dir string) error {
	if err := refuseTown(dir); err != nil { // said first, since it is the reason even when that town is running
		return err
	}
	return replace(dir, func(draft string) error {
		if err := refuseTown(dir); err != nil {
			return err
		}
		if err := v.copyTo(ctx, draft); err != nil {
			return err
		}
		return edit(draft, func(db *sql.DB) error {
			_, err := db.ExecContext(ctx, `UPDATE town SET epoch = NULL`)
			return err
		})
	})
}

func refuseTown(dir string) error {
	if Exists(dir) {
		return fmt.Errorf("%w in %s: fork into an empty folder", ErrExists, dir)
	}
	return nil
}

// Restore checks a file that Backup wrote and makes a copy of it the town in dir, in place of any
// that is there: the caller asks first. It fails with [ErrLocked] while that town is running, and
// changes nothing if it fails.
func Restore(ctx context.Context, backup, dir string) error {
	if _, err := os.Stat(backup); err != nil {
		return err
	}
	v, err := openView(ctx, backup)
	if err != nil {
		return err
	}
	err = replace(dir, func(draft string) error {
		if err := v.Check(ctx); err != nil {
			return err
		}
		return v.copyTo(ctx, draft)
	})
	return errors.Join(err, v.Close())
}

// replace writes a whole town into dir under its lock.
func replace(dir string, fill func(draft string) error) error {
	lock, err := claim(dir)
	if err != nil {
		return err
	}
	return errors.Join(writeWhole(filepath.Join(dir, File), fill), lock.Close())
}
