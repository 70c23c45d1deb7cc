package store

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"

	"grokbox/world/pack"
)

// Identity returns which town this is, or nil if it has yet to open. It does not load the pack.
func (v *View) Identity(ctx context.Context) (*pack.Identity, error) {
	var town pack.Identity
	err := v.db.QueryRowContext(ctx, `
		SELECT builtin, pack_dir, coalesce(setting ->> 'name', ''), coalesce(setting ->> 'open', false)
		FROM town LEFT JOIN (SELECT setting FROM settings ORDER BY id DESC LIMIT 1) WHERE EXISTS (SELECT 1 FROM days)`,
	).Scan(&town.Builtin, &town.Dir, &town.Name, &town.Open)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	} else if err != nil {
		return nil, explain(v.path, err)
	}
	return &town, nil
}

// admit refuses the pack of another town, and notes where that of this one now is.
func (s *Store) admit(ctx context.Context, p *pack.Pack) error {
	held, err := s.Identity(ctx)
	if err == nil && held != nil {
		err = held.Admit(p.Identity(), filepath.Dir(s.path))
	}
	if err != nil || p.Dir == "" || held != nil && held.Dir == p.Dir {
		return err
	}
	_, err = s.writer.ExecContext(ctx, `UPDATE town SET pack_dir = ?`, p.Dir)
	return explain(s.path, err)
}
