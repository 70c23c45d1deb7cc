package load_test

import (
	"fmt"
	"testing"
	"time"

	"grokbox/sshd"
	"grokbox/sshd/load"
)

// BenchmarkReplays is what every place for a replay, each taken from its own address for its own day, does to the live audience.
func BenchmarkReplays(b *testing.B) {
	g := build(b)
	for _, c := range []struct {
		name    string
		replays int
		habit   load.Habit
	}{
		{"none", 0, load.Habit{}},
		{"120x36", sshd.DefaultLimits().Replays, load.Watcher(120, 36)},
		{"512x200", sshd.DefaultLimits().Replays, load.Watcher(512, 200)},
	} {
		b.Run(c.name, func(b *testing.B) {
			median(b, func() []figure {
				server := g.start(g.aged(b, 1), "serve")
				defer server.Stop()
				epoch, habits := must(load.Epoch(server.Address)), make([]load.Habit, c.replays)
				for i := range habits {
					habits[i] = c.habit
					habits[i].Command = fmt.Sprintf("replay %d 11:00", i+2)
				}
				defer must(load.Gather(server, habits)).Disperse()
				time.Sleep(warmUp / 3)
				cpu, memory := taken(server)
				firstFrame, key, clock := waits(probe(server, epoch))
				return []figure{cpu.atMost(50), memory, firstFrame.atMost(100), key.atMost(30), clock}
			})
		})
	}
}
