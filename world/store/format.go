package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"

	"grokbox/world/sqlite"
)

// Version is the format that this build writes: the number of its last migration.
const Version = 2

// Format tells a town from any other file. Its ID is "Grok".
var Format = sqlite.Format{ID: 0x47726f6b, Table: "town", Version: Version, Migrations: migrations}

//go:embed migrations/*.sql
var migrations embed.FS

const writing = "_txlock=immediate&_synchronous=full"

// create makes a town that has yet to open.
func create(ctx context.Context, dir string, seed uint64) error {
	return writeWhole(dir, func(draft string) error {
		if err := sqlite.Create(draft); err != nil {
			return err
		}
		return edit(draft, func(db *sql.DB) error {
			// With auto_vacuum, pruning shrinks the file as it goes and needs no room for a copy.
			header := fmt.Sprintf(`PRAGMA auto_vacuum = FULL; PRAGMA application_id = %d`, Format.ID)
			if _, err := db.ExecContext(ctx, header); err != nil {
				return err
			}
			if err := Format.Migrate(ctx, db); err != nil {
				return err
			}
			_, err := db.ExecContext(ctx, `INSERT INTO town (id, seed) VALUES (1, ?)`, int64(seed))
			return err
		})
	})
}

// edit changes a draft. It needs no journal, since a draft that fails is thrown away.
func edit(draft string, change func(*sql.DB) error) error {
	db := sqlite.Connect(draft, "_journal_mode=off&_synchronous=off")
	return errors.Join(change(db), db.Close())
}

// transact runs change in one transaction, which is on the disk when it returns.
func transact(db *sql.DB, change func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	if err := change(tx); err != nil {
		_ = tx.Rollback() // after a disk error SQLite has rolled back by itself
		return err
	}
	return tx.Commit()
}
