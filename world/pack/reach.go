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
	beds := bedsOf(l.Map)
	for i := range l.Map.Sites {
		site := &l.Map.Sites[i]
		all := l.Map.Floor(site)
		floor := l.reachable(all)
		l.Floors[site.Key] = floor
		at := l.at("places").Nth(slices.IndexFunc(l.doc.Places, func(p place) bool { return p.Key == site.Key }))
		switch {
		case site.Round():
		case len(floor) == 0 && (i == len(l.Map.Sites)-1 || l.standIn): // every tile is some other place's
			l.Floors[site.Key] = slices.SortedFunc(maps.Keys(l.reached), byRow)[:min(len(l.reached), floorKept)]
		case len(all) == 0:
			l.Addf(at, "%s has no tile of its own to stand on: widen its area, or put it before any place that covers it", site.Key)
		case len(floor) == 0 || site.Indoors && l.shutIn(site, all):
			l.Addf(at, "%s cannot be reached: give it a door, D, and a clear way from the rest of the map", site.Key)
		default:
			for _, bed := range beds {
				if l.Map.SiteAt(bed) == site && l.Map.Walkable(bed) && !l.reached[bed] {
					l.Addf(at, "the bed at %d,%d in %s cannot be reached: clear a way to it", bed.X, bed.Y, site.Key)
				}
			}
		}
		for _, tile := range slices.Concat(site.Stands, site.Stops) {
			l.checkTile(tile, at)
		}
	}
	if len(l.reached) < world.MaxStage {
		l.Addf(l.at("layout"), "only %d tiles can be walked on together: clear at least %d", len(l.reached), world.MaxStage)
	}
}

// reachable returns the first of some tiles that a body can get to.
func (l *loader) reachable(tiles []world.Point) []world.Point {
	tiles = world.Only(tiles, func(tile world.Point) bool { return l.reached[tile] })
	return slices.Clone(tiles[:min(len(tiles), floorKept)])
}

// shutIn reports whether only a building's surroundings can be reached, as when its area is drawn too wide.
func (l *loader) shutIn(site *world.Site, floor []world.Point) bool {
	return !l.reached[floor[0]] && len(world.Only(floor, func(tile world.Point) bool { return !l.reached[tile] })) > len(l.Floors[site.Key])/4
}

func (l *loader) checkTile(tile world.Point, at tomlfile.Spot) {
	if !l.reached[tile] && !l.standIn {
		l.Addf(at, "nobody can get to %d,%d: choose a tile with a clear way to it", tile.X, tile.Y)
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
func (l *loader) checkPlace(place world.Place, at tomlfile.Spot) bool {
	if !l.Map.Has(place) {
		keys := world.Mapped(l.Map.Sites, func(s world.Site) world.Place { return s.Key })
		l.Addf(at, "there is no place %q: %s", place, tomlfile.Suggest(place, keys))
	}
	return l.Map.Has(place)
}

// checkArea is checkPlace for somewhere to stand.
func (l *loader) checkArea(place world.Place, at tomlfile.Spot) bool {
	if l.Map.Site(place).Round() {
		l.Addf(at, "%s is a round, which is only walked: name a place with an area", place)
		return false
	}
	return l.checkPlace(place, at)
}
