package offline_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"grokbox/world"
	"grokbox/world/rules"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

const hourOfDays = 10 // town days in a real hour

// hour is what a viewer would have seen in one real hour.
type hour struct {
	lines     []string
	by        [4]int
	cues      [4]int
	lastLine  world.Tick
	hush      world.Tick // the longest stretch without a line
	mutations int
	rungs     map[[2]world.Key]bool
	endings   int
}

// watch runs a town on to the end of the hour that begins with a day.
func watch(town *rules.Town, firstDay int) *hour {
	live(town, firstDay-1, watcher{})
	h := &hour{lastLine: town.Now(), rungs: map[[2]world.Key]bool{}}
	live(town, firstDay+hourOfDays-1, watcher{asked: func(cue world.Cue, _ world.Turn) { h.cues[cue.Self.Number-1]++ }, happened: h.see})
	h.hush = max(h.hush, town.Now()-h.lastLine)
	return h
}

func (h *hour) see(e *world.Event) {
	switch {
	case e.Kind == world.KindSay:
		h.lines = append(h.lines, e.Line.Text)
		h.by[slices.Index(worldtest.Four, e.Who)]++
		h.hush, h.lastLine = max(h.hush, e.Tick-h.lastLine), e.Tick
	case e.Kind == world.KindTell && e.Telling.Changed:
		h.mutations++
	case e.Beat == world.BeatRung:
		h.rungs[[2]world.Key{e.Who, e.To}] = true
	case e.Beat.Ends():
		h.endings++
	}
}

// target is one measure of an hour, with the range that it must fall in.
type target struct {
	unit      string
	low, high float64
	measure   func(*hour) float64
}

const unbounded = 1e9

var targets = []target{
	{"lines", 400, 800, func(h *hour) float64 { return float64(len(h.lines)) }},
	{"%-quietest-who", 15, 25, func(h *hour) float64 { return h.percent(slices.Min(h.by[:])) }},
	{"%-repeats", 0, 4.99, func(h *hour) float64 {
		return h.percent(len(h.lines) - len(slices.Compact(slices.Sorted(slices.Values(h.lines)))))
	}},
	{"s-longest-hush", 0, 25, func(h *hour) float64 { return (time.Duration(h.hush) * world.TickLength).Seconds() }},
	{"mutations", 3, unbounded, func(h *hour) float64 { return float64(h.mutations) }},
	{"bonds-changed", 2, unbounded, func(h *hour) float64 { return float64(len(h.rungs)) }},
	{"endings", 1, unbounded, func(h *hour) float64 { return float64(h.endings) }},
	// A model town pays for every cue.
	{"cues/day-busiest-who", 0, 21, func(h *hour) float64 { return float64(slices.Max(h.cues[:])) / hourOfDays }},
}

func (h *hour) percent(lines int) float64 { return 100 * float64(lines) / float64(len(h.lines)) }

func TestAnHourOfWatchingMeetsTheTargets(t *testing.T) {
	seeds, firstDays := []uint64{9001, 9002, 9003}, []int{1, 41}
	if os.Getenv("GROKBOX_SOAK") != "" {
		seeds, firstDays = append(seeds, 9004, 9005, 9006, 9007, 9008), append(firstDays, 991)
	}
	for _, seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			town := rules.New(towns.Grokbox(), seed, rules.Settings{})
			for _, day := range firstDays {
				h := watch(town, day)
				for _, target := range targets {
					if got := target.measure(h); got < target.low || got > target.high {
						t.Errorf("the hour from day %d: %.1f %s, want %v to %v", day, got, target.unit, target.low, target.high)
					}
				}
			}
		})
	}
}

// BenchmarkAnHourOfWatching reports the least and most of each measure, over towns with new seeds.
func BenchmarkAnHourOfWatching(b *testing.B) {
	const runs = 5
	for _, day := range []int{1, 991} {
		b.Run(fmt.Sprintf("days_%d-%d", day, day+hourOfDays-1), func(b *testing.B) {
			var hours []*hour
			for b.Loop() {
				for range runs {
					hours = append(hours, watch(rules.New(towns.Grokbox(), rand.Uint64(), rules.Settings{}), day))
				}
			}
			for _, target := range targets {
				var values []float64
				for _, h := range hours {
					values = append(values, target.measure(h))
				}
				b.ReportMetric(slices.Min(values), target.unit+"-min")
				b.ReportMetric(slices.Max(values), target.unit+"-max")
			}
		})
	}
}
