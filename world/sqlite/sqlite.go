// Package sqlite opens, identifies, migrates, checks and copies Grokbox's database files.
package sqlite

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/mattn/go-sqlite3"
)

// What can be wrong with a file. Each reads on from the file's name.
var (
	ErrForeign = errors.New("is another program's database")
	ErrNewer   = errors.New("was written by a newer Grokbox")
	ErrDamaged = errors.New("is damaged")
)

// WithJournals returns the name of a database, and then those of the files that SQLite may keep beside
// it. They go wherever it goes: SQLite would apply them to any other that came to have its name.
func WithJournals(name string) []string {
	return []string{name, name + "-wal", name + "-shm", name + "-journal"}
}

// Garbled reports whether err says that a file is damaged, or is no database at all.
func Garbled(err error) bool {
	failure, _ := errors.AsType[sqlite3.Error](err)
	return failure.Code == sqlite3.ErrCorrupt || failure.Code == sqlite3.ErrNotADB || errors.Is(err, ErrDamaged)
}

// Create makes an empty private file, whose mode SQLite then keeps for the database and its journals.
// It never opens one that exists, since closing that would drop this process's locks on it.
func Create(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// Connect opens a file without asking what it is. The options are go-sqlite3's, as a query string.
// Unless they say otherwise it may write, never creates the file, and waits five seconds for a lock.
func Connect(path, options string) *sql.DB { return connect(path, options, nil) }

func connect(path, options string, prepare func(*sqlite3.SQLiteConn) error) *sql.DB {
	if !strings.HasPrefix(options, "mode=") {
		options = "mode=rw&" + options
	}
	source := "file:" + url.PathEscape(path) + "?" + options + "&_busy_timeout=5000"
	return sql.OpenDB(connector{&sqlite3.SQLiteDriver{ConnectHook: prepare}, source})
}

type connector struct {
	driver driver.Driver
	source string
}

func (c connector) Connect(context.Context) (driver.Conn, error) { return c.driver.Open(c.source) }
func (c connector) Driver() driver.Driver                        { return c.driver }

// Check reads all of a database's own structure.
func Check(ctx context.Context, db *sql.DB) error {
	var verdict string
	if err := db.QueryRowContext(ctx, `PRAGMA main.integrity_check(1)`).Scan(&verdict); err != nil || verdict == "ok" {
		return err
	}
	return fmt.Errorf("%w (%s)", ErrDamaged, strings.Join(strings.Fields(verdict), " "))
}

// Copy writes a database, as it stood at one commit, to a new private file. It holds up no writer
// that has a write-ahead log.
func Copy(ctx context.Context, db *sql.DB, path string) error {
	path, err := filepath.Abs(path) // SQLite reads a name that starts with "file:" as a URI
	if err != nil {
		return err
	}
	if err := Create(path); err != nil {
		return err
	}
	// The pragma drops the views of [Format.readOlder], which VACUUM would take for the tables.
	if _, err := db.ExecContext(ctx, `PRAGMA temp_store = DEFAULT; VACUUM INTO ?`, path); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
