package picture_test

import (
	"fmt"
	"image"
	"strings"
	"sync"
	"testing"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/picture"
	"grokbox/tui/wire"
	"grokbox/world"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

func TestEveryCellIsPaintedInTheViewersDepth(t *testing.T) {
	for hour, s := range proofScenes() {
		for _, palette := range palettes.All() {
			for depth := range palettes.TrueColor + 1 {
				g := paint(whole(2), palettes.Look{Palette: palette, Depth: depth}, s)
				for y := range g.H {
					for x, cell := range g.Row(y) {
						if cell.Rune == 0 || cell.Bg.Depth() != depth || cell.Rune != ' ' && cell.Fg.Depth() != depth {
							t.Fatalf("%s in %s at %s: cell %d,%d is %+v", hour, palette, depth, x, y, cell)
						}
						if cell.Rune == grid.Upper && depth != palettes.NoColor && cell.Fg == cell.Bg {
							t.Fatalf("%s in %s at %s: cell %d,%d has one colour but is not a space", hour, palette, depth, x, y)
						}
					}
				}
			}
		}
	}
}

func TestBodiesAndPlacesAreNamedAtEveryScale(t *testing.T) {
	for _, scale := range palettes.Scales {
		for _, look := range []palettes.Look{meadow, {}} {
			square, inn := paint(whole(scale), look, at(12, "square")).String(), paint(whole(scale), look, at(19, "inn")).String()
			for _, bot := range worldtest.Four {
				if name := strings.ToUpper(bot.Titled()); !strings.Contains(square, name) || !strings.Contains(inn, name) {
					t.Errorf("scale %d at %s does not name %s", scale, look.Depth, name)
				}
			}
			for _, site := range towns.Grokbox().Map.Sites {
				if word := site.Label[strings.LastIndex(site.Label, " ")+1:]; !strings.Contains(square+inn, word) {
					t.Errorf("scale %d at %s does not label %s", scale, look.Depth, site.Label)
				}
			}
		}
	}
}

func TestTheFourDifferInShape(t *testing.T) {
	for _, scale := range palettes.Scales {
		shapes := map[string]world.Key{}
		for _, bot := range worldtest.Four {
			var shape strings.Builder
			for _, dot := range palettes.Find("head."+string(bot)).At(scale, 0).Dots {
				fmt.Fprint(&shape, dot.X, dot.Y, ";")
			}
			if twin, ok := shapes[shape.String()]; ok {
				t.Errorf("at scale %d only colour tells %s from %s", scale, bot, twin)
			}
			shapes[shape.String()] = bot
		}
	}
}

func TestBodiesMoveByPixels(t *testing.T) {
	s := at(12, "square").walk(worldtest.Bolt, world.Point{X: 8, Y: 14}, "EEEE")
	for _, scale := range palettes.Scales {
		for tick := range world.Tick(16) {
			from, to := placement(whole(scale), s.after(tick))[worldtest.Bolt], placement(whole(scale), s.after(tick+1))[worldtest.Bolt]
			if step := to.Body.Min.X - from.Body.Min.X; step < scale/4 || step > (scale+3)/4 {
				t.Errorf("scale %d: a step of %d pixels in one tick", scale, step)
			}
		}
	}
}

func TestALittleChangesOnEveryTick(t *testing.T) {
	s := at(23, "inn")
	for _, scale := range palettes.Scales {
		for tick := range world.Tick(110) {
			g := paint(whole(scale), meadow, s.after(tick))
			if cells := changed(g, paint(whole(scale), meadow, s.after(tick+1))); cells == 0 || cells > g.W*g.H/25 {
				t.Fatalf("scale %d: %d cells change after tick %d of a quiet night", scale, cells, tick)
			}
		}
	}
}

func TestRoomsAreLitAtNightUnlessSomebodySleepsThere(t *testing.T) {
	colorAt := func(s scene, x, y int) palettes.Color { return paint(whole(4), meadow, s).At(4*x+2, 2*y).Bg }
	noon, night := at(12, "square"), at(23, "square")
	if colorAt(noon, 13, 16) == colorAt(night, 13, 16) {
		t.Error("the grass is as bright at night as at noon")
	}
	if colorAt(noon, 9, 7) != colorAt(night, 9, 7) {
		t.Error("the cabin is not lit")
	}
	if colorAt(noon, 9, 7) == colorAt(night.after(0).sleep(worldtest.Spark), 9, 7) {
		t.Error("the cabin is still lit with Spark asleep in it")
	}
}

func TestStoriesLeaveMarks(t *testing.T) {
	before := at(12, "path")
	for name, story := range map[string]func(*world.State){
		"corn":        func(b *world.State) { b.Marks.Corn = world.CornRipe },
		"blight":      func(b *world.State) { b.Marks.Wilted = true },
		"harvests":    func(b *world.State) { b.Marks.Harvests = 1000 },
		"bench apart": func(b *world.State) { b.Marks.BenchApart = true },
		"bench wrong": func(b *world.State) { b.Marks.Rebuilds = 1001 },
		"clue":        func(b *world.State) { b.Marks.Clue = world.ClueMax },
		"doors":       func(b *world.State) { b.Marks.Doors = 6 },
		"keepsakes":   func(b *world.State) { b.Marks.Collected = 2 },
		"rule":        func(b *world.State) { b.Proposals = []world.Proposal{{Kind: world.AboutRule}} },
		"name":        func(b *world.State) { b.Proposals = []world.Proposal{{Kind: world.AboutName, Words: "Here"}} },
		"vigil":       func(b *world.State) { b.Rumors = []world.Rumor{{Place: "brook", Vigils: 1}} },
		"ritual":      func(b *world.State) { b.Rumors = []world.Rumor{{Place: "inn", Ritual: 1}} },
	} {
		before := before.after(0).put(worldtest.Spark, "trees").put(worldtest.Bolt, "trees")
		after := before.after(0)
		story(after.State)
		for _, scale := range []int{2, 4} {
			if changed(paint(whole(scale), meadow, before), paint(whole(scale), meadow, after)) == 0 {
				t.Errorf("%s leaves no mark at scale %d", name, scale)
			}
		}
	}
}

func TestPortraitsFillAnyGridAndShowTheMood(t *testing.T) {
	s := at(12, "square").say(worldtest.Spark, "井戸 is a word that I found.")
	for w := range 45 {
		for h := range 16 {
			g := grid.New(w, h)
			for name, draw := range map[string]func(){
				"close-up": func() { painter.CloseUp(g, meadow, s.Snapshot) },
				"portrait": func() { painter.Portrait(g, meadow, s.Snapshot, s.Person(worldtest.Root)) },
				"face":     func() { painter.Face(g, meadow, s.Snapshot, s.Person(worldtest.Root)) },
			} {
				g.Fill(g.Bounds(), grid.Cell{Rune: '?'})
				if draw(); strings.Contains(g.String(), "?") {
					t.Fatalf("a %s leaves part of %dx%d unpainted", name, w, h)
				}
			}
		}
	}
	calm, cross := grid.New(picture.PortraitCols, picture.PortraitRows), grid.New(picture.PortraitCols, picture.PortraitRows)
	painter.Portrait(calm, meadow, s.Snapshot, s.Person(worldtest.Root))
	s.Person(worldtest.Root).Body.Mood = world.Cross
	if painter.Portrait(cross, meadow, s.Snapshot, s.Person(worldtest.Root)); changed(calm, cross) == 0 {
		t.Error("Root looks the same calm and cross")
	}
}

func TestAPainterSharedAcrossMomentsPaintsAsAFreshOneDoes(t *testing.T) {
	var group sync.WaitGroup
	for hour, s := range proofScenes() {
		group.Go(func() {
			want := grid.New(96, 30)
			new(picture.Painter).Town(want, whole(2), meadow, s.Snapshot)
			for range 3 {
				if cells := changed(paint(whole(2), meadow, s), want); cells > 0 {
					t.Errorf("%s: %d cells differ", hour, cells)
				}
			}
		})
	}
	group.Wait()
}

func TestPaintingAllocatesNothing(t *testing.T) {
	snap, g := proofScenes()["night"].Snapshot, grid.New(96, 30)
	if n := testing.AllocsPerRun(10, func() {
		painter.Town(g, whole(2).On(snap, snap.Person(worldtest.Glitch)), meadow, snap)
		painter.CloseUp(g, meadow, snap)
		painter.Face(g, meadow, snap, snap.Person(worldtest.Bolt))
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

var benchShots = []picture.Shot{whole(1), whole(2), whole(3), whole(4), picture.Frame(size, 8, 120, 30), picture.Frame(size, 8, 200, 60)}

func shotName(s picture.Shot) string { return fmt.Sprintf("scale%d-%dx%d", s.Scale, s.Cols, s.Rows) }

// BenchmarkTown is one more painting of a tick that has a talk in it.
func BenchmarkTown(b *testing.B) {
	snap := proofScenes()["noon"].Snapshot
	for _, shot := range benchShots {
		b.Run(shotName(shot), func(b *testing.B) {
			g := grid.New(shot.Cols, shot.Rows)
			b.ReportAllocs()
			for b.Loop() {
				painter.Town(g, shot, meadow, snap)
			}
		})
	}
}

// BenchmarkDay paints and encodes a whole day, and reports what the map alone costs a viewer.
func BenchmarkDay(b *testing.B) {
	for _, frame := range benchShots {
		b.Run(shotName(frame), func(b *testing.B) {
			shown, next := grid.New(frame.Cols, frame.Rows), grid.New(frame.Cols, frame.Rows)
			var patch wire.Patch
			var out []byte
			for b.Loop() {
				out = out[:0]
				for _, snap := range day() {
					painter.Town(next, frame.On(snap, picture.Liveliest(snap)), meadow, snap)
					patch.Diff(shown, next)
					out = patch.Append(out, image.Point{})
					shown, next = next, shown
				}
			}
			b.ReportMetric(float64(len(out))/(float64(len(day()))*world.TickLength.Seconds()), "wire-B/s")
		})
	}
}
