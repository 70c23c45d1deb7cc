// Package cache keeps model replies under the hash of the request that got them, so that
// an identical request is not paid for twice. It is bounded, and losing it loses nothing else.
package cache

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"grokbox/world/sqlite"
)

// FileName is the cache's name in a data folder.
const FileName = "cache.db"

// DefaultSize holds the replies of about 300 town days, in under 10 MB.
const DefaultSize = 20_000

// Key is the hash of a request.
type Key [sha256.Size]byte

// Cache is a file of replies. It is safe for concurrent use.
type Cache struct {
	db   *sqlite.File
	size int
}

// Format tells a cache from any other file.
var Format = sqlite.Format{Table: "replies"}

const schema = `CREATE TABLE IF NOT EXISTS replies (
	seq   INTEGER PRIMARY KEY,
	key   BLOB NOT NULL UNIQUE,
	reply TEXT NOT NULL
)`

// Open opens or creates the cache at path, which keeps the newest size replies.
// A damaged file is started afresh.
func Open(path string, size int) (*Cache, error) {
	db, err := open(path)
	if sqlite.Garbled(err) {
		if err = os.Remove(path); err == nil {
			db, err = open(path)
		}
	}
	switch {
	case errors.Is(err, sqlite.ErrForeign):
		return nil, fmt.Errorf("%s %w: move it away", path, err)
	case err != nil:
		return nil, fmt.Errorf("open the reply cache %s (it is safe to delete): %w", path, err)
	}
	return &Cache{db, size}, nil
}

func open(path string) (*sqlite.File, error) {
	if err := sqlite.Create(path); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	// These settings survive a crash of the process. A power cut may lose the last replies.
	db, err := Format.Open(context.Background(), path, "_journal_mode=WAL&_synchronous=NORMAL&_busy_timeout=2000")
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

// Get returns the reply stored under key, if there is one.
func (c *Cache) Get(key Key) (reply string, found bool, err error) {
	switch err := c.db.QueryRow(`SELECT reply FROM replies WHERE key = ?`, key[:]).Scan(&reply); {
	case errors.Is(err, sql.ErrNoRows):
		return "", false, nil
	case err != nil:
		return "", false, fmt.Errorf("read the reply cache: %w", err)
	}
	return reply, true, nil
}

// Put stores a reply and evicts the oldest beyond the cache's size.
func (c *Cache) Put(key Key, reply string) error {
	_, err := c.db.Exec(`
		INSERT OR REPLACE INTO replies (key, reply) VALUES (?, ?);
		DELETE FROM replies WHERE seq <= (SELECT max(seq) FROM replies) - ?`,
		key[:], reply, c.size)
	if err != nil {
		return fmt.Errorf("write the reply cache: %w", err)
	}
	return nil
}
