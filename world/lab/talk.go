package lab

import (
	"maps"
	"slices"

	"grokbox/world"
)

// repeatWindow is one real hour. A line said again within it counts as a repeat, since somebody
// watching could have seen both.
const repeatWindow = realHour * world.TicksPerDay

// Talk sums up what was said.
type Talk struct {
	Lines int `json:"lines"`
	// Repeats counts lines that match one from the ten days before, word for word.
	Repeats int   `json:"repeats"`
	Turns   Turns `json:"turns"`
	// LongestSilence is the longest time between two lines, in real seconds, while the town ran.
	LongestSilence float64 `json:"longest_silence_s"`
	Freshness

	Speakers []Tally `json:"speakers"` // lines by each person
	Pairs    []Tally `json:"pairs"`    // lines between each pair
	Places   []Tally `json:"places"`   // lines of talk in each place, most first
}

// Tally is a count with a name.
type Tally struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// Turns counts turns by the kind of mind that made them.
type Turns struct {
	Model    int `json:"model"`
	Offline  int `json:"offline"`
	Fallback int `json:"fallback"`
}

// Total counts them all.
func (t Turns) Total() int { return t.Model + t.Offline + t.Fallback }

// Add counts some more.
func (t *Turns) Add(more Turns) {
	t.Model, t.Offline, t.Fallback = t.Model+more.Model, t.Offline+more.Offline, t.Fallback+more.Fallback
}

// Count adds the turn that an event records, if it records one.
func (t *Turns) Count(e *world.Event) {
	var source world.Source
	switch {
	case e.Line != nil:
		source = e.Line.Source
	case e.Reflection != nil:
		source = e.Reflection.Source
	case e.Thought != nil:
		source = e.Thought.Source
	}
	switch source {
	case world.FromModel:
		t.Model++
	case world.FromOffline:
		t.Offline++
	case world.FromFallback:
		t.Fallback++
	}
}

type talkTally struct {
	watch    Watch
	last     world.Tick
	silence  world.Tick
	speakers map[world.Key]int
	pairs    map[pair]int
	places   map[world.Place]int
}

func newTalkTally() talkTally {
	return talkTally{speakers: map[world.Key]int{}, pairs: map[pair]int{}, places: map[world.Place]int{}}
}

func (t *talkTally) read(e *world.Event, day *Day) {
	day.Turns.Count(e)
	if before := t.watch.Read(e); before != 0 && e.Tick-before <= repeatWindow {
		day.Repeats++
	}
	if e.Line != nil {
		t.readLine(e, day)
	} else if e.Beat == world.BeatMissed {
		t.last = 0
	}
}

func (t *talkTally) readLine(e *world.Event, day *Day) {
	day.Lines++
	if t.last != 0 {
		t.silence = max(t.silence, e.Tick-t.last)
	}
	t.last = e.Tick
	t.speakers[e.Who]++
	if e.To != world.Nobody {
		t.pairs[pairOf(e.Who, e.To)]++
		t.places[e.Place]++
	}
}

func (t *talkTally) sum(days []Day) Talk {
	talk := Talk{LongestSilence: seconds(t.silence), Freshness: t.watch.Freshness(), Places: []Tally{}}
	for _, day := range days {
		talk.Lines += day.Lines
		talk.Repeats += day.Repeats
		talk.Turns.Add(day.Turns)
	}
	for _, place := range slices.Sorted(maps.Keys(t.places)) {
		talk.Places = append(talk.Places, Tally{string(place), t.places[place]})
	}
	slices.SortStableFunc(talk.Places, func(a, b Tally) int { return b.Count - a.Count })
	return talk
}
