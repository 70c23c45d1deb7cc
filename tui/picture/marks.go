package picture

import (
	"image"
	"math"
	"slices"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/world"
)

// marks is what the stories have done to the map, in a form that can be compared.
type marks struct {
	corn, harvests, rebuilds, clue, doors, keepsakes, rules int
	wilted, benchApart                                      bool
	vigils, rituals                                         places
}

func marksOf(state *world.State) marks {
	b := &state.Marks
	m := marks{
		corn: b.Corn, harvests: b.Harvests, rebuilds: b.Rebuilds, clue: b.Clue, doors: b.Doors,
		keepsakes: b.Collected, rules: len(state.Rules()), wilted: b.Wilted, benchApart: b.BenchApart,
	}
	for i := range state.Rumors {
		switch rumor := &state.Rumors[i]; {
		case !rumor.Alive(), state.Site(rumor.Place).Key == "":
		case rumor.Ritual != 0:
			m.rituals.add(state.Setting.Map, rumor.Place)
		case rumor.Vigils > 0:
			m.vigils.add(state.Setting.Map, rumor.Place)
		}
	}
	return m
}

// stage is how a tile looks at this point in its story, if it has one.
func (m marks) stage(tile world.Tile) (thing, bool) {
	name, n := string(tile), 0
	switch tile {
	case "corn":
		if n = m.corn; m.wilted {
			name += ".wilted"
		}
	case "bench":
		if m.benchApart {
			name += ".apart"
		} else if m.rebuilds > 0 {
			name += ".wrong"
			n = (m.rebuilds - 1) % palettes.Find(name).Takes()
		}
	case "sheaves":
		n = m.harvests
	case "clue":
		n = m.clue
	case "tally":
		n = m.doors
	case "papers":
		n = m.keepsakes
	case "noticeboard":
		n = m.rules
	default:
		return thing{}, false
	}
	art := palettes.Find(name)
	return thing{name: name, art: art, take: cut.Clamp(n, 0, art.Takes()-1)}, true
}

// shrines lists a cairn for each place of a vigil, and a shrine for each place of a ritual.
func (l *terrain) shrines(m marks) (things []thing) {
	for index, site := range l.Sites {
		name := "cairn"
		if m.rituals.has(index) {
			name = "shrine"
		}
		if (m.vigils | m.rituals).has(index) {
			things = append(things, thing{name: name, art: palettes.Find(name), at: l.clearingAt(&site)})
		}
	}
	return things
}

// clearingAt is the bare tile nearest to the heart of a site on which nobody stands.
func (l *terrain) clearingAt(site *world.Site) (best world.Point) {
	heart, nearest := image.Point(heartOf(site)), math.MaxInt
	for t := range l.tiles {
		d := image.Pt(t.X*world.TilePixels+world.TilePixels/2, (t.Y-1)*world.TilePixels).Sub(heart)
		bare := l.Walkable(t) && isGround(l.TileAt(t)) && !slices.Contains(site.Stands, t)
		if distance := d.X*d.X + d.Y*d.Y; bare && distance < nearest {
			best, nearest = t, distance
		}
	}
	return best
}

// signOf is the best backed name for the place, with a question mark until all agree on it.
func signOf(state *world.State) string {
	name, ok := state.TownName()
	switch {
	case !ok:
		return ""
	case name.Settled:
		return name.Words
	default:
		return name.Words + "?"
	}
}
