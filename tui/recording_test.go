package tui

import (
	"context"
	"sync"

	"grokbox/minds/offline/offlinetest"
	"grokbox/world"
	"grokbox/world/rules"
	"grokbox/world/towns"
)

// recording is every snapshot of a town's first days on the offline mind, and its whole log.
type recording struct {
	snaps []*world.Snapshot
	log   []world.Entry
}

const recordedDays = 8

var recorded = sync.OnceValue(func() *recording {
	var r recording
	town, snap := rules.New(towns.Grokbox(), 7, rules.Settings{}), &world.Snapshot{State: &world.State{}, Source: world.FromOffline, Viewers: 12}
	for town.Now() < world.DayStart(recordedDays+1) {
		events, cues := town.Step()
		for _, cue := range cues {
			town.Answer(cue.ID, offlinetest.Think(cue))
		}
		for i := range events {
			if entry, ok := events[i].Entry(); ok {
				r.log = append(r.log, entry)
			}
		}
		snap = snap.Next(town.Now(), events)
		r.snaps = append(r.snaps, snap)
	}
	return &r
})

// at is the snapshot of a tick. It is not live, so no timer changes it under a test.
func (r *recording) at(tick world.Tick) *world.Snapshot { return r.snaps[tick-r.snaps[0].Tick] }

func (r *recording) last() *world.Snapshot { return r.snaps[len(r.snaps)-1] }

func (r *recording) Log(_ context.Context, query world.LogQuery) ([]world.Entry, error) {
	return limited(matching(&world.Snapshot{Log: r.log, Chronicle: r.log}, query), query), nil
}

func hour(day, hour int) world.Tick { return world.DayStart(day) + world.Tick(hour)*world.TicksPerHour }

func live(snap *world.Snapshot) *world.Snapshot {
	now := *snap
	now.Live = true
	return &now
}
