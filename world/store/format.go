package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"

	"github.com/pressly/goose/v3"
)

// Version is the format that this build writes: the number of its last migration.
const Version = 1

// applicationID is "Grok" in the database's header. It tells a town from any other SQLite file.
const applicationID = 0x47726f6b

// How a database is opened. Neither way creates one.
const (
	reading = "mode=ro&_busy_timeout=5000"
	writing = "mode=rw&_busy_timeout=5000&_txlock=immediate&_synchronous=full"
)

//go:embed migrations/*.sql
var migrations embed.FS

func connect(path, how string) (*sql.DB, error) {
	return sql.Open("sqlite3", "file:"+url.PathEscape(path)+"?"+how)
}

// connectTown connects to a database after making sure, by reading alone, that it is a town in a
// format that this build knows.
func connectTown(ctx context.Context, path, how string) (*sql.DB, error) {
	db, err := connect(path, how)
	if err != nil {
		return nil, err
	}
	if err := recognize(ctx, db, path); err != nil {
		return nil, errors.Join(explain(path, err), db.Close())
	}
	return db, nil
}

func recognize(ctx context.Context, db *sql.DB, path string) error {
	var id, version int64
	if err := db.QueryRowContext(ctx, `PRAGMA application_id`).Scan(&id); err != nil {
		return err
	}
	if id != applicationID {
		return foreign(path)
	}
	if err := db.QueryRowContext(ctx, `SELECT max(version_id) FROM `+goose.DefaultTablename).Scan(&version); err != nil {
		return err
	}
	if version > Version {
		return fmt.Errorf("%s %w (format %d; this one reads up to %d): upgrade grokbox", path, ErrNewer, version, Version)
	}
	return nil
}

func migrate(ctx context.Context, db *sql.DB) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

// create makes a town that has yet to open.
func create(ctx context.Context, path string, seed uint64) error {
	return writeWhole(path, func(draft string) error {
		return edit(draft, func(db *sql.DB) error {
			// With auto_vacuum, pruning shrinks the file as it goes and needs no room for a copy.
			header := fmt.Sprintf(`PRAGMA auto_vacuum = FULL; PRAGMA application_id = %d`, applicationID)
			if _, err := db.ExecContext(ctx, header); err != nil {
				return err
			}
			if err := migrate(ctx, db); err != nil {
				return err
			}
			_, err := db.ExecContext(ctx, `INSERT INTO town (id, seed) VALUES (1, ?)`, int64(seed))
			return err
		})
	})
}

// edit changes a draft. It needs no journal, since a draft that fails is thrown away.
func edit(draft string, change func(*sql.DB) error) error {
	db, err := connect(draft, "mode=rw&_journal_mode=off&_synchronous=off")
	if err != nil {
		return err
	}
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
