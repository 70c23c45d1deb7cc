package importer

import (
	"image"
	"slices"
)

// layPaths joins each door to the paths that are there already, by a way that keeps clear of walls and seldom turns.
func (m *maze) layPaths() {
	doors := m.stretches(func(p image.Point) bool { return m.at(p).tile == door })
	// The longest way is laid first, and so becomes the main road.
	slices.SortStableFunc(doors, func(a, b []image.Point) int { return a[0].X - b[0].X })
	if len(doors) > 2 {
		doors[1], doors[len(doors)-1] = doors[len(doors)-1], doors[1]
	}
	for i, tiles := range doors[:min(len(doors), maxPaths)] {
		way := tiles
		if i > 0 {
			way = append(m.wayToPath(tiles[0]), tiles...)
		}
		for _, p := range way {
			r := block(p, 2, 2)
			if m.at(p).tile == door {
				r = block(p.Add(sides[2]), 1, 3)
			}
			for _, c := range m.within(r) {
				if c.tile == grass && !c.solid {
					c.tile = dirt
				}
			}
		}
	}
}

// maxPaths bounds the searches, each of which may cross the map.
const maxPaths = 100

// wayToPath is Dijkstra's search, with a bucket for each cost. It returns nil if there is no way.
func (m *maze) wayToPath(from image.Point) (way []image.Point) {
	const turn, cramped, garden = 8, 3, 6
	type step struct {
		at      image.Point
		heading int
	}
	type move struct{ from, to step }
	came, buckets := map[step]step{}, [][]move{{{step{from, 0}, step{from, 0}}}}
	for cost := 0; cost != len(buckets); cost++ { // they grow as they are read
		for _, mv := range buckets[cost] {
			if _, seen := came[mv.to]; seen {
				continue
			}
			if came[mv.to] = mv.from; m.at(mv.to.at).tile == dirt {
				for s := mv.from; s.at != from; s = came[s] {
					way = append(way, s.at)
				}
				return way
			}
			for heading, side := range sides {
				next, more := mv.to.at.Add(side), 1
				if c := m.at(next); c.inside || c.solid || !c.walkable() {
					continue
				} else if c.arena != "" {
					more += garden
				}
				if heading != mv.to.heading {
					more += turn
				}
				if m.any(block(next, 2, 2).Inset(-1), func(c *cell) bool { return !c.walkable() }) {
					more += cramped
				}
				for len(buckets) <= cost+more {
					buckets = append(buckets, nil)
				}
				buckets[cost+more] = append(buckets[cost+more], move{mv.to, step{next, heading}})
			}
		}
	}
	return nil
}

// growForest fills the empty land about the town, which the maze leaves open and its pictures hide.
func (m *maze) growForest() {
	const clearing = 2
	town := func(c *cell) bool { return c.inside || c.arena != "" || c.tile == dirt }
	for _, p := range m.flood(m.bounds.Min, map[image.Point]bool{}, func(p image.Point) bool { return !m.near(p, clearing, town) }) {
		m.at(p).tile = tree
	}
	m.fillUnreached()
}

// plant fills the parks and gardens, and scatters flowers, trees and lamps.
func (m *maze) plant() {
	const pond = 20 // tiles
	for _, patch := range m.stretches(func(p image.Point) bool { return m.at(p).tile == grass && m.at(p).solid }) {
		for _, p := range patch {
			switch c := m.at(p); {
			case !openAir().MatchString(c.sector):
				c.tile = corn
			case len(patch) >= pond:
				c.tile = water
			case !m.put('A', block(p, 2, 2), grass) && c.tile == grass:
				c.tile = flowers
			}
		}
	}
	for p, c := range m.all {
		bare := func(steps int) bool {
			return !m.any(block(p, 2, 2).Inset(-steps), func(n *cell) bool { return n.tile != grass && n.tile != flowers || n.arena != "" })
		}
		switch chance := scatter(p); {
		case c.tile != grass, slices.ContainsFunc(m.places, func(house *place) bool { return house.indoors && p.In(house.area) }):
		case c.arena != "" && m.near(p, 1, tileIs(corn)):
			c.tile = soil
		case m.beside(p, tileIs(dirt)) && chance < 30 && !m.near(p, 9, tileIs('L')) && !m.near(p, 1, func(n *cell) bool { return n.inside }):
			m.put('L', block(p, 1, 1), grass)
		case chance < 6 && bare(2):
			m.put("TA"[chance%2], block(p, 2, 2), grass)
		case chance > 95, c.object != "" && chance > 60, chance > 70 && m.at(p.Add(sides[2])).tile == wall:
			c.tile = flowers
		}
	}
	m.fillUnreached()
}
