// Package grid is a rectangle of terminal cells to paint on. It knows nothing
// of escape codes: package wire turns grids into bytes.
package grid

import (
	"image"
	"strings"

	"grokbox/palettes"
)

// The half blocks, which make a cell two pixels tall.
const (
	Upper = '▀'
	Lower = '▄'
)

// Tail is the Rune of the cell that the right half of a wide character covers.
const Tail rune = -1

// Attr is a set of text attributes. It is wide enough to leave a Cell no
// padding, so that runs of cells compare as plain memory.
type Attr uint32

// The attributes.
const (
	Bold Attr = 1 << iota
	Italic
	Reverse
)

// Cell is one character cell. The zero value is a blank in the terminal's own
// colours: a Rune of 0 shows as a space.
type Cell struct {
	Rune   rune
	Fg, Bg palettes.Color
	Attr   Attr
}

// Pixels is the cell that shows top above bottom. Neither may be Default,
// which is a different colour in front and behind.
func Pixels(top, bottom palettes.Color) Cell {
	if top == bottom {
		return Cell{Rune: ' ', Bg: top}
	}
	return Cell{Rune: Upper, Fg: top, Bg: bottom}
}

// Grid is W by H cells. Like a slice it is a view: copies and sub-grids share
// their cells. Every method but Row ignores what falls outside it.
type Grid struct {
	W, H   int
	stride int
	cells  []Cell
}

// New returns a blank grid.
func New(w, h int) Grid { return Grid{}.Recycle(w, h) }

// Recycle returns a blank grid that takes over g's memory where it is enough.
func (g Grid) Recycle(w, h int) Grid {
	w, h = max(w, 0), max(h, 0)
	if cap(g.cells) < w*h {
		return Grid{w, h, w, make([]Cell, w*h)}
	}
	cells := g.cells[:w*h]
	clear(cells)
	return Grid{w, h, w, cells}
}

// Bounds is the rectangle from (0, 0) to (W, H).
func (g Grid) Bounds() image.Rectangle { return image.Rect(0, 0, g.W, g.H) }

// Sub is the part of g inside r, with its own (0, 0) at that part's top left.
func (g Grid) Sub(r image.Rectangle) Grid {
	if r = r.Intersect(g.Bounds()); r.Empty() {
		return Grid{}
	}
	return Grid{r.Dx(), r.Dy(), g.stride, g.cells[r.Min.Y*g.stride+r.Min.X:]}
}

// Row is row y, for painters that fill many cells and write no wide characters.
func (g Grid) Row(y int) []Cell { return g.cells[y*g.stride:][:g.W:g.W] }

// At is the cell at (x, y), or the zero Cell outside the grid.
func (g Grid) At(x, y int) Cell {
	if !g.holds(x, y) {
		return Cell{}
	}
	return g.cells[y*g.stride+x]
}

// Set puts a cell of width one at (x, y). A wide character that it half
// covers becomes a blank.
func (g Grid) Set(x, y int, c Cell) {
	if g.holds(x, y) {
		row := g.Row(y)
		split(row, x, x+1)
		row[x] = c
	}
}

// Fill sets every cell in r to c.
func (g Grid) Fill(r image.Rectangle, c Cell) {
	r = r.Intersect(g.Bounds())
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := g.Row(y)
		split(row, r.Min.X, r.Max.X)
		for x := r.Min.X; x < r.Max.X; x++ {
			row[x] = c
		}
	}
}

// Draw copies src into g with its top left at (x, y).
func (g Grid) Draw(x, y int, src Grid) {
	r := src.Bounds().Add(image.Pt(x, y)).Intersect(g.Bounds())
	for to := r.Min.Y; to < r.Max.Y; to++ {
		row, from := g.Row(to), src.Row(to-y)
		split(row, r.Min.X, r.Max.X)
		copy(row[r.Min.X:r.Max.X], from[r.Min.X-x:])
		if row[r.Min.X].Rune == Tail {
			row[r.Min.X].Rune = ' '
		}
		if cut := r.Max.X - x; cut < len(from) && from[cut].Rune == Tail {
			row[r.Max.X-1].Rune = ' '
		}
	}
}

// String is the grid's characters, a line to a row, without trailing blanks.
func (g Grid) String() string {
	lines := make([]string, g.H)
	for y := range lines {
		var line []byte
		for _, c := range g.Row(y) {
			if c.Rune != Tail {
				line = AppendGlyph(line, max(c.Rune, ' '))
			}
		}
		lines[y] = strings.TrimRight(string(line), " ")
	}
	return strings.Join(lines, "\n")
}

func (g Grid) holds(x, y int) bool { return 0 <= x && x < g.W && 0 <= y && y < g.H }

// split blanks the outer half of any wide character that lies across an end
// of row[from:to], which is about to be overwritten.
func split(row []Cell, from, to int) {
	if from > 0 && row[from].Rune == Tail {
		row[from-1].Rune = ' '
	}
	if to < len(row) && row[to].Rune == Tail {
		row[to].Rune = ' '
	}
}
