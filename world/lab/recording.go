package lab

import (
	"context"
	"fmt"
	"sort"

	"grokbox/world"
	"grokbox/world/store"
)

// Recording is one day of a town, ready to be shown at any tick.
type Recording struct {
	First, Last world.Tick

	opening *world.Snapshot
	events  []world.Event // those after the opening
}

// Rewind reads a day from the record. If the day is still under way, it ends where the record does.
func Rewind(ctx context.Context, view *store.View, day int) (*Recording, error) {
	about, err := view.About(ctx)
	if err != nil {
		return nil, err
	}
	recorded, err := view.Day(ctx, day)
	if err != nil {
		return nil, err
	}
	opening, err := view.Snapshot(ctx, world.DayStart(day))
	if err != nil {
		return nil, err
	}
	r := &Recording{First: opening.Tick, opening: opening, events: recorded.Events}
	r.Last = max(min(world.DayStart(day+1)-1, about.Tick), r.First)
	r.events = r.events[r.through(r.First):]
	return r, nil
}

// through returns how many events there are up to and including a tick.
func (r *Recording) through(tick world.Tick) int {
	return sort.Search(len(r.events), func(i int) bool { return r.events[i].Tick > tick })
}

// At returns the town at the recorded tick nearest to the one given.
func (r *Recording) At(tick world.Tick) *world.Snapshot { return r.Advance(r.opening, tick) }

// Advance returns the town at a later tick than one of the recording's own snapshots.
func (r *Recording) Advance(from *world.Snapshot, to world.Tick) *world.Snapshot {
	to = min(max(to, from.Tick), r.Last)
	next := from.Next(to, r.events[r.through(from.Tick):r.through(to)])
	for _, e := range next.Events {
		if e.Line != nil {
			next.Source = e.Line.Source
		}
	}
	return next
}

// Bounds returns the error for a time that the recording does not reach.
func (r *Recording) Bounds() error {
	return fmt.Errorf("that time is not on record: day %d runs from %s to %s", r.First.Day(), r.First.Clock(), r.Last.Clock())
}
