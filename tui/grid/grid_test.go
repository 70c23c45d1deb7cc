package grid_test

import (
	"image"
	"testing"

	"grokbox/tui/grid"
)

func TestText(t *testing.T) {
	for _, c := range []struct {
		name, text, want string
		x, end           int
	}{
		{"plain", "corn", "corn", 0, 4},
		{"clipped on both sides", "the well is dry", "e well", -2, 13},
		{"wide", "井戸x", "井戸x", 0, 5},
		{"wide across the edge", "a井戸端", "a井戸", 0, 7},
		{"accents compose", "cafe\u0301", "café", 0, 4},
		{"marks stay on their letters", "น้ำใจดี", "น้ำใจดี", 0, 5},
		{"vowel signs take a cell", "प्रिया", "प्रिया", 0, 5},
		{"an accent with no composed form", "Ẹ́gbá", "Ẹ́gbá", 0, 4},
		{"a third mark is one too many", "x\u0301\u0302\u0303y", "x\u0301\u0302y", 0, 2},
		{"control codes take no cell", "a\x1b\a\u200d\u202eb", "ab", 0, 2},
	} {
		g := grid.New(6, 1)
		if end := g.Text(c.x, 0, c.text, grid.Style{}); g.String() != c.want || end != c.end {
			t.Errorf("%s: got %q ending at %d, want %q ending at %d", c.name, g, end, c.want, c.end)
		}
	}
}

func TestNoHalfOfAWideCharacterIsLeft(t *testing.T) {
	wide := func() grid.Grid {
		g := grid.New(6, 1)
		g.Text(0, 0, "井戸端", grid.Style{})
		return g
	}
	for want, paint := range map[string]func(grid.Grid){
		" x戸端":  func(g grid.Grid) { g.Set(1, 0, grid.Cell{Rune: 'x'}) },
		" xx 端": func(g grid.Grid) { g.Fill(image.Rect(1, 0, 3, 1), grid.Cell{Rune: 'x'}) },
		" 木 端":  func(g grid.Grid) { g.Text(1, 0, "木", grid.Style{}) },
		"井 井":   func(g grid.Grid) { g.Draw(3, 0, wide()) },
		" 戸端":   func(g grid.Grid) { g.Draw(-1, 0, wide()) },
	} {
		g := wide()
		if paint(g); g.String() != want {
			t.Errorf("got %q, want %q", g, want)
		}
	}
}

func TestSubSharesCellsAndClips(t *testing.T) {
	g := grid.New(5, 3)
	g.Sub(image.Rect(1, 1, 4, 9)).Text(0, 1, "brook", grid.Style{})
	if want := "\n\n bro"; g.String() != want {
		t.Errorf("got %q, want %q", g, want)
	}
}
