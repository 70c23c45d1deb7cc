package importer

import (
	"image"
	"math"
	"slices"

	"grokbox/world"
)

// build works out the walls and the ground, and then the places.
func (m *maze) build() {
	m.findBuildings()
	for p, c := range m.all {
		other := func(n *cell) bool {
			return n.outside() || n.sector != c.sector && !n.solid || n.arena != c.arena && !n.solid
		}
		switch {
		case c.outside() && c.solid && c.arena == "":
			c.tile = tree
		case c.outside():
			c.tile = grass
		case c.solid && (c.arena == "" || m.near(p, 1, (*cell).outside) || m.beside(p, other)):
			c.tile = wall
		default: // what is solid within a room is its furniture
			c.tile = floor
		}
	}
	m.fillUnreached()
	m.hangDoors()
	m.fillUnreached()
	m.layPaths()
	m.growForest()
	var town image.Rectangle
	for p, c := range m.all {
		if c.tile != tree {
			town = town.Union(block(p, 1, 1))
		}
	}
	m.bounds = town.Inset(-margin).Intersect(m.bounds)
	m.survey()
}

// findBuildings goes by the sectors, which are painted loosely: some take in a strip of lawn, and some leave out a wall.
func (m *maze) findBuildings() {
	for _, c := range m.all {
		c.inside = c.sector != "" && !openAir().MatchString(c.arena) && !openAir().MatchString(c.sector)
	}
	room := func(c *cell) bool { return c.inside && c.arena != "" }
	var lawn, walls []image.Point
	for p, c := range m.all {
		if c.inside && !c.solid && c.arena == "" && !m.near(p, 1, room) && m.beside(p, func(n *cell) bool { return n.outside() && !n.solid }) {
			lawn = append(lawn, p)
		} else if c.outside() && c.solid && m.near(p, 1, room) {
			walls = append(walls, p)
		}
	}
	for _, p := range lawn {
		m.at(p).inside = false
	}
	for _, p := range walls {
		for _, n := range m.within(block(p, 1, 1).Inset(-1)) {
			if c := m.at(p); room(n) {
				c.inside, c.sector, c.arena = true, n.sector, ""
			}
		}
	}
}

// fillUnreached leaves only the stretch of ground that has the most rooms on it. The rest is forest or wall.
func (m *maze) fillUnreached() {
	all := m.stretches(func(p image.Point) bool { return m.at(p).walkable() })
	rooms := world.Mapped(all, func(stretch []image.Point) int {
		return len(world.Only(stretch, func(p image.Point) bool { return m.at(p).arena != "" }))
	})
	if len(all) == 0 {
		return
	}
	town := slices.Index(rooms, slices.Max(rooms))
	for _, p := range slices.Concat(slices.Delete(all, town, town+1)...) {
		if c := m.at(p); c.inside {
			c.tile = wall
		} else {
			c.tile = tree
		}
	}
}

// hangDoors makes a door of each gap in an outer wall, or of the middle of a wide one.
func (m *maze) hangDoors() {
	const wide = 2
	through := func(p image.Point) bool {
		return slices.ContainsFunc(sides[:], func(side image.Point) bool {
			return m.at(p.Add(side)).tile == grass && m.at(p.Sub(side)).tile == floor && !m.near(p.Sub(side), 1, (*cell).outside)
		})
	}
	for _, gap := range m.stretches(func(p image.Point) bool { return m.at(p).tile == floor && m.near(p, 1, (*cell).outside) }) {
		doors := world.Only(gap, through)
		if extra := len(doors) - wide; extra > 0 {
			doors = doors[extra/2:][:wide]
		}
		// It closes from the ends toward the door, so that there is always a way round the next tile.
		middle := world.Point(slices.Concat(doors, gap)[0])
		slices.SortStableFunc(gap, func(a, b image.Point) int { return middle.Apart(world.Point(b)) - middle.Apart(world.Point(a)) })
		for _, p := range gap {
			if !slices.Contains(doors, p) {
				m.put(wall, block(p, 1, 1), floor)
			}
		}
		for _, p := range doors {
			m.at(p).tile = door
		}
	}
}

// makeBed puts a bed in a room, as near as can be to where the maze has one, and returns the tile to sleep on.
func (m *maze) makeBed(home *place, arena string) *world.Point {
	var room, marked []image.Point
	for p, c := range m.within(home.area) {
		if c.sector == home.sector && world.KeyOf(c.arena) == world.KeyOf(arena) {
			if room = append(room, p); c.object == "bed" {
				marked = append(marked, p)
			}
		}
	}
	distance := func(p image.Point) int {
		least := math.MaxInt32
		for _, bed := range marked[:min(len(marked), 1)] {
			least = world.Point(p).Apart(world.Point(bed))
		}
		return least
	}
	slices.SortStableFunc(room, func(a, b image.Point) int { return distance(a) - distance(b) })
	for _, p := range room {
		if m.put('b', block(p, 2, 2), floor) {
			return new(world.Point(p.Add(image.Pt(0, 1)).Sub(m.bounds.Min)))
		}
	}
	return nil
}

// piece is one of our things, and the objects that it stands in for.
type piece struct {
	objects    pattern
	tile       byte
	wide, tall int
}

// pieces are tried in turn, so a small one follows a large one for the same object.
var pieces = []piece{
	{lazily(`counter|podium`), 'K', 3, 1},
	{lazily(`cooking`), 'h', 3, 1},
	{lazily(`cooking|toaster|kitchen`), 'k', 2, 1},
	{lazily(`shel|closet|blackboard`), 's', 2, 1},
	{lazily(`(room|library|pool) table`), 'f', 3, 2},
	{lazily(`computer|console|piano`), 'm', 3, 1},
	{lazily(`desk|table|seating|easel`), 't', 2, 1},
	{lazily(`sofa`), 'r', 3, 2},
	{lazily(`seating|sofa|chair|toilet`), 'e', 1, 1},
	{lazily(`shower|sink`), 'u', 1, 1},
	{lazily(`refrigerator|closet|weight`), 'x', 1, 1},
}

// furnish draws all that is only for the look of the place.
func (m *maze) furnish() {
	m.plant()
	// The maze marks where somebody stands to use a thing. The thing itself is whatever is solid beside that.
	for _, solid := range []bool{true, false} {
		for p, c := range m.all {
			if c.tile == floor && c.solid == solid {
				m.putPiece(p)
			}
		}
	}
	for p, c := range m.all {
		below, spaced := m.at(p.Add(sides[0])), p.X%3 == 0 && m.at(p.Add(sides[1])).tile == wall && m.at(p.Add(sides[3])).tile == wall
		if c.tile == wall && below.outside() && m.at(p.Add(sides[2])).tile != wall && spaced {
			c.tile = window
		} else if c.tile == floor && c.solid && scatter(p) < 12 && m.beside(p, tileIs(wall)) {
			m.put('P', block(p, 1, 1), floor)
		}
	}
}

func (m *maze) putPiece(p image.Point) {
	c := m.at(p)
	for _, piece := range pieces {
		r := block(p, piece.wide, piece.tall)
		wanted := func(n *cell) bool {
			return n.object != "" && n.arena == c.arena && piece.objects().MatchString(n.object)
		}
		if c.solid && (!m.near(p, 1, wanted) || m.any(block(p, piece.wide, 1), func(n *cell) bool { return !n.solid })) {
			continue
		}
		if !c.solid && (!wanted(c) || m.any(r.Inset(-1), func(n *cell) bool { return n.tile == piece.tile || n.solid && n.tile != wall && !n.walkable() })) {
			continue
		}
		if m.put(piece.tile, r, floor) {
			return
		}
	}
}
