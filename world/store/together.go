package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"slices"

	"grokbox/world"
)

// landmarksShown is how many of a person's landmarks their dossier has.
const landmarksShown = 20

func keepLandmarks(tx *sql.Tx, marks []world.Landmark) error {
	for _, mark := range marks {
		text, _ := json.Marshal(mark) // it is plain data
		_, err := tx.Exec(`INSERT INTO landmarks (first, second, key, landmark) VALUES (?, ?, ?, ?4) ON CONFLICT DO UPDATE SET landmark = ?4 WHERE landmark != ?4`,
			slices.Min(mark.Pair), slices.Max(mark.Pair), mark.Key, string(text))
		if err != nil {
			return err
		}
	}
	return nil
}

// Landmarks returns those that somebody had with any of some others when they were last parted, with nothing struck.
func (v *View) Landmarks(ctx context.Context, who world.Key, with world.Group) ([]world.Landmark, error) {
	others, _ := json.Marshal(with) // it is plain data
	return decodeAll[world.Landmark](ctx, v, `SELECT landmark FROM json_each(?1) other
		CROSS JOIN landmarks ON first = min(?2, other.value) AND second = max(?2, other.value)`, string(others), who)
}

func keepShared(tx *sql.Tx, m *world.Memory) error {
	text, _ := json.Marshal(m) // it is plain data
	_, err := tx.Exec(`INSERT INTO shared (id, circle, memory) VALUES (?, ?, ?)`, m.ID, m.Of, string(text))
	return err
}

// Shared returns the memories that a circle has in mind, oldest first, with nothing struck.
func (v *View) Shared(ctx context.Context, circle string) ([]world.Memory, error) {
	shared, err := decodeAll[world.Memory](ctx, v, `SELECT memory FROM shared WHERE circle = ? ORDER BY id DESC LIMIT ?`, circle, world.SharedKept)
	slices.Reverse(shared)
	return shared, err
}

// addTogether completes a dossier with what its person has in common with others.
func (v *View) addTogether(ctx context.Context, d *world.Dossier) (err error) {
	d.Landmarks, err = decodeAll[world.Landmark](ctx, v,
		`SELECT landmark FROM landmarks WHERE first = ?1 OR second = ?1 ORDER BY landmark ->> 'tick' DESC LIMIT ?2`, d.Key, landmarksShown)
	slices.Reverse(d.Landmarks)
	for _, circle := range d.Circles {
		shared, failure := v.Shared(ctx, circle)
		d.Shared, err = append(d.Shared, shared...), cmp.Or(err, failure)
	}
	return err
}

// decodeAll returns the rows of a query that has one column, of JSON.
func decodeAll[T any](ctx context.Context, v *View, query string, args ...any) (all []T, err error) {
	err = v.each(ctx, func(rows *sql.Rows) (bool, error) {
		var text sql.RawBytes
		if err := rows.Scan(&text); err != nil {
			return false, err
		}
		value, err := decode[T](text)
		all = append(all, value)
		return true, err
	}, query, args...)
	return all, explain(v.path, err)
}
