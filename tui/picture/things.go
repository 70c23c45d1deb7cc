package picture

import (
	"cmp"
	"image"

	"grokbox/palettes"
	"grokbox/world"
)

// thing is anything that stands on the ground.
type thing struct {
	name string
	art  *palettes.Art
	take int
	foot image.Rectangle // its tiles
}

// standThings gives each block of like tiles its drawing. One that is the wrong size gets it anyway.
func (f finder) standThings() {
	free := func(tile world.Tile, r image.Rectangle) bool {
		for at := range pointsOf(r) {
			if t := world.Point(at); f.TileAt(t) != tile || f.Holds(t) && f.plot(t).thing != nil || !f.Holds(t) && tile != world.Tree {
				return false
			}
		}
		return true
	}
	for t := range f.tiles {
		if f.plot(t).thing != nil || f.isGround(t) {
			continue
		}
		tile := f.TileAt(t)
		art := cmp.Or(f.art("", tile, t), f.art("", crate, t))
		foot := sized(image.Point(t), image.Pt(art.Wide, art.Tall))
		if tile == world.Tree && !free(tile, foot) {
			art, foot = f.art("", bush, t), sized(foot.Min, image.Pt(1, 1))
		}
		for !free(tile, image.Rect(t.X, t.Y, foot.Max.X, t.Y+1)) {
			foot.Max.X--
		}
		for !free(tile, foot) {
			foot.Max.Y--
		}
		stood := &thing{string(tile), art, scatter(t.X, t.Y), foot}
		for at := range pointsOf(foot.Intersect(f.bounds())) {
			f.plot(world.Point(at)).thing = stood
		}
		if tile == signpost && f.sign == (world.Point{}) {
			f.sign = t
		}
	}
}

// thingAt returns what has a tile at its top left. A forest at the edge goes on past it, and so does
// a row of things that runs off the side, such as a fence or a railway.
func (l *terrain) thingAt(t world.Point) (thing, bool) {
	edge := world.Point(nearest(l.bounds(), image.Point(t)))
	if len(l.plots) == 0 || l.plot(edge).thing == nil {
		return thing{}, false
	}
	found := *l.plot(edge).thing
	if edge == t {
		return found, found.foot.Min == image.Point(t)
	}
	if found.name == string(world.Tree) {
		return l.planted(t, 0, found.name)
	}
	inward := offset(edge, sign(edge.X-t.X)*found.foot.Dx(), 0)
	runs := l.plot(edge).building == nil && l.TileAt(inward) == l.TileAt(edge) && t.Y == found.foot.Min.Y && (t.X-found.foot.Min.X)%found.foot.Dx() == 0
	found.foot, found.take = sized(image.Point(t), found.foot.Size()), scatter(t.X, t.Y)
	return found, runs
}

// deepTreeAt fills the gaps of a forest with a second planting, a tile out of step with the first.
func (l *terrain) deepTreeAt(t world.Point) (thing, bool) {
	return l.planted(t, 1, string(world.Tree)+".deep")
}

func (l *terrain) planted(t world.Point, step int, name string) (thing, bool) {
	foot := sized(image.Point(t), image.Pt(2, 2))
	if t.X&1 != step || t.Y&1 != step || len(l.plots) == 0 || !l.allAre(world.Tree, foot) {
		return thing{}, false
	}
	return thing{string(world.Tree), cmp.Or(l.album[name+"."+string(l.season)], l.album[name]), scatter(t.X, t.Y), foot}, true
}
