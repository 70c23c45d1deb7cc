package picture

import (
	"cmp"
	"image"
	"slices"

	"grokbox/palettes"
	"grokbox/world"
)

// The tiles that are drawn by rules of their own, beside those that the rules know.
const (
	grass    world.Tile = "grass"
	floor    world.Tile = "floor"
	lamp     world.Tile = "lamp"
	signpost world.Tile = "signpost"
	bush     world.Tile = "bush"  // where there is no room for a tree
	crate    world.Tile = "crate" // where there is no drawing

	beam        world.Tile = "beam"        // a wall seen from above
	undergrowth world.Tile = "undergrowth" // deep among the trees
)

// ground begins the name of a tile that is ground.
const ground = "ground."

// terrain is a map in one season, with what painting it takes worked out once.
type terrain struct {
	*world.Map
	album  palettes.Album
	season world.Season
	inks   palettes.Inks // what the season makes of each
	core   image.Rectangle

	plots     []plot // one for each tile
	buildings map[world.Place]*building
	sign      world.Point // where the town's own name goes up, if it ever gets one
	overviews [len(insetSizes)]palettes.Drawing
}

// plot is what is on one tile.
type plot struct {
	ground   world.Tile
	art      *palettes.Art // of the ground
	building *building     // nil in the open
	thing    *thing        // that stands on it
}

// building is how one is decorated, where the pack has drawn nothing for it.
type building struct {
	index int // among the sites
	dyes  palettes.Dyes
	take  int
}

// paints are the colours of buildings, and of things in the open that leave a blank.
var paints = [...]palettes.Dye{{'r', 'R'}, {'b', 'B'}, {'y', 'o'}, {'p', 'P'}, {'E', 'J'}, {'i', 'R'}, {'s', 'S'}}

func nthPaint(n int) palettes.Dyes {
	return palettes.Dyes{paints[n%len(paints)], {'W', 'H'}, {'o', 'O'}, paints[(n+1+n/len(paints)%4)%len(paints)]}
}

func newTerrain(m *world.Map, album palettes.Album, season world.Season) *terrain {
	l := &terrain{
		Map: m, album: album, season: season, inks: palettes.InSeason(string(season)), core: coreOf(m),
		plots: make([]plot, m.Width*m.Height), buildings: map[world.Place]*building{},
	}
	for i := range m.Sites {
		if n := len(l.buildings); m.Sites[i].Indoors {
			l.buildings[m.Sites[i].Key] = &building{index: i, dyes: nthPaint(n), take: n}
		}
	}
	found := finder{terrain: l, known: map[wanted]*palettes.Art{}}
	for t := range l.tiles {
		under := found.groundUnder(t)
		*l.plot(t) = plot{ground: under, art: found.art(ground, under, t), building: l.buildings[m.RoomAt(t)]}
	}
	found.standThings()
	for i, size := range insetSizes {
		l.overviews[i] = l.overview(size)
	}
	return l
}

func (l *terrain) bounds() image.Rectangle { return image.Rect(0, 0, l.Width, l.Height) }

// tiles yields every tile of the map, row by row.
func (l *terrain) tiles(yield func(world.Point) bool) {
	for at := range pointsOf(l.bounds()) {
		if !yield(world.Point(at)) {
			return
		}
	}
}

func (l *terrain) plot(t world.Point) *plot { return &l.plots[t.Y*l.Width+t.X] }

// plotAt lets the ground at the edge go on for ever, though no building does.
func (l *terrain) plotAt(t world.Point) plot {
	if l.Holds(t) {
		return *l.plot(t)
	}
	if len(l.plots) > 0 {
		if edge := l.plot(world.Point(nearest(l.bounds(), image.Point(t)))); edge.building == nil && !isWall(edge.ground) {
			return plot{ground: edge.ground, art: edge.art}
		}
	}
	return plot{ground: grass, art: l.album[ground+string(grass)]}
}

func (l *terrain) siteIndex(place world.Place) int {
	return slices.IndexFunc(l.Sites, func(site world.Site) bool { return site.Key == place })
}

func isWall(ground world.Tile) bool { return ground == world.Wall || ground == beam }

// finder looks up the art of tiles, and remembers it, since a large map asks the same thing often.
type finder struct {
	*terrain
	known map[wanted]*palettes.Art
}

type wanted struct {
	prefix string
	tile   world.Tile
	room   world.Place
}

// art prefers what was drawn for the building that a tile is in, and then for the season.
func (f finder) art(prefix string, tile world.Tile, t world.Point) *palettes.Art {
	return f.find(wanted{prefix, tile, f.RoomAt(t)})
}

func (f finder) find(w wanted) *palettes.Art {
	art, ok := f.known[w]
	if !ok {
		name, special := w.prefix+string(w.tile), cmp.Or(string(w.room), string(f.season))
		art = cmp.Or(f.album[name+"."+special], f.album[name])
		f.known[w] = art
	}
	return art
}

func (f finder) isGround(t world.Point) bool { return f.art(ground, f.TileAt(t), t) != nil }

func (f finder) groundUnder(t world.Point) world.Tile {
	switch tile := f.TileAt(t); {
	case tile == world.Wall && f.TileAt(offset(t, 0, 1)) == world.Wall && t.Y < f.Height-1 && !f.allAre(world.Wall, image.Rect(t.X-1, t.Y, t.X+2, t.Y+1)):
		return beam
	case f.isGround(t):
		return tile
	case tile == world.Tree && f.allAre(world.Tree, sized(image.Point(t), image.Pt(1, 1)).Inset(-1)):
		return undergrowth
	case tile == world.Tree:
		return grass
	case f.RoomAt(t) == "":
		return f.groundThrough(t)
	case !f.Walkable(t) && (f.RoomAt(offset(t, 0, 1)) == "" || f.RoomAt(offset(t, 0, -1)) == ""):
		return world.Wall // it hangs on one
	default:
		return floor
	}
}

// groundThrough is the ground that runs up to a tile from two opposite sides, or else one that is beside it.
func (f finder) groundThrough(t world.Point) world.Tile {
	reach := func(dx, dy int) world.Tile {
		for n := range 2 * palettes.MaxTiles {
			if at := offset(t, n*dx, n*dy); f.isGround(at) {
				return f.TileAt(at)
			}
		}
		return grass
	}
	sides := [...]world.Tile{reach(0, 1), reach(0, -1), reach(1, 0), reach(-1, 0)}
	for i := 0; i < len(sides); i += 2 {
		if sides[i] == sides[i+1] && sides[i] != world.Wall {
			return sides[i]
		}
	}
	if slices.Contains(sides[:], grass) {
		return grass
	}
	paved, _ := world.Find(sides[:], func(side world.Tile) bool { return side != world.Wall && side != world.Water })
	return cmp.Or(paved, grass)
}

func (l *terrain) allAre(tile world.Tile, r image.Rectangle) bool {
	for at := range pointsOf(r) {
		if l.TileAt(world.Point(at)) != tile {
			return false
		}
	}
	return true
}
