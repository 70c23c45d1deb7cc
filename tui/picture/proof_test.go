package picture_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"grokbox/minds/offline/offlinetest"
	"grokbox/palettes"
	"grokbox/tui/film"
	"grokbox/tui/grid"
	"grokbox/tui/picture"
	"grokbox/world"
	"grokbox/world/worldtest"
)

func proofScenes() map[string]scene {
	noon := at(12, "square").say(worldtest.Spark, "Does the well go anywhere, or does it just...", worldtest.Bolt)
	noon.Marks = world.Marks{Corn: 5, Harvests: 2, Clue: 3, Doors: 7, Collected: 4}
	noon.Proposals = []world.Proposal{{Kind: world.AboutRule}, {Kind: world.AboutRule}, {Kind: world.AboutRule}, {Kind: world.AboutName, Words: "Roughly Here"}}

	dusk := at(19, "inn").say(worldtest.Root, "They say the sky gets switched off. The corn has not mentioned it.", worldtest.Bolt)
	for _, diner := range dusk.Stage {
		diner.Body.Doing = world.Eating
	}
	dusk.Person(worldtest.Root).Mind.Lines[0].Subject.Topic = world.AboutRumor
	dusk.Marks = world.Marks{Corn: 3, Rebuilds: 2, Doors: 5, Collected: 9}

	night := at(23, "brook").sleep(worldtest.Spark).sleep(worldtest.Bolt).sleep(worldtest.Root).say(worldtest.Glitch, "Error 404: reflection not found. Again.")
	night.Person(worldtest.Bolt).Mind.Reflection = world.Reflection{Tick: night.Tick, Text: "The count was right. That is what worries me."}
	night.Marks = world.Marks{Corn: 4, BenchApart: true, Harvests: 3}
	night.Rumors = []world.Rumor{{Place: "well", Ritual: 1}, {Place: "trees", Vigils: 1}}

	dawn := at(6, "rows").sleep(worldtest.Glitch).put(worldtest.Spark, "cabin").walk(worldtest.Bolt, world.Point{X: 37, Y: 14}, "WWWW")
	dawn.Marks = world.Marks{Corn: 2, Wilted: true}
	return map[string]scene{"noon": noon, "dusk": dusk, "night": night, "dawn": dawn}
}

// proofFolder is where pictures are saved for artists, who name it in GROKBOX_PROOFS.
func proofFolder(t *testing.T) string {
	dir := os.Getenv("GROKBOX_PROOFS")
	if dir == "" {
		t.Skip("set GROKBOX_PROOFS to a folder to save pictures in")
	}
	return dir
}

var (
	seasons  = []world.Season{world.Spring, world.Summer, world.Autumn, world.Winter}
	weathers = []world.Weather{world.Fair, world.Wind, world.Rain, world.Storm, world.Fog, world.Snow}
)

func TestProofsOfTheLand(t *testing.T) {
	dir, scenes, hours := proofFolder(t), proofScenes(), []string{"noon", "dusk", "night", "dawn"}
	for _, scale := range palettes.Scales {
		for _, hour := range hours {
			t.Run(fmt.Sprintf("scale%d-%s", scale, hour), func(t *testing.T) { save(t, dir, 1, paint(whole(scale), meadow, scenes[hour])) })
		}
	}
	for _, palette := range palettes.All() {
		t.Run(strings.ToLower(palette.String()), func(t *testing.T) {
			var sheet []grid.Grid
			for depth := palettes.TrueColor; depth > palettes.NoColor; depth-- {
				for _, hour := range hours[:3] {
					sheet = append(sheet, paint(whole(2), palettes.Look{Palette: palette, Depth: depth}, scenes[hour]))
				}
			}
			save(t, dir, 3, sheet...)
		})
	}
	t.Run("nocolor", func(t *testing.T) {
		plain := palettes.Look{}
		save(t, dir, 2, paint(whole(2), plain, scenes["noon"]), paint(directed(medium), plain, scenes["dusk"]), paint(whole(1), plain, scenes["night"]))
	})
	for depth := palettes.TrueColor; depth > palettes.NoColor; depth-- {
		t.Run(fmt.Sprint("seasons", int(depth)), func(t *testing.T) {
			var sheet []grid.Grid
			for _, palette := range palettes.All() {
				for _, season := range seasons {
					sheet = append(sheet, paint(whole(2), palettes.Look{Palette: palette, Depth: depth}, under(world.Sky{Season: season}, scenes["noon"].Snapshot)))
				}
			}
			save(t, dir, len(seasons), sheet...)
		})
		t.Run(fmt.Sprint("weather", int(depth)), func(t *testing.T) {
			var sheet []grid.Grid
			for i, weather := range weathers {
				s := under(world.Sky{Season: seasons[[...]int{0, 2, 1, 1, 2, 3}[i]], Weather: weather}, scenes["noon"].Snapshot).after(20)
				sheet = append(sheet, paint(directed(medium), palettes.Look{Depth: depth}, s), paint(view{medium, picture.Camera{Whole: true}}, palettes.Look{Depth: depth}, s))
			}
			save(t, dir, 4, sheet...)
		})
	}
}

func TestProofsOfPeople(t *testing.T) {
	dir, crowd := proofFolder(t), crowdedDay(t)
	t.Run("portraits", func(t *testing.T) {
		var sheet []grid.Grid
		for _, snap := range []*world.Snapshot{days()[200], crowd[200]} {
			for _, who := range snap.Stage {
				g := grid.New(picture.PortraitCols+1+picture.FaceCols, picture.PortraitRows)
				painter.Portrait(g.Sub(image.Rect(0, 0, picture.PortraitCols, g.H)), meadow, snap, who)
				painter.Face(g.Sub(image.Rect(g.W-picture.FaceCols, 0, g.W, picture.FaceRows)), meadow, snap, who)
				sheet = append(sheet, g)
			}
		}
		save(t, dir, 6, sheet...)
	})
	for _, scale := range palettes.Scales {
		t.Run(fmt.Sprint("crowd", scale), func(t *testing.T) {
			save(t, dir, 1, paint(view{image.Pt(176, 52), picture.Camera{Zoom: picture.Scale(scale)}}, meadow, scene{crowd[200]}))
		})
	}
}

// TestProofsOfTheDefaultView saves stills of random moments, and in stills.txt what each shows, for
// somebody who has not read it to say who is doing what. GROKBOX_SEED picks the town and the moments.
func TestProofsOfTheDefaultView(t *testing.T) {
	dir := proofFolder(t)
	seed, _ := strconv.ParseUint(os.Getenv("GROKBOX_SEED"), 10, 64)
	snaps := run(original, seed, 6, offlinetest.Think)
	var key strings.Builder
	for i, size := range []image.Point{small, medium} {
		var sheet []grid.Grid
		window, dice := []string{"80x24", "120x30"}[i], world.DiceFor(seed, uint64(size.X))
		for n := range 20 {
			s, name := scene{world.Pick(dice, snaps)}, fmt.Sprintf("still-%s-%02d", window, n+1)
			sheet = append(sheet, paint(directed(size), meadow, s))
			t.Run(name, func(t *testing.T) { save(t, dir, 1, sheet[n]) })
			fmt.Fprintf(&key, "%s, day %d at %s\n", name, s.Tick.Day(), s.Tick.Clock())
			placed := placement(directed(size), s)
			for _, who := range s.Stage {
				if p := placed[who.Key]; p != nil && !p.Tag.Empty() {
					fmt.Fprintf(&key, "\t%s: %s %s (%s)\n", who.Name, who.Body.Activity(s.Tick), s.Where(&who.Body, s.Tick).At, who.Body.Intent)
				}
			}
		}
		t.Run("stills-"+window, func(t *testing.T) { save(t, dir, 4, sheet...) })
	}
	if err := os.WriteFile(filepath.Join(dir, "stills.txt"), []byte(key.String()), 0o644); err != nil {
		t.Fatal(err)
	}
}

// save writes grids, so many across, as one PNG named after the test.
func save(t *testing.T, dir string, across int, grids ...grid.Grid) {
	t.Helper()
	var w, h int
	for _, g := range grids {
		w, h = max(w, g.W+2), max(h, g.H+1)
	}
	sheet := grid.New(across*w-2, (len(grids)+across-1)/across*h-1)
	for i, g := range grids {
		sheet.Draw(i%across*w, i/across*h, g)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, film.Image(sheet)); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, filepath.Base(t.Name())+".png"), file.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}
