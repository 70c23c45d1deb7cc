package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"grokbox/world"
	"grokbox/world/sqlite"
)

// Pruning goes a little at a time, with pauses in which a running daemon can commit.
const (
	daysPerCut = 50
	cutPause   = 10 * time.Millisecond
)

// Pruned is what [Prune] removed.
type Pruned struct {
	Days  int
	Bytes int64 // given back to the disk
}

// Prune deletes the events of all but the last keep recorded days of the town in dir, and shrinks
// the file. The minds, the chronicle and the strikes stay whole. It touches only finished days, so
// it takes no lock and the town may be running. If it is cut short, what it has done stands.
func Prune(ctx context.Context, dir string, keep int) (Pruned, error) {
	if keep < 1 {
		return Pruned{}, fmt.Errorf("cannot keep %d days: the day under way always stays, so keep at least 1", keep)
	}
	path, err := find(dir)
	if err != nil {
		return Pruned{}, err
	}
	db, err := Format.Open(ctx, path, writing) // not migrated, which takes the lock
	if err != nil {
		return Pruned{}, explain(path, err)
	}
	pruned, err := prune(ctx, db, keep)
	return pruned, errors.Join(explain(path, err), db.Close())
}

func prune(ctx context.Context, db *sqlite.File, keep int) (pruned Pruned, err error) {
	var oldestKept int
	err = db.QueryRowContext(ctx, `SELECT coalesce((SELECT day FROM days ORDER BY day DESC LIMIT 1 OFFSET ?), 0)`, keep-1).Scan(&oldestKept)
	if err != nil {
		return pruned, err
	}
	for {
		cut, err := cutBefore(db, oldestKept)
		if err != nil {
			return pruned, err
		}
		pruned.Days += cut.Days
		pruned.Bytes += cut.Bytes
		if cut.Days < daysPerCut {
			// The file shrinks when the write-ahead log is folded into it.
			_, err := db.ExecContext(ctx, `PRAGMA wal_checkpoint(PASSIVE)`)
			return pruned, err
		}
		select {
		case <-ctx.Done():
			return pruned, context.Cause(ctx)
		case <-time.After(cutPause):
		}
	}
}

func cutBefore(db *sqlite.File, day int) (cut Pruned, err error) {
	err = transact(db.DB, func(tx *sql.Tx) error {
		if db.Version > 1 {
			if _, err := tx.Exec(`DELETE FROM calls WHERE tick < ?`, world.DayStart(day)); err != nil {
				return err
			}
		}
		_, err := tx.Exec(`DELETE FROM days WHERE day IN (SELECT day FROM days WHERE day < ? ORDER BY day LIMIT ?)`, day, daysPerCut)
		if err != nil {
			return err
		}
		return tx.QueryRow(`SELECT changes(), freelist_count * page_size FROM pragma_freelist_count, pragma_page_size`).Scan(&cut.Days, &cut.Bytes)
	})
	return cut, err
}
