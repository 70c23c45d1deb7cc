package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"grokbox/world"
)

// lineages are a town's strikes, each under the ID that it was made with.
type lineages map[world.ID]world.Lineage

func (all lineages) phrases() (strikes world.Strikes) {
	for _, l := range all {
		strikes = slices.AppendSeq(strikes, maps.Keys(l))
	}
	return strikes
}

func (all lineages) clone() lineages {
	copied := make(lineages, len(all))
	for id, l := range all {
		copied[id] = maps.Clone(l)
	}
	return copied
}

// keep stores whatever phrases are not among those before.
func (all lineages) keep(tx *sql.Tx, before lineages) error {
	for id, l := range all {
		for phrase, remove := range l {
			if old, had := before[id][phrase]; had && old == remove {
				continue
			}
			if _, err := tx.Exec(`INSERT OR REPLACE INTO strikes (event, phrase, remove) VALUES (?, ?, ?)`, id, phrase, remove); err != nil {
				return err
			}
		}
	}
	return nil
}

func (v *View) lineages(ctx context.Context) (lineages, error) {
	all := lineages{}
	return all, v.each(ctx, func(rows *sql.Rows) (bool, error) {
		var id world.ID
		var phrase string
		var remove int
		err := rows.Scan(&id, &phrase, &remove)
		if all[id] == nil {
			all[id] = world.Lineage{}
		}
		all[id][phrase] = remove
		return true, err
	}, `SELECT event, phrase, remove FROM strikes`)
}

// Strike hides the words that have an ID, and what the town has made and will make of them, wherever
// they show. The record itself is kept, and the minds are not touched.
func (s *Store) Strike(ctx context.Context, id world.ID) error {
	return explain(s.path, s.strike(ctx, id))
}

// longestRumor is more days than one lasts. A strike looks that far back, since its words may not be new.
const longestRumor = 100

func (s *Store) strike(ctx context.Context, id world.ID) error {
	l, err := s.wordsOf(ctx, id)
	if err != nil {
		return err
	}
	var day int
	if err := s.db.QueryRowContext(ctx, `SELECT iif(?2, 0, `+dayHolding("?1")+`)`, id, id.OfText()).Scan(&day); err != nil {
		return err
	}
	// The past may be long, so commits wait only while the end of it is read again.
	last, err := s.trace(ctx, l, day-longestRumor)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, err := s.trace(ctx, l, last); err != nil {
		return err
	}
	next := s.end.strikes.clone()
	maps.Copy(l, next[id])
	next[id] = l
	if err := transact(s.writer, func(tx *sql.Tx) error { return next.keep(tx, s.end.strikes) }); err != nil {
		return err
	}
	s.end.strikes = next
	return nil
}

// wordsOf returns the words that have an ID.
func (v *View) wordsOf(ctx context.Context, id world.ID) (l world.Lineage, err error) {
	l = world.Lineage{}
	take := world.Reader(func(x world.Excerpt) {
		if x.Handle() == id {
			l.Strike(x)
		}
	})
	event, missing := v.event(ctx, id)
	if missing != nil && !errors.Is(missing, ErrNoEvent) {
		return nil, missing
	}
	if take.Event(event); len(l) == 0 {
		err = v.readLasting(ctx, take, `id = ?`, id)
	}
	if len(l) == 0 && err == nil && missing != nil {
		err = v.readArrivals(ctx, take)
	}
	if len(l) == 0 && err == nil && id.OfText() {
		err = v.readResidents(ctx, take, "%", func() bool { return len(l) == 0 })
	}
	if len(l) > 0 || err != nil {
		return l, err
	}
	return nil, cmp.Or(missing, fmt.Errorf("event %d has no words to strike: `find WORDS` gives the id of any text", id))
}

// trace follows a strike from a day to the end of the record, and returns the last day. Whatever is
// made of some words either quotes them or is a rumor, which is restated nightly, so it passes over
// the days that hold none of them.
func (v *View) trace(ctx context.Context, l world.Lineage, from int) (last int, err error) {
	first := true
	for day, err := range v.storedDays(ctx, from, math.MaxInt, false) {
		if err != nil {
			return 0, err
		}
		lines, err := v.lines(&day)
		if err != nil {
			return 0, err
		}
		if last = day.number; !first && mentioning(lines, l.Phrases()...) == nil {
			continue
		}
		state, err := v.dayBegins(ctx, day.number)
		if err != nil {
			return 0, err
		}
		if first {
			l.Survey(&state)
		}
		events, err := day.decode(lines, nil)
		if err != nil {
			return 0, err
		}
		for i := range events {
			l.Follow(&state, &events[i])
			state.Apply(&events[i])
		}
		first = false
	}
	return last, nil
}

// Unstrike takes a strike back.
func (s *Store) Unstrike(ctx context.Context, id world.ID) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.end.strikes[id] == nil {
		return fmt.Errorf("event %d is not struck: `strikes` lists those that are", id)
	}
	if _, err := s.writer.ExecContext(ctx, `DELETE FROM strikes WHERE event = ?`, id); err != nil {
		return explain(s.path, err)
	}
	delete(s.end.strikes, id)
	return nil
}

// Hidden returns the phrases that are hidden as of the last commit, without reading the file.
func (s *Store) Hidden() world.Strikes {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.end.strikes.phrases()
}

// Strikes returns the phrases that each strike hides, the nearest to what was struck first.
func (v *View) Strikes(ctx context.Context) (map[world.ID]world.Strikes, error) {
	all, err := v.lineages(ctx)
	strikes := map[world.ID]world.Strikes{}
	for id, l := range all {
		strikes[id] = l.Phrases()
	}
	return strikes, explain(v.path, err)
}

func (v *View) phrases(ctx context.Context) (world.Strikes, error) {
	all, err := v.lineages(ctx)
	return all.phrases(), err
}

// event returns the event with an ID, with nothing struck.
func (v *View) event(ctx context.Context, id world.ID) (world.Event, error) {
	var day storedDay
	err := v.db.QueryRowContext(ctx, `SELECT `+dayColumns+` FROM days WHERE day = `+dayHolding("?"), id).Scan(day.fields()...)
	if errors.Is(err, sql.ErrNoRows) { // pruned, but perhaps a turning point
		err = v.db.QueryRowContext(ctx, `SELECT event FROM chronicle WHERE id = ?`, id).Scan(&day.today)
	}
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return world.Event{}, err
	}
	events, err := v.events(&day, nil)
	if err != nil {
		return world.Event{}, err
	}
	for _, event := range events {
		if event.ID == id {
			return event, nil
		}
	}
	return world.Event{}, fmt.Errorf("event %d %w: `find WORDS` and `grokbox log --json` show ids", id, ErrNoEvent)
}
