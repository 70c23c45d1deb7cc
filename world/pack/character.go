package pack

import "grokbox/world"

// Character is all that a pack says of one person.
type Character struct {
	Resident
	Story string      // who a model is told that it is, if the bio will not do
	Knows world.Group // with whom they begin acquainted

	Traits
	Routine
	Bed     world.Point // the tile that they sleep on
	Arrives world.Point // where they are as the town opens; the zero Point for wherever their day puts them
}

// Traits are the figures behind a person's manner.
type Traits struct {
	Pause            world.Tick `toml:"pause"` // before answering
	Eager            int        `toml:"eager"` // added to the urge to speak
	Temperature      float64    `toml:"temperature"`
	NightTemperature float64    `toml:"night_temperature"`
	Leaning          Leaning    `toml:"leaning"`
}

// Leaning is what the offline mind adds to the score of each kind of thing that is put to it.
type Leaning struct {
	Rumor  int `toml:"rumor"`
	Rule   int `toml:"rule"`
	Name   int `toml:"name"`
	Favour int `toml:"favour"`
	Duty   int `toml:"duty"`
}

// Temperament is a voice and traits for those whom a pack gives none.
type Temperament struct {
	Traits
	Voice string   `toml:"voice"`
	Hints []string `toml:"hints"` // words of a bio or voice that suggest it
}

// Routine is the day that a body keeps to when its mind asks for nothing else.
type Routine struct {
	Day      []Slot     `toml:"day"`
	Plans    []Stretch  `toml:"plans"`
	Reflects world.Hour `toml:"reflects"` // when the day is boiled down
}

// Slot is one stretch of a day. It lasts until the next begins.
type Slot struct {
	Hour  world.Hour     `toml:"hour"`
	Place world.Place    `toml:"place"`
	Doing world.Activity `toml:"doing"`
}

// Stretch is a part of the day that a mind plans for itself, and when it is asked to.
type Stretch struct {
	Ask   world.Hour `toml:"ask"`
	From  world.Hour `toml:"from"`
	Until world.Hour `toml:"until"`
}

// SlotAfter returns the next slot that is at another place than the one in force at a tick, if any is.
func (r *Routine) SlotAfter(now world.Tick) *Slot {
	current := r.SlotAt(now)
	for i := range 2 * len(r.Day) {
		if slot := &r.Day[i%len(r.Day)]; slot.Place != current.Place && (i >= len(r.Day) || slot.Hour.Ticks() > now.InDay()) {
			return slot
		}
	}
	return current
}

// SlotAt returns the slot in force at a tick.
func (r *Routine) SlotAt(now world.Tick) *Slot {
	current := &r.Day[len(r.Day)-1]
	for i := range r.Day {
		if r.Day[i].Hour.Ticks() <= now.InDay() {
			current = &r.Day[i]
		}
	}
	return current
}
