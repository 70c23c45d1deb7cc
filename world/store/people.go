package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"

	"grokbox/world"
)

// keepDormant stores somebody who is leaving the stage.
func (s *Store) keepDormant(tx *sql.Tx, state *world.State, e *world.Event) error {
	p := state.Person(e.Who)
	text, err := json.Marshal(world.Dossier{Person: &world.Person{Profile: p.Profile, Mind: p.Mind}, Left: e.Tick, Nights: e.Count})
	if err == nil {
		_, err = tx.Exec(`INSERT OR REPLACE INTO dormant (key, person) VALUES (?, ?)`, p.Key, s.packer.EncodeAll(text, nil))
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

// filed returns the memories of an event that go on file.
func filed(e *world.Event, setting *world.Setting) []world.Memory {
	if m := e.Memory; m != nil && setting.MemoryCap == 0 && m.Tag != world.TagSighting && m.Tag != world.TagPast {
		return []world.Memory{*m}
	}
	return e.Past
}

const insertMemory = `INSERT INTO memories (id, who, tick, kind, tag, importance, circle, about, place, text) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`

func fileMemory(insert *sql.Stmt, who world.Key, m *world.Memory) error {
	circle := strings.Join(world.Mapped(m.Circle.Without(who), func(other world.Key) string { return string(other) }), " ")
	_, err := insert.Exec(m.ID, who, m.Tick, m.Kind, m.Tag, m.Importance, circle, m.About, m.Place, m.Text)
	return err
}

// Past returns the memories that the pack has given somebody.
func (v *View) Past(ctx context.Context, who world.Key) (texts []string, err error) {
	err = v.each(ctx, func(rows *sql.Rows) (bool, error) {
		texts = append(texts, "")
		return true, rows.Scan(&texts[len(texts)-1])
	}, `SELECT text FROM memories WHERE who = ? AND tag = 'past'`, who)
	return texts, explain(v.path, err)
}
