package tui

import (
	"context"
	"slices"
	"sync"

	"grokbox/world"
)

// Recordings is the town's past days, as the public may see them. A day that is not on record is a [world.NoDay].
type Recordings interface {
	Recording(ctx context.Context, day int) (*world.Recording, error)
}

// RationedRecordings is [Rationed] for recordings on this machine.
func RationedRecordings(recordings Recordings) Recordings { return rationedRecordings{recordings} }

type rationedRecordings struct{ recordings Recordings }

func (r rationedRecordings) Recording(ctx context.Context, day int) (*world.Recording, error) {
	return charged(ctx, r.recordings.Recording, day)
}

const (
	// daysKept covers the moments that are being passed around at one time.
	daysKept = 4
	// freshFor is how far the recording of a day under way may be behind the town, and still be played.
	freshFor = world.TicksPerHour
)

// dayCache keeps the days that were last asked for, so that all who follow one command cost one reading.
type dayCache struct {
	mu   sync.Mutex
	days []*cachedDay // the latest asked for last
}

type cachedDay struct {
	day       int
	edition   int64
	turn      chan struct{} // holds a token while somebody is at the recording
	recording *world.Recording
}

func (c *dayCache) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.days = nil
}

func (c *dayCache) entry(day int, edition int64) *cachedDay {
	c.mu.Lock()
	defer c.mu.Unlock()
	found, kept := world.Find(c.days, func(d *cachedDay) bool { return d.day == day && d.edition == edition })
	if !kept {
		found = &cachedDay{day: day, edition: edition, turn: make(chan struct{}, 1)}
	}
	others := slices.DeleteFunc(c.days, func(d *cachedDay) bool { return d == found || d.edition != edition })
	c.days = world.Appended(world.Newest(others, daysKept-1), found)
	return found
}

// recording returns the day of a moment, in the edition of a live snapshot.
func (s *Studio) recording(ctx context.Context, moment world.Tick, now *world.Snapshot) (_ *world.Recording, err error) {
	d := s.days.entry(moment.Day(), now.Edition)
	select {
	case d.turn <- struct{}{}:
		defer func() { <-d.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if reach := min(world.DayStart(d.day+1)-1, now.Tick-freshFor); d.recording == nil || d.recording.Last < max(reach, moment) {
		d.recording, err = s.options.Recordings.Recording(ctx, d.day)
	}
	return d.recording, err
}
