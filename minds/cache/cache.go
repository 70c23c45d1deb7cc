// Package cache keeps model replies under the hash of the request that got them, so that
// an identical request is not paid for twice. It is bounded, and losing it loses nothing else.
package cache

import (
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/mattn/go-sqlite3"
)

// DefaultSize holds the replies of about 300 town days, in under 10 MB.
const DefaultSize = 20_000

// Key is the hash of a request.
type Key [sha256.Size]byte

// Outcome is what a lookup found.
type Outcome int

// The outcomes.
const (
	Miss Outcome = iota
	Hit
	Evicted // a miss on a key that had been cached
)

// Cache is a file of replies. It is safe for concurrent use.
type Cache struct {
	db   *sql.DB
	size int
}

// A row outlives its reply for as long again, which is how Get knows an evicted key.
const schema = `CREATE TABLE IF NOT EXISTS replies (
	seq   INTEGER PRIMARY KEY,
	key   BLOB NOT NULL UNIQUE,
	reply TEXT
)`

// Open opens or creates the cache at path, which keeps the newest size replies.
// A damaged file is started afresh.
func Open(path string, size int) (*Cache, error) {
	db, err := open(path)
	if fault, ok := errors.AsType[sqlite3.Error](err); ok && (fault.Code == sqlite3.ErrNotADB || fault.Code == sqlite3.ErrCorrupt) {
		if err = os.Remove(path); err == nil {
			db, err = open(path)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("open the reply cache %s (it is safe to delete): %w", path, err)
	}
	return &Cache{db, size}, nil
}

func open(path string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// These settings survive a crash of the process. A power cut may lose the last replies.
	source := url.URL{Scheme: "file", Path: path, RawQuery: "_journal_mode=WAL&_synchronous=NORMAL&_busy_timeout=2000&_txlock=immediate"}
	db, err := sql.Open("sqlite3", source.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	if _, err := db.Exec(schema); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// Close closes the file.
func (c *Cache) Close() error { return c.db.Close() }

// Get looks a key up.
func (c *Cache) Get(key Key) (string, Outcome, error) {
	var reply sql.NullString
	switch err := c.db.QueryRow(`SELECT reply FROM replies WHERE key = ?`, key[:]).Scan(&reply); {
	case errors.Is(err, sql.ErrNoRows):
		return "", Miss, nil
	case err != nil:
		return "", Miss, fmt.Errorf("read the reply cache: %w", err)
	case !reply.Valid:
		return "", Evicted, nil
	}
	return reply.String, Hit, nil
}

// Put stores a reply and evicts the oldest beyond the cache's size.
func (c *Cache) Put(key Key, reply string) error {
	const newest = `(SELECT max(seq) FROM replies)`
	_, err := c.db.Exec(`
		INSERT OR REPLACE INTO replies (key, reply) VALUES (?, ?);
		UPDATE replies SET reply = NULL WHERE seq = `+newest+` - ?;
		DELETE FROM replies WHERE seq <= `+newest+` - ?`,
		key[:], reply, c.size, 2*c.size)
	if err != nil {
		return fmt.Errorf("write the reply cache: %w", err)
	}
	return nil
}
