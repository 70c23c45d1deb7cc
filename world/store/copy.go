package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"

	"grokbox/world/sqlite"
)

// Backup writes the town as it stood at one commit to a new, private file. A running daemon is not
// held up.
func (v *View) Backup(ctx context.Context, path string) error {
	// A copy builds its indexes afresh, and so would agree with a damaged row.
	if err := sqlite.Check(ctx, v.db.DB); err != nil {
		return explain(v.path, err)
	}
	if err := sqlite.Copy(ctx, v.db.DB, path); err != nil {
		return fmt.Errorf("cannot copy %s to %s: %w", v.path, filepath.Dir(path), err)
	}
	return nil
}

// Fork copies the town, as it stands at the end of its record, into a folder that has none. The
// copy is a lab run's town, whatever the original is.
func (v *View) Fork(ctx context.Context, dir string) error {
	if err := refuseTown(dir); err != nil { // said first, since it is the reason even when that town is running
		return err
	}
	lock, err := Lock(dir)
	if err != nil {
		return err
	}
	err = writeWhole(dir, func(draft string) error {
		if err := refuseTown(dir); err != nil {
			return err
		}
		if err := v.Backup(ctx, draft); err != nil {
			return err
		}
		return edit(draft, func(db *sql.DB) error {
			_, err := db.ExecContext(ctx, `UPDATE town SET epoch = NULL`)
			return err
		})
	})
	return errors.Join(err, lock.Close())
}

func refuseTown(dir string) error {
	if Exists(dir) {
		return fmt.Errorf("%w in %s: fork into an empty folder", ErrExists, dir)
	}
	return nil
}
