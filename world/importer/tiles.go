package importer

import (
	"image"
	"iter"
	"slices"
	"strings"
)

// Tiles of the default legend.
const (
	grass, flowers, tree, dirt, water, soil, corn = '.', '*', 'T', ':', '~', ',', 'Y'
	wall, window, door, floor                     = '#', 'w', 'D', '_'

	walkable = ".*:,YD_rb"
)

var sides = [...]image.Point{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}

func block(at image.Point, wide, tall int) image.Rectangle {
	return image.Rectangle{at, at.Add(image.Pt(wide, tall))}
}

// at has solid forest go on for ever.
func (m *maze) at(p image.Point) *cell {
	if !p.In(m.bounds) {
		return &cell{solid: true, tile: tree}
	}
	return &m.cells[p.Y*m.width+p.X]
}

func (m *maze) within(r image.Rectangle) iter.Seq2[image.Point, *cell] {
	return func(yield func(image.Point, *cell) bool) {
		for i := range r.Dx() * r.Dy() {
			if p := r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx())); !yield(p, m.at(p)) {
				return
			}
		}
	}
}

func (m *maze) all(yield func(image.Point, *cell) bool) { m.within(m.bounds)(yield) }

func (m *maze) any(r image.Rectangle, is func(*cell) bool) bool {
	for _, c := range m.within(r) {
		if is(c) {
			return true
		}
	}
	return false
}

// near reports whether there is such a cell within some steps, corners included.
func (m *maze) near(p image.Point, steps int, is func(*cell) bool) bool {
	return m.any(block(p, 1, 1).Inset(-steps), is)
}

func (m *maze) beside(p image.Point, is func(*cell) bool) bool {
	return slices.ContainsFunc(sides[:], func(side image.Point) bool { return is(m.at(p.Add(side))) })
}

func (c *cell) walkable() bool { return c.tile != 0 && strings.IndexByte(walkable, c.tile) >= 0 }
func (c *cell) outside() bool  { return !c.inside }

func tileIs(tile byte) func(*cell) bool { return func(c *cell) bool { return c.tile == tile } }

// flood returns the tiles that can be got to from one, nearest first, and marks them as seen.
func (m *maze) flood(from image.Point, seen map[image.Point]bool, passes func(image.Point) bool) (stretch []image.Point) {
	visit := func(p image.Point) {
		if !seen[p] && p.In(m.bounds) && passes(p) {
			seen[p], stretch = true, append(stretch, p)
		}
	}
	visit(from)
	for next := 0; next != len(stretch); next++ { // it grows as it is read
		for _, side := range sides {
			visit(stretch[next].Add(side))
		}
	}
	return stretch
}

// stretches yields each group of touching cells of a kind.
func (m *maze) stretches(is func(image.Point) bool) (all [][]image.Point) {
	seen := map[image.Point]bool{}
	for p := range m.all {
		if stretch := m.flood(p, seen, is); len(stretch) > 0 {
			all = append(all, stretch)
		}
	}
	return all
}

// blocks reports whether filling a rectangle might cut one side of it off from another.
func (m *maze) blocks(r image.Rectangle) bool {
	const detour = 3
	var around []image.Point
	for p, c := range m.within(r.Inset(-1)) {
		if straight := p.X >= r.Min.X && p.X < r.Max.X || p.Y >= r.Min.Y && p.Y < r.Max.Y; straight && !p.In(r) && c.walkable() {
			if c.tile == door {
				return true
			}
			around = append(around, p)
		}
	}
	seen := map[image.Point]bool{}
	if len(around) > 0 {
		m.flood(around[0], seen, func(p image.Point) bool {
			return p.In(r.Inset(-detour)) && !p.In(r) && m.at(p).walkable() && m.at(p).tile != 'b'
		})
	}
	return slices.ContainsFunc(around, func(p image.Point) bool { return !seen[p] && m.at(p).tile != 'b' })
}

// put stands something on a kind of ground, if there is room and it is in nobody's way.
func (m *maze) put(tile byte, r image.Rectangle, ground byte) bool {
	if m.any(r, func(c *cell) bool { return c.tile != ground || c.kept }) || m.blocks(r) {
		return false
	}
	for _, c := range m.within(r) {
		c.tile = tile
	}
	return true
}

// scatter is a number below 100 that looks random, and is always the same for a tile.
func scatter(p image.Point) int {
	return int(uint32(p.X*73856093^p.Y*19349663) * 2654435761 >> 8 % 100)
}
