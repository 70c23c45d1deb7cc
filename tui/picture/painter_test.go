package picture_test

import (
	"image"
	"strings"
	"sync"
	"testing"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/picture"
	"grokbox/world"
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

func TestRoomsAreLitAtNightUnlessSomebodySleepsThere(t *testing.T) {
	colorAt := func(s scene, x, y int) palettes.Color { return paint(whole(4), meadow, s).At(4*x+2, 2*y).Bg }
	noon, night := at(12, "square"), at(23, "square")
	if colorAt(noon, 13, 16) == colorAt(night, 13, 16) {
		t.Error("the grass is as bright at night as at noon")
	}
	if colorAt(noon, 6, 7) != colorAt(night, 6, 7) {
		t.Error("the cabin is not lit")
	}
	if colorAt(noon, 6, 7) == colorAt(night.after(0).sleep(worldtest.Spark), 6, 7) {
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
	s = s.after(0)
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
			new(picture.Painter).Town(want, whole(2).camera, meadow, s.Snapshot)
			for range 3 {
				if cells := changed(paint(whole(2), meadow, s), want); cells > 0 {
					t.Errorf("%s: %d cells differ", hour, cells)
				}
			}
		})
	}
	group.Wait()
}

func TestBodiesAreNamedAtEveryScaleAndAPlaceOnlyWhenSomebodyIsBoundThere(t *testing.T) {
	for _, scale := range palettes.Scales {
		for _, look := range []palettes.Look{meadow, {}} {
			square, inn := paint(whole(scale), look, at(12, "square")).String(), paint(whole(scale), look, at(19, "inn")).String()
			for _, who := range worldtest.Four {
				if name := strings.ToUpper(who.Titled()); !strings.Contains(square, name) || !strings.Contains(inn, name) {
					t.Errorf("scale %d at %s does not name %s", scale, look.Depth, name)
				}
			}
			bound := at(12, "square").put(worldtest.Root, "rows").walk(worldtest.Root, world.Point{X: 6, Y: 14}, "EEEEEEEEEE")
			if strings.Contains(square, "The Rows") || !strings.Contains(paint(whole(scale), look, bound).String(), "The Rows") {
				t.Errorf("scale %d at %s should name the rows when Root is on the way there, and not before", scale, look.Depth)
			}
		}
	}
}

func TestALittleChangesOnEveryTick(t *testing.T) {
	s := at(23, "inn").say(worldtest.Root, "Hm.").after(60)
	for _, v := range []view{whole(1), whole(2), whole(4), {small, picture.Camera{Zoom: 8}}} {
		for tick := range world.Tick(80) {
			g := paint(v, meadow, s.after(tick))
			if cells := changed(g, paint(v, meadow, s.after(tick+1))); cells == 0 || cells > g.W*g.H/12 {
				t.Fatalf("%v: %d cells change after tick %d of a quiet night", v, cells, tick)
			}
		}
	}
}

func TestEachSeasonPlainlyChangesTheLandInEveryLook(t *testing.T) {
	s := at(12, "inn")
	for _, palette := range palettes.All() {
		for depth := range palettes.TrueColor + 1 {
			var seen []grid.Grid
			for _, season := range seasons {
				g := paint(whole(2), palettes.Look{Palette: palette, Depth: depth}, under(world.Sky{Season: season}, s.Snapshot))
				for i, other := range seen {
					if cells := changed(g, other); cells < g.W*g.H/20 {
						t.Errorf("%s at %s: only %d cells tell %s from %s", palette, depth, cells, season, seasons[i])
					}
				}
				seen = append(seen, g)
			}
		}
	}
}

func TestWeatherShowsInEveryLookButNotIndoorsAndMovesFewCells(t *testing.T) {
	s, inn := at(12, "cabin"), image.Rect(18*4, 3*2, 29*4, 8*2)
	for _, look := range []palettes.Look{meadow, {Depth: palettes.Colors16}, {}} {
		for _, weather := range weathers[1:] {
			now := under(world.Sky{Weather: weather}, s.Snapshot).after(20)
			fair, foul := paint(whole(4), look, s.after(20)), paint(whole(4), look, now)
			if cells := changed(fair, foul); cells < 15 || changed(fair.Sub(inn), foul.Sub(inn)) > 0 {
				t.Errorf("%s at %s changes %d cells, and %d of the inn's", weather, look.Depth, cells, changed(fair.Sub(inn), foul.Sub(inn)))
			}
			if extra := changed(foul, paint(whole(4), look, now.after(1))) - changed(fair, paint(whole(4), look, s.after(21))); extra > 40 {
				t.Errorf("%s at %s moves %d cells in a tick", weather, look.Depth, extra)
			}
		}
	}
}

func TestPaintingAllocatesNothing(t *testing.T) {
	g := grid.New(medium.X, medium.Y)
	for _, snap := range []*world.Snapshot{under(world.Sky{Weather: world.Storm}, proofScenes()["night"].Snapshot).Snapshot, crowdedDay(t)[200]} {
		if n := testing.AllocsPerRun(10, func() {
			painter.Town(g, picture.Camera{}, meadow, snap)
			painter.Town(g, picture.Camera{Whole: true}, meadow, snap)
			painter.Town(g, picture.Camera{Follow: snap.Stage[1].Key}, meadow, snap)
			painter.Portrait(g, meadow, snap, snap.Stage[1])
			painter.Face(g, meadow, snap, snap.Stage[1])
		}); n > 0 {
			t.Errorf("%v allocations in %s", n, snap.Setting.Name)
		}
	}
}
