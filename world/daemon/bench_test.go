package daemon_test

import (
	"context"
	"fmt"
	"runtime"
	"testing"

	"grokbox/minds/offline"
	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

// BenchmarkSimulate stores 1,000 offline days, and reports the disk that they take and the live
// heap after the first tenth and at the end.
func BenchmarkSimulate(b *testing.B) {
	const days = 1000
	for b.Loop() {
		s := open(b, b.TempDir())
		check(b, daemon.Simulate(b.Context(), daemon.Simulation{
			Pack: towns.Grokbox(), Store: s, Minds: offlineMinds{}, Days: days,
			Recorded: func(now world.Tick, _ []world.Event) error {
				if day := now.Day(); day == days/10 || day == days {
					var memory runtime.MemStats
					runtime.GC()
					runtime.ReadMemStats(&memory)
					b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), fmt.Sprintf("MiB-at-day-%d", day))
				}
				return nil
			},
		}))
		about, err := s.About(b.Context())
		check(b, err)
		b.ReportMetric(float64(about.Bytes)/1000/days, "KB/day")
	}
}

// BenchmarkSimulateAFullStage stores 1,000 offline days of 25 people on the default script.
func BenchmarkSimulateAFullStage(b *testing.B) {
	const days = 1000
	p := worldtest.Pack(b, worldtest.TOML(world.MaxStage))
	mind, err := offline.New(p)
	check(b, err)
	for b.Loop() {
		s := open(b, b.TempDir())
		check(b, daemon.Simulate(b.Context(), daemon.Simulation{Pack: p, Store: s, Minds: scripted{mind: mind}, Days: days}))
		about, err := s.About(b.Context())
		check(b, err)
		b.ReportMetric(float64(about.Bytes)/1000/days, "KB/day")
	}
}

type scripted struct {
	offlineMinds
	mind *offline.Mind
}

func (s scripted) Think(_ context.Context, cue world.Cue) world.Turn { return s.mind.Think(cue) }
