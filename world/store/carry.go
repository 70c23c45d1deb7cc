package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"grokbox/world"
	"grokbox/world/sqlite"
)

// CarryStrikes gives the town in staged the strikes of the one in dir that it is to replace, leaves it
// as one file, and returns what the operator should know of that. Either town may be of any format.
func CarryStrikes(ctx context.Context, dir, staged string) (notes []string, err error) {
	var strikes map[world.ID]world.Strikes
	if Exists(dir) {
		if strikes, err = strikesIn(ctx, filepath.Join(dir, File)); err != nil {
			notes = append(notes, "The strikes of the town that was here could not be read: any made since the backup are lost.")
		}
	}
	path := filepath.Join(staged, File)
	carried, err := renumbered(ctx, path, strikes)
	if err != nil {
		return nil, err
	}
	return notes, edit(path, func(db *sql.DB) error {
		for old, id := range carried {
			for _, phrase := range strikes[old] {
				if _, err := db.ExecContext(ctx, `INSERT OR IGNORE INTO strikes (event, phrase) VALUES (?, ?)`, id, phrase); err != nil {
					return err
				}
			}
		}
		return db.PingContext(ctx) // to connect is to fold a write-ahead log in
	})
}

// strikesIn reads what it can of a town that may be damaged, or newer.
func strikesIn(ctx context.Context, path string) (map[world.ID]world.Strikes, error) {
	strikes, old := map[world.ID]world.Strikes{}, View{db: &sqlite.File{DB: sqlite.Connect(path, "")}}
	return strikes, errors.Join(old.each(ctx, func(rows *sql.Rows) (bool, error) {
		var id world.ID
		var phrase string
		err := rows.Scan(&id, &phrase)
		if err == nil {
			strikes[id] = append(strikes[id], phrase)
		}
		return true, err
	}, `SELECT event, phrase FROM strikes`), old.Close())
}

// renumbered returns the ID that each strike is to have in the town at path. One keeps its own only if
// that means the same words there, since a restored town gives the later IDs out again.
func renumbered(ctx context.Context, path string, strikes map[world.ID]world.Strikes) (ids map[world.ID]world.ID, err error) {
	v, err := openView(ctx, path)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, v.Close()) }()
	own, err := v.lineages(ctx)
	ids = map[world.ID]world.ID{}
	for id, phrases := range strikes {
		if ids[id] = id; id.OfText() {
			continue
		}
		there := own[id]
		if there == nil {
			there, _ = v.wordsOf(ctx, id) // then it has none
		}
		if !slices.ContainsFunc(phrases, func(phrase string) bool { _, same := there[phrase]; return same }) {
			ids[id] = world.TextID(fmt.Sprint(id, phrases))
		}
	}
	return ids, err
}
