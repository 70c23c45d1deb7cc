package picture_test

import (
	"fmt"
	"image"
	"runtime"
	"testing"

	"grokbox/tui/grid"
	"grokbox/tui/picture"
	"grokbox/tui/wire"
	"grokbox/world"
)

// BenchmarkDay paints and encodes a whole day, and reports what the picture alone costs a viewer who
// shares it with nobody.
func BenchmarkDay(b *testing.B) {
	day, crowded := days()[world.TicksPerDay:], crowdedDay(b)
	run := func(name string, v view, snaps []*world.Snapshot) {
		b.Run(fmt.Sprintf("%s-%dx%d", name, v.size.X, v.size.Y), func(b *testing.B) {
			shown, next := grid.New(v.size.X, v.size.Y), grid.New(v.size.X, v.size.Y)
			var patch wire.Patch
			var out []byte
			for b.Loop() {
				out = out[:0]
				for _, snap := range snaps {
					painter.Town(next, v.camera, meadow, snap)
					patch.Diff(shown, next)
					out = patch.Append(out, image.Point{})
					shown, next = next, shown
				}
			}
			seconds := float64(len(snaps)) * world.TickLength.Seconds()
			b.ReportMetric(float64(len(out))/seconds, "wire-B/s")
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N)/seconds, "µs/s")
		})
	}
	for _, size := range []image.Point{small, medium, {192, 58}} {
		run("four", directed(size), day)
		run("crowd", directed(size), crowded)
	}
	run("pinned", whole(2), day)
	for _, weather := range weathers[1:] {
		run(string(weather), directed(medium), world.Mapped(day, func(snap *world.Snapshot) *world.Snapshot {
			return under(world.Sky{Weather: weather}, snap).Snapshot
		}))
	}
}

// BenchmarkLargestMap is the first painting of the largest map on the largest screen, and what it leaves in memory.
func BenchmarkLargestMap(b *testing.B) {
	snap, g := largest(b).Snapshot, grid.New(512, 200)
	for _, zoom := range []picture.Scale{picture.MinScale, picture.MaxScale} {
		b.Run(fmt.Sprint("scale", zoom), func(b *testing.B) {
			var before, after runtime.MemStats
			var p *picture.Painter
			runtime.GC()
			runtime.ReadMemStats(&before)
			for b.Loop() {
				p = new(picture.Painter)
				p.Town(g, picture.Camera{Zoom: zoom}, meadow, snap)
			}
			runtime.GC()
			runtime.ReadMemStats(&after)
			b.ReportMetric((float64(after.HeapAlloc)-float64(before.HeapAlloc))/(1<<20), "MiB-kept")
			p.Forget()
		})
	}
}
