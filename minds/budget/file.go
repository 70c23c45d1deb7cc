package budget

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	_ "github.com/mattn/go-sqlite3" // the driver
	"github.com/pressly/goose/v3"
)

// FileName is the ledger's name in a data folder.
const FileName = "ledger.db"

// formatVersion is the number of the last migration.
const formatVersion = 2

var (
	// ErrNoLedger means that a folder has no ledger, or an empty one.
	ErrNoLedger = errors.New("no ledger")
	// ErrLost is the trouble of a town that has been served, and so has had a ledger, and has none now.
	ErrLost = errors.New(FileName + " was missing or empty, so the caps, routes and spending that it held are lost")
	// ErrNewer means that a later Grokbox wrote the ledger.
	ErrNewer = errors.New("written by a newer Grokbox")
)

//go:embed migrations/*.sql
var migrations embed.FS

const (
	// A reservation must outlive a power cut, so every commit is synced.
	writing = "mode=rw&_journal_mode=WAL&_synchronous=FULL&_txlock=immediate&_busy_timeout=5000&_stmt_cache_size=64"
	// Unlike mode=ro, this leaves no -wal and -shm files behind.
	reading = "mode=rw&_busy_timeout=5000"
)

// create makes an empty private file, whose mode SQLite then keeps for the
// ledger and its journal. It never opens an existing one, since closing that
// would drop the locks that SQLite holds on it in this process.
func create(path string) error {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return f.Close()
}

func connect(path, options string) (*sql.DB, error) {
	db, err := sql.Open("sqlite3", "file:"+url.PathEscape(path)+"?"+options)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	return db, nil
}

// inspect runs look on the ledger in dir, provided that there is one and this version can read it.
func inspect(dir string, look func(db *sql.DB, version int) error) error {
	path, none := filepath.Join(dir, FileName), fmt.Errorf("%w in %s", ErrNoLedger, dir)
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist), err == nil && info.Size() == 0:
		return none
	case err != nil:
		return err
	}
	db, err := connect(path, reading)
	if err != nil {
		return err
	}
	var begun bool // every ledger that a town has started on has its caps
	version, err := readVersion(db)
	if err == nil && version > 0 {
		err = db.QueryRow(`SELECT EXISTS (SELECT 1 FROM caps) AND EXISTS (SELECT 1 FROM state)`).Scan(&begun)
	}
	if begun {
		err = look(db, version)
	}
	switch err = errors.Join(err, db.Close()); {
	case err != nil:
		return fmt.Errorf("%s: %w", path, err)
	case !begun:
		return none
	}
	return nil
}

// readVersion asks without goose, which would create its table in a file that
// has to stay untouched.
func readVersion(db *sql.DB) (version int, err error) {
	var tables, versioned int
	err = db.QueryRow(`SELECT count(*), count(*) FILTER (WHERE name = 'goose_db_version') FROM sqlite_schema`).Scan(&tables, &versioned)
	if err != nil || tables == 0 {
		return 0, err
	}
	if versioned == 0 {
		return 0, errors.New("this database is not a ledger: move it away, or restore a backup")
	}
	err = db.QueryRow(`SELECT coalesce(max(version_id), 0) FROM goose_db_version`).Scan(&version)
	if version > formatVersion {
		return 0, fmt.Errorf("%w (format %d; this one reads up to %d): upgrade grokbox", ErrNewer, version, formatVersion)
	}
	return version, err
}

func openMigrated(path, options string) (*sql.DB, error) {
	db, err := connect(path, options)
	if err != nil {
		return nil, err
	}
	if err := migrate(db); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), db.Close())
	}
	return db, nil
}

func migrate(db *sql.DB) error {
	steps, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	migrator, err := goose.NewProvider(goose.DialectSQLite3, db, steps, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	_, err = migrator.Up(context.Background())
	return err
}

// Check reports whether the ledger in dir is sound and of a format that this
// version reads. It changes nothing.
func Check(ctx context.Context, dir string) error {
	return inspect(dir, func(db *sql.DB, _ int) error {
		var verdict string
		if err := db.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&verdict); err != nil {
			return err
		}
		if verdict != "ok" {
			return fmt.Errorf("damaged (%s): restore a backup", verdict)
		}
		return nil
	})
}

// Backup writes a consistent copy of the ledger in dir to the new file dest.
// A running daemon goes on undisturbed.
func Backup(ctx context.Context, dir, dest string) error {
	return inspect(dir, func(db *sql.DB, _ int) error {
		if err := create(dest); err != nil {
			return err
		}
		if _, err := db.ExecContext(ctx, `VACUUM INTO ?`, dest); err != nil {
			return errors.Join(err, os.Remove(dest))
		}
		return nil
	})
}
