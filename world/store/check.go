package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"grokbox/world/sqlite"
)

// Check reads the whole town: SQLite's own structure, each day's checksums, the chronicle and the day
// under way. Opening a town reads only its end, so this alone finds damage to the distant past.
func (v *View) Check(ctx context.Context) error { return explain(v.path, v.check(ctx)) }

func (v *View) check(ctx context.Context) error {
	if err := sqlite.Check(ctx, v.db.DB); err != nil {
		return err
	}
	err := v.each(ctx, func(rows *sql.Rows) (bool, error) {
		var day int
		var events, books sql.RawBytes
		if err := rows.Scan(&day, &events, &books); err != nil {
			return false, err
		}
		for _, blob := range []sql.RawBytes{events, books} {
			if _, err := v.unpack(blob); err != nil {
				return false, fmt.Errorf("day %d: %w", day, err)
			}
		}
		return true, nil
	}, `SELECT day, events, books FROM days`)
	if err != nil {
		return err
	}
	var garbled bool
	err = v.db.QueryRowContext(ctx, `
		SELECT EXISTS (SELECT 1 FROM chronicle WHERE NOT json_valid(event)) OR EXISTS (SELECT 1 FROM town WHERE NOT json_valid(state))
			OR EXISTS (SELECT 1 FROM checkpoint WHERE NOT json_valid(json)) OR EXISTS (SELECT 1 FROM settings WHERE NOT json_valid(setting))`).Scan(&garbled)
	if garbled {
		err = unreadable{errors.New("its chronicle or the state of its rules is garbled")}
	}
	if err == nil {
		_, err = v.readEnd(ctx)
	}
	return err
}
