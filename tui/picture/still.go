package picture

import (
	"image"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/world"
)

// still is a sheet in colour: the whole town, with nothing that moves. It never changes once made.
type still struct {
	sheet    *sheet
	lighting lighting
	cells    grid.Grid
}

func newStill(s *sheet, l lighting, look palettes.Look) *still {
	cells := grid.New(s.scale.cells(s.Width, s.Height))
	c := newCanvas(cells, look, l.sky)
	for y := range s.size.Y {
		for x := range s.size.X {
			i := y*s.size.X + x
			c.colors = look.Colors(l.on(s.zones[i]))
			c.plot(x, y, s.inks[i])
		}
	}
	return &still{s, l, cells}
}

// ticksPerFrame is the pace of water, fire and smoke. Each keeps its own
// phase, so that a few cells change on every tick and never many.
const ticksPerFrame = 5

// motion is an animation at a fixed place.
type motion struct {
	art     *palettes.Art
	foot    image.Rectangle
	phase   int
	nightly bool
}

func (s *still) animate(c canvas, shot Shot, now world.Tick) {
	origin := shot.pixels().Min
	for i := range s.sheet.motions {
		m := &s.sheet.motions[i]
		frame := m.art.At(int(shot.Scale), (int(now)+m.phase)/ticksPerFrame)
		if frame.H == 0 || m.nightly && s.lighting.sky < palettes.Twilight {
			continue
		}
		at := standing(frame, m.foot)
		c.colors = c.look.Colors(s.lighting.on(s.sheet.zoneAt(nearest(s.sheet.bounds(), at))))
		c.draw(at.Sub(origin), frame)
	}
}
