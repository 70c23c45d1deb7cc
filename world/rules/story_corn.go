package rules

import (
	"strconv"

	"grokbox/world"
)

const (
	cornAtOpening  = 4
	cornStageTakes = 5 * world.TicksPerHour // a little under a day's tending
	cornNeeds      = 3 * world.TicksPerHour // with less in a day it wilts, and with two such days it dies
	badLuckPercent = 7                      // the chance of a day that is bad for corn whatever is done
)

// corn grows as anyone tends it, and dies if nobody does.
type corn struct {
	*Town
	world.Casting
}

func joinCorn(t *Town, casting world.Casting) {
	c, s := corn{t, casting}, &t.stories
	s.opening = append(s.opening, func() { t.setMarks(world.Marks{Corn: cornAtOpening}) })
	s.labour, s.overnight = append(s.labour, c.tend), append(s.overnight, c.review)
	s.doing = append(s.doing, func(_ *actor, place world.Place) world.Activity { return when(place == c.Place, world.Tending) })
}

func (c corn) tend(p *actor) {
	work := &c.progress.Work
	if c.state.Sky.Weather == world.Rain { // which does the day's watering
		work.CornToday = max(work.CornToday, cornNeeds)
	}
	if p.Body.Doing != world.Tending || p.Body.Place != c.Place {
		return
	}
	work.CornToday += glance
	if work.Corn += glance; work.Corn >= cornStageTakes && !c.state.Marks.Wilted {
		work.Corn = 0
		c.grow(p)
	}
}

func (c corn) grow(p *actor) {
	marks := c.state.Marks
	if marks.Corn < world.CornRipe {
		c.chore(p, world.TagCorn, c.pack.Chores[world.TagCorn].Details[marks.Corn], 4)
		marks.Corn++
		c.setMarks(marks)
		return
	}
	ears := 20 + c.dice.Roll(60)
	marks.Corn, marks.Harvests = 0, marks.Harvests+1
	c.setMarks(marks)
	c.chore(p, world.TagHarvest, strconv.Itoa(ears), 7)
	c.stir(p, world.Glad)
	c.chronicle(world.Event{Beat: world.BeatHarvest, Who: p.Key, Place: c.Place, Count: ears, Text: c.words.Harvest.Fill(slots{Who: p.Name, Count: ears})})
}

func (c corn) review() {
	marks, work := c.state.Marks, &c.progress.Work
	tended := work.CornToday
	if work.CornToday = 0; marks.Corn == 0 || c.since(world.Opening) < world.TicksPerDay {
		return
	}
	ailing := tended < cornNeeds || c.dice.Percent(badLuckPercent)
	switch {
	case ailing && marks.Wilted:
		marks.Corn, marks.Wilted, work.Corn = 0, false, 0
		if grower := c.actor(c.Who); grower != nil {
			c.chore(grower, world.TagBlight, "", 8)
		}
		c.chronicle(world.Event{Beat: world.BeatBlight, Who: c.Who, Place: c.Place, Text: c.words.Blight.Fill(slots{})})
	case ailing == marks.Wilted:
		return
	default:
		marks.Wilted = ailing
	}
	c.setMarks(marks)
}

// when returns an activity if a condition holds, and else "".
func when(holds bool, doing world.Activity) world.Activity {
	if holds {
		return doing
	}
	return ""
}
