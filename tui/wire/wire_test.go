package wire_test

import (
	"image"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/internal/emulator"
	"grokbox/tui/wire"
)

var colors = []palettes.Color{
	palettes.Default, palettes.Basic(1), palettes.Basic(12), palettes.Indexed(100),
	palettes.RGB(1, 2, 3), palettes.RGB(200, 100, 50),
}

func scribble(t *rapid.T, g grid.Grid) {
	words := rapid.SampledFrom([]string{" ", "   ", "▀", "▄▄", "▀ ▄", "corn", "a b", "井", "戸端", "é", "─"})
	for range rapid.IntRange(0, 30).Draw(t, "strokes") {
		style := grid.Style{Fg: rapid.SampledFrom(colors).Draw(t, "fg"), Bg: rapid.SampledFrom(colors).Draw(t, "bg")}
		if rapid.IntRange(0, 3).Draw(t, "styled") == 0 {
			style.Attr = grid.Attr(rapid.IntRange(0, int(grid.Bold|grid.Italic|grid.Reverse)).Draw(t, "attr"))
		}
		g.Text(rapid.IntRange(-1, g.W).Draw(t, "x"), rapid.IntRange(0, g.H-1).Draw(t, "y"), words.Draw(t, "word"), style)
	}
}

func TestPatchesBringATerminalToTheGridWhereverItLies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const cols, rows = 24, 8
		origin := image.Pt(rapid.IntRange(0, 12).Draw(t, "left"), rapid.IntRange(0, 4).Draw(t, "top"))
		term := emulator.New(cols, rows)
		defer term.Close()
		_, _ = term.Write([]byte("\x1b[?7l"))
		var shown grid.Grid
		var patch wire.Patch
		for range 4 {
			next := grid.New(12, 4)
			next.Draw(0, 0, shown)
			scribble(t, next)
			patch.Diff(shown, next)
			_, _ = term.Write(patch.Append(nil, origin))
			if shown.W > 0 && shown.String() != next.String() {
				t.Fatalf("the old grid was left as\n%s", shown)
			}
			shown = next

			want := grid.New(cols, rows)
			want.Draw(origin.X, origin.Y, next)
			if diff := term.Differs(want); diff != "" {
				t.Fatalf("%s\nafter %q", diff, patch.Append(nil, origin))
			}
		}
	})
}

func TestCellsThatLookAlikeCostNothing(t *testing.T) {
	red, blue := palettes.Basic(1), palettes.Basic(4)
	from, to := grid.New(3, 1), grid.New(3, 1)
	copy(from.Row(0), []grid.Cell{{Rune: grid.Upper, Fg: red, Bg: blue}, {Rune: ' ', Fg: red}, {Rune: 'x'}})
	copy(to.Row(0), []grid.Cell{{Rune: grid.Lower, Fg: blue, Bg: red}, {Fg: blue}, {Rune: wire.Keep}})
	var patch wire.Patch
	if patch.Diff(from, to); patch.Len() != 0 {
		t.Errorf("wrote %q", patch.Append(nil, image.Point{}))
	}
}

func TestEachColourIsSentOnce(t *testing.T) {
	g := grid.New(40, 10)
	grass, shades := palettes.RGB(10, 120, 10), []palettes.Color{palettes.RGB(1, 1, 1), palettes.RGB(2, 2, 2)}
	for i := range g.W * g.H {
		cell := grid.Pixels(grass, shades[i%2])
		if i%3 == 0 {
			cell = grid.Pixels(shades[i%2], grass)
		}
		g.Set(i%g.W, i/g.W, cell)
	}
	var patch wire.Patch
	patch.Diff(grid.Grid{}, g)
	if n := strings.Count(string(patch.Append(nil, image.Point{})), "8;2;"); n != 3 {
		t.Errorf("three colours were set %d times", n)
	}
}
