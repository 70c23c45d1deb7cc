package wire

import (
	"unicode"

	"grokbox/tui/grid"
)

// cursor writes a patch and tracks the state that it leaves the terminal in.
type cursor struct {
	patch  *Patch
	pen    pen
	x, y   int
	placed bool // x and y can be relied on
}

// firstEmoji is where the characters begin whose width terminals disagree on.
const firstEmoji = 0x2600

func (c *cursor) setPen(p pen) {
	if p != c.pen {
		c.patch.bytes = c.pen.appendSGR(c.patch.bytes, p)
		c.pen = p
	}
}

func (c *cursor) put(r rune, width int) {
	c.patch.bytes = grid.AppendGlyph(c.patch.bytes, r)
	c.x += width
	if width > 1 || r >= firstEmoji || r > unicode.MaxLatin1 && r < '─' && unicode.IsMark(r) {
		c.placed = false // so a terminal that thinks otherwise spoils one cell only
	}
}

// moveTo takes the shortest way to (x, y).
func (c *cursor) moveTo(x, y int) {
	p, dx, dy := c.patch, x-c.x, y-c.y
	c.x, c.y = x, y
	if !c.placed || acrossBytes(dx)+stepBytes(dy) > anchorBytes {
		p.anchors = append(p.anchors, anchor{int32(len(p.bytes)), uint16(x), uint16(y)})
		c.placed = true
		return
	}
	if backspaces(dx) {
		p.bytes = append(p.bytes, "\b\b\b"[:-dx]...)
	} else {
		p.bytes = appendStep(p.bytes, dx, 'D', 'C')
	}
	p.bytes = appendStep(p.bytes, dy, 'A', 'B')
}

func backspaces(dx int) bool { return -3 <= dx && dx < 0 }

func acrossBytes(dx int) int {
	if backspaces(dx) {
		return -dx
	}
	return stepBytes(dx)
}

// stepBytes is the length of what appendStep adds.
func stepBytes(n int) int {
	switch n = max(n, -n); {
	case n == 0:
		return 0
	case n == 1:
		return 3
	case n < 10:
		return 4
	case n < 100:
		return 5
	}
	return 6
}

func appendStep(out []byte, n int, back, forth byte) []byte {
	if n == 0 {
		return out
	}
	if n < 0 {
		n, forth = -n, back
	}
	out = append(out, "\x1b["...)
	if n > 1 {
		out = appendNumber(out, n)
	}
	return append(out, forth)
}
