package offline_test

import (
	"flag"
	"slices"
	"sync"
	"testing"

	"grokbox/world"
	"grokbox/world/rules"
	"grokbox/world/towns"
)

var firstSeed = flag.Uint64("seed", 7101, "of the first of the three towns in BenchmarkThirtyRealDays")

// BenchmarkThirtyRealDays reports the least and most of each measure of a history, over three towns.
func BenchmarkThirtyRealDays(b *testing.B) {
	const month, early = 30 * realDay, 10 * realDay
	p := towns.Grokbox()
	mind := mindOf(b, p)
	lives, oldMemories := make([]*life, 3), make([]int, 3)
	for b.Loop() {
		var all sync.WaitGroup
		for n := range lives {
			all.Go(func() {
				lives[n] = newLife(month)
				town, w := rules.New(p, *firstSeed+uint64(n), rules.Settings{}), watcher{mind: mind, happened: lives[n].see}
				live(town, early, w)
				oldMemories[n] = fewestOlderThan(town, 1000)
				live(town, month, w)
			})
		}
		all.Wait()
	}
	measures := map[string][]float64{}
	add := func(unit string, value float64) { measures[unit] = append(measures[unit], value) }
	for n, l := range lives {
		add("memories-over-1000-days", float64(oldMemories[n]))
		add("old-recalls/hour", l.oldRecallsAnHour())
		add("s-wait-19-days-in-20", l.whole.Freshness().UsualWait)
		add("%-repeats-in-6h", 100*l.whole.Freshness().RepeatsIn6)
		add("%-repeats-in-24h", 100*l.whole.Freshness().RepeatsIn24)
		add("h-to-first-once-only", float64(onceOnly(l.majors, month)[0].Day)/hourOfDays)
		add("%-of-majors-once-only", 100*float64(len(onceOnly(l.majors, month)))/float64(len(l.majors)))
		for day := range month / realDay {
			some := world.Only(l.majors, func(e world.Entry) bool { return (e.Day-1)/realDay == day })
			add("major/day", float64(len(some)))
			add("%-of-a-day-one-kind", commonest(some))
			add("once-only/day", float64(len(onceOnly(some, month))))
		}
		for _, other := range lives[:n] {
			mine, theirs := onceOnly(l.majors, early), onceOnly(other.majors, early)
			add("%-outcomes-shared", shared(mine, theirs, byOutcome))
			add("%-points-shared", shared(mine, theirs, func(e world.Entry) world.Tag { return p.Outcome(e.Turned).Point.Key }))
		}
		for _, beat := range []world.Beat{world.BeatDisputed, world.BeatRift, world.BeatTrait, world.BeatCustom} {
			add(string(beat), float64(l.beats[beat]))
		}
	}
	for unit, values := range measures {
		b.ReportMetric(slices.Min(values), unit+"-min")
		b.ReportMetric(slices.Max(values), unit+"-max")
	}
}
