package lab

import (
	"fmt"
	"regexp"
	"slices"

	"grokbox/world"
)

// A ritual is a religion once it has lasted this long and drawn this many at once, or all of a smaller town.
const (
	religionDays    = 5
	religionKeepers = 3
)

// devotion says how far the firmest of some rumors went toward a religion.
func devotion(a Answer, r *Report, rumors []Spread, what string) Answer {
	a.Verdict, a.Finding = "no", "There was no "+what+"."
	a.Figures = []Tally{{"rumors", len(rumors)}, {"rituals", 0}}
	if len(rumors) == 0 {
		return a.backed()
	}
	top, rituals := slices.MaxFunc(rumors, ByHold), 0
	for _, rumor := range rumors {
		rituals += min(rumor.RitualDays, 1)
	}
	a.Figures[1].Count = rituals
	switch {
	case top.RitualDays >= religionDays && top.Keepers >= min(religionKeepers, max(len(r.People), r.Population)):
		a.Verdict = "yes"
	case top.RitualDays > 0:
		a.Verdict = "nearly"
	}
	a.Finding = fmt.Sprintf("Of %s, %d became a ritual. The firmest, that %s, drew believers together on %s",
		Counted(len(rumors), what), rituals, top.Words, Counted(top.Vigils, "evening"))
	if top.RitualDays > 0 {
		a.Finding += fmt.Sprintf(", up to %d at once, and was a ritual for %s", top.Keepers, Counted(top.RitualDays, "day"))
	}
	a.Finding += "."
	return a.backed(top.evidence())
}

type religion struct{}

func (*religion) read(*world.Event) {}

func (*religion) answer(r *Report) Answer {
	return devotion(Answer{Key: "religion", Question: "Can a rumor harden into a religion?"}, r, r.Rumors, "rumor")
}

var corn = regexp.MustCompile(`(?i)\bcorn\b`)

type cornGod struct{ harvests, blights int }

func (c *cornGod) read(e *world.Event) {
	switch e.Beat {
	case world.BeatHarvest:
		c.harvests++
	case world.BeatBlight:
		c.blights++
	}
}

func (c *cornGod) answer(r *Report) Answer {
	aboutCorn := slices.DeleteFunc(slices.Clone(r.Rumors), func(s Spread) bool { return !corn.MatchString(s.Words) })
	a := devotion(Answer{Key: "corn", Question: "Does the corn become a god?"}, r, aboutCorn, "corn rumor")
	a.Finding += fmt.Sprintf(" There were %s and %s.", Counted(c.harvests, "harvest"), Counted(c.blights, "lost crop"))
	a.Figures = append(a.Figures, Tally{"harvests", c.harvests}, Tally{"lost_crops", c.blights})
	return a
}
