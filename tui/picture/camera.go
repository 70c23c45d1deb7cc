package picture

import (
	"image"

	"grokbox/palettes"
	"grokbox/world"
)

// Camera is what a viewer has asked to see. It is comparable, so viewers who ask alike share a painting.
//
// The zero value leaves it to the director. Where the whole town fits at a scale that reads, it shows
// that. In less room it cuts between close shots of what matters and the whole town.
type Camera struct {
	Whole   bool      // never cut closer. A map that is too large shows as much of itself as fits
	Zoom    Scale     // keep to this scale, unless Whole is set
	Follow  world.Key // keep this person in view, while they are on stage
	Covered int       // rows at the bottom that lie under an overlay, where no bubble may go
}

// readable is the least scale at which what people do can be made out.
const readable Scale = 3

// border is the depth in tiles of a map's edge, which the whole town can do without unless it is built on.
const border = 2

// coreOf is the tiles that a view of the whole town has to show.
func coreOf(m *world.Map) image.Rectangle {
	core := image.Rect(0, 0, m.Width, m.Height).Inset(border)
	for i := range m.Sites {
		if site := &m.Sites[i]; site.Indoors {
			core = core.Union(areaOf(site))
		}
	}
	return core
}

func areaOf(site *world.Site) image.Rectangle {
	return image.Rect(site.Area[0], site.Area[1], site.Area[2]+1, site.Area[3]+1)
}

func wholeScale(core image.Rectangle, room image.Point) Scale {
	for _, scale := range palettes.Scales {
		if size := cellsOf(Scale(scale).tiles(core)).Size(); size.X <= room.X && size.Y <= room.Y {
			return Scale(scale)
		}
	}
	return 0
}

// Fit returns the largest scale at which the whole town fits in some room, or 0, and the cells that it
// then takes. It gives few different sizes, so that windows of nearly one size share a painting.
func Fit(m *world.Map, room image.Point) (size image.Point, whole Scale) {
	core := coreOf(m)
	whole = wholeScale(core, room)
	cells := func(margin int) image.Point { return cellsOf(whole.tiles(core.Inset(-margin))).Size() }
	return image.Pt(rung(room.X, cells(0).X, cells(border).X), rung(room.Y, cells(0).Y, cells(1).Y, cells(border).Y)), whole
}

// rung is the highest of some rising steps that n reaches, or else n.
func rung(n int, steps ...int) int {
	reached := max(n, 0)
	for _, step := range steps {
		if step <= n {
			reached = step
		}
	}
	return reached
}

// aim chooses the shot.
func (m *moment) aim(camera Camera, size image.Point) shot {
	s := shot{size: size, scale: wholeScale(m.terrain().core, size)}
	whole, followed := s.scale, m.Person(camera.Follow)
	if camera.Zoom.index() < 0 {
		camera.Zoom = 0
	}
	switch {
	case camera.Whole:
		s.scale = max(whole, MinScale)
	case camera.Zoom != 0:
		s.scale = camera.Zoom
	case whole >= readable:
	case followed != nil:
		s.scale = MaxScale.Out()
	default:
		if near, ok := m.closeShot(s, whole); ok {
			return near
		}
		if whole == 0 {
			s.scale = MinScale.In()
		}
	}
	if s.scale <= whole {
		s.whole = true
		return s.centredOn(middle(s.scale.tiles(m.terrain().core)))
	}
	if followed == nil {
		if framed, ok := m.framed(s); ok {
			return framed
		}
		followed = m.lead()
	}
	return m.following(s, followed)
}
