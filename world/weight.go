package world

import (
	"fmt"
	"maps"
	"slices"
)

// Weight is how much an entry of the chronicle matters, from 1 to 100.
type Weight int

// Major is the least weight of a major event. A real day has about eight.
const Major Weight = 50

// RealDay is a day of the wall clock, in town time.
const RealDay = 240 * TicksPerDay

// worth is how one kind of beat is weighed. One that passes every test is major.
type worth struct {
	minor, major Weight
	rest         Tick // how long after a major one of its kind another can be
	record       bool // its Count must beat the record
	humdrum      bool // it needs quiet times

	// Its feat must be unlike those of the last so many major ones. With no feat it is never major.
	feat   func(*Event) string
	unlike int

	// A beat that ends a story is major if the one that began it was, so that none is left half told.
	story func(*Event) string
	ends  Beat
}

var worths = map[Beat]worth{
	BeatOpened:   {major: 90},
	BeatArrived:  {minor: 40, major: 75, rest: TicksPerDay},
	BeatDeparted: {minor: 40, major: 75, rest: TicksPerDay},
	BeatMissed:   {minor: 5},

	BeatEveryone:    {minor: 10},
	BeatFarSpread:   {minor: 20, major: 60, rest: RealDay / 4, record: true},
	BeatRitual:      {minor: 35, major: 54, rest: RealDay, feat: where, unlike: 1},
	BeatAbiding:     {minor: 40, major: 62, story: ofRumor},
	BeatRitualEnded: {minor: 25, major: 60, story: ofRumor, ends: BeatAbiding},
	BeatCustom:      {major: 62},
	BeatName:        {minor: 20},
	BeatNameSettled: {minor: 45, major: 58, rest: RealDay, feat: wording, unlike: 5},
	BeatNameDropped: {minor: 15},

	BeatHarvest:    {minor: 15, major: 52, rest: RealDay, record: true},
	BeatBlight:     {minor: 30, major: 52, rest: RealDay, humdrum: true},
	BeatClue:       {minor: 15, major: 52, rest: RealDay, humdrum: true, feat: only(ClueMax, wording)},
	BeatNoLabel:    {minor: 15},
	BeatDoorsWrong: {minor: 10},

	BeatTrait:     {minor: 30, major: 55, rest: RealDay, feat: wording, unlike: 20},
	BeatDisputed:  {minor: 25, major: 53, rest: RealDay, feat: counted, unlike: always},
	BeatRift:      {minor: 30, major: 55, rest: RealDay, feat: between, unlike: 1, story: between},
	BeatMended:    {minor: 30, major: 55, story: between, ends: BeatRift},
	BeatRung:      {minor: 12, major: 60, rest: RealDay, feat: only(int(BestFriend), between), unlike: always, story: toward, ends: BeatRung},
	BeatCourtship: {minor: 35, major: 66, rest: RealDay / 2, feat: only(int(Spouse), between), unlike: always},
}

func where(e *Event) string   { return string(e.Place) }
func ofRumor(e *Event) string { return fmt.Sprint(e.Ref) }
func counted(e *Event) string { return fmt.Sprint(e.Count) }
func wording(e *Event) string { return fmt.Sprint(Fingerprint(e.Text)) }
func between(e *Event) string { return string(min(e.Who, e.To) + " " + max(e.Who, e.To)) }
func toward(e *Event) string  { return string(e.Who + " " + e.To) }

// only finds a feat in events with one Count alone.
func only(count int, feat func(*Event) string) func(*Event) string {
	return func(e *Event) string {
		if e.Count != count {
			return ""
		}
		return feat(e)
	}
}

func (b Beat) worth() worth {
	if w, listed := worths[b]; listed {
		return w
	}
	return worth{minor: 30, major: 55, rest: RealDay}
}

const (
	firstBonus Weight = 10 // for the first of a kind in a town's life
	notable    Weight = 60 // the least that counts in busy times
)

const always = 32 // the most feats or stories that are kept

// Times are quiet while nearly a real day has had fewer than enough major events, and then nothing
// need be new or a record. They are busy while a whole one has had enough of kinds that recur.
const (
	enough     = 6
	nearlyADay = RealDay * 9 / 10 // which leaves time for one to come
)

// Annals is what a town keeps of its major events, to tell whether another is rare.
type Annals map[Beat]precedent

// The annals also keep the times of the latest major events, under these.
const (
	anyBeat   Beat = "any"
	recurring Beat = "recurring"
)

type precedent struct {
	Latest []Tick `json:"latest,omitempty"`

	Tick  Tick     `json:"tick,omitempty"`
	Count int      `json:"count,omitempty"`
	Feats []string `json:"feats,omitempty"`
	Open  []string `json:"open,omitempty"` // stories that have yet to end
}

// Weigh returns the weight of the chronicle's next event if it is major, and otherwise 0. It also
// returns the annals as they then stand, and leaves these as they were.
func (a Annals) Weigh(e *Event) (Weight, Annals) {
	weight, next := e.Weight, a
	if weight < Major {
		if weight, next = a.judge(e); weight == 0 {
			return 0, a
		}
		next = next.counting(recurring, e.Tick)
	}
	return weight, next.counting(anyBeat, e.Tick)
}

func (a Annals) counting(kinds Beat, now Tick) Annals {
	return a.with(kinds, precedent{Latest: Newest(Appended(a[kinds].Latest, now), enough)})
}

// took returns how long it has taken to have enough major events, and whether there have been so many.
func (a Annals) took(kinds Beat, now Tick) (Tick, bool) {
	if latest := a[kinds].Latest; len(latest) == enough {
		return now - latest[0], true
	}
	return 0, false
}

// judge weighs an event that has no weight of its own.
func (a Annals) judge(e *Event) (Weight, Annals) {
	w := e.Beat.worth()
	if began := a[w.ends]; w.ends != "" && slices.Contains(began.Open, w.story(e)) {
		began.Open = Only(began.Open, func(story string) bool { return story != w.story(e) })
		return w.major, a.with(w.ends, began)
	}
	forAny, _ := a.took(anyBeat, e.Tick)
	forRecurring, had := a.took(recurring, e.Tick)
	quiet, busy := forAny > nearlyADay, had && forRecurring < RealDay
	last, seen := a[e.Beat]
	switch {
	case w.major == 0, w.ends != "" && w.ends != e.Beat, seen && e.Tick-last.Tick < w.rest,
		busy && w.major < notable, !quiet && (w.humdrum || w.record && seen && e.Count <= last.Count):
		return 0, a
	}
	if w.feat != nil {
		feat := w.feat(e)
		if feat == "" || slices.Contains(last.Feats, feat) && !quiet {
			return 0, a
		}
		last.Feats = Newest(Appended(last.Feats, feat), w.unlike)
	}
	if w.story != nil {
		last.Open = Newest(Appended(last.Open, w.story(e)), always)
	}
	if last.Tick, last.Count = e.Tick, max(e.Count, last.Count); !seen {
		w.major += firstBonus
	}
	return w.major, a.with(e.Beat, last)
}

func (a Annals) with(beat Beat, p precedent) Annals {
	next := Annals{}
	maps.Copy(next, a)
	next[beat] = p
	return next
}
