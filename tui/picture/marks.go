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

func (l *terrain) marksOf(state *world.State) marks {
	b := &state.Marks
	m := marks{
		corn: b.Corn, harvests: b.Harvests, rebuilds: b.Rebuilds, clue: b.Clue, doors: b.Doors,
		keepsakes: b.Collected, rules: len(state.Rules()), wilted: b.Wilted, benchApart: b.BenchApart,
	}
	if state.Setting.Stories.Corn == nil { // nobody grows it, so it is always in leaf
		m.corn = max(m.corn, world.CornRipe-1)
	}
	for i := range state.Rumors {
		switch rumor := &state.Rumors[i]; {
		case !rumor.Alive():
		case rumor.Ritual != 0:
			m.rituals.add(l.siteIndex(rumor.Place))
		case rumor.Vigils > 0:
			m.vigils.add(l.siteIndex(rumor.Place))
		}
	}
	return m
}

// staged is a thing as it looks at this point in its story, if it has one.
func (m *marks) staged(t thing, album palettes.Album) thing {
	n := 0
	switch t.name {
	case "corn":
		if n = m.corn; m.wilted {
			t.art = album["corn.wilted"]
		}
	case "bench":
		if m.benchApart {
			t.art = album["bench.apart"]
		} else if m.rebuilds > 0 {
			t.art = album["bench.wrong"]
			n = (m.rebuilds - 1) % t.art.Takes()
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
		return t
	}
	t.take = cut.Clamp(n, 0, t.art.Takes()-1)
	return t
}

// What believers put up at the place of a vigil, and of a ritual.
const (
	cairn  = "cairn"
	shrine = "shrine"
)

func (l *terrain) shrinesOf(m marks) (things []thing) {
	for index := range l.Sites {
		name := cairn
		if m.rituals.has(index) {
			name = shrine
		} else if !m.vigils.has(index) {
			continue
		}
		things = append(things, thing{name: name, art: l.album[name], foot: sized(l.clearingAt(&l.Sites[index]), image.Pt(1, 1))})
	}
	return things
}

// clearingAt is the bare tile nearest to the heart of a site, and behind those who stand there.
func (l *terrain) clearingAt(site *world.Site) image.Point {
	const reach = 6
	heart := offset(site.Heart(), 0, -1)
	best, least := heart, math.MaxInt
	for at := range pointsOf(sized(image.Point(heart), image.Pt(1, 1)).Inset(-reach)) {
		t := world.Point(at)
		hidden := slices.ContainsFunc(site.Stands, func(stand world.Point) bool { return stand.X == t.X && stand.Y >= t.Y && stand.Y <= t.Y+1 })
		if l.Walkable(t) && l.plot(t).ground == l.TileAt(t) && !hidden && t.Apart(heart) < least {
			best, least = t, t.Apart(heart)
		}
	}
	return image.Point(best)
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
