package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"grokbox/world"
)

// Log returns part of the town log, oldest first. Of a pruned day only the chronicle is left.
func (v *View) Log(ctx context.Context, q world.LogQuery) ([]world.Entry, error) {
	if q.Limit < 1 || q.Limit > world.MaxLogQuery {
		return nil, fmt.Errorf("cannot list %d entries of the log: ask for 1 to %d", q.Limit, world.MaxLogQuery)
	}
	if n := utf8.RuneCountInString(q.Words); n > world.MaxSearch {
		return nil, fmt.Errorf("cannot search for %d characters: the most is %d", n, world.MaxSearch)
	}
	if err := v.logTurns.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer v.logTurns.Release(1)
	strikes, err := v.phrases(ctx)
	if err != nil {
		return nil, explain(v.path, err)
	}
	entries, err := v.log(ctx, q, strikes)
	return entries, explain(v.path, err)
}

func (v *View) log(ctx context.Context, q world.LogQuery, strikes world.Strikes) ([]world.Entry, error) {
	search, found := v.searchDays, matches{LogQuery: q, wanted: q.Matcher(), strikes: strikes}
	if q.Chronicle {
		search = v.searchChronicle
	}
	if err := search(ctx, &found); err != nil {
		return nil, err
	}
	slices.SortFunc(found.entries, func(a, b world.Entry) int { return cmp.Compare(a.ID, b.ID) })
	return found.entries, nil
}

// matches gathers a query's answer, starting from the end that the query is anchored to.
type matches struct {
	world.LogQuery
	wanted  func(world.Entry) bool
	strikes world.Strikes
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
		if entry, ok := events[i].Entry(); ok && m.wanted(entry) {
			// It must match once struck too, or a search would tell what the struck words are.
			m.entries = append(m.entries, world.Only(m.strikes.Entries([]world.Entry{entry}), m.wanted)...)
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
		found.After, max(found.Day, found.FromDay), found.before(), cmp.Or(found.Day, math.MaxInt))
}

// mayHold is the SQL that passes over most rows without a keyword, which is many times quicker than
// decoding them. It can judge only ASCII. A keyword is letters and digits, so it is safe in quotes.
func mayHold(keyword string) string {
	end := `[^a-z0-9]*`
	if world.Begins(keyword) {
		end = `*`
	}
	return `(length(event) < octet_length(event) OR event LIKE '%` + keyword + `%' AND
		' ' || lower(event ->> 'text') || ' ' GLOB '*[^a-z0-9]` + keyword + end + `')`
}

func (v *View) searchChronicle(ctx context.Context, found *matches) error {
	from, by := `chronicle c LEFT JOIN majors m USING (id)`, `c.id `+order(found.backward())
	where, args := `c.id > ?1 AND c.id < ?2 AND ?3 IN ('', who, whom)`, []any{found.After, found.before(), found.Who, max(found.Day, found.FromDay)}
	switch {
	case found.Day != 0:
		where += ` AND c.day = ?4`
	case found.Major:
		where += ` AND m.day >= ?4`
	default: // by way of its first ID, so that the rows need no sorting
		where += ` AND c.id >= (SELECT id FROM chronicle WHERE day >= ?4 ORDER BY day, id LIMIT 1)`
	}
	for _, term := range world.Keywords(found.Words) {
		where += ` AND ` + mayHold(term)
	}
	if found.Major {
		from, by = `majors m CROSS JOIN chronicle c USING (id)`, `m.id `+order(found.backward())
	}
	if found.Major && found.Heaviest {
		// The plus signs keep SQLite to the index of weights, so that it stops at the limit.
		where, by = strings.ReplaceAll(where, `c.id`, `+c.id`), `weight DESC, m.id DESC`
	}
	query := `SELECT event, coalesce(weight, 0) FROM ` + from + ` WHERE ` + where + ` ORDER BY ` + by
	if found.Major && !v.weighed() {
		majors, _, err := v.weighAll(ctx)
		if err != nil {
			return err
		}
		query, args = `WITH majors AS (`+majorsIn("?5")+`) `+query, append(args, majors)
	}
	return v.each(ctx, func(rows *sql.Rows) (bool, error) {
		var text []byte
		var weight world.Weight
		if err := rows.Scan(&text, &weight); err != nil {
			return false, err
		}
		event, err := decode[world.Event](text)
		event.Weight = weight
		return found.take(event), err
	}, query, args...)
}
