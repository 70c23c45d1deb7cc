package daemon_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"testing"

	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/store"
)

// BenchmarkSimulate stores 1,000 offline days, and reports the disk that they take and the live
// heap after the first tenth and at the end.
func BenchmarkSimulate(b *testing.B) {
	const days = 1000
	for b.Loop() {
		s := open(b, b.TempDir())
		check(b, daemon.Simulate(b.Context(), daemon.Simulation{
			Store: s, Minds: offlineMinds{}, Days: days,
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

// BenchmarkStoredTown times each way of opening a town, at 1,000 days and again at 10,000.
func BenchmarkStoredTown(b *testing.B) {
	dir, lived := b.TempDir(), 0
	for _, days := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(days, "-days"), func(b *testing.B) {
			s := open(b, dir)
			simulate(b, s, days-lived)
			lived = days
			served := b.TempDir()
			check(b, s.Fork(b.Context(), served))
			check(b, s.Close())

			b.Run("start", func(b *testing.B) { benchmarkStart(b, served) })
			for _, reading := range readings(days) {
				b.Run(reading.name, func(b *testing.B) {
					for b.Loop() {
						v, err := store.OpenView(b.Context(), dir)
						check(b, err)
						check(b, errors.Join(reading.read(b.Context(), v), v.Close()))
					}
				})
			}
		})
	}
}

func benchmarkStart(b *testing.B, dir string) {
	for b.Loop() {
		s, err := store.Open(b.Context(), dir, seed)
		check(b, err)
		_, err = daemon.New(b.Context(), daemon.Config{Store: s, Minds: offlineMinds{}, Logger: quiet, Publish: func(*world.Snapshot) {}})
		check(b, errors.Join(err, s.Close()))
	}
}

type reading struct {
	name string
	read func(context.Context, *store.View) error
}

func readings(days int) []reading {
	log := func(q world.LogQuery) func(context.Context, *store.View) error {
		return func(ctx context.Context, v *store.View) error { return second(v.Log(ctx, q)) }
	}
	scan := func(kinds ...world.Kind) func(context.Context, *store.View) error {
		return func(ctx context.Context, v *store.View) error {
			for _, err := range v.Days(ctx, days-999, days, kinds...) {
				if err != nil {
					return err
				}
			}
			return nil
		}
	}
	return []reading{
		{"status-and-mind", func(ctx context.Context, v *store.View) error { return second(v.Latest(ctx)) }},
		{"log", log(world.LogQuery{Limit: 50})},
		{"largest-log", log(world.LogQuery{Limit: world.MaxLogQuery, Who: world.Glitch})},
		{"chronicle", log(world.LogQuery{Limit: world.MaxLogQuery, Chronicle: true})},
		{"replay", func(ctx context.Context, v *store.View) error {
			return errors.Join(second(v.Snapshot(ctx, world.DayStart(days/2))), second(v.Day(ctx, days/2)))
		}},
		{"scan-log-of-1000-days", scan(world.LogKinds[:]...)},
		{"scan-all-of-1000-days", scan()},
		{"check", func(ctx context.Context, v *store.View) error { return v.Check(ctx) }},
	}
}

func second[T any](_ T, err error) error { return err }
