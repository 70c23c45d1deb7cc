package offline_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"grokbox/minds/offline"
	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/store"
	"grokbox/world/towns"
)

// junctionTargets are the original town's, but for each speaker's share.
var junctionTargets = slices.DeleteFunc(targetsFor(4), func(t target) bool { return t.unit == "%-quietest-who" })

type simulated struct {
	daemon.Minds
	think func(world.Cue) world.Turn
}

func (s simulated) Think(_ context.Context, cue world.Cue) world.Turn { return s.think(cue) }

// watchJunction returns its hours that begin with some days.
func watchJunction(tb testing.TB, mind *offline.Mind, seed uint64, firstDays ...int) []*hour {
	town, err := store.Open(tb.Context(), tb.TempDir(), seed)
	if err != nil {
		tb.Fatal(err)
	}
	defer town.Close() //nolint:errcheck // all has been read
	hours := world.Mapped(firstDays, func(day int) *hour {
		return &hour{lastLine: max(world.DayStart(day), world.Opening), rungs: map[[2]world.Key]bool{}, by: map[world.Key]int{}, cues: map[world.Key]int{}}
	})
	during := func(now world.Tick, see func(*hour)) {
		if i := slices.IndexFunc(firstDays, func(day int) bool { return now.Day() >= day && now.Day() < day+hourOfDays }); i >= 0 {
			see(hours[i])
		}
	}
	err = daemon.Simulate(tb.Context(), daemon.Simulation{
		Pack: towns.Junction(), Store: town, Days: slices.Max(firstDays) + hourOfDays - 1,
		Minds: simulated{think: func(cue world.Cue) world.Turn {
			during(cue.Tick, func(h *hour) { h.cues[cue.Who]++ })
			return mind.Think(cue)
		}},
		Recorded: func(_ world.Tick, events []world.Event) error {
			for i := range events {
				during(events[i].Tick, func(h *hour) { h.see(&events[i]) })
			}
			return nil
		},
	})
	if err != nil {
		tb.Fatal(err)
	}
	return hours
}

func TestAnHourOfJunctionMeetsTheTargets(t *testing.T) {
	t.Parallel()
	for i, h := range watchJunction(t, mindOf(t, towns.Junction()), 9001, 1, 11) {
		for _, target := range junctionTargets {
			if got := target.measure(h); got < target.low || got > target.high {
				t.Errorf("hour %d: %.1f %s, want %v to %v", i+1, got, target.unit, target.low, target.high)
			}
		}
	}
}

// BenchmarkAnHourOfJunction reports the least and most of each measure, in the first and tenth hours of towns with new seeds.
func BenchmarkAnHourOfJunction(b *testing.B) {
	mind, days := mindOf(b, towns.Junction()), []int{1, 91}
	var towns [][]*hour
	for b.Loop() {
		towns = append(towns, watchJunction(b, mind, rand.Uint64(), days...))
	}
	for i, day := range days {
		for _, target := range junctionTargets {
			values := world.Mapped(towns, func(hours []*hour) float64 { return target.measure(hours[i]) })
			b.ReportMetric(slices.Min(values), fmt.Sprintf("day-%d-%s-min", day, target.unit))
			b.ReportMetric(slices.Max(values), fmt.Sprintf("day-%d-%s-max", day, target.unit))
		}
	}
}
