package daemon_test

import (
	"fmt"
	"runtime"
	"testing"

	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/towns"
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
