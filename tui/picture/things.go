package picture

import (
	"cmp"
	"image"
	"slices"

	"grokbox/palettes"
	"grokbox/world"
)

// thing is anything that stands on the ground.
type thing struct {
	name string
	art  *palettes.Art
	take int
	at   world.Point // its top left tile
}

// thingsOf lists all that stands in the town, from back to front.
func (l *terrain) thingsOf(m marks) []thing {
	var things []thing
	taken := map[world.Point]bool{}
	for t := range l.tiles {
		if tile := l.TileAt(t); !taken[t] && !isGround(tile) {
			next := l.thingAt(t, m, taken)
			for d := range pointsOf(image.Rect(0, 0, next.art.Wide, next.art.Tall)) {
				taken[offset(t, d.X, d.Y)] = true
			}
			things = append(things, next)
		}
	}
	things = append(things, l.shrines(m)...)
	slices.SortStableFunc(things, func(a, b thing) int { return cmp.Compare(a.depth(), b.depth()) })
	return append(l.deepTrees(), things...)
}

// depth is the row below a thing's foot.
func (t thing) depth() int { return t.at.Y + t.art.Tall }

func (l *terrain) thingAt(t world.Point, m marks, taken map[world.Point]bool) thing {
	tile := l.TileAt(t)
	if staged, ok := m.stage(tile); ok {
		staged.at = t
		return staged
	}
	name := string(tile)
	if tile == tree && (!l.allAre(tree, t, 2, 2) || taken[offset(t, 1, 0)]) {
		name = "bush"
	}
	return thing{name, l.artIn(name, t), scatter(t.X, t.Y), t}
}

// deepTrees fills the gaps of the forest with a second planting, a tile out of step with the first.
func (l *terrain) deepTrees() (trees []thing) {
	for y := -1; y < l.Height; y += 2 {
		for x := -1; x < l.Width; x += 2 {
			if t := (world.Point{X: x, Y: y}); l.allAre(tree, t, 2, 2) {
				trees = append(trees, thing{name: string(tree), art: palettes.Find("tree.deep"), at: t})
			}
		}
	}
	return trees
}
