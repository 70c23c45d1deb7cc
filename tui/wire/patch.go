// Package wire turns the difference between two grids into terminal output.
//
// SSH has no compression here and a colour costs far more than a cursor move,
// so cells are not written in reading order. They are grouped by their pair of
// colours, and the groups are chained so that each needs at most one new
// colour where that can be done. Only CUP, CUU, CUD, CUF, CUB, backspace and
// SGR are used, which every terminal has.
package wire

import (
	"image"
	"strconv"
)

// Patch is output that turns one grid into another, wherever on the screen
// the grid lies. It expects and leaves every text attribute off, and it expects
// line wrap to be off. The zero value changes nothing.
type Patch struct {
	bytes   []byte
	anchors []anchor
}

// anchor is a place in a patch where the cursor is put at an absolute
// position. These few bytes are all that depends on where the grid lies.
type anchor struct {
	offset int32
	x, y   uint16
}

// anchorBytes is the usual length of an absolute move, as in ESC[12;34H.
const anchorBytes = 8

// Len is about how many bytes the patch takes, and 0 if it changes nothing.
func (p *Patch) Len() int { return len(p.bytes) + anchorBytes*len(p.anchors) }

// Set makes p a copy of q. It reuses p's memory, unless that is far more than
// q needs, so that one large change does not stay with p for good.
func (p *Patch) Set(q *Patch) {
	const spare = 4 << 10
	if cap(p.bytes) > 2*len(q.bytes)+spare {
		*p = Patch{}
	}
	p.bytes, p.anchors = append(p.bytes[:0], q.bytes...), append(p.anchors[:0], q.anchors...)
}

// Append adds the patch to out for a grid whose top left cell is at origin.
func (p *Patch) Append(out []byte, origin image.Point) []byte {
	var done int32
	for _, a := range p.anchors {
		out = append(out, p.bytes[done:a.offset]...)
		out = append(out, "\x1b["...)
		out = appendNumber(out, origin.Y+int(a.y)+1)
		out = append(out, ';')
		out = appendNumber(out, origin.X+int(a.x)+1)
		out = append(out, 'H')
		done = a.offset
	}
	return append(out, p.bytes[done:]...)
}

// appendNumber is strconv.AppendInt, made quick for the small numbers that
// every viewer's every frame needs.
func appendNumber(out []byte, n int) []byte {
	switch {
	case n < 10:
		return append(out, byte('0'+n))
	case n < 100:
		return append(out, byte('0'+n/10), byte('0'+n%10))
	case n < 1000:
		return append(out, byte('0'+n/100), byte('0'+n/10%10), byte('0'+n%10))
	default:
		return strconv.AppendInt(out, int64(n), 10)
	}
}
