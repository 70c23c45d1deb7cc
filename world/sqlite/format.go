package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"

	"github.com/mattn/go-sqlite3"
	"github.com/pressly/goose/v3"
)

const selectVersion = `SELECT coalesce(max(version_id), 0) FROM main.` + goose.DefaultTablename

// Format is one kind of database, in all its versions.
type Format struct {
	ID         int32  // the application ID in the file's header, if it has one
	Table      string // a table that every version has
	Version    int    // the number of the last migration, or 0 if there are none
	Migrations fs.FS  // goose's files, in a folder named migrations
}

// File is an open database of a known [Format].
type File struct {
	*sql.DB
	Version int // as it was found. An empty database, which only a format without an ID can be, has 0
}

// Open connects to a file after making sure, by reading alone, that it has this format and is not of
// a newer version. It does not migrate it. The options are those of [Connect].
func (f Format) Open(ctx context.Context, path, options string) (*File, error) {
	// A connection that may write takes its log files with it when it closes.
	version, err := f.versionAt(ctx, path, "")
	if err != nil {
		return nil, err
	}
	return &File{Connect(path, options), version}, nil
}

// Read is like [Format.Open] for a connection that cannot write. A file of an older version
// seems to have the tables and columns of the latest: see [Format.readOlder].
func (f Format) Read(ctx context.Context, path string) (*File, error) {
	version, err := f.versionAt(ctx, path, readOnly)
	if failure, _ := errors.AsType[sqlite3.Error](err); failure.ExtendedCode == sqlite3.ErrReadonlyRollback {
		// A writer died in mid-commit. It takes another to undo that, which any read does.
		version, err = f.versionAt(ctx, path, "")
	}
	switch {
	case err != nil:
		return nil, err
	case version < f.Version:
		return f.readOlder(ctx, path, version)
	}
	return &File{Connect(path, readOnly), version}, nil
}

const readOnly = "mode=ro"

// Peek tells what a file that may be anybody's is, without so much as a lock on it. It is blind to a
// write-ahead log, so the version may be out of date.
func (f Format) Peek(ctx context.Context, path string) (version int, err error) {
	return f.versionAt(ctx, path, readOnly+"&immutable=1")
}

func (f Format) versionAt(ctx context.Context, path, options string) (int, error) {
	db := Connect(path, options)
	version, err := f.identify(ctx, db)
	return version, errors.Join(err, db.Close())
}

func (f Format) identify(ctx context.Context, db *sql.DB) (version int, err error) {
	var (
		id                       int32
		empty, marked, versioned bool
	)
	err = db.QueryRowContext(ctx, `
		SELECT (SELECT * FROM pragma_application_id), total(name NOT IN (?2, 'sqlite_sequence')) = 0, total(name = ?1) > 0, total(name = ?2) > 0
		FROM sqlite_schema`, f.Table, goose.DefaultTablename).Scan(&id, &empty, &marked, &versioned)
	switch {
	case err != nil:
		return 0, err
	case id != f.ID, !empty && (!marked || versioned != (f.Version > 0)):
		return 0, ErrForeign
	case !versioned:
		return 0, nil
	}
	if err = db.QueryRowContext(ctx, selectVersion).Scan(&version); version > f.Version {
		err = fmt.Errorf("%w (format %d; this one reads up to %d): upgrade grokbox", ErrNewer, version, f.Version)
	}
	return version, err
}

// Migrate brings a database up to the latest version, a whole migration at a time.
func (f Format) Migrate(ctx context.Context, db *sql.DB) error {
	steps, err := fs.Sub(f.Migrations, "migrations")
	if err != nil {
		return err
	}
	migrator, err := goose.NewProvider(goose.DialectSQLite3, db, steps, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	// Goose has no lock for SQLite, so a step fails if another process has just taken it.
	for range f.Version + 1 {
		if _, err = migrator.Up(ctx); err == nil {
			break
		}
	}
	return err
}
