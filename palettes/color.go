// Package palettes holds Grokbox's colours and pixel art. Both are embedded
// text files that an artist can edit without reading Go: see docs/art.md.
package palettes

// Depth is how many colours a terminal can show.
type Depth uint8

// The depths, from the poorest to the richest.
const (
	NoColor Depth = iota
	Colors16
	Colors256
	TrueColor

	depths = iota
)

func (d Depth) String() string {
	return [depths]string{"no colour", "16 colours", "256 colours", "truecolor"}[d]
}

// Next is the depth below d, and the richest after the poorest.
func (d Depth) Next() Depth { return (d + depths - 1) % depths }

// Color is a colour as a terminal is told it: its own default, one of 16, one
// of 256, or RGB. Colors are comparable, and the zero value is Default.
type Color uint32

// Default is the terminal's own foreground or background.
const Default Color = 0

// Basic is one of the 16 ANSI colours.
func Basic(n uint8) Color { return Color(Colors16)<<24 | Color(n&15) }

// Indexed is one of xterm's 256 colours.
func Indexed(n uint8) Color { return Color(Colors256)<<24 | Color(n) }

// RGB is a 24-bit colour.
func RGB(r, g, b uint8) Color {
	return Color(TrueColor)<<24 | Color(r)<<16 | Color(g)<<8 | Color(b)
}

// Depth says which kind of colour c is. It is NoColor for Default.
func (c Color) Depth() Depth { return Depth(c >> 24) }

// Index is the number of a Basic or Indexed colour.
func (c Color) Index() uint8 { return uint8(c) }

// RGB is the colour's channels: xterm's for a numbered colour, black for Default.
func (c Color) RGB() (r, g, b uint8) {
	n := c.Index()
	switch {
	case c.Depth() == TrueColor || c == Default:
		return uint8(c >> 16), uint8(c >> 8), n
	case n < 16:
		return (RGB(0, 0, 0) | xtermBasic[n]).RGB()
	case n < 232:
		n -= 16
		return xtermCube[n/36], xtermCube[n/6%6], xtermCube[n%6]
	default:
		grey := 8 + 10*(n-232)
		return grey, grey, grey
	}
}

var (
	xtermCube  = [6]uint8{0, 95, 135, 175, 215, 255}
	xtermBasic = [16]Color{
		0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
		0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
	}
)

// Mix is the RGB colour that lies the given share of the way from c to other.
func (c Color) Mix(other Color, share float64) Color {
	mix := func(a, b uint8) uint8 { return uint8(float64(a)*(1-share) + float64(b)*share + 0.5) }
	r, g, b := c.RGB()
	r2, g2, b2 := other.RGB()
	return RGB(mix(r, r2), mix(g, g2), mix(b, b2))
}
