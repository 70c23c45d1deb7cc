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
	snapshot, _, err := v.snapshot(ctx, at)
	return snapshot, explain(v.path, err)
}

// Latest returns the town as it stood when its record ends.
func (v *View) Latest(ctx context.Context) (*world.Snapshot, error) {
	about, err := v.About(ctx)
	if err != nil {
		return nil, err
	}
	s, err := v.Snapshot(ctx, about.Tick)
	if err != nil {
		return nil, err
	}
	if s.Epoch = about.Epoch; v.weighed() {
		s.Heaviest, err = v.Log(ctx, world.DigestQuery(0))
	}
	return s, err
}

// weighed reports whether major events are on file. Otherwise finding them takes a reading of the whole chronicle.
func (v *View) weighed() bool { return v.Version() > 1 }

// Recording returns a day, ready to be played. One that is not on record is a [world.NoDay].
func (v *View) Recording(ctx context.Context, day int) (*world.Recording, error) {
	r, err := v.recording(ctx, day)
	if errors.Is(err, ErrNoDay) {
		return nil, world.NoDay(err.Error())
	}
	return r, explain(v.path, err)
}

func (v *View) recording(ctx context.Context, day int) (*world.Recording, error) {
	about, err := v.about(ctx)
	if err != nil {
		return nil, err
	}
	if day < 1 || day > about.Tick.Day() { // and so its first tick cannot overflow
		return nil, v.noDay(ctx, day)
	}
	opening, rest, err := v.snapshot(ctx, world.DayStart(day))
	if err != nil {
		return nil, err
	}
	strikes, err := v.phrases(ctx)
	last := max(min(world.DayStart(day+1)-1, about.Tick), opening.Tick)
	return &world.Recording{First: opening.Tick, Last: last, Opening: opening, Events: strikes.Events(rest)}, err
}

// snapshot also returns the rest of the day's events, with nothing struck.
func (v *View) snapshot(ctx context.Context, at world.Tick) (*world.Snapshot, []world.Event, error) {
	state, at, rest, err := v.state(ctx, at)
	if err != nil {
		return nil, nil, err
	}
	s := &world.Snapshot{Tick: at, State: &state, Source: world.FromOffline}
	tail := func(q world.LogQuery) (entries []world.Entry) {
		if q.Before = state.Last + 1; err == nil && (!q.Major || v.weighed()) {
			entries, err = v.log(ctx, q, nil)
		}
		return entries
	}
	s.Log = tail(world.LogQuery{Limit: world.LogTail})
	s.Chronicle = tail(world.LogQuery{Limit: world.ChronicleTail, Chronicle: true})
	s.Majors = tail(world.LogQuery{Limit: world.MajorTail, Chronicle: true, Major: true})
	if err != nil {
		return nil, nil, err
	}
	for _, entry := range slices.Backward(s.Log) {
		if entry.Source != "" {
			s.Source = entry.Source
			break
		}
	}
	strikes, err := v.phrases(ctx)
	return strikes.Snapshot(s), rest, err
}

// State returns the state at a tick as the minds had them, with nothing struck. It is for making a
// copy of a mind; to show a moment, use [View.Snapshot].
func (v *View) State(ctx context.Context, at world.Tick) (world.State, error) {
	state, _, _, err := v.state(ctx, at)
	return state, explain(v.path, err)
}

// state applies a day's events to its keyframe, up to the recorded tick nearest to at.
func (v *View) state(ctx context.Context, at world.Tick) (state world.State, nearest world.Tick, rest []world.Event, err error) {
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
		return state, 0, nil, err
	}
	if state, err = v.keyframe(keyframe, day.format); err != nil {
		return state, 0, nil, err
	}
	events, err := v.events(&day, nil)
	if state.Last == 0 && len(events) > 0 {
		at = max(at, events[0].Tick)
	}
	for rest = events; len(rest) > 0 && rest[0].Tick <= at; rest = rest[1:] {
		state.Apply(&rest[0])
	}
	if state.SetBy != 0 && err == nil {
		state.Setting, err = v.setting(ctx, state.SetBy)
	}
	return state, min(at, last), rest, err
}

// dayBegins returns the state before a day's first event, without its setting.
func (v *View) dayBegins(ctx context.Context, day int) (world.State, error) {
	var keyframe []byte
	var format int
	if err := v.db.QueryRowContext(ctx, `SELECT books, format FROM days WHERE day = ?`, day).Scan(&keyframe, &format); err != nil {
		return world.State{}, err
	}
	return v.keyframe(keyframe, format)
}

func (v *View) keyframe(blob []byte, format int) (world.State, error) {
	plain, err := v.unpack(blob)
	switch {
	case err != nil:
		return world.State{}, err
	case format == 1:
		return decodeState1(plain)
	}
	return decode[world.State](plain)
}

// dayOf is Tick.Day, and also right for the ticks before day 1 that a mistyped day comes to.
func dayOf(at world.Tick) int {
	if at < 0 {
		return (at + 1).Day() - 1
	}
	return at.Day()
}
