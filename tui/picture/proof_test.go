package picture_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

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

// TestProofs is for artists: with GROKBOX_PROOFS set to a folder, it saves pictures of everything there.
func TestProofs(t *testing.T) {
	dir := os.Getenv("GROKBOX_PROOFS")
	if dir == "" {
		t.Skip("set GROKBOX_PROOFS to a folder to save pictures in")
	}
	scenes, hours := proofScenes(), []string{"noon", "dusk", "night", "dawn"}
	town := func(scale int, look palettes.Look, hour string) grid.Grid {
		return paint(whole(scale), look, scenes[hour])
	}
	for _, scale := range palettes.Scales {
		for _, hour := range hours {
			t.Run(fmt.Sprintf("scale%d-%s", scale, hour), func(t *testing.T) { save(t, dir, 1, town(scale, meadow, hour)) })
		}
	}
	for _, palette := range palettes.All() {
		t.Run(strings.ToLower(palette.String()), func(t *testing.T) {
			var sheet []grid.Grid
			for depth := palettes.TrueColor; depth > palettes.NoColor; depth-- {
				for _, hour := range hours[:3] {
					sheet = append(sheet, town(2, palettes.Look{Palette: palette, Depth: depth}, hour))
				}
			}
			save(t, dir, 3, sheet...)
		})
	}
	t.Run("nocolor", func(t *testing.T) {
		plain := palettes.Look{}
		save(t, dir, 2, town(2, plain, "noon"), town(1, plain, "night"), town(3, plain, "dusk"))
	})
	t.Run("bodies", func(t *testing.T) { save(t, dir, 2, bodyProofs()...) })
	t.Run("portraits", func(t *testing.T) {
		var sheet []grid.Grid
		for i, bot := range worldtest.Four {
			snap, g := scenes[hours[i]].Snapshot, grid.New(64, 15)
			painter.Portrait(g.Sub(image.Rect(0, 0, picture.PortraitCols, picture.PortraitRows)), meadow, snap, snap.Person(bot))
			painter.Face(g.Sub(image.Rect(22, 0, 22+picture.FaceCols, picture.FaceRows)), meadow, snap, snap.Person(bot))
			painter.CloseUp(g.Sub(image.Rect(32, 0, 64, 15)), meadow, snap)
			sheet = append(sheet, g)
		}
		save(t, dir, 2, sheet...)
	})
}

// bodyProofs lines the four up at each scale: walking each way, standing and asleep.
func bodyProofs() (sheet []grid.Grid) {
	for _, scale := range palettes.Scales {
		for i, steps := range []string{"S", "E", "W", "N", "", ""} {
			s := at(12, "square")
			for _, bot := range worldtest.Four {
				s.walk(bot, world.Point{X: 12 + 4*s.Person(bot).Number, Y: 19}, steps)
				if i == 5 {
					s.Person(bot).Body.Doing = world.Sleeping
				}
			}
			shot := picture.Shot{Scale: picture.Scale(scale), X: 14 * scale, Y: 10*scale - 10, Cols: 17 * scale, Rows: 13}
			sheet = append(sheet, paint(shot, meadow, s))
		}
	}
	return sheet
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
