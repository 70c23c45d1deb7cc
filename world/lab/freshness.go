package lab

import (
	"maps"
	"slices"

	"grokbox/world"
)

// Spans of the wall clock, in town days.
const (
	realHour = 10
	realDay  = 24 * realHour

	longAgo = 100 * world.TicksPerDay
)

// Freshness is how a town would wear on somebody who watched for long.
type Freshness struct {
	// The share of lines that were said earlier in the same stretch, word for word, in the worst
	// stretch of so many real hours. A shorter record is one stretch.
	RepeatsIn6  float64 `json:"repeats_in_6h"`
	RepeatsIn24 float64 `json:"repeats_in_24h"`

	OldRecalls int `json:"old_recalls"` // lines that rest on a memory over 100 days old

	// The longest time, in real seconds, without a line from one person to another: on the worst day,
	// and once the worst day in twenty is left out.
	LongestWait float64 `json:"longest_wait_s"`
	UsualWait   float64 `json:"usual_wait_s"`
}

// Watch measures a town's freshness from its events, in order. The zero value is ready.
type Watch struct {
	said    map[string]world.Tick // when each line of the last real day or two was last said
	days    []watched
	talked  world.Tick
	recalls int
}

type watched struct {
	day, lines int
	echoes     []int // for each line that had been said before, the day that it last was
	wait       world.Tick
}

// Read takes in an event. For a line that repeats one of the last real day, it returns when that was said.
func (w *Watch) Read(e *world.Event) (before world.Tick) {
	if e.Beat == world.BeatMissed {
		w.talked = 0
	}
	if e.Line == nil {
		return 0
	}
	today := w.turnTo(e.Tick)
	today.lines++
	if before = w.said[e.Line.Text]; before != 0 {
		today.echoes = append(today.echoes, before.Day())
	}
	if e.Line.Text != world.Struck {
		w.said[e.Line.Text] = e.Tick
	}
	if e.Line.Recalls != 0 && e.Tick-e.Line.Recalls > longAgo {
		w.recalls++
	}
	if e.To != world.Nobody {
		if w.talked != 0 {
			today.wait = max(today.wait, e.Tick-w.talked)
		}
		w.talked = e.Tick
	}
	return before
}

func (w *Watch) turnTo(now world.Tick) *watched {
	if w.said == nil {
		w.said = map[string]world.Tick{}
	}
	if n := len(w.days); n == 0 || w.days[n-1].day != now.Day() {
		if w.days = append(w.days, watched{day: now.Day()}); n%realDay == 0 {
			maps.DeleteFunc(w.said, func(_ string, at world.Tick) bool { return now-at > world.RealDay })
		}
	}
	return &w.days[len(w.days)-1]
}

// Freshness sums up what has been read.
func (w *Watch) Freshness() Freshness {
	if len(w.days) == 0 {
		return Freshness{}
	}
	waits := slices.Sorted(slices.Values(world.Mapped(w.days, func(d watched) world.Tick { return d.wait })))
	return Freshness{
		RepeatsIn6: w.repeats(6 * realHour), RepeatsIn24: w.repeats(realDay), OldRecalls: w.recalls,
		LongestWait: seconds(waits[len(waits)-1]), UsualWait: seconds(waits[len(waits)-1-len(waits)/20]),
	}
}

func seconds(ticks world.Tick) float64 { return float64(ticks) / 10 }

// repeats goes by the days that were lived, so that a gap in the record makes no stretch short.
func (w *Watch) repeats(span int) (worst float64) {
	span = min(span, len(w.days))
	// A repeat counts for each stretch that holds both it and its echo: a run of them, marked at its ends.
	lines, repeats := make([]int, len(w.days)+1), make([]int, len(w.days)+1)
	for i, d := range w.days {
		first := max(i-span+1, 0)
		lines[first], lines[i+1] = lines[first]+d.lines, lines[i+1]-d.lines
		for _, echo := range d.echoes {
			if last, _ := slices.BinarySearchFunc(w.days, echo, func(d watched, day int) int { return d.day - day }); last >= first {
				repeats[first]++
				repeats[last+1]--
			}
		}
	}
	for start, said, again := 0, 0, 0; start+span <= len(w.days); start++ {
		said, again = said+lines[start], again+repeats[start]
		worst = max(worst, float64(again)/float64(said))
	}
	return worst
}
