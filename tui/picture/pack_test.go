package picture_test

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/picture"
	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/worldtest"
)

func sceneOn(t rapid.TB, layout world.Layout, hour int) scene {
	t.Helper()
	m, err := world.NewMap(layout)
	if err != nil {
		t.Fatal(err)
	}
	return scene{&world.Snapshot{Tick: world.Tick(hour) * world.TicksPerHour, State: &world.State{Setting: &world.Setting{Map: m}}}}
}

func (s scene) enter(name string, body world.Body) *world.Person {
	who := &world.Person{Profile: &world.Profile{Key: world.Key(fmt.Sprint("p", len(s.Stage))), Number: len(s.Stage) + 1, Name: name}, Body: body}
	s.Stage = append(s.Stage, who)
	return who
}

// largest is a night on a map of 200 by 150, with 249 houses and somebody in the last of them.
func largest(t rapid.TB) scene {
	house := []string{"..........", ".######.T.", ".#bb__#...", ".#bb__#.L.", ".#____#...", ".##D###...", "::::::::::", "..AA..~~..", "..AA..~~..", ".........."}
	layout := world.Layout{Legend: original.Map.Legend}
	for y := range pack.MaxHeight {
		layout.Rows = append(layout.Rows, strings.Repeat(house[y%10], pack.MaxWidth/10))
	}
	for n := range 249 {
		x, y := n%20*10, n/20*10
		layout.Sites = append(layout.Sites, world.Site{Key: world.Place(fmt.Sprint(n)), Indoors: true, Area: [4]int{x + 1, y + 1, x + 6, y + 5}})
	}
	layout.Sites = append(layout.Sites, world.Site{Key: "lane"})
	s := sceneOn(t, layout, 23)
	s.enter("Ada", world.Body{Walk: world.Walk{From: world.Point{X: 82, Y: 123}}, Place: "248", Doing: world.Resting})
	return s
}

func TestTheLastOfManyHousesGoesDarkAloneAndHasAColourOfItsOwn(t *testing.T) {
	awake, v := largest(t), view{image.Pt(200, 75), picture.Camera{Whole: true}}
	asleep := awake.after(0)
	asleep.Stage[0].Body.Doing = world.Sleeping
	lit, dark := paint(v, meadow, awake), paint(v, meadow, asleep)
	if lit.At(85, 62) == dark.At(85, 62) || changed(lit.Sub(image.Rect(0, 0, 200, 58)), dark.Sub(image.Rect(0, 0, 200, 58))) > 0 {
		t.Error("want only the sleeper's house to go dark")
	}
	if lit.At(86, 62) == lit.At(76, 62) {
		t.Error("the house next door is the same colour")
	}
}

func TestANewSettingAndItsArtShowAtOnce(t *testing.T) {
	before := at(12, "square")
	after := before.after(0)
	after.Setting = new(*before.Setting)
	after.Setting.Art += "= ground.dirt\n" + "rrrrrrrr rrrr rrr rr r\nrrrrrrrr rrrr rrr rr\nrrrrrrrr rrrr rrr\nrrrrrrrr rrrr\n" + strings.Repeat("rrrrrrrr\n", 4)
	red := meadow.Colors(palettes.Day)['r']
	for _, s := range []scene{before, after, before} {
		if got := paint(whole(2), meadow, s).At(20, 14).Bg == red; got != (s == after) {
			t.Errorf("is the path red? %v", got)
		}
	}
}

func TestNoMapArtOrCastCausesAPanicOrLeavesACellUnpainted(t *testing.T) {
	album, _ := palettes.AlbumWith("")
	names := slices.Sorted(maps.Keys(album))
	rapid.Check(t, func(t *rapid.T) {
		upTo := func(n int) int { return rapid.IntRange(0, n).Draw(t, "") }
		tiles := rapid.OneOf(rapid.SampledFrom([]string{"tree", "wall", "water", "bed", "stool", "bench", "corn", "lamp", "signpost", "unheard of"}), rapid.SampledFrom(names))
		layout, wide, tall := world.Layout{Legend: map[string]world.Ground{}}, 1+upTo(12), 1+upTo(12)
		for _, symbol := range "abcd" {
			layout.Legend[string(symbol)] = world.Ground{Tile: world.Tile(tiles.Draw(t, "tile")), Cost: upTo(1)}
		}
		for range tall {
			layout.Rows = append(layout.Rows, rapid.StringOfN(rapid.RuneFrom([]rune("aaabcd")), wide, wide, -1).Draw(t, "row"))
		}
		for _, key := range []world.Place{"x", "y"} {
			layout.Sites = append(layout.Sites, world.Site{Key: key, Label: "井戸", Indoors: upTo(1) == 1, Area: [4]int{upTo(wide), upTo(tall), upTo(wide), upTo(tall)}})
		}
		s := sceneOn(t, layout, upTo(23))
		for range upTo(6) {
			name := rapid.OneOf(rapid.SampledFrom(names), rapid.SampledFrom([]string{"backdrop", "tree", "bush", "crate", "head.own", "ground.grass", "motion.wall"})).Draw(t, "name")
			s.Setting.Art += "= " + name + rapid.StringMatching(`( [1-8]x[1-8])?\n((([r15.,]{8} ){1,5}|[r.]{64})\n){0,9}`).Draw(t, "art")
		}
		s.Sky = world.Sky{Season: rapid.SampledFrom(seasons).Draw(t, "season"), Weather: rapid.SampledFrom(weathers).Draw(t, "weather")}
		s.Marks, s.Rumors = world.Marks{Corn: upTo(9), Rebuilds: upTo(9)}, []world.Rumor{{Place: "x", Ritual: 1}, {Place: "gone", Vigils: 1}}
		for range upTo(world.MaxStage) {
			walk := world.Walk{From: world.Point{X: upTo(wide), Y: upTo(tall)}, Start: s.Tick - 2, Steps: rapid.StringMatching(`[NSEW]{0,9}`).Draw(t, "steps")}
			who := s.enter(rapid.String().Draw(t, "called"), world.Body{Walk: walk, Place: "x", Doing: rapid.SampledFrom(world.Habits[:]).Draw(t, "doing"), With: "p3"})
			if who.Look = (world.Look{Art: []string{"", "own", "lost"}[upTo(2)], Hat: "lost", Color: "lost"}); upTo(2) == 0 {
				s.say(who.Key, rapid.String().Draw(t, "line"))
			}
		}
		camera := picture.Camera{Whole: upTo(4) == 0, Zoom: picture.Scale(upTo(9)), Follow: world.Key(fmt.Sprint("p", upTo(50))), Covered: upTo(3)}
		g := grid.New(upTo(100), upTo(30))
		for _, who := range s.Stage[:min(len(s.Stage), 2)] {
			painter.Portrait(g, meadow, s.Snapshot, who)
			painter.Face(g, meadow, s.Snapshot, who)
		}
		_ = picture.Check(s.Setting, nil, nil) // it may well find something
		g = paint(view{image.Pt(g.W, g.H), camera}, meadow, s)
		for y := range g.H {
			for x, cell := range g.Row(y) {
				if wide := x > 0 && g.At(x-1, y).Rune != grid.Tail && grid.Width(string(g.At(x-1, y).Rune)) == 2; cell.Rune == 0 || wide != (cell.Rune == grid.Tail) {
					t.Fatalf("cell %d,%d is %q: unpainted, or half of a wide character", x, y, cell.Rune)
				}
			}
		}
	})
}

func check(p *pack.Pack, files ...pack.File) error {
	texts := map[string]string{}
	for _, file := range files {
		texts[file.Name] = file.Text
	}
	return picture.Check(p.Setting, world.Mapped(p.People, func(c *pack.Character) *world.Profile { return c.Profile }), texts)
}

func TestTheBuiltInTownAndMapsPassTheCheck(t *testing.T) {
	packs := []*pack.Pack{original}
	for _, people := range []int{2, 5, 9, 14, world.MaxStage} {
		packs = append(packs, worldtest.Pack(t, worldtest.TOML(people)))
	}
	for _, p := range packs {
		if err := check(p); err != nil {
			t.Errorf("%s, of %d: %v", p.Name, len(p.People), err)
		}
	}
}

func TestCheckNamesTheFileTheLineAndTheFix(t *testing.T) {
	const yard = "layout = \"\"\"\n........\n.bb..bb.\n.bb..bb.\n........\n...%s...\n........\n........\n........\n\"\"\"\n" +
		"[legend]\n\"?\" = { tile = \"barel\" }\n[[places]]\nkey = \"yard\"\ndoing = \"gather\"\narea = [0, 0, 7, 7]\n"
	for want, c := range map[string]struct{ tiles, look, art string }{
		`map.toml:12: the tile "barel" has no drawing: add "= barel" to the pack's art folder, or did you mean barrel?`: {tiles: "??"},
		"map.toml:6: the well at 3,4 is 2 by 1 tiles: make it 3 by 2":                                                   {tiles: "WW"},
		`town.toml:11: Ben has no hat called "bowlr" to wear: did you mean bowler?`:                                     {"..", `look.hat = "bowlr"`, ""},
		`town.toml:11: Ben has no art called "ben" to wear: draw "= head.ben"`:                                          {"..", `look.art = "ben"`, ""},
		"art/own.txt:3: scale 8: this row is 3 wide, but the one above is 2":                                            {"..", "", "= pot\nrr\nrrr\n"},
	} {
		files := []pack.File{{Name: "town.toml", Text: worldtest.TOML(2) + c.look}, {Name: "map.toml", Text: fmt.Sprintf(yard, c.tiles)}, {Name: "art/own.txt", Text: c.art}}
		if err := check(worldtest.Pack(t, files[0].Text, files[1:]...), files...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
