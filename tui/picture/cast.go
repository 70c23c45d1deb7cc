package picture

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
	"grokbox/world"
)

// figure is a body as it appears in a shot.
type figure struct {
	who    *world.Person
	sprite *palettes.Drawing
	box    image.Rectangle // in pixels of the whole picture
	cells  image.Rectangle // in the shot
	name   string
	tag    image.Rectangle // the cells of its name; empty if the body is out of shot
}

// cast is those on stage, from back to front.
type cast []figure

// tagsOf returns a name awake, and asleep at each breath.
func tagsOf(who *world.Person) [3]string {
	name := strings.ToUpper(who.Name)
	return [3]string{name, name + " zZ", name + " Zz"}
}

const breathTicks = 12

func (m *moment) pose(room *[world.MaxStage]figure, shot Shot) cast {
	snap, c := m.Snapshot, cast(room[:len(m.Stage)])
	for i, who := range snap.Stage {
		box, breath := boxOf(snap, who, snap.Tick, shot.Scale), 0
		if who.Body.Asleep(snap.Tick) {
			breath = 1 + int(snap.Tick/breathTicks%2)
		}
		c[i] = figure{
			who: who, sprite: spriteOf(who, poseOf(snap, who), shot.Scale),
			box: box, cells: shot.cellsOf(box), name: m.tags[i][breath],
		}
	}
	slices.SortStableFunc(c[:], func(a, b figure) int { return cmp.Compare(a.box.Max.Y, b.box.Max.Y) })
	screen := image.Rect(0, 0, shot.Cols, shot.Rows)
	for i := range slices.Backward(c[:]) {
		if c[i].cells.Overlaps(screen) {
			c[i].tag = c.roomForTag(&c[i], screen)
		}
	}
	return c
}

// boxOf is the pixels that a body takes up at a tick.
func boxOf(snap *world.Snapshot, who *world.Person, now world.Tick, scale Scale) image.Rectangle {
	body := &who.Body
	at := body.Walk.Pixel(now)
	if body.Asleep(now) {
		// A sleeper climbs to the middle of whatever it sleeps on.
		t := body.Walk.Tile(now)
		at.Y -= world.TilePixels / 2
		for _, side := range [...]int{-1, 1} {
			if snap.Setting.Map.TileAt(offset(t, side, 0)) == snap.Setting.Map.TileAt(t) {
				at.X += side * world.TilePixels / 2
			}
		}
	}
	sprite, corner := spriteOf(who, pose{}, scale), scale.pixel(at)
	top := standing(sprite, image.Rectangle{corner, corner.Add(image.Pt(int(scale), int(scale)+1))}) // a pixel low, for the rim
	return image.Rectangle{top, top.Add(image.Pt(sprite.W, sprite.H))}
}

// roomForTag finds the side of a figure on which its name is least in the way.
func (c cast) roomForTag(f *figure, screen image.Rectangle) (best image.Rectangle) {
	width, at := grid.Width(f.name), f.cells
	centred, level := at.Min.X+(at.Dx()-width)>>1, middle(at).Y
	least := -1
	for _, corner := range [...]image.Point{
		{centred, at.Max.Y}, {at.Min.X - width, level}, {at.Max.X, level}, {centred, at.Min.Y - 1},
	} {
		tag := inside(image.Rectangle{corner, corner.Add(image.Pt(width, 1))}, screen)
		// A name that touches somebody else could be taken for theirs.
		around := image.Rect(tag.Min.X-4, tag.Min.Y, tag.Max.X+4, tag.Max.Y)
		if cost := 4*c.covered(tag) + c.covered(around) - overlap(around, at); least < 0 || cost < least {
			best, least = tag, cost
		}
	}
	return best
}

// covered counts the cells of bodies and names that lie in r.
func (c cast) covered(r image.Rectangle) (cells int) {
	for i := range c {
		cells += overlap(r, c[i].cells) + overlap(r, c[i].tag)
	}
	return cells
}

func (c cast) draw(on canvas, shot Shot) {
	for i := range c {
		box := c[i].box.Sub(shot.pixels().Min)
		if on.plain() && shot.Scale < rimScale {
			on.fill(box.Inset(-1), palettes.Outline) // with neither colour nor rim, a body would run into the furniture
		}
		on.draw(box.Min, c[i].sprite)
	}
	for i := range c {
		if f := &c[i]; !f.tag.Empty() {
			style := grid.Style{Fg: on.look.Bot(hue(f.who)), Bg: on.look.Role(palettes.Background), Attr: grid.Bold}
			if on.plain() {
				style.Attr |= grid.Reverse
			}
			on.Text(f.tag.Min.X, f.tag.Min.Y, f.name, style)
		}
	}
}

// inside slides r by as little as it takes to lie within bounds.
func inside(r, bounds image.Rectangle) image.Rectangle {
	to := image.Pt(cut.Clamp(r.Min.X, bounds.Min.X, bounds.Max.X-r.Dx()), cut.Clamp(r.Min.Y, bounds.Min.Y, bounds.Max.Y-r.Dy()))
	return r.Add(to.Sub(r.Min))
}

// overlap is the area that two rectangles share.
func overlap(a, b image.Rectangle) int {
	return max(min(a.Max.X, b.Max.X)-max(a.Min.X, b.Min.X), 0) * max(min(a.Max.Y, b.Max.Y)-max(a.Min.Y, b.Min.Y), 0)
}
