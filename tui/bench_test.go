package tui

import (
	"math/rand/v2"
	"strings"
	"syscall"
	"testing"
	"time"

	"grokbox/world"
)

type counter struct{ bytes, writes int }

func (c *counter) Write(p []byte) (int, error) {
	c.bytes, c.writes = c.bytes+len(p), c.writes+1
	return len(p), nil
}

func cpuTime() time.Duration {
	var used syscall.Rusage
	must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &used))
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}

// BenchmarkDrawing draws a town day from noon on for 1,000 viewers, with no
// network. It gives the console's own CPU time and bytes for each viewer and second.
func BenchmarkDrawing(b *testing.B) {
	const viewers, whole = 1000, world.TicksPerDay
	one := func(size Size, keys string) func(int) (Visit, string) {
		return func(int) (Visit, string) { return Visit{Term: trueColorTerm, Size: size}, keys }
	}
	mixed := func(i int) (Visit, string) {
		random := rand.New(rand.NewPCG(uint64(i), 0))
		v := Visit{Term: trueColorTerm, Size: Size{80 + random.IntN(161), 24 + random.IntN(47)}}
		if random.IntN(4) == 0 {
			v.Term = "xterm-256color"
		}
		return v, strings.Repeat("\t", max(0, random.IntN(8)-3))
	}
	for _, crowd := range []struct {
		name  string
		town  func() *recording
		ticks world.Tick
		visit func(i int) (v Visit, keys string)
	}{
		{"80x24", recorded, whole, one(Size{80, 24}, "")},
		{"120x36", recorded, whole, one(Size{120, 36}, "")},
		{"120x36-zoomed", recorded, whole, one(Size{120, 36}, "+++")},
		{"200x66", recorded, whole, one(Size{200, 66}, "")},
		{"200x66-zoomed", recorded, whole, one(Size{200, 66}, "+")},
		{"mixed", recorded, whole / 4, mixed},
		{"25-people-120x36", crowded, whole / 4, one(Size{120, 36}, "")},
		{"25-people-mixed", crowded, whole / 4, mixed},
	} {
		b.Run(crowd.name, func(b *testing.B) {
			day := crowd.town().snaps[hour(2, 12)-world.Opening:][:crowd.ticks]
			studio, out, puppets := NewStudio(Options{}), &counter{}, make([]*puppet, viewers)
			studio.Show(day[0])
			for i := range puppets {
				visit, keys := crowd.visit(i)
				visit.Out = out
				puppets[i] = newPuppet(b, studio, visit)
				puppets[i].press("\r" + keys)
			}
			*out = counter{}
			before := cpuTime()
			for b.Loop() {
				for _, snap := range day {
					studio.Show(snap)
					for _, p := range puppets {
						_ = p.seat.draw(b.Context())
					}
				}
			}
			viewerSeconds := float64(b.N*viewers*len(day)) * world.TickLength.Seconds()
			b.ReportMetric(float64((cpuTime()-before).Microseconds())/viewerSeconds, "µs/viewer/s")
			b.ReportMetric(float64(out.bytes)/viewerSeconds, "B/viewer/s")
			b.ReportMetric(float64(out.writes)/viewerSeconds, "frames/s")
			b.ReportMetric(float64(studio.wall.Len()), "panes")
		})
	}
}
