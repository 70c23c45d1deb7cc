package lab

import (
	"cmp"
	"maps"
	"slices"

	"grokbox/world"
)

// Spread is how far and how fast one rumor went.
type Spread struct {
	ID    world.ID    `json:"id"`
	Words string      `json:"words"` // as it first formed
	Place world.Place `json:"place"`
	Day   int         `json:"day"`
	// Hours has an entry for each mind that it reached: the town hours that it took to get there.
	Hours   []float64 `json:"hours_to_each_mind"`
	Reached []Reached `json:"reached"` // the same by key
	// Reach counts them, and in a crowd also any that a range begins too late to list.
	Reach      int     `json:"reach"`
	ToEveryone float64 `json:"hours_to_everyone,omitempty"`
	Mutations  int     `json:"mutations"`
	Vigils     int     `json:"vigils"`  // evenings on which believers met at its place
	Keepers    int     `json:"keepers"` // the most who ever did so at once
	// RitualDays is how long it was a ritual, counting the day on which it became one.
	RitualDays int `json:"ritual_days"`
	Died       int `json:"died_on_day,omitempty"`

	born     world.Tick
	reached  map[world.Key]bool
	ritual   int           // the day on which it became one, while it is
	believed []world.Entry // the last time that each believer said it
	beats    []world.Entry
}

// Reached is one mind that a rumor got to.
type Reached struct {
	Who   world.Key `json:"who"`
	Hours float64   `json:"hours"`
}

type rumorTally struct{ byID map[world.ID]*Spread }

func newRumorTally(opening *world.Snapshot) rumorTally {
	t := rumorTally{map[world.ID]*Spread{}}
	for _, rumor := range opening.Rumors {
		if !rumor.Alive() {
			continue
		}
		spread := &Spread{ID: rumor.ID, Place: rumor.Place, Vigils: rumor.Vigils, Reach: rumor.Unlisted}
		if rumor.Ritual != 0 {
			spread.ritual = rumor.Ritual.Day()
		}
		for _, telling := range rumor.Tellings {
			spread.tell(telling)
		}
		if opening.Population == 0 && !slices.ContainsFunc(opening.Stage, func(p *world.Person) bool { return !rumor.HasReached(p) }) {
			spread.ToEveryone = spread.Hours[len(spread.Hours)-1]
		}
		t.byID[rumor.ID] = spread
	}
	return t
}

func (t *rumorTally) read(e *world.Event) {
	switch {
	case e.Rumor != nil && t.byID[e.Rumor.ID] == nil && e.Rumor.Alive():
		t.byID[e.Rumor.ID] = &Spread{ID: e.Rumor.ID, Place: e.Rumor.Place}
	case e.Telling != nil && t.byID[e.Telling.Rumor] != nil:
		t.byID[e.Telling.Rumor].tell(*e.Telling)
	case e.Line != nil && e.Line.Subject.Stance == world.For && t.byID[e.Line.Subject.ID] != nil:
		spread := t.byID[e.Line.Subject.ID]
		spread.believed = append(slices.DeleteFunc(spread.believed, func(old world.Entry) bool { return old.Who == e.Who }), entryOf(e))
	case t.byID[e.Ref] != nil:
		t.byID[e.Ref].beat(e)
	}
}

func (s *Spread) tell(telling world.Telling) {
	if len(s.reached) == 0 {
		s.born, s.Day, s.Words = telling.Tick, telling.Tick.Day(), telling.Words
		s.reached = map[world.Key]bool{}
	}
	if hours := s.hoursTo(telling.Tick); !s.reached[telling.To] {
		s.reached[telling.To], s.Reach = true, s.Reach+1
		s.Hours, s.Reached = append(s.Hours, hours), append(s.Reached, Reached{telling.To, hours})
	}
	if telling.Changed {
		s.Mutations++
	}
}

func (s *Spread) hoursTo(tick world.Tick) float64 {
	return float64((tick-s.born)*10/world.TicksPerHour) / 10
}

func (s *Spread) beat(e *world.Event) {
	switch e.Beat {
	case world.BeatVigil, world.BeatRitual:
		s.Vigils, s.Keepers = s.Vigils+1, max(s.Keepers, e.Count)
		if e.Beat == world.BeatRitual {
			s.ritual = e.Tick.Day()
		}
	case world.BeatRitualEnded:
		s.RitualDays, s.ritual = s.RitualDays+max(e.Count, 1), 0
	case world.BeatEveryone:
		s.ToEveryone = cmp.Or(s.ToEveryone, s.hoursTo(e.Tick))
	case world.BeatRumorDied:
		s.Died = e.Tick.Day()
	}
	if e.Kind == world.KindStory {
		s.beats = append(s.beats, entryOf(e))
	}
}

// spreads returns every rumor, oldest first, as it stands at the end of a day.
func (t *rumorTally) spreads(lastDay int) []Spread {
	spreads := make([]Spread, 0, len(t.byID))
	for _, id := range slices.Sorted(maps.Keys(t.byID)) {
		spread := *t.byID[id]
		if spread.ritual != 0 {
			spread.RitualDays += lastDay - spread.ritual + 1
		}
		spreads = append(spreads, spread)
	}
	return spreads
}

// ByHold orders rumors by how firm a hold they took on the town, the firmest last.
func ByHold(a, b Spread) int {
	return cmp.Or(
		cmp.Compare(min(a.RitualDays, religionDays)*a.Keepers, min(b.RitualDays, religionDays)*b.Keepers),
		a.RitualDays-b.RitualDays, a.Vigils-b.Vigils, len(a.Hours)-len(b.Hours), a.Mutations-b.Mutations,
	)
}

// evidence returns the rumor's turning points, and the last time that each believer said it.
func (s *Spread) evidence() []world.Entry {
	return slices.Concat(s.beats, s.believed)
}

func entryOf(e *world.Event) world.Entry {
	entry, _ := e.Entry()
	return entry
}
