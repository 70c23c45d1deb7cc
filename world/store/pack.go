package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/towns"
)

// Pack returns the pack that the town last ran. One that has yet to be given any is the original.
func (v *View) Pack(ctx context.Context) (*pack.Pack, error) {
	builtin, files, err := v.storedPack(ctx)
	if err != nil {
		return nil, explain(v.path, err)
	}
	if p, ok := towns.Builtin(builtin); ok {
		return p, nil
	}
	if builtin != "" {
		return nil, fmt.Errorf("%s holds the built-in town %s, which this grokbox lacks: upgrade it", v.path, builtin)
	}
	p, err := towns.Of(files...)
	if err != nil {
		return nil, fmt.Errorf("the pack kept in %s no longer loads, so mend its folder and name that with --town: %w", v.path, err)
	}
	return p, explain(v.path, v.db.QueryRowContext(ctx, `SELECT pack_dir FROM town`).Scan(&p.Dir))
}

func (v *View) storedPack(ctx context.Context) (builtin string, files []pack.File, err error) {
	if err := v.db.QueryRowContext(ctx, `SELECT builtin FROM town`).Scan(&builtin); err != nil {
		return "", nil, err
	}
	err = v.each(ctx, func(rows *sql.Rows) (bool, error) {
		var name string
		var packed []byte
		if err := rows.Scan(&name, &packed); err != nil {
			return false, err
		}
		text, err := v.unpack(packed)
		files = append(files, pack.File{Name: name, Text: string(text)})
		return true, err
	}, `SELECT name, text FROM pack ORDER BY position`)
	return builtin, files, err
}

// Adopt makes a pack the town's own, so that it needs no folder. The rules take in what has changed.
func (s *Store) Adopt(ctx context.Context, p *pack.Pack) error {
	if err := s.admit(ctx, p); err != nil {
		return err
	}
	builtin, files, err := s.storedPack(ctx)
	if err != nil {
		return explain(s.path, err)
	}
	counted, err := s.census(ctx)
	same := builtin == p.Builtin && slices.EqualFunc(files, p.Files, func(a, b pack.File) bool { return a.Name == b.Name && a.Text == b.Text })
	if err != nil || same && counted.agrees(p) {
		return explain(s.path, err)
	}
	return explain(s.path, transact(s.writer, func(tx *sql.Tx) error {
		if _, err := tx.Exec(`UPDATE town SET builtin = ?; DELETE FROM pack`, p.Builtin); err != nil {
			return err
		}
		for _, file := range p.Files {
			if _, err := tx.Exec(`INSERT INTO pack (name, text) VALUES (?, ?)`, file.Name, s.pack([]byte(file.Text))); err != nil {
				return err
			}
		}
		return counted.retake(ctx, tx, p)
	}))
}

// latestSetting returns the setting that the town has now. One that has recorded none is the original.
func (v *View) latestSetting(ctx context.Context) (*world.Setting, error) {
	var id world.ID
	if err := v.db.QueryRowContext(ctx, `SELECT coalesce(max(id), 0) FROM settings`).Scan(&id); err != nil || id == 0 {
		return towns.Grokbox().Setting, err
	}
	return v.setting(ctx, id)
}

// keepSetting stores the setting that an event brings to a state, without its art if that is the same.
func keepSetting(tx *sql.Tx, state *world.State, e *world.Event) error {
	setting, like := *e.Setting, world.ID(0)
	if state.SetBy != 0 && state.Setting.Art == setting.Art {
		setting.Art, like = "", state.SetBy
	}
	text, err := json.Marshal(&setting)
	if err == nil {
		_, err = tx.Exec(`INSERT INTO settings (id, setting, art_of) VALUES (?, ?, (SELECT coalesce(art_of, id) FROM settings WHERE id = ?))`, e.ID, string(text), like)
	}
	return err
}

// setting returns the setting that an event brought. It is the same pointer each time, since
// whoever draws a town keeps what they have worked out from one.
func (v *View) setting(ctx context.Context, id world.ID) (*world.Setting, error) {
	v.settingsMu.Lock()
	defer v.settingsMu.Unlock()
	if setting := v.settings[id]; setting != nil {
		return setting, nil
	}
	var text []byte
	var art sql.NullString
	err := v.db.QueryRowContext(ctx, `SELECT setting, (SELECT setting ->> 'art' FROM settings WHERE id = s.art_of) FROM settings s WHERE id = ?`, id).Scan(&text, &art)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, unreadable{errors.New("its map is lost")}
	} else if err != nil {
		return nil, err
	}
	setting, err := decode[*world.Setting](text)
	if err == nil {
		setting.Art, v.settings[id] = cmp.Or(setting.Art, art.String), setting
	}
	return setting, err
}
