package store

import (
	"context"
	"database/sql"

	"grokbox/world/sqlite"
)

// Check reads the whole town: SQLite's own structure, each day's checksums, and the day under way.
// Opening a town reads only its end, so this alone finds damage to the distant past.
func (v *View) Check(ctx context.Context) error { return explain(v.path, v.check(ctx)) }

func (v *View) check(ctx context.Context) error {
	if err := sqlite.Check(ctx, v.db.DB); err != nil {
		return err
	}
	err := v.each(ctx, func(rows *sql.Rows) (bool, error) {
		var events, books sql.RawBytes
		if err := rows.Scan(&events, &books); err != nil {
			return false, err
		}
		if _, err := v.unpack(events); err != nil {
			return false, err
		}
		_, err := v.unpack(books)
		return true, err
	}, `SELECT events, books FROM days`)
	if err != nil {
		return err
	}
	_, err = v.readEnd(ctx)
	return err
}
