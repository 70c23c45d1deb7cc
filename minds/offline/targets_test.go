package offline_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"grokbox/minds/offline"
	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/rules"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

const hourOfDays = 10 // town days in a real hour

// hour is what a viewer would have seen in one real hour.
type hour struct {
	lines     []string
	by, cues  map[world.Key]int
	shares    []int // of the lines, for each on stage
	lastLine  world.Tick
	hush      world.Tick // the longest stretch without a line
	mutations int
	rungs     map[[2]world.Key]bool
	endings   int
}

// watch runs a town on to the end of the hour that begins with a day.
func watch(town *rules.Town, mind *offline.Mind, firstDay int) *hour {
	live(town, firstDay-1, watcher{mind: mind})
	h := &hour{lastLine: town.Now(), rungs: map[[2]world.Key]bool{}, by: map[world.Key]int{}, cues: map[world.Key]int{}}
	live(town, firstDay+hourOfDays-1, watcher{mind: mind, asked: func(cue world.Cue, _ world.Turn) { h.cues[cue.Who]++ }, happened: h.see})
	for _, p := range town.State().Stage {
		h.shares = append(h.shares, h.by[p.Key])
	}
	h.hush = max(h.hush, town.Now()-h.lastLine)
	return h
}

func (h *hour) see(e *world.Event) {
	switch {
	case e.Kind == world.KindSay:
		h.lines = append(h.lines, e.Line.Text)
		h.by[e.Who]++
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

// casts holds the targets that go by a cast's size. Two soon have no rung left to reach and nobody to
// pass a rumor on to, and among nine the first rumors can outlive the hour.
var casts = map[int]struct{ fewest, most, fairShare, mutations, rungs, endings float64 }{
	2: {380, 800, 60, 1, 0, 1}, 4: {400, 800, 60, 3, 2, 1}, 9: {700, 1200, 60, 3, 2, 0}, 25: {1000, 1800, 40, 3, 2, 1},
}

func targetsFor(people int) []target {
	cast := casts[people]
	return []target{
		{"lines", cast.fewest, cast.most, func(h *hour) float64 { return float64(len(h.lines)) }},
		{"%-quietest-who", cast.fairShare / float64(people), unbounded, func(h *hour) float64 { return h.percent(slices.Min(h.shares)) }},
		{"%-repeats", 0, 4.99, func(h *hour) float64 {
			return h.percent(len(h.lines) - len(slices.Compact(slices.Sorted(slices.Values(h.lines)))))
		}},
		{"s-longest-hush", 0, 25, func(h *hour) float64 { return (time.Duration(h.hush) * world.TickLength).Seconds() }},
		{"mutations", cast.mutations, unbounded, func(h *hour) float64 { return float64(h.mutations) }},
		{"bonds-changed", cast.rungs, unbounded, func(h *hour) float64 { return float64(len(h.rungs)) }},
		{"endings", cast.endings, unbounded, func(h *hour) float64 { return float64(h.endings) }},
		// A model town pays for every cue.
		{"cues/day-busiest-who", 0, max(21, 60/float64(people)), func(h *hour) float64 {
			return float64(slices.Max(slices.Collect(maps.Values(h.cues)))) / hourOfDays
		}},
	}
}

func (h *hour) percent(lines int) float64 { return 100 * float64(lines) / float64(len(h.lines)) }

// watched returns the original town, and packs that leave everything to the defaults.
func watched(t testing.TB) []*pack.Pack {
	return append([]*pack.Pack{towns.Grokbox()}, world.Mapped([]int{2, 9, 25}, func(n int) *pack.Pack { return worldtest.Pack(t, worldtest.TOML(n)) })...)
}

func mindOf(t testing.TB, p *pack.Pack) *offline.Mind {
	t.Helper()
	mind, err := offline.New(p)
	if err != nil {
		t.Fatal(err)
	}
	return mind
}

func TestAnHourOfWatchingMeetsTheTargets(t *testing.T) {
	for _, p := range watched(t) {
		seeds, firstDays := []uint64{9001, 9002, 9003}, []int{1, 41}
		if os.Getenv("GROKBOX_SOAK") != "" {
			seeds, firstDays = append(seeds, 9004, 9005, 9006, 9007, 9008), append(firstDays, 991)
		} else if p.Builtin == "" {
			seeds, firstDays = seeds[:1], firstDays[:1]
		}
		mind := mindOf(t, p)
		for _, seed := range seeds {
			t.Run(fmt.Sprintf("%s of %d, seed %d", p.Name, len(p.People), seed), func(t *testing.T) {
				t.Parallel()
				town := rules.New(p, seed, rules.Settings{})
				for _, day := range firstDays {
					h := watch(town, mind, day)
					for _, target := range targetsFor(len(p.People)) {
						if got := target.measure(h); got < target.low || got > target.high {
							t.Errorf("the hour from day %d: %.1f %s, want %v to %v", day, got, target.unit, target.low, target.high)
						}
					}
				}
			})
		}
	}
}

// BenchmarkAnHourOfWatching reports the least and most of each measure, over towns with new seeds.
func BenchmarkAnHourOfWatching(b *testing.B) {
	const runs = 5
	for _, p := range watched(b) {
		mind, late := mindOf(b, p), 991
		if p.Builtin == "" {
			late = 91
		}
		for _, day := range []int{1, late} {
			b.Run(fmt.Sprintf("%s_of_%d/days_%d-%d", p.Name, len(p.People), day, day+hourOfDays-1), func(b *testing.B) {
				var hours []*hour
				for b.Loop() {
					for range runs {
						hours = append(hours, watch(rules.New(p, rand.Uint64(), rules.Settings{}), mind, day))
					}
				}
				for _, target := range targetsFor(len(p.People)) {
					values := world.Mapped(hours, target.measure)
					b.ReportMetric(slices.Min(values), target.unit+"-min")
					b.ReportMetric(slices.Max(values), target.unit+"-max")
				}
			})
		}
	}
}
