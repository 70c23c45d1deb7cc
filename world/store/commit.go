package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"grokbox/world"
)

// Commit is a step forward in a town's record.
type Commit struct {
	Events []world.Event   // all that happened since the last commit, in order
	Tick   world.Tick      // where the town now stands
	State  json.RawMessage // what the rules need, besides the books, to go on from there
	Epoch  time.Time       // when tick 0 was by the wall clock; zero in a lab run
	Cost   float64         // US dollars spent since the last commit
}

// Commit records all of c or none of it. When it returns nil the record is on the disk; after an
// error the same commit may be tried again.
func (s *Store) Commit(c Commit) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	next := s.end
	if err := transact(s.writer, func(tx *sql.Tx) error { return s.write(tx, &next, c) }); err != nil {
		return explain(s.path, err)
	}
	s.end = next
	return nil
}

func (s *Store) write(tx *sql.Tx, at *end, c Commit) error {
	for events := c.Events; len(events) > 0; {
		day, n := events[0].Tick.Day(), 1
		for n < len(events) && events[n].Tick.Day() == day {
			n++
		}
		if err := s.turnTo(tx, at, day); err != nil {
			return err
		}
		if err := at.extend(tx, events[:n]); err != nil {
			return err
		}
		events = events[n:]
	}
	if err := s.turnTo(tx, at, c.Tick.Day()); err != nil {
		return err
	}
	if c.Cost != 0 {
		if _, err := tx.Exec(`UPDATE days SET cost = cost + ? WHERE day = ?`, c.Cost, at.day); err != nil {
			return err
		}
	}
	epoch := sql.NullInt64{Int64: c.Epoch.UnixMilli(), Valid: !c.Epoch.IsZero()}
	_, err := tx.Exec(`UPDATE town SET epoch = ?, tick = ?, state = ?`, epoch, c.Tick, string(c.State))
	return err
}

// turnTo seals the day under way and begins a later one with a keyframe of the books.
func (s *Store) turnTo(tx *sql.Tx, at *end, day int) error {
	switch {
	case day == at.day:
		return nil
	case day < at.day:
		return fmt.Errorf("day %d cannot be recorded after day %d", day, at.day)
	}
	var lines []byte
	if err := tx.QueryRow(selectToday).Scan(&lines); err != nil {
		return err
	}
	books, err := json.Marshal(&at.books)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`UPDATE days SET events = ? WHERE day = ?; DELETE FROM today; INSERT INTO days (day, after, books) VALUES (?, ?, ?)`,
		s.packer.EncodeAll(lines, nil), at.day, day, at.books.Last, s.packer.EncodeAll(books, nil))
	at.day = day
	return err
}

// extend adds events to the day under way.
func (at *end) extend(tx *sql.Tx, events []world.Event) error {
	for i := range events {
		event := &events[i]
		if event.ID <= at.books.Last {
			return fmt.Errorf("event %d cannot be recorded after event %d", event.ID, at.books.Last)
		}
		at.books.Apply(event)
		if event.Kind == world.KindStory {
			if err := chronicle(tx, event); err != nil {
				return err
			}
		}
	}
	lines, err := encodeEvents(events)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`INSERT INTO today (id, events) VALUES (?, ?)`, events[0].ID, string(lines))
	return err
}

func chronicle(tx *sql.Tx, e *world.Event) error {
	text, err := json.Marshal(e)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`INSERT INTO chronicle (id, day, who, whom, event) VALUES (?, ?, ?, ?, ?)`,
		e.ID, e.Tick.Day(), e.Who.String(), e.To.String(), string(text))
	return err
}

// End returns what the rules go on from: the books after the last event, with nothing struck, and
// the last commit's state. The state is nil if the town has yet to open.
func (s *Store) End(ctx context.Context) (world.Books, json.RawMessage, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var state []byte
	err := s.db.QueryRowContext(ctx, `SELECT state FROM town`).Scan(&state)
	return s.end.books, state, explain(s.path, err)
}

func (v *View) readEnd(ctx context.Context) (end, error) {
	about, err := v.about(ctx)
	if err != nil || !about.Opened() {
		return end{}, err
	}
	books, _, err := v.books(ctx, about.Tick)
	if errors.Is(err, ErrNoDay) {
		err = unreadable{errors.New("its last day is lost")}
	}
	return end{day: about.Tick.Day(), books: books}, err
}
