package grid

import (
	"iter"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"

	"grokbox/palettes"
)

// Style is how text is written.
type Style struct {
	Fg, Bg palettes.Color
	Attr   Attr
}

// Cell is r in this style.
func (s Style) Cell(r rune) Cell { return Cell{r, s.Fg, s.Bg, s.Attr} }

// Text writes s from (x, y), clipped to the grid, and returns the column after it.
func (g Grid) Text(x, y int, s string, style Style) int {
	if n, ok := simple(s); ok {
		g.simple(x, y, s, n, style)
		return x + n
	}
	for r, width := range Glyphs(s) {
		switch {
		case width == 1:
			g.Set(x, y, style.Cell(r))
		case g.holds(x, y) && g.holds(x+1, y):
			g.Set(x+1, y, Cell{})
			g.Set(x, y, style.Cell(r))
			g.Row(y)[x+1] = style.Cell(Tail)
		}
		x += width
	}
	return x
}

// simple is Text for the usual case, where each of n characters is a cell.
func (g Grid) simple(x, y int, s string, n int, style Style) {
	from, to := max(x, 0), min(x+n, g.W)
	if from >= to || !g.holds(from, y) {
		return
	}
	row := g.Row(y)
	split(row, from, to)
	for _, r := range s {
		if from <= x && x < to {
			row[x] = style.Cell(r)
		}
		x++
	}
}

// simple counts the characters of s, if all are narrow.
func simple(s string) (n int, ok bool) {
	for _, r := range s {
		if n++; !narrow(r) {
			return 0, false
		}
	}
	return n, true
}

// narrow is true of the commonest characters that take one cell and need no normalizing: Latin
// letters, punctuation, lines and blocks.
func narrow(r rune) bool {
	return ' ' <= r && r <= '~' || '\u00ae' <= r && r <= 'ɏ' || '─' <= r && r <= '◯' || '‐' <= r && r <= '…' || r == '›' || r == '\u00a0'
}

// Normal is s with its accents composed.
func Normal(s string) string {
	if _, ok := simple(s); ok {
		return s
	}
	return norm.NFC.String(s)
}

// Width is the number of columns that Text uses for s.
func Width(s string) (columns int) {
	if n, ok := simple(s); ok {
		return n
	}
	for _, width := range Glyphs(s) {
		columns += width
	}
	return columns
}

// Glyphs yields each character of s that takes up room, with its width of one or two. Accents are
// composed with their letters or else carried by them: see [AppendGlyph]. Control codes and joiners
// are left out, since terminals disagree on where those leave the cursor.
func Glyphs(s string) iter.Seq2[rune, int] {
	return func(yield func(rune, int) bool) {
		glyph, width := rune(0), 0
		for _, r := range Normal(s) {
			next := RuneWidth(r)
			switch {
			case next == 0:
				glyph = marked(glyph, r)
			case width > 0 && !yield(glyph, width):
				return
			default:
				glyph, width = r, next
			}
		}
		if width > 0 {
			yield(glyph, width)
		}
	}
}

// RuneWidth is the number of columns that a character of [Normal] text adds.
func RuneWidth(r rune) int {
	switch {
	case narrow(r), unicode.Is(unicode.Mc, r): // vowel signs stand beside their letters
		return 1
	case !unicode.IsGraphic(r), unicode.IsMark(r), joins(r):
		return 0
	default:
		return min(ansi.StringWidthWc(string(r)), 2)
	}
}

// joins reports whether a terminal may fuse r with its neighbour, as it does
// the halves of a flag, a skin tone and the parts of a Korean syllable.
func joins(r rune) bool {
	return unicode.Is(unicode.Regional_Indicator, r) || (0x1f3fb <= r && r <= 0x1f3ff) || (0x1100 <= r && r <= 0x11ff)
}
