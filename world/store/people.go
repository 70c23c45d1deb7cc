package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"grokbox/world"
)

// keepDormant stores somebody who is leaving the stage.
func (s *Store) keepDormant(tx *sql.Tx, state *world.State, e *world.Event) error {
	p := state.Leaving(e)
	if err := keepLandmarks(tx, p.Landmarks); err != nil {
		return err
	}
	p.Landmarks = nil // each is stored once, for both
	text, err := json.Marshal(p)
	if err == nil {
		_, err = tx.Exec(`INSERT OR REPLACE INTO dormant (key, person) VALUES (?, ?)`, p.Key, s.pack(text))
	}
	return err
}

// Dormant returns somebody as they last left the stage, with nothing struck, or nil if they never have.
func (v *View) Dormant(ctx context.Context, who world.Key) (*world.Dossier, error) {
	var blob []byte
	err := v.db.QueryRowContext(ctx, `SELECT person FROM dormant WHERE key = ?`, who).Scan(&blob)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	if err == nil {
		blob, err = v.unpack(blob)
	}
	if err != nil {
		return nil, explain(v.path, err)
	}
	p, err := decode[*world.Dossier](blob)
	return p, explain(v.path, err)
}

// eachDormant reads everyone who has left the stage, with nothing struck.
func (v *View) eachDormant(ctx context.Context, see func(world.Dossier)) error {
	return v.each(ctx, func(rows *sql.Rows) (bool, error) {
		var blob []byte
		err := rows.Scan(&blob)
		if err == nil {
			blob, err = v.unpack(blob)
		}
		if err != nil {
			return false, err
		}
		d, err := decode[world.Dossier](blob)
		see(d)
		return true, err
	}, `SELECT person FROM dormant`)
}
