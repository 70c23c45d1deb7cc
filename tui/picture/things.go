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
	taken := make([]bool, len(f.plots))
	free := func(tile world.Tile, r image.Rectangle) bool {
		for at := range pointsOf(r) {
			if t := world.Point(at); f.TileAt(t) != tile || f.Holds(t) && taken[t.Y*f.Width+t.X] || !f.Holds(t) && tile != world.Tree {
				return false
			}
		}
		return true
	}
	for t := range f.tiles {
		if taken[t.Y*f.Width+t.X] || f.isGround(t) {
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
		for at := range pointsOf(foot.Intersect(f.bounds())) {
			taken[at.Y*f.Width+at.X] = true
		}
		if f.plot(t).thing = (&thing{string(tile), art, scatter(t.X, t.Y), foot}); tile == signpost && f.sign == (world.Point{}) {
			f.sign = t
		}
	}
}

// thingAt returns what has a tile at its top left. A forest at the edge goes on past it.
func (l *terrain) thingAt(t world.Point) (thing, bool) {
	if l.Holds(t) {
		if found := l.plot(t).thing; found != nil {
			return *found, true
		}
		return thing{}, false
	}
	return l.planted(t, 0, string(world.Tree))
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
