package budget

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"grokbox/world/sqlite"
)

// FileName is the ledger's name in a data folder.
const FileName = "ledger.db"

// Format tells a ledger from any other file.
var Format = sqlite.Format{Table: "charges", Version: 2, Migrations: migrations}

var (
	// ErrNoLedger means that a folder has no ledger, or an empty one.
	ErrNoLedger = errors.New("no ledger")
	// ErrLost is the trouble of a town that has been served, and so has had a ledger, and has none now.
	ErrLost = errors.New(FileName + " was missing or empty, so the caps, routes and spending that it held are lost")
	// ErrNewer means that a later Grokbox wrote the ledger.
	ErrNewer = sqlite.ErrNewer
)

//go:embed migrations/*.sql
var migrations embed.FS

// A reservation must outlive a power cut, so every commit is synced.
const writing = "_journal_mode=WAL&_synchronous=FULL&_txlock=immediate&_stmt_cache_size=64"

// inspect runs look on the ledger in dir, provided that there is one and this version can read it.
func inspect(ctx context.Context, dir string, look func(*sqlite.File) error) error {
	path, none := filepath.Join(dir, FileName), fmt.Errorf("%w in %s", ErrNoLedger, dir)
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist), err == nil && info.Size() == 0:
		return none
	case err != nil:
		return err
	}
	file, err := Format.Open(ctx, path, "") // unlike Read, this leaves no -wal and -shm files behind
	if err != nil {
		return explain(path, err)
	}
	var begun bool // every ledger that a town has started on has its caps
	if file.Version > 0 {
		err = file.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM caps) AND EXISTS (SELECT 1 FROM state)`).Scan(&begun)
	}
	if begun {
		err = look(file)
	}
	if err = errors.Join(err, file.Close()); err == nil && !begun {
		return none
	}
	return explain(path, err)
}

func explain(path string, err error) error {
	const advice = "restore a backup, or move it away and the town starts killed"
	switch {
	case err == nil:
		return nil
	case errors.Is(err, sqlite.ErrNewer):
		return fmt.Errorf("%s %w", path, err)
	case errors.Is(err, sqlite.ErrForeign), errors.Is(err, sqlite.ErrDamaged):
		return fmt.Errorf("%s %w: %s", path, err, advice)
	case sqlite.Garbled(err):
		return fmt.Errorf("%s %w (%w): %s", path, sqlite.ErrDamaged, err, advice)
	}
	return fmt.Errorf("%s: %w", path, err)
}

func openMigrated(path, options string) (*sql.DB, error) {
	db := sqlite.Connect(path, options)
	db.SetMaxOpenConns(1)
	if err := Format.Migrate(context.Background(), db); err != nil {
		return nil, errors.Join(explain(path, err), db.Close())
	}
	return db, nil
}

// Check reports whether the ledger in dir is sound and of a format that this
// version reads. It changes nothing.
func Check(ctx context.Context, dir string) error {
	return inspect(ctx, dir, func(file *sqlite.File) error { return sqlite.Check(ctx, file.DB) })
}

// Backup writes a consistent copy of the ledger in dir to the new file dest.
// A running daemon goes on undisturbed.
func Backup(ctx context.Context, dir, dest string) error {
	return inspect(ctx, dir, func(file *sqlite.File) error { return sqlite.Copy(ctx, file.DB, dest) })
}
