package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"grokbox/world"
)

// Snapshot returns the town as it stood at a tick, with the log and chronicle up to then. It needs
// no rules and is as quick for any day. A tick on a recorded day but before the town opened, or
// after the record ends, gives the nearest moment that there is. Any other day is an [ErrNoDay].
func (v *View) Snapshot(ctx context.Context, at world.Tick) (*world.Snapshot, error) {
	snapshot, err := v.snapshot(ctx, at)
	return snapshot, explain(v.path, err)
}

// Latest returns the town as it stood when its record ends.
func (v *View) Latest(ctx context.Context) (*world.Snapshot, error) {
	about, err := v.About(ctx)
	if err != nil {
		return nil, err
	}
	return v.Snapshot(ctx, about.Tick)
}

func (v *View) snapshot(ctx context.Context, at world.Tick) (*world.Snapshot, error) {
	books, at, err := v.books(ctx, at)
	if err != nil {
		return nil, err
	}
	s := &world.Snapshot{Tick: at, Books: &books, Source: world.FromOffline}
	if s.Log, err = v.log(ctx, world.LogQuery{Before: books.Last + 1, Limit: world.LogTail}); err != nil {
		return nil, err
	}
	if s.Chronicle, err = v.log(ctx, world.LogQuery{Before: books.Last + 1, Limit: world.ChronicleTail, Chronicle: true}); err != nil {
		return nil, err
	}
	for _, entry := range slices.Backward(s.Log) {
		if entry.Source != "" {
			s.Source = entry.Source
			break
		}
	}
	strikes, err := v.phrases(ctx)
	return strikes.Snapshot(s), err
}

// Books returns the books at a tick as the minds had them, with nothing struck. It is for making a
// copy of a mind; to show a moment, use [View.Snapshot].
func (v *View) Books(ctx context.Context, at world.Tick) (world.Books, error) {
	books, _, err := v.books(ctx, at)
	return books, explain(v.path, err)
}

// books applies a day's events to its keyframe, up to the recorded tick nearest to at.
func (v *View) books(ctx context.Context, at world.Tick) (books world.Books, nearest world.Tick, err error) {
	var (
		day      storedDay
		keyframe []byte
		last     world.Tick
	)
	err = v.db.QueryRowContext(ctx, `SELECT `+dayColumns+`, books, tick FROM days, town WHERE day = ?`, dayOf(at)).
		Scan(append(day.fields(), &keyframe, &last)...)
	if errors.Is(err, sql.ErrNoRows) {
		err = v.noDay(ctx, dayOf(at))
	}
	if err != nil {
		return books, 0, err
	}
	if books, err = v.keyframe(keyframe); err != nil {
		return books, 0, err
	}
	events, err := v.events(&day, nil)
	if books.Last == 0 && len(events) > 0 {
		at = max(at, events[0].Tick)
	}
	for i := 0; i < len(events) && events[i].Tick <= at; i++ {
		books.Apply(&events[i])
	}
	return books, min(at, last), err
}

func (v *View) keyframe(blob []byte) (world.Books, error) {
	plain, err := v.unpack(blob)
	if err != nil {
		return world.Books{}, err
	}
	return decode[world.Books](plain)
}

// dayOf is Tick.Day, and also right for the ticks before day 1 that a mistyped day comes to.
func dayOf(at world.Tick) int {
	if at < 0 {
		return (at + 1).Day() - 1
	}
	return at.Day()
}
