package offline_test

import (
	"grokbox/minds/offline"
	"grokbox/world"
)

// live runs a town on the offline mind to the end of a day, and shows each cue and event to a watcher.
func live(town *world.Town, lastDay int, asked func(world.Cue, world.Turn), happened func(*world.Event)) {
	for town.Now() < world.DayStart(lastDay+1)-1 {
		events, cues := town.Step()
		for i := range events {
			if happened != nil {
				happened(&events[i])
			}
		}
		for _, cue := range cues {
			turn := offline.Think(cue)
			if asked != nil {
				asked(cue, turn)
			}
			town.Answer(cue.ID, turn)
		}
	}
}
