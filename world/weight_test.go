package world_test

import (
	"testing"

	"grokbox/world"
)

func TestWhatRecursIsMajorOnlyAsAFirstOrARecord(t *testing.T) {
	harvest := func(ears int) world.Event { return world.Event{Beat: world.BeatHarvest, Count: ears} }
	rung := func(who, to world.Key, rung world.Rung) world.Event {
		return world.Event{Beat: world.BeatRung, Who: who, To: to, Count: int(rung)}
	}
	var annals world.Annals
	for _, step := range []struct {
		day   int
		event world.Event
		major bool
	}{
		{2, harvest(60), true}, {9, harvest(70), false}, {300, harvest(40), false}, {310, harvest(70), true}, {600, harvest(55), false}, {1500, harvest(55), true},
		{5, rung("a", "b", world.CloseFriend), false}, {6, rung("a", "b", world.BestFriend), true},
		{900, rung("b", "a", world.BestFriend), false}, {901, rung("a", "c", world.BestFriend), true},
	} {
		step.event.Tick = world.DayStart(step.day)
		var weight world.Weight
		if weight, annals = annals.Weigh(&step.event); weight >= world.Major != step.major {
			t.Errorf("day %d: %s %d weighs %d", step.day, step.event.Beat, step.event.Count, weight)
		}
	}
}
