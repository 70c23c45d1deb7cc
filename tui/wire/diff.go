package wire

import (
	"slices"
	"sync"

	"grokbox/tui/grid"
)

// Keep is the Rune of a cell that a patch must leave alone, because something
// else is drawn there.
const Keep rune = -2

// Diff makes p the patch from one grid to another, reusing p's memory, and brings from up to date.
// If their sizes differ, nothing is assumed of the screen and every cell is written.
func (p *Patch) Diff(from, to grid.Grid) {
	e := encoders.Get().(*encoder)
	e.begin(p, to)
	e.collect(from)
	for len(e.groups) > 0 {
		e.writeGroup(e.takeGroup())
	}
	e.end()
	encoders.Put(e)
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

// groupSlots is far more than a frame has pens. A map would be a fifth of the work.
const (
	slotBits   = 12
	groupSlots = 1 << slotBits
)

// encoder is the working state of one Diff. Cells are numbered in reading order.
type encoder struct {
	cursor
	to      grid.Grid
	pending []bool  // the cell has yet to be written
	next    []int32 // the next cell of the same group, or 0
	groups  []group
	groupOf [groupSlots]uint16 // by the hash of a pen: 1 + its place in groups, or 0
}

// group is the changed cells that one pen can write.
type group struct {
	need        pen
	first, last int32
	slot        uint32
}

func (e *encoder) begin(p *Patch, to grid.Grid) {
	p.bytes, p.anchors = p.bytes[:0], p.anchors[:0]
	e.cursor = cursor{patch: p, pen: pen{fg: anyColor, bg: anyColor}}
	e.to = to
	n := to.W * to.H
	e.pending = slices.Grow(e.pending[:0], n)[:n] // left all false by the last Diff
	e.next = slices.Grow(e.next[:0], n)[:n]
}

func (e *encoder) end() {
	if e.pen.attr != 0 {
		e.patch.bytes = append(e.patch.bytes, "\x1b[m"...)
	}
	e.patch, e.to = nil, grid.Grid{}
}

// stride is how many cells are compared at once. Nearly all are unchanged.
const stride = 16

func (e *encoder) collect(from grid.Grid) {
	known := from.W == e.to.W && from.H == e.to.H
	for y := range e.to.H {
		row := e.to.Row(y)
		if !known {
			for x, c := range row {
				e.add(y*e.to.W+x, c)
			}
			continue
		}
		was := from.Row(y)
		for x := 0; x < len(row); {
			end := min(x+stride, len(row))
			if end-x == stride && *(*[stride]grid.Cell)(row[x:]) == *(*[stride]grid.Cell)(was[x:]) {
				x = end
			}
			for ; x < end; x++ {
				if row[x] == was[x] {
					continue
				}
				if plain(row[x]) != plain(was[x]) {
					e.add(y*e.to.W+x, row[x])
				}
				was[x] = row[x]
			}
		}
	}
}

func (e *encoder) add(i int, c grid.Cell) {
	if c.Rune == grid.Tail || c.Rune == Keep {
		return
	}
	e.pending[i], e.next[i] = true, 0
	need := penFor(plain(c))
	for slot := need.hash(); ; slot = (slot + 1) % groupSlots {
		n := int(e.groupOf[slot]) - 1
		if n < 0 {
			if len(e.groups) < groupSlots/2 { // past that, a new pen gets a group for each cell
				e.groupOf[slot] = uint16(len(e.groups) + 1)
			}
			e.groups = append(e.groups, group{need, int32(i), int32(i), slot})
			return
		}
		if g := &e.groups[n]; g.need == need {
			e.next[g.last], g.last = int32(i), int32(i)
			return
		}
	}
}

// takeGroup removes and returns the group that is cheapest to go on to.
func (e *encoder) takeGroup() group {
	best, lowest := 0, rankWorst+1
	for i := range e.groups {
		if r := e.pen.rank(e.groups[i].need); r < lowest {
			if best, lowest = i, r; r == rankBest {
				break
			}
		}
	}
	g := e.groups[best]
	e.groupOf[g.slot] = 0
	e.groups = slices.Delete(e.groups, best, best+1)
	return g
}

func (e *encoder) writeGroup(g group) {
	for i := int(g.first); ; {
		if e.pending[i] {
			e.setPen(e.pen.toward(g.need))
			e.writeRun(i%e.to.W, i/e.to.W)
		}
		if i = int(e.next[i]); i == 0 {
			return
		}
	}
}

// writeRun writes the cell at (x, y) and, since they then cost no move, all
// the pending cells on either side that the pen can write too.
func (e *encoder) writeRun(x, y int) {
	row, pending := e.to.Row(y), e.pending[y*e.to.W:][:e.to.W]
	ready := func(x int) bool { return pending[x] && e.pen.glyph(row[x]) != 0 }
	for x > 0 && ready(x-1) {
		x--
	}
	for e.reach(x, y); x < len(row) && ready(x); {
		pending[x] = false
		width := 1
		if x+1 < len(row) && row[x+1].Rune == grid.Tail {
			width = 2
		}
		if !e.placed {
			e.moveTo(x, y)
		}
		e.put(e.pen.glyph(row[x]), width)
		x += width
	}
	if x == len(row) {
		e.placed = false // this may be the screen's last column, where the cursor sticks
	}
}

// reach takes the cursor to (x, y). Over a short gap, writing again what is
// there is cheaper than a move.
func (e *encoder) reach(x, y int) {
	if gap := x - e.x; e.placed && y == e.y && 0 < gap && gap < stepBytes(gap) {
		over := e.to.Row(y)[e.x:x]
		if !slices.ContainsFunc(over, func(c grid.Cell) bool { return !oneByte(e.pen.glyph(c)) }) {
			for _, c := range over {
				e.put(e.pen.glyph(c), 1)
			}
		}
	}
	e.moveTo(x, y)
}

func oneByte(r rune) bool { return ' ' <= r && r <= '~' }
