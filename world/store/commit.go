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
	Events     []world.Event    // all that happened since the last commit, in order
	Tick       world.Tick       // where the town now stands
	Checkpoint world.Checkpoint // the parts that have changed
	Epoch      time.Time        // when tick 0 was by the wall clock; zero in a lab run
	Cost       float64          // US dollars spent since the last commit
	Calls      []Call           // a lab run's, likewise
}

// Commit records all of c or none of it. When it returns nil the record is on the disk; after an
// error the same commit may be tried again.
func (s *Store) Commit(c Commit) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	next := s.end
	next.strikes = next.strikes.clone()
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
		if err := s.extend(tx, at, events[:n]); err != nil {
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
	if err := at.strikes.keep(tx, s.end.strikes); err != nil {
		return err
	}
	if err := errors.Join(keepCheckpoint(tx, c.Checkpoint), s.keepCalls(tx, c.Calls)); err != nil {
		return err
	}
	epoch := sql.NullInt64{Int64: c.Epoch.UnixMilli(), Valid: !c.Epoch.IsZero()}
	_, err := tx.Exec(`UPDATE town SET epoch = ?, tick = ?, state = NULL`, epoch, c.Tick)
	return err
}

func keepCheckpoint(tx *sql.Tx, parts world.Checkpoint) (err error) {
	for part, text := range parts {
		if text == nil {
			_, err = tx.Exec(`DELETE FROM checkpoint WHERE part = ?`, part)
		} else {
			_, err = tx.Exec(`INSERT INTO checkpoint (part, json) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET json = ?2`, part, string(text))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// turnTo seals the day under way and begins a later one with a keyframe of the state.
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
	keyframe, err := json.Marshal(&at.state)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`UPDATE days SET events = ? WHERE day = ?; DELETE FROM today; INSERT INTO days (day, format, after, books) VALUES (?, ?, ?, ?)`,
		s.pack(lines), at.day, day, Version, at.state.Last, s.pack(keyframe))
	at.day = day
	return err
}

// extend adds events to the day under way.
func (s *Store) extend(tx *sql.Tx, at *end, events []world.Event) error {
	var memories []filing
	for i := range events {
		event := &events[i]
		if event.ID <= at.state.Last {
			return fmt.Errorf("event %d cannot be recorded after event %d", event.ID, at.state.Last)
		}
		if err := s.copyOut(tx, &at.state, event); err != nil {
			return err
		}
		for _, strike := range at.strikes {
			strike.Follow(&at.state, event)
		}
		at.state.Apply(event)
		memories = append(memories, filed(event, at.state.Setting)...)
	}
	if len(memories) > 0 {
		if err := s.file(tx, at.state.Setting.Language, memories); err != nil {
			return err
		}
	}
	lines, err := encodeEvents(events)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`INSERT INTO today (id, events) VALUES (?, ?)`, events[0].ID, string(lines))
	return err
}

// copyOut keeps whatever of an event must outlive its day. The state is that before the event.
func (s *Store) copyOut(tx *sql.Tx, state *world.State, e *world.Event) error {
	if e.Setting != nil {
		err := keepSetting(tx, state, e)
		if err == nil && state.Setting != nil && state.Setting.Language != e.Setting.Language {
			err = s.reindex(tx, e.Setting.Language)
		}
		if err != nil {
			return err
		}
	}
	switch e.Kind {
	case world.KindStory:
		return chronicle(tx, *e)
	case world.KindShare:
		return keepShared(tx, e.Memory)
	case world.KindLeave:
		return s.keepDormant(tx, state, e)
	}
	return nil
}

func chronicle(tx *sql.Tx, e world.Event) error {
	e.Setting = nil
	text, err := json.Marshal(&e)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`INSERT INTO chronicle (id, day, who, whom, event) VALUES (?, ?, ?, ?, ?)`, e.ID, e.Tick.Day(), e.Who, e.To, string(text))
	if err == nil && e.Weight >= world.Major {
		_, err = tx.Exec(`INSERT INTO majors (id, day, weight) VALUES (?, ?, ?)`, e.ID, e.Tick.Day(), e.Weight)
	}
	return err
}

// End returns what the rules go on from: the state after the last event, with nothing struck, and
// the whole checkpoint, which is empty if the town has yet to open.
func (s *Store) End(ctx context.Context) (world.State, world.Checkpoint, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	checkpoint, err := s.checkpoint(ctx)
	return s.end.state, checkpoint, explain(s.path, err)
}

func (v *View) checkpoint(ctx context.Context) (world.Checkpoint, error) {
	var first []byte
	if err := v.db.QueryRowContext(ctx, `SELECT state FROM town`).Scan(&first); err != nil {
		return nil, err
	}
	checkpoint := world.Checkpoint{}
	if first != nil {
		var err error
		if checkpoint, err = decodeCheckpoint1(first); err != nil {
			return nil, err
		}
	}
	return checkpoint, v.each(ctx, func(rows *sql.Rows) (bool, error) {
		var part string
		var text []byte
		err := rows.Scan(&part, &text)
		checkpoint[part] = text
		return true, err
	}, `SELECT part, json FROM checkpoint`)
}

func (v *View) readEnd(ctx context.Context) (end, error) {
	about, err := v.about(ctx)
	if err != nil || !about.Opened() {
		return end{}, err
	}
	strikes, err := v.lineages(ctx)
	if err != nil {
		return end{}, err
	}
	state, _, _, err := v.state(ctx, about.Tick)
	if errors.Is(err, ErrNoDay) {
		err = unreadable{errors.New("its last day is lost")}
	}
	return end{day: about.Tick.Day(), state: state, strikes: strikes}, err
}
