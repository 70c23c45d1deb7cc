package wire

import (
	"grokbox/palettes"
	"grokbox/tui/grid"
)

// pen is a terminal's graphic rendition, or the one that a cell needs.
type pen struct {
	fg, bg palettes.Color
	attr   grid.Attr
	either bool // a half block, which the other half block draws with the colours swapped
}

// anyColor stands for a colour that is not known, or that does not matter.
const anyColor = ^palettes.Color(0)

// hash spreads pens over the slots of a table.
func (p pen) hash() uint32 {
	return (uint32(p.fg)*0x9e3779b1 ^ uint32(p.bg)*0x85ebca77 ^ uint32(p.attr)*0xc2b2ae3d) >> (32 - slotBits)
}

// plain is the one spelling of all cells that look like c.
func plain(c grid.Cell) grid.Cell {
	if c.Rune == 0 {
		c.Rune = ' '
	}
	if c.Rune == grid.Lower && swappable(c) {
		c = grid.Cell{Rune: grid.Upper, Fg: c.Bg, Bg: c.Fg}
	}
	if c.Rune == grid.Upper && swappable(c) && c.Fg == c.Bg {
		c.Rune = ' '
	}
	if c.Rune == ' ' && c.Attr&grid.Reverse == 0 {
		c.Fg, c.Attr = anyColor, 0
	}
	return c
}

func swappable(c grid.Cell) bool {
	return c.Attr == 0 && c.Fg != palettes.Default && c.Bg != palettes.Default
}

// penFor is the pen that the plain cell c needs.
func penFor(c grid.Cell) pen {
	if c.Rune == grid.Upper && swappable(c) {
		return pen{fg: min(c.Fg, c.Bg), bg: max(c.Fg, c.Bg), either: true}
	}
	return pen{fg: c.Fg, bg: c.Bg, attr: c.Attr}
}

// glyph is the character with which p draws c, or 0 if it cannot.
func (p pen) glyph(c grid.Cell) rune {
	switch c = plain(c); {
	case c.Rune < 0:
		return 0
	case c.Fg == anyColor && c.Bg == p.bg && p.attr&grid.Reverse == 0:
		return ' '
	case c.Attr != p.attr:
		return 0
	case c.Fg == p.fg && c.Bg == p.bg:
		return c.Rune
	case c.Fg == p.bg && c.Bg == p.fg && c.Rune == grid.Upper && swappable(c):
		return grid.Lower
	}
	return 0
}

// toward is the pen nearest to p that meets need.
func (p pen) toward(need pen) pen {
	switch {
	case need.fg == anyColor:
		return pen{fg: p.fg, bg: need.bg, attr: p.attr &^ grid.Reverse}
	case need.either && (need.fg == p.bg || need.bg == p.fg):
		return pen{fg: need.bg, bg: need.fg}
	}
	return pen{fg: need.fg, bg: need.bg, attr: need.attr}
}

// The order in which groups are taken. Blanks wait until the other groups on
// their background are done, as most get written beside those for free.
const (
	rankBest  = iota // keeps the background
	rankBlank        // blanks on this background
	rankKeepsForeground
	rankNewColors
	rankWorst // blanks on another background
)

func (p pen) rank(need pen) int {
	next, blank := p.toward(need), need.fg == anyColor
	switch {
	case next.bg == p.bg && !blank:
		return rankBest
	case next.bg == p.bg:
		return rankBlank
	case blank:
		return rankWorst
	case next.fg == p.fg:
		return rankKeepsForeground
	}
	return rankNewColors
}

var attrCodes = [...]struct {
	attr    grid.Attr
	on, off string
}{
	{grid.Bold, "1;", "22;"},
	{grid.Italic, "3;", "23;"},
	{grid.Reverse, "7;", "27;"},
}

// appendSGR adds the one sequence that changes p to next, which differs from it.
func (p pen) appendSGR(out []byte, next pen) []byte {
	out = append(out, "\x1b["...)
	if p.attr != next.attr {
		out = appendAttrs(out, p.attr, next.attr)
	}
	if p.fg != next.fg {
		out = appendColor(out, next.fg, 30)
	}
	if p.bg != next.bg {
		out = appendColor(out, next.bg, 40)
	}
	out[len(out)-1] = 'm'
	return out
}

func appendAttrs(out []byte, from, to grid.Attr) []byte {
	for _, code := range attrCodes {
		switch {
		case from&^to&code.attr != 0:
			out = append(out, code.off...)
		case to&^from&code.attr != 0:
			out = append(out, code.on...)
		}
	}
	return out
}

// appendColor adds c's parameters; base is 30 for a foreground and 40 for a background.
func appendColor(out []byte, c palettes.Color, base int) []byte {
	parameters := func(numbers ...int) []byte {
		for _, n := range numbers {
			out = append(appendNumber(out, n), ';')
		}
		return out
	}
	switch n := int(c.Index()); c.Depth() {
	case palettes.Colors16:
		return parameters(base + n%8 + n/8*60)
	case palettes.Colors256:
		return parameters(base+8, 5, n)
	case palettes.TrueColor:
		r, g, b := c.RGB()
		return parameters(base+8, 2, int(r), int(g), int(b))
	default:
		return parameters(base + 9)
	}
}
