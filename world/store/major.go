package store

import (
	"context"
	"database/sql"
	"encoding/json"

	"grokbox/world"
)

// Format 1 weighed nothing, so its chronicle is weighed afterwards, as the rules would have.

// major is a row of the table majors.
type major struct {
	ID     world.ID     `json:"id"`
	Day    int          `json:"day"`
	Weight world.Weight `json:"weight"`
}

// majorsIn is the SQL for the rows that a parameter lists as JSON.
func majorsIn(parameter string) string {
	return `SELECT value ->> 'id' AS id, value ->> 'day' AS day, value ->> 'weight' AS weight FROM json_each(` + parameter + `)`
}

// weighAll returns the chronicle's major events as JSON, and the annals that they leave.
func (v *View) weighAll(ctx context.Context) (string, world.Annals, error) {
	majors, annals := []major{}, world.Annals{}
	err := v.each(ctx, func(rows *sql.Rows) (bool, error) {
		var text []byte
		if err := rows.Scan(&text); err != nil {
			return false, err
		}
		e, err := decode[world.Event](text)
		var weight world.Weight
		if weight, annals = annals.Weigh(&e); weight > 0 {
			majors = append(majors, major{e.ID, e.Tick.Day(), weight})
		}
		return true, err
	}, `SELECT event FROM chronicle ORDER BY id`)
	listed, _ := json.Marshal(majors) // it is plain data
	return string(listed), annals, err
}

// weighInherited files the major events of a town that has yet to commit in this format.
func (s *Store) weighInherited(ctx context.Context) error {
	var inherited bool
	if err := s.db.QueryRowContext(ctx, `SELECT state IS NOT NULL FROM town`).Scan(&inherited); err != nil || !inherited {
		return err
	}
	majors, annals, err := s.weighAll(ctx)
	if err != nil {
		return err
	}
	part, _ := json.Marshal(annals) // it is plain data
	return transact(s.writer, func(tx *sql.Tx) error {
		if _, err := tx.Exec(`INSERT OR REPLACE INTO majors (id, day, weight) `+majorsIn("?"), majors); err != nil {
			return err
		}
		return keepCheckpoint(tx, world.Checkpoint{world.AnnalsPart: part})
	})
}
