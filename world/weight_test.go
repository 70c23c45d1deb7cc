package world_test

import (
	"slices"
	"testing"

	"grokbox/world"
)

type weighing struct {
	day   int
	event world.Event
	major bool
}

func weigh(t *testing.T, steps []weighing) {
	t.Helper()
	var annals world.Annals
	for _, step := range steps {
		step.event.Tick = world.DayStart(step.day)
		var weight world.Weight
		if weight, annals = annals.Weigh(&step.event); weight >= world.Major != step.major {
			t.Errorf("day %d: %s %d weighs %d", step.day, step.event.Beat, step.event.Count, weight)
		}
	}
}

func TestWhatRecursIsMajorOnlyAsAFirstOrARecord(t *testing.T) {
	harvest := func(ears int) world.Event { return world.Event{Beat: world.BeatHarvest, Count: ears} }
	rung := func(who, to world.Key, rung world.Rung) world.Event {
		return world.Event{Beat: world.BeatRung, Who: who, To: to, Count: int(rung)}
	}
	weigh(t, []weighing{
		{2, harvest(60), true}, {9, harvest(70), false}, {800, harvest(40), false}, {810, harvest(70), true}, {1600, harvest(55), false},
		{5, rung("a", "b", world.CloseFriend), false}, {6, rung("a", "b", world.BestFriend), true},
		{900, rung("b", "a", world.BestFriend), false}, {901, rung("a", "c", world.BestFriend), true},
		{902, rung("a", "c", world.CloseFriend), true},
	})
}

func TestAStoryThatBeginsAsAMajorOneEndsAsOne(t *testing.T) {
	pair := func(beat world.Beat, who, to world.Key) world.Event { return world.Event{Beat: beat, Who: who, To: to} }
	weigh(t, []weighing{
		{1, pair(world.BeatRift, "a", "b"), true}, {2, pair(world.BeatRift, "a", "c"), false},
		{3, pair(world.BeatMended, "a", "c"), false}, {4, pair(world.BeatMended, "b", "a"), true}, {5, pair(world.BeatMended, "b", "a"), false},
		{6, world.Event{Beat: world.BeatAbiding, Ref: 7}, true},
		{7, world.Event{Beat: world.BeatRitualEnded, Ref: 8}, false}, {8, world.Event{Beat: world.BeatRitualEnded, Ref: 7}, true},
		{300, pair(world.BeatRift, "a", "b"), false}, {301, pair(world.BeatRift, "b", "c"), true},
	})
}

func TestTheBarIsHigherInBusyTimesAndLowerInQuietOnes(t *testing.T) {
	blight, trait := world.Event{Beat: world.BeatBlight}, world.Event{Beat: world.BeatTrait, Text: "Ada is glum."}
	customs := slices.Repeat([]weighing{{1, world.Event{Beat: world.BeatCustom}, true}}, 6)
	weigh(t, slices.Concat([]weighing{{1, blight, false}}, customs, []weighing{
		{2, trait, false}, {3, world.Event{Beat: world.BeatTurned, Weight: 80}, true},
		{250, trait, true}, {251, blight, true}, {252, blight, false}, {500, trait, true},
	}))
}
