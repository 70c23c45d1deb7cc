package store

import (
	"context"
	"database/sql"
	"strings"

	"grokbox/world"
)

// eachFiled reads the filed memories that a condition picks, with nothing struck.
func (v *View) eachFiled(ctx context.Context, see func(world.Key, world.Memory), where string, args ...any) error {
	return v.each(ctx, func(rows *sql.Rows) (bool, error) {
		var m world.Memory
		var who world.Key
		var others string
		err := rows.Scan(&m.ID, &who, &m.Tick, &m.Kind, &m.Tag, &m.Importance, &others, &m.About, &m.Place, &m.Text)
		for other := range strings.FieldsSeq(others) {
			m.Circle = append(m.Circle, world.Key(other))
		}
		m.Circle = append(m.Circle, who)
		see(who, m)
		return true, err
	}, `SELECT id, who, tick, kind, tag, importance, circle, about, place, text FROM memories WHERE `+where, args...)
}
