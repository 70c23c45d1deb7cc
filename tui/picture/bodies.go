package picture

import (
	"image"
	"slices"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/picture/figure"
	"grokbox/world"
)

// body is an actor as it appears in a shot.
type body struct {
	*actor
	sprite *figure.Sprite
	box    image.Rectangle // in the shot's pixels, without its rim or what it holds
	cells  image.Rectangle
	room   image.Rectangle // the cells that it is in while a bubble keeps its place
	prop   image.Rectangle // the cells of what it holds out, if anything
	name   string
	tag    image.Rectangle // the cells of its name; empty if there is no room for it
}

// bodies is those in a shot, from back to front.
type bodies []body

func (f *frame) placeBodies(now *moment) {
	origin, reach := f.pixels().Min, pixelsOf(f.screen()).Inset(-2*int(f.scale))
	for i := range now.actors {
		a := &now.actors[i]
		box := f.scale.bodies(image.Rectangle{a.at, a.at}).Sub(origin)
		if !box.Overlaps(reach) {
			continue
		}
		b := body{actor: a, sprite: a.outfit.Body(a.pose, int(f.scale)), box: box, cells: cellsOf(box), name: a.tags[0]}
		if a.pose.Act.Reaches() && f.scale >= figure.SignScale {
			if b.prop = b.cells.Add(image.Pt(int(f.scale), 0)); a.pose.Facing == world.West {
				b.prop = b.cells.Sub(image.Pt(int(f.scale), 0))
			}
			b.prop.Min.Y += b.cells.Dy() / 3
		}
		if a.pose.Stance == figure.Sitting {
			b.cells.Max.Y = f.cellsOf(f.scale.tile(a.Body.Walk.End())).Max.Y // with the seat
		}
		if b.room = f.cellsOf(f.scale.bodies(a.swept)); a.Body.Asleep(now.Tick) && f.scale < figure.SignScale {
			b.name = a.tags[1+a.pose.Step]
		}
		f.figures[f.seen], f.seen = b, f.seen+1
	}
	// Those whom the director is on get their names first, and in a crowd the rest may go without.
	for _, first := range [...]bool{true, false} {
		for i := f.seen - 1; i >= 0; i-- {
			if b := &f.figures[i]; (b.subject || f.seen <= smallCast) == first && middle(b.cells).In(f.screen()) && !b.cells.In(f.inset) {
				b.tag = f.roomForTag(b, first)
			}
		}
	}
}

// smallCast is as many as can all be named, however they stand.
const smallCast = 5

// roomForTag finds the side of a body on which its name is least in the way.
func (f *frame) roomForTag(b *body, needed bool) (best image.Rectangle) {
	width, at := grid.Width(b.name), b.cells
	centred, level := at.Min.X+(at.Dx()-width+1)>>1, middle(at).Y
	least, grounded := -1, at.Max.Y == f.size.Y && f.scale == MaxScale
	for _, corner := range [...]image.Point{
		{centred, at.Max.Y}, {at.Min.X - width, level}, {at.Max.X, level}, {centred, at.Min.Y - 1},
		{at.Max.X - width, at.Max.Y}, {at.Min.X, at.Max.Y},
	} {
		tag := inside(sized(corner, image.Pt(width, 1)), f.screen())
		hidden := f.covered(tag)
		if grounded && tag.Max.Y == at.Max.Y {
			hidden -= overlap(tag, at) // only feet
		}
		if hidden > 0 && !needed {
			continue
		}
		// A name that touches another would run into it.
		around := image.Rect(tag.Min.X-1, tag.Min.Y, tag.Max.X+1, tag.Max.Y)
		if cost := 8*hidden + f.covered(around) - overlap(around, at); least < 0 || cost < least {
			best, least = tag, cost
		}
		if least == 0 {
			break
		}
	}
	return best
}

// covered counts the cells of bodies, names and the inset that lie in r.
func (f *frame) covered(r image.Rectangle) int {
	cells := overlap(r, f.inset) + overlap(r, f.caption)
	for i := range f.bodies() {
		cells += overlap(r, f.figures[i].cells) + 2*overlap(r, f.figures[i].tag)
	}
	return cells
}

// draw paints each body but for what stands in front of it. At the least scales that would hide too much.
func (b bodies) draw(on *land, s shot) {
	for i := range b {
		corner, row := b[i].box.Min, (b[i].at.Y+world.TilePixels-1)/world.TilePixels
		if on.plain() && s.scale < figure.RimScale {
			on.fill(b[i].box.Inset(-1), palettes.Outline) // with neither colour nor rim, a body would run into the furniture
		}
		for _, dot := range b[i].sprite.Dots {
			x, y := corner.X+int(dot.X), corner.Y+int(dot.Y)
			if on.holds(x, y) && (s.scale < readable || int(dot.Y) < b[i].box.Dy()*3/4 || int(on.under(x, y).row) <= row) {
				on.plot(x, y, dot.Ink)
			}
		}
	}
}

func (f *frame) drawTags(c canvas) {
	for i := range f.bodies() {
		b := &f.figures[i]
		if !b.tag.Empty() && !slices.ContainsFunc(f.bubbles(), func(over bubble) bool { return over.up && over.cells.Overlaps(b.tag) }) {
			c.Text(b.tag.Min.X, b.tag.Min.Y, b.name, c.plate(palettes.RoleOf(b.outfit.Color())))
		}
	}
}

// plate is dark letters on a colour.
func (c *canvas) plate(role palettes.Role) grid.Style {
	attr := grid.Bold
	if c.plain() {
		attr |= grid.Reverse
	}
	return grid.Style{Fg: c.look.Role(palettes.Background), Bg: c.look.Role(role), Attr: attr}
}
