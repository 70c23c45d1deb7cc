package picture

import (
	"image"

	"grokbox/tui/cut"
	"grokbox/world"
)

// shot is a part of the town at one scale. It may reach past the map, whose edge goes on for ever.
type shot struct {
	scale    Scale
	at, size image.Point // in cells
	whole    bool
	site     *world.Site // the place that it is of, if any
}

func (s shot) screen() image.Rectangle { return image.Rectangle{Max: s.size} }

// pixels is the part of the whole picture that the shot shows.
func (s shot) pixels() image.Rectangle { return pixelsOf(sized(s.at, s.size)) }

// cellsOf gives the shot's own cells that hold some pixels of the whole picture.
func (s shot) cellsOf(r image.Rectangle) image.Rectangle { return cellsOf(r).Sub(s.at) }

func (s shot) centredOn(pixel image.Point) shot {
	s.at = image.Pt(pixel.X-s.size.X/2, (pixel.Y-s.size.Y+1)>>1)
	return s
}

// holds reports whether some pixels are in view, and clear of the inset.
func (m *moment) holds(s shot, box image.Rectangle) bool {
	cells := s.cellsOf(box)
	return cells.In(s.screen()) && !cells.Overlaps(m.terrain().insetIn(s.size))
}

// bubbleRows is the height of most bubbles.
const bubbleRows = 4

// around frames some pixels, with a row for names below them and most of the rest above, for bubbles.
func (m *moment) around(s shot, box image.Rectangle) shot {
	cells, inset := cellsOf(box), m.terrain().insetIn(s.size)
	spare := s.size.Sub(cells.Size())
	below := max(spare.Y*2/5-1, 1)
	if spare.Y <= bubbleRows { // the names go over their feet
		below = 0
	}
	s.at = cells.Min.Sub(image.Pt(spare.X/2, spare.Y-below))
	if seen := cells.Sub(s.at); seen.Overlaps(inset.Inset(-1)) {
		s.at.X += min(seen.Max.X+1-inset.Min.X, max(seen.Min.X-1, 0))
	}
	// Past the map there is nothing to see, so it stays inside if that hides nobody.
	all, within := cellsOf(s.scale.tiles(m.terrain().bounds())), s
	within.at = inside(sized(s.at, s.size), all).Min
	if all.Dx() < s.size.X {
		within.at.X = (all.Dx() - s.size.X) / 2
	}
	if all.Dy() < s.size.Y {
		within.at.Y = (all.Dy() - s.size.Y) / 2
	}
	if m.holds(within, box) {
		return within
	}
	return s
}

// atSite frames a place as it is always framed, so that one talk follows another with no cut.
func (m *moment) atSite(s shot, site *world.Site) shot {
	heart := image.Point(site.Heart()).Mul(world.TilePixels)
	spots := image.Rectangle{heart, heart}
	for _, stand := range site.Stands {
		at := image.Point(stand).Mul(world.TilePixels)
		if spots = including(spots, at); m.Setting.Map.TileAt(stand) == world.Stool {
			spots = including(spots, at.Sub(image.Pt(0, seatHeight)))
		}
	}
	return m.around(s, s.scale.bodies(spots))
}

// closeShot frames the take at the largest scale that holds it, if that is closer than the whole town.
func (m *moment) closeShot(s shot, whole Scale) (shot, bool) {
	for s.scale = MaxScale; !m.take.wide && s.scale > max(whole, MinScale); s.scale = s.scale.Out() {
		if framed, ok := m.framed(s); ok {
			return framed, true
		}
	}
	return s, false
}

// framed holds the take's people for as long as it lasts, without moving.
func (m *moment) framed(s shot) (shot, bool) {
	var need image.Rectangle
	var site *world.Site
	for i := range m.actors {
		if a := &m.actors[i]; a.subject {
			if need = need.Union(s.scale.bodies(a.framed)); a.Key == m.take.on.First() || site == nil {
				site = a.site
			}
		}
	}
	if site == nil {
		return s, false
	}
	// Somebody alone has room for what they hold and, unless the shot is all theirs, to potter.
	widened := func(tiles int) image.Rectangle {
		if len(m.take.on) > 1 {
			return need
		}
		return image.Rect(need.Min.X-tiles*int(s.scale), need.Min.Y, need.Max.X+tiles*int(s.scale), need.Max.Y)
	}
	framed := m.atSite(s, site)
	if !m.holds(framed, widened(1)) || !site.Busy() && !m.holds(framed, widened(3)) {
		framed = m.around(s, widened(1))
	}
	framed.site = m.Where(&m.lead().Body, m.Tick)
	return framed, m.holds(framed, widened(1))
}

// lead is whom the director is on, or failing that anyone.
func (m *moment) lead() *world.Person {
	if who := m.Person(m.take.on.First()); who != nil || len(m.Stage) == 0 {
		return who
	}
	return m.Stage[0]
}

// following cuts to a screen that shows a person. It holds still while they stay, and never pans.
func (m *moment) following(s shot, who *world.Person) shot {
	if who == nil {
		return s.centredOn(middle(s.scale.tiles(m.terrain().core)))
	}
	at, walk := m.spot(&who.Body, m.Tick), &who.Body.Walk
	box := s.scale.bodies(image.Rectangle{at, at})
	if there := m.atSite(s, m.Site(who.Body.Place)); m.holds(there, box) {
		there.site = m.Site(who.Body.Place)
		return there
	}
	if walk.Moving(m.Tick) {
		return s.tiled(box)
	}
	s.site = m.Where(&who.Body, m.Tick)
	return m.around(s, box)
}

// tiled picks from a fixed lattice of screens, which overlap enough for one of them to hold all of box.
func (s shot) tiled(box image.Rectangle) shot {
	const nameRoom = 4
	snapTo := func(at, size, body int) int {
		stride := cut.Clamp(size-body-nameRoom, 1, size)
		return max(at, 0)/stride*stride + stride/2
	}
	at := middle(box)
	return s.centredOn(image.Pt(snapTo(at.X, s.size.X, box.Dx()), snapTo(at.Y, 2*s.size.Y, box.Dy())))
}
