package world

import (
	"maps"
	"slices"
	"strconv"
)

// Weight is how much an entry of the chronicle matters, from 1 to 100.
type Weight int

// Major is the least weight of a major event. A real day has about ten.
const Major Weight = 50

// RealDay is a day of the wall clock, in town time.
const RealDay = 240 * TicksPerDay

// worth is how one kind of beat is weighed. One that passes every test is major.
type worth struct {
	minor, major Weight
	rest         Tick              // how long after a major one of its kind another can be
	record       bool              // its Count must beat the record
	first        func(*Event) bool // it must pass this, and be the first to for these people and this Count
}

var worths = map[Beat]worth{
	BeatOpened:   {major: 90},
	BeatArrived:  {minor: 40, major: 75, rest: TicksPerDay},
	BeatDeparted: {minor: 40, major: 75, rest: TicksPerDay},
	BeatMissed:   {minor: 5},

	BeatEveryone:    {minor: 10},
	BeatFarSpread:   {minor: 20, major: 60, rest: RealDay / 4, record: true},
	BeatRitual:      {minor: 35, major: 58, rest: RealDay},
	BeatRitualEnded: {minor: 25, major: 54, rest: RealDay, record: true},
	BeatName:        {minor: 20},
	BeatNameSettled: {minor: 45, major: 64, rest: RealDay},
	BeatNameDropped: {minor: 15},

	BeatHarvest:    {minor: 15, major: 52, rest: RealDay, record: true},
	BeatBlight:     {minor: 30, major: 52, rest: RealDay},
	BeatClue:       {minor: 15, major: 52, first: func(e *Event) bool { return e.Count == ClueMax }},
	BeatNoLabel:    {minor: 15},
	BeatDoorsWrong: {minor: 10},

	BeatRung:      {minor: 12, major: 56, rest: RealDay, first: func(e *Event) bool { return Rung(e.Count) == BestFriend }},
	BeatCourtship: {minor: 35, major: 66, rest: RealDay / 2, first: func(e *Event) bool { return Rung(e.Count) == Spouse }},
}

func (b Beat) worth() worth {
	if w, listed := worths[b]; listed {
		return w
	}
	return worth{minor: 30, major: 55, rest: RealDay}
}

const (
	firstBonus Weight = 10 // for the first of a kind in a town's life
	// A record wears down by a hundredth in this long, or an old town would have none left to break.
	recordWears = 20 * TicksPerDay
	firstsKept  = 32
)

// Annals is what a town keeps of its major events, to tell whether another is rare.
type Annals map[Beat]precedent

type precedent struct {
	Tick   Tick     `json:"tick"`
	Count  int      `json:"count,omitempty"`
	Firsts []string `json:"firsts,omitempty"`
}

// Weigh returns the weight of the chronicle's next event if it is major, and otherwise 0. It also
// returns the annals as they then stand, and leaves these as they were.
func (a Annals) Weigh(e *Event) (Weight, Annals) {
	w := e.Beat.worth()
	last, seen := a[e.Beat]
	record := last.Count - last.Count*int((e.Tick-last.Tick)/recordWears)/100
	if w.major == 0 || seen && (e.Tick-last.Tick < w.rest || w.record && (e.Count <= record || e.Count == last.Count)) {
		return 0, a
	}
	if w.first != nil {
		feat := string(min(e.Who, e.To)+" "+max(e.Who, e.To)) + " " + strconv.Itoa(e.Count)
		if !w.first(e) || slices.Contains(last.Firsts, feat) {
			return 0, a
		}
		last.Firsts = Newest(Appended(last.Firsts, feat), firstsKept)
	}
	next := Annals{}
	maps.Copy(next, a)
	next[e.Beat] = precedent{e.Tick, e.Count, last.Firsts}
	if !seen {
		return w.major + firstBonus, next
	}
	return w.major, next
}
