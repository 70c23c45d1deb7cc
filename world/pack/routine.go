package pack

import (
	"cmp"
	"maps"
	"slices"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

// usualRoutines are dealt in turn to those who name none.
var usualRoutines = []string{"early", "late", "usual"}

// dealtRoutine has the second person up until the first rises, so that no night is quite silent.
func dealtRoutine(number int) string {
	if number == 2 {
		return "owl"
	}
	return usualRoutines[(number-1)%len(usualRoutines)]
}

// crowd is how many people one gathering place holds before a second is used.
const crowd = 9

// routine returns a person's day with a place for every slot.
func (l *loader) routine(p *person, c *Character) Routine {
	name := cmp.Or(tidyName(p.Keeps), dealtRoutine(c.Number))
	r, known := l.doc.Routines[name]
	if !known {
		l.Addf(p.at.In("routine"), "there is no routine %q: %s", name, tomlfile.Suggest(name, slices.Collect(maps.Keys(l.doc.Routines))))
		return r
	}
	at := l.entryAt("routines", name)
	// Those who share a routine should not move as one.
	lag := world.Hour((c.Number-1)/len(usualRoutines)%5) / 10
	if r.Reflects += lag; len(p.Day) > 0 {
		r.Day, lag, at = p.Day, 0, p.at
	}
	if p.Plans != nil {
		r.Plans = p.Plans
	}
	blamed := at.In("day")
	if len(p.Day) == 0 && (p.Plans != nil || p.Reflects != 0) {
		blamed = p.at
	}
	r.Reflects = cmp.Or(p.Reflects, min(r.Reflects, lastHour))
	r.Day = world.Mapped(r.Day, func(s Slot) Slot {
		s.Place = keyOf(s.Place)
		s.Doing = cmp.Or(world.Activity(tidyName(string(s.Doing))), l.Map.Site(s.Place).Doing, world.Resting)
		return s
	})
	if advice := r.fault(); advice != "" {
		l.Addf(blamed, "%s", advice)
		return r
	}
	for i := range r.Day {
		slot := &r.Day[i]
		slot.Hour = min(slot.Hour+lag, lastHour)
		l.locate(slot, i, p, c)
		here := at.In("day").Nth(i)
		if l.checkPlace(slot.Place, here) && l.Map.Site(slot.Place).Round() {
			slot.Doing = world.Patrol
		} else if slot.Doing == world.Patrol {
			slot.Doing = world.Watching
		}
	}
	return r
}

const lastHour world.Hour = 23.99

func (r *Routine) fault() string {
	inDay := func(h world.Hour) bool { return h >= 0 && h < 24 }
	switch {
	case len(r.Day) == 0 || len(r.Day) > maxSlots || len(r.Plans) > maxPlans:
		return "a day has from 1 to 48 slots, and up to 3 plans"
	case !inDay(r.Reflects) || slices.ContainsFunc(r.Day, func(s Slot) bool { return !inDay(s.Hour) }):
		return "an hour is from 0 to under 24: write 06:30 as 6.5"
	case !slices.IsSortedFunc(r.Day, func(a, b Slot) int { return cmp.Compare(a.Hour, b.Hour) }):
		return "put the day's slots in order of their hours, from midnight"
	case slices.ContainsFunc(r.Plans, func(s Stretch) bool { return !inDay(s.Ask) || !(s.Ask <= s.From && s.From < s.Until && s.Until <= 24) }):
		return "a plan needs ask, from and until, in that order within one day"
	}
	for _, slot := range r.Day {
		if !slices.Contains(world.Habits[:], slot.Doing) {
			return `a slot cannot have doing = "` + string(slot.Doing) + `": ` + tomlfile.Suggest(slot.Doing, world.Habits[:])
		}
	}
	return ""
}

// locate finds a place for the nth slot, if it names none, by what is done then.
func (l *loader) locate(slot *Slot, n int, p *person, c *Character) {
	sites := sitesFor(l.Map, slot.Doing)
	switch {
	case slot.Place == home || slot.Place == "" && (slot.Doing == world.Sleeping || slot.Doing == world.Resting):
		slot.Place = c.Home
	case slot.Place != "":
	case slot.Doing == world.Working:
		slot.Place = cmp.Or(p.Work, sites[(c.Number-1)%len(sites)].Key)
		slot.Doing = cmp.Or(l.Map.Site(slot.Place).Doing, slot.Doing)
	case sites[0].Busy():
		needed := (l.onStage() + crowd - 1) / crowd
		// Who goes where differs from one slot to the next, or the town would split for good.
		slot.Place = sites[(c.Number-1)/(1+n%3)%min(needed, len(sites))].Key
	default:
		slot.Place = sites[(c.Number+n)%len(sites)].Key
	}
}

// sitesFor returns the places that suit an activity. Every map has somewhere to gather, which suits anything.
func sitesFor(m *world.Map, doing world.Activity) []*world.Site {
	labours := []world.Activity{world.Working, world.Tending, world.Tinkering, world.Watching}
	for _, suits := range []func(*world.Site) bool{
		func(s *world.Site) bool {
			return s.Doing == doing || doing == world.Working && slices.Contains(labours, s.Doing)
		},
		func(s *world.Site) bool { return s.Doing == "" && !s.Indoors && doing != world.Eating },
	} {
		if sites := sitesThat(m, suits); len(sites) > 0 {
			return sites
		}
	}
	return sitesThat(m, func(s *world.Site) bool { return s.Doing == world.Gathering })
}

func sitesThat(m *world.Map, suits func(*world.Site) bool) (sites []*world.Site) {
	for i := range m.Sites {
		if suits(&m.Sites[i]) {
			sites = append(sites, &m.Sites[i])
		}
	}
	return sites
}
