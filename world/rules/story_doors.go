package rules

import (
	"cmp"
	"strconv"

	"grokbox/world"
)

const usualDoors = 5

// joinDoors has one person count the doors on a round. Others may walk it, but they do not count.
func joinDoors(t *Town, casting world.Casting) {
	t.stories.rounded = append(t.stories.rounded, func(p *actor, round world.Place) {
		if p.Key == casting.Who && round == casting.Place {
			t.countDoors(p, round)
		}
	})
}

func (t *Town) countDoors(p *actor, round world.Place) {
	marks := t.state.Marks
	before := cmp.Or(marks.Doors, usualDoors)
	marks.Doors = before
	if t.dice.Percent(t.recountPercent()) {
		marks.Doors = usualDoors - 1 + t.dice.Roll(4)
	}
	t.setMarks(marks)
	count := world.Event{Beat: world.BeatDoors, Who: p.Key, Place: round, Count: marks.Doors, Text: t.words.Doors.Fill(slots{Who: p.Name, Count: marks.Doors})}
	if marks.Doors == before {
		t.chore(p, world.TagDoors, strconv.Itoa(marks.Doors), 3)
		t.note(count)
		return
	}
	t.chore(p, world.TagDoorsWrong, strconv.Itoa(marks.Doors), 6)
	t.stir(p, world.Uneasy)
	count.Beat, count.Text = world.BeatDoorsWrong, count.Text+" "+t.words.DoorsBefore.Fill(slots{Count: before})
	t.chronicle(count)
}

// recountPercent is the chance that the doors are counted afresh, and so may come out different.
func (t *Town) recountPercent() int { return 5 + t.drawn(doorTemper, t.era(), 60) }
