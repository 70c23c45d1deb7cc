package world

import (
	"fmt"
	"sort"
)

// Recording is one day of a town, ready to be shown at any tick. A day under way ends where its record does.
type Recording struct {
	First   Tick      `json:"first"`
	Last    Tick      `json:"last"`
	Opening *Snapshot `json:"opening"`
	Events  []Event   `json:"events"` // those after the opening
}

// NoDay is the error of a day that is not on record. Anyone may be told it.
type NoDay string

func (n NoDay) Error() string { return string(n) }

// through returns how many events there are up to and including a tick.
func (r *Recording) through(tick Tick) int {
	return sort.Search(len(r.Events), func(i int) bool { return r.Events[i].Tick > tick })
}

// Between returns the events after one tick, up to and including another.
func (r *Recording) Between(after, to Tick) []Event { return r.Events[r.through(after):r.through(to)] }

// At returns the town at the recorded tick nearest to the one given.
func (r *Recording) At(tick Tick) *Snapshot { return r.Advance(r.Opening, tick) }

// Advance returns the town at a later tick than one of the recording's own snapshots.
func (r *Recording) Advance(from *Snapshot, to Tick) *Snapshot {
	to = min(max(to, from.Tick), r.Last)
	next := from.Next(to, r.Between(from.Tick, to))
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
