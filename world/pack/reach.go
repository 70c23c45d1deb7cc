package pack

import (
	"maps"
	"slices"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

// checkReach makes sure that a body can walk from any place to any other.
func (l *loader) checkReach() {
	l.reached, l.Floors = mainland(l.Map), map[world.Place][]world.Point{}
	for i := range l.Map.Sites {
		site := &l.Map.Sites[i]
		floor := slices.DeleteFunc(l.Map.Floor(site), func(tile world.Point) bool { return !l.reached[tile] })
		l.Floors[site.Key] = slices.Clone(floor[:min(len(floor), floorKept)])
		written := slices.IndexFunc(l.doc.Places, func(p place) bool { return p.Key == site.Key })
		at := func() tomlfile.Spot { return l.at("places").Nth(written) }
		if len(floor) == 0 && !site.Round() && written >= 0 {
			l.Addf(at(), "%s cannot be reached: give it a door and a clear way from the rest of the map, and put it before any place that covers it", site.Key)
			continue
		}
		if len(floor) == 0 && !site.Round() { // every tile is some other place's
			l.Floors[site.Key] = slices.SortedFunc(maps.Keys(l.reached), byRow)[:min(len(l.reached), floorKept)]
		}
		for _, tile := range slices.Concat(site.Stands, site.Stops) {
			if !l.reached[tile] {
				l.Addf(at(), "nobody can get to %d,%d in %s: choose a clear tile", tile.X, tile.Y, site.Key)
			}
		}
	}
	if len(l.reached) < world.MaxStage {
		l.Addf(l.at("layout"), "only %d tiles can be walked on together: clear at least %d", len(l.reached), world.MaxStage)
	}
}

func byRow(a, b world.Point) int { return (a.Y-b.Y)*MaxWidth + a.X - b.X }

// mainland returns the largest stretch of tiles that can be walked.
func mainland(m *world.Map) map[world.Point]bool {
	seen := make([]bool, m.Width*m.Height)
	var largest []world.Point
	for i := range seen {
		var stretch []world.Point
		visit := func(tile world.Point) {
			if m.Walkable(tile) && !seen[tile.Y*m.Width+tile.X] {
				seen[tile.Y*m.Width+tile.X], stretch = true, append(stretch, tile)
			}
		}
		visit(world.Point{X: i % m.Width, Y: i / m.Width})
		for next := 0; next != len(stretch); next++ { // it grows as it is read
			for _, direction := range world.Compass {
				visit(stretch[next].Add(direction.Offset()))
			}
		}
		if len(stretch) > len(largest) {
			largest = stretch
		}
	}
	tiles := make(map[world.Point]bool, len(largest))
	for _, tile := range largest {
		tiles[tile] = true
	}
	return tiles
}

// bedsOf returns the bottom left tile of each bed.
func bedsOf(m *world.Map) (corners []world.Point) {
	bed := func(x, y int) bool {
		return m.Holds(world.Point{X: x, Y: y}) && m.TileAt(world.Point{X: x, Y: y}) == world.Bed
	}
	for y := range m.Height {
		for x := range m.Width {
			if bed(x, y) && !bed(x-1, y) && !bed(x, y+1) {
				corners = append(corners, world.Point{X: x, Y: y})
			}
		}
	}
	return corners
}

// checkPlace reports whether a place is on the map, and says so at a spot if not.
func (l *loader) checkPlace(place world.Place, at func() tomlfile.Spot) bool {
	if !l.Map.Has(place) {
		keys := world.Mapped(l.Map.Sites, func(s world.Site) world.Place { return s.Key })
		l.Addf(at(), "there is no place %q: %s", place, tomlfile.Suggest(place, keys))
	}
	return l.Map.Has(place)
}
