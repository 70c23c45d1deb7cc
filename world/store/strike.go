package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"grokbox/world"
)

// Strike hides the words of an event wherever they show, now and later. The ID is a log entry's or
// a memory's. The record itself is kept, and the minds are not touched.
func (s *Store) Strike(ctx context.Context, id world.ID) error {
	event, err := s.strikable(ctx, id)
	if err != nil {
		return explain(s.path, err)
	}
	phrases := event.Phrases(s.last().Setting.Mishear)
	if len(phrases) == 0 {
		return fmt.Errorf("event %d has no words to strike: give the ID of a log entry or a memory", id)
	}
	return explain(s.path, transact(s.writer, func(tx *sql.Tx) error {
		for _, phrase := range phrases {
			if _, err := tx.Exec(`INSERT OR IGNORE INTO strikes (event, phrase) VALUES (?, ?)`, id, phrase); err != nil {
				return err
			}
		}
		return nil
	}))
}

// strikable looks in the state first, since a memory may outlast its pruned day.
func (s *Store) strikable(ctx context.Context, id world.ID) (world.Event, error) {
	for _, p := range s.last().Stage {
		if memory, ok := p.Mind.Memory(id); ok {
			return world.Event{Memory: &memory}, nil
		}
	}
	return s.event(ctx, id)
}

// Unstrike takes a strike back.
func (s *Store) Unstrike(ctx context.Context, id world.ID) error {
	result, err := s.writer.ExecContext(ctx, `DELETE FROM strikes WHERE event = ?`, id)
	if err != nil {
		return explain(s.path, err)
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return fmt.Errorf("event %d is not struck", id)
	}
	return nil
}

// Strikes returns the phrases that are hidden, for hiding them in events that have yet to be read back.
func (v *View) Strikes(ctx context.Context) (world.Strikes, error) {
	strikes, err := v.phrases(ctx)
	return strikes, explain(v.path, err)
}

func (v *View) phrases(ctx context.Context) (strikes world.Strikes, err error) {
	err = v.each(ctx, func(rows *sql.Rows) (bool, error) {
		strikes = append(strikes, "")
		return true, rows.Scan(&strikes[len(strikes)-1])
	}, `SELECT DISTINCT phrase FROM strikes`)
	return strikes, err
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
	return world.Event{}, fmt.Errorf("event %d %w: `grokbox log --json` shows each entry's id", id, ErrNoEvent)
}
