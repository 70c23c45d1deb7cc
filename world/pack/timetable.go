package pack

import (
	"cmp"
	"slices"

	"grokbox/world"
)

const (
	// quorum is how many make a gathering, unless that is over half the cast.
	quorum = 4
	// Fixtures closer together than this are one, such as a meal that several inns serve.
	fixtureGap world.Hour = 1.5
	// Those who reflect before this hour sit up late, and are not the first.
	earliestEvening world.Hour = 12
)

// schedule finds the hours at which the cast's routines bring a company together, and that of the
// first reflection.
func (l *loader) schedule() {
	if len(l.Problems) > 0 { // somebody may have no day
		return
	}
	var all []world.Fixture
	enough := min(max(len(l.People)/2, 2), quorum)
	for _, c := range l.People {
		for _, slot := range c.Day {
			words := map[world.Activity]Sentence{world.Gathering: l.Sentences.NextGathering, world.Eating: l.Sentences.NextMeal}[slot.Doing]
			if words != "" && l.due(slot, slot.Hour.Ticks()) >= enough && l.due(slot, slot.Hour.Ticks()+world.TicksPerDay-1) < enough {
				all = append(all, world.Fixture{Hour: slot.Hour, Text: words.Fill(Slots{Site: l.Map.Site(slot.Place)})})
			}
		}
	}
	if evening := world.Only(l.People, func(c *Character) bool { return c.Reflects >= earliestEvening }); len(evening) > 0 {
		first := slices.MinFunc(evening, func(a, b *Character) int { return cmp.Compare(a.Reflects, b.Reflects) })
		all = append(all, world.Fixture{Hour: first.Reflects, Text: l.Sentences.NextReflections.Fill(Slots{})})
	}
	if l.Train != nil {
		all = append(all, world.Mapped(l.Train.Hours, func(h world.Hour) world.Fixture { return world.Fixture{Hour: h, Text: string(l.Sentences.NextTrain)} })...)
	}
	slices.SortStableFunc(all, func(a, b world.Fixture) int { return cmp.Compare(a.Hour, b.Hour) })
	for _, fixture := range all {
		if n := len(l.Timetable); n == 0 || fixture.Hour-l.Timetable[n-1].Hour >= fixtureGap {
			l.Timetable = append(l.Timetable, fixture)
		}
	}
}

// due counts those whose day has them doing the same as a slot, in the same place, at a time.
func (l *loader) due(like Slot, at world.Tick) int {
	return len(world.Only(l.People, func(c *Character) bool {
		slot := c.SlotAt(at)
		return slot.Place == like.Place && slot.Doing == like.Doing
	}))
}
