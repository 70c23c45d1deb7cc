package load_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"grokbox/sshd/load"
	"grokbox/world"
	"grokbox/world/feed/feedtest"
	"grokbox/world/pack"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

const (
	seed = 7
	// stockCrowd is as many as the stock middleware can serve at the full frame rate on two cores.
	stockCrowd = 20
	// probeSeats leaves room for the probe, and for its last few visits to be cleared away.
	probeSeats = 4
	kib, mib   = 1 << 10, 1 << 20
)

func alike(n int, habit load.Habit) []load.Habit { return slices.Repeat([]load.Habit{habit}, n) }

// costOf measures a crowd on a fresh server, since memory that an earlier one left would hide its own.
func costOf(server *load.Process, habits []load.Habit, window time.Duration) load.Cost {
	defer server.Stop()
	crowd := must(load.Gather(server, habits))
	defer crowd.Disperse()
	return must(crowd.Measure(window))
}

func cpu(measure string, cost load.Cost) figure {
	return measured(measure, cost.CPU.Seconds()*1e6, "µs/s")
}

// served is what is told of every crowd.
func served(cost load.Cost) []figure {
	return []figure{
		cpu("CPU per viewer", cost),
		measured("memory per viewer", cost.Memory/kib, "KiB").atMost(400),
		measured("bytes per viewer", cost.Bytes/1000, "KB/s"),
		measured("frames", cost.Frames, "a second"),
		waited("longest gap, p99", cost.LongestGap).atMost(500),
		measured("lost", float64(cost.Lost), "viewers").atMost(0),
	}
}

func ratio(measure string, a, b time.Duration) figure {
	return measured(measure, float64(a)/float64(b), "x")
}

func waits(w load.Waits) (firstFrame, key, clock figure) {
	return waited("connect to first frame, p99", w.FirstFrame), waited("key press to screen, p99", w.Key), waited("clock overdue, worst", w.ClockLate).atMost(100)
}

// byHour runs a benchmark by day and by night. Each call of serve starts a fresh town at that hour.
func byHour(b *testing.B, g grokbox, name string, run func(serve func() *load.Process) []figure) {
	for _, at := range hours {
		b.Run(name+"/"+at.name, func(b *testing.B) {
			median(b, func() []figure {
				return run(func() *load.Process { return g.start(town(b, towns.Grokbox(), seed, at), "serve") })
			})
		})
	}
}

// BenchmarkOneSize sets the server beside the stock middleware and the floor, all showing the same screens.
func BenchmarkOneSize(b *testing.B) {
	g := build(b)
	for _, size := range []struct {
		columns, rows int
		underStock    float64
	}{{120, 36, 30}, {200, 66, 50}} {
		byHour(b, g, fmt.Sprintf("%dat%dx%d", *viewers, size.columns, size.rows), func(serve func() *load.Process) []figure {
			crowd := alike(*viewers, load.Watcher(size.columns, size.rows))
			own := costOf(serve(), crowd, *window)
			replay := func(stock bool) *load.Process {
				return must(load.Start(child("baseline", load.Baseline{Stock: stock, Tape: own.Tape, Columns: size.columns, Rows: size.rows})))
			}
			floor, stock := costOf(replay(false), crowd, *window), costOf(replay(true), crowd[:min(len(crowd), stockCrowd)], *window)
			return append(served(own),
				cpu("floor's CPU per viewer", floor),
				cpu("stock's CPU per viewer", stock),
				measured("stock's memory per viewer", stock.Memory/kib, "KiB"),
				measured("stock's frames", stock.Frames, "a second"),
				ratio("CPU over the floor's", own.CPU, floor.CPU).atMost(1.3),
				ratio("CPU under stock's", stock.CPU, own.CPU).atLeast(size.underStock),
				measured("bytes over stock's", own.Bytes/stock.Bytes, "x").atMost(0.65),
			)
		})
	}
}

// BenchmarkMixed is a crowd of all sizes, depths and panels, beside one that is all at 120x36.
func BenchmarkMixed(b *testing.B) {
	byHour(b, build(b), fmt.Sprint(*viewers), func(serve func() *load.Process) []figure {
		mixed := costOf(serve(), load.Mixed(*viewers), *window)
		plain := costOf(serve(), alike(*viewers, load.Watcher(120, 36)), *window)
		return append(served(mixed), ratio("CPU over one size's", mixed.CPU, plain.CPU).atMost(1.4))
	})
}

// probed measures a crowd, and then times one more viewer while the crowd goes on watching.
func probed(server *load.Process, habits []load.Habit, window time.Duration) (load.Cost, load.Waits) {
	defer server.Stop()
	epoch := must(load.Epoch(server.Address))
	crowd := must(load.Gather(server, habits))
	defer crowd.Disperse()
	return must(crowd.Measure(window)), probe(server, epoch)
}

// BenchmarkWaits times arrivals and key presses beside a mixed crowd.
func BenchmarkWaits(b *testing.B) {
	byHour(b, build(b), fmt.Sprint(*viewers), func(serve func() *load.Process) []figure {
		_, found := probed(serve(), load.Mixed(*viewers), 0)
		firstFrame, key, clock := waits(found)
		return []figure{firstFrame.atMost(100), key.atMost(30), clock}
	})
}

// BenchmarkThrong is the largest crowd that the default limits let in, less the one who times it. Every
// run must keep its frames coming. On two cores its own client takes about as much CPU as the server.
func BenchmarkThrong(b *testing.B) {
	const throngRuns = 5
	g := build(b)
	for _, at := range hours {
		b.Run(fmt.Sprintf("%d/%s/%druns", 5**viewers, at.name, throngRuns), func(b *testing.B) {
			all := make([][]figure, throngRuns)
			for run := range all {
				cost, found := probed(g.start(town(b, towns.Grokbox(), seed, at), "serve"), load.Mixed(5**viewers-probeSeats), *window)
				firstFrame, key, clock := waits(found)
				all[run] = append(served(cost), waited("longest gap, p99, in the worst run", cost.LongestGap).atMost(500).always(), firstFrame, key, clock)
			}
			tabulate(b, all)
		})
	}
}

// BenchmarkFullStage sets a town of 25 beside the original.
func BenchmarkFullStage(b *testing.B) {
	g, full := build(b), worldtest.Pack(b, worldtest.TOML(world.MaxStage))
	for name, habits := range map[string][]load.Habit{"at120x36": alike(*viewers, load.Watcher(120, 36)), "mixed": load.Mixed(*viewers)} {
		b.Run(fmt.Sprint(*viewers, name), func(b *testing.B) {
			median(b, func() []figure {
				cost := func(p *pack.Pack) load.Cost { return costOf(g.start(town(b, p, seed, noon), "serve"), habits, *window) }
				own, original := cost(full), cost(towns.Grokbox())
				return append(served(own), ratio("CPU over the original town's", own.CPU, original.CPU).atMost(2))
			})
		})
	}
}

// BenchmarkIdle is the daemon with nobody watching.
func BenchmarkIdle(b *testing.B) {
	g := build(b)
	idle := func(server *load.Process, percent float64) []figure {
		defer server.Stop()
		cpu, memory := taken(server)
		return []figure{cpu.atMost(percent), memory.atMost(60)}
	}
	byHour(b, g, "0", func(serve func() *load.Process) []figure { return idle(serve(), 1) })
	b.Run("25people", func(b *testing.B) {
		full := worldtest.Pack(b, worldtest.TOML(world.MaxStage))
		median(b, func() []figure { return idle(g.start(town(b, full, seed, noon), "serve"), 3) })
	})
}

// BenchmarkRelay is a crowd on a relay, fed through a real NATS server.
func BenchmarkRelay(b *testing.B) {
	g := build(b)
	broker := feedtest.Start(b, nil)
	for _, crowd := range []struct {
		name   string
		habits []load.Habit
	}{{"at120x36", alike(*viewers, load.Watcher(120, 36))}, {"mixed", load.Mixed(*viewers)}} {
		b.Run(fmt.Sprint(*viewers, crowd.name), func(b *testing.B) {
			median(b, func() []figure {
				defer g.start(town(b, towns.Grokbox(), seed, noon), "serve", "--nats", broker.URL()).Stop()
				return served(costOf(g.start(b.TempDir(), "relay", "--nats", broker.URL()), crowd.habits, *window))
			})
		})
	}
}

// BenchmarkWholeDay counts one viewer's bytes through a real day. Bytes do not depend on load, so
// every view and every run, each on a town of its own seed, goes at the same time.
func BenchmarkWholeDay(b *testing.B) {
	zoomed := load.Watcher(120, 36)
	zoomed.Presses += "++++"
	views := []struct {
		name  string
		habit load.Habit
		most  float64
	}{{"80x24", load.Watcher(80, 24), 8}, {"120x36", load.Watcher(120, 36), 8}, {"120x36, zoomed in", zoomed, 25}, {"200x66", load.Watcher(200, 66), 25}}

	g, all := build(b), make([][]figure, *runs)
	var watching sync.WaitGroup
	for run := range all {
		all[run] = make([]figure, len(views))
		for i, view := range views {
			server := g.start(town(b, towns.Grokbox(), seed+run, noon), "serve")
			watching.Go(func() {
				cost := costOf(server, alike(1, view.habit), *day)
				if cost.Lost > 0 {
					b.Errorf("the viewer at %s was lost", view.name)
				}
				all[run][i] = measured("bytes at "+view.name, cost.Bytes/1000, "KB/s").atMost(view.most)
			})
		}
	}
	watching.Wait()
	tabulate(b, all)
}
