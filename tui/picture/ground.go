package picture

import (
	"image"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/world"
)

// Grounds that no tile of the map names.
const (
	beam        world.Tile = "beam"        // a wall seen from above
	undergrowth world.Tile = "undergrowth" // deep among the trees
)

// terrain is a map, with what painting it takes worked out once.
type terrain struct {
	*world.Map
	grounds  []world.Tile // what lies at the bottom of each tile
	labels   []label
	signpost label
}

func newTerrain(m *world.Map) *terrain {
	l := &terrain{Map: m}
	for t := range l.tiles {
		l.grounds = append(l.grounds, l.groundUnder(t))
	}
	l.labels, l.signpost = l.findLabels(), l.findSignpost()
	return l
}

func (l *terrain) groundAt(t world.Point) world.Tile {
	return l.grounds[cut.Clamp(t.Y, 0, l.Height-1)*l.Width+cut.Clamp(t.X, 0, l.Width-1)]
}

func isGround(tile world.Tile) bool { return palettes.Find("ground."+string(tile)) != nil }

func (l *terrain) groundUnder(t world.Point) world.Tile {
	switch tile := l.TileAt(t); {
	case tile == wall && l.TileAt(offset(t, 0, 1)) == wall:
		return beam
	case isGround(tile):
		return tile
	case tile == tree && l.allAre(tree, offset(t, -1, -1), 3, 3):
		return undergrowth
	case tile == tree:
		return grass
	case l.RoomAt(t) == "":
		return l.groundThrough(t)
	case !l.Walkable(t) && (l.RoomAt(offset(t, 0, 1)) == "" || l.RoomAt(offset(t, 0, -1)) == ""):
		return wall // it hangs on one
	default:
		return floor
	}
}

// groundThrough is the ground that runs up to a tile from two opposite sides, or else grass.
func (l *terrain) groundThrough(t world.Point) world.Tile {
	reach := func(dx, dy int) world.Tile {
		for n := range l.Width {
			if tile := l.TileAt(offset(t, n*dx, n*dy)); isGround(tile) {
				return tile
			}
		}
		return grass
	}
	for _, d := range [...]image.Point{{0, 1}, {1, 0}} {
		if ground := reach(d.X, d.Y); ground == reach(-d.X, -d.Y) && ground != wall {
			return ground
		}
	}
	return grass
}

func (l *terrain) allAre(tile world.Tile, topLeft world.Point, wide, tall int) bool {
	for d := range pointsOf(image.Rect(0, 0, wide, tall)) {
		if l.TileAt(offset(topLeft, d.X, d.Y)) != tile {
			return false
		}
	}
	return true
}

func isWall(ground world.Tile) bool { return ground == wall || ground == beam }

// layGround fills the sheet with ground, with its corners rounded and its edges shaded.
func (s *sheet) layGround() {
	kinds := make([]world.Tile, len(s.inks))
	for t := range s.tiles {
		s.layTile(t, s.groundAt(t), kinds, func(image.Point) bool { return true })
		s.roundCorners(t, kinds)
		if s.TileAt(t) == water {
			s.ripple(t)
		}
	}
	if s.scale == MinScale {
		return
	}
	kindAt := func(x, y int) world.Tile { return kinds[s.index(image.Pt(max(x, 0), max(y, 0)))] }
	depth := max(int(s.scale)/4, 1)
	for at := range pointsOf(s.bounds()) {
		kind := kindAt(at.X, at.Y)
		walled := !isWall(kind) && (isWall(kindAt(at.X, at.Y-depth)) || isWall(kindAt(at.X-depth, at.Y)))
		banked := kind == water && (kindAt(at.X, at.Y-depth) == grass || kindAt(at.X-depth, at.Y) == grass)
		sunken := s.scale > 2 && kind != grass && !isWall(kind) && kindAt(at.X, at.Y-1) == grass
		if walled || banked || sunken {
			s.plot(at, palettes.Shadow)
		}
	}
}

// usualShare is how many tiles get a ground's first take for each one that gets a variant.
const usualShare = 2

// layTile draws a kind of ground on those pixels of a tile that the mask takes.
func (s *sheet) layTile(t world.Point, kind world.Tile, kinds []world.Tile, mask func(image.Point) bool) {
	art, take := s.artIn("ground."+string(kind), t), 0
	if n := scatter(t.X, t.Y); n%(usualShare+1) == 0 {
		take = 1 + n/(usualShare+1)%max(art.Takes()-1, 1)
	}
	for _, dot := range art.At(int(s.scale), take).Dots {
		if within := image.Pt(int(dot.X), int(dot.Y)); mask(within) {
			i := s.index(s.scale.tile(t).Add(within))
			s.inks[i], kinds[i] = dot.Ink, kind
		}
	}
}

// roundCorners gives each corner of a tile to the ground that surrounds it.
func (s *sheet) roundCorners(t world.Point, kinds []world.Tile) {
	own, last := s.groundAt(t), int(s.scale)-1
	for corner := range pointsOf(image.Rect(0, 0, 2, 2)) {
		dx, dy := 2*corner.X-1, 2*corner.Y-1
		other := s.groundAt(offset(t, dx, 0))
		if other == own || other != s.groundAt(offset(t, 0, dy)) || other != s.groundAt(offset(t, dx, dy)) ||
			s.RoomAt(t) != "" || isWall(other) {
			continue
		}
		radius := int(s.scale) / 3
		if own == water || other == water {
			radius = int(s.scale) / 2
		}
		s.layTile(t, other, kinds, func(p image.Point) bool {
			return abs(p.X-corner.X*last)+abs(p.Y-corner.Y*last) < radius
		})
	}
}

// ripple sets water moving, unless a bank cuts its corner or something below may overhang it.
func (s *sheet) ripple(t world.Point) {
	if s.allAre(water, offset(t, 0, -1), 1, 3) {
		s.move(string(water), t, s.tileRect(t, 1, 1))
	}
}
