package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"math"
	"slices"

	"grokbox/world"
)

// Log returns part of the town log, oldest first. Of a pruned day only the chronicle is left.
func (v *View) Log(ctx context.Context, q world.LogQuery) ([]world.Entry, error) {
	if q.Limit < 1 || q.Limit > world.MaxLogQuery {
		return nil, fmt.Errorf("cannot list %d entries of the log: ask for 1 to %d", q.Limit, world.MaxLogQuery)
	}
	if err := v.logTurns.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer v.logTurns.Release(1)
	entries, err := v.log(ctx, q)
	if err != nil {
		return nil, explain(v.path, err)
	}
	strikes, err := v.phrases(ctx)
	if err != nil {
		return nil, explain(v.path, err)
	}
	return strikes.Entries(entries), nil
}

func (v *View) log(ctx context.Context, q world.LogQuery) ([]world.Entry, error) {
	search, found := v.searchDays, matches{LogQuery: q}
	if q.Chronicle {
		search = v.searchChronicle
	}
	if err := search(ctx, &found); err != nil {
		return nil, err
	}
	if found.backward() {
		slices.Reverse(found.entries)
	}
	return found.entries, nil
}

// matches gathers a query's answer, starting from the end that the query is anchored to.
type matches struct {
	world.LogQuery
	entries []world.Entry
}

func (m *matches) backward() bool { return m.After == 0 }

func (m *matches) before() world.ID { return cmp.Or(m.Before, math.MaxInt64) }

// take adds what matches among events, and reports whether there is room for more.
func (m *matches) take(events ...world.Event) bool {
	if m.backward() {
		slices.Reverse(events)
	}
	for i := 0; i < len(events) && len(m.entries) < m.Limit; i++ {
		if entry, ok := events[i].Entry(); ok && m.Matches(&entry) {
			m.entries = append(m.entries, entry)
		}
	}
	return len(m.entries) < m.Limit
}

// dayHolding is the SQL for the day that the event with a given ID belongs to.
func dayHolding(id string) string {
	return `coalesce((SELECT day FROM days WHERE after < ` + id + ` ORDER BY after DESC, day DESC LIMIT 1), 0)`
}

func (v *View) searchDays(ctx context.Context, found *matches) error {
	return v.each(ctx, func(rows *sql.Rows) (bool, error) {
		var day storedDay
		if err := rows.Scan(day.fields()...); err != nil {
			return false, err
		}
		events, err := v.events(&day, world.LogKinds[:])
		return found.take(events...), err
	}, `SELECT `+dayColumns+` FROM days
		WHERE day BETWEEN max(`+dayHolding("?")+`, ?) AND min(`+dayHolding("?")+`, ?) ORDER BY day `+order(found.backward()),
		found.After, found.Day, found.before(), cmp.Or(found.Day, math.MaxInt))
}

func (v *View) searchChronicle(ctx context.Context, found *matches) error {
	where, args := `id > ?1 AND id < ?2 AND ?3 IN ('', who, whom)`, []any{found.After, found.before(), found.Who}
	if found.Day != 0 {
		where, args = where+` AND day = ?4`, append(args, found.Day)
	}
	return v.each(ctx, func(rows *sql.Rows) (bool, error) {
		var text []byte
		if err := rows.Scan(&text); err != nil {
			return false, err
		}
		event, err := decode[world.Event](text)
		return found.take(event), err
	}, `SELECT event FROM chronicle WHERE `+where+` ORDER BY id `+order(found.backward()), args...)
}
