package picture

import (
	"cmp"
	"image"
	"strings"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/world"
)

// insetSizes are the most pixels that the small map takes, in a small picture and in a large one.
var insetSizes = [...]image.Point{{12, 8}, {20, 12}}

// The least pictures, in cells, that have room for each.
var insetNeeds = [len(insetSizes)]image.Point{{56, 12}, {88, 26}}

func (l *terrain) overviewFor(size image.Point) (fitting *palettes.Drawing) {
	for i, needs := range insetNeeds {
		if size.X >= needs.X && size.Y >= needs.Y && l.overviews[i].W > 0 {
			fitting = &l.overviews[i]
		}
	}
	return fitting
}

// insetIn is the cells of the small map and its rim, which are always at the top right.
func (l *terrain) insetIn(size image.Point) image.Rectangle {
	if d := l.overviewFor(size); d != nil {
		return image.Rect(size.X-d.W-1, 0, size.X, (d.H+1)/2)
	}
	return image.Rectangle{}
}

// overview is the whole town in at most so many pixels. Each shows the most telling thing in its tiles.
func (l *terrain) overview(most image.Point) (d palettes.Drawing) {
	if l.core.Empty() {
		return d
	}
	d.W, d.H = most.X, max(most.X*l.core.Dy()/l.core.Dx()+1, 2)&^1
	if d.H > most.Y {
		d.W, d.H = max(most.Y*l.core.Dx()/l.core.Dy(), 2), most.Y
	}
	for at := range pointsOf(image.Rect(0, 0, d.W, d.H)) {
		from := l.core.Min.Add(image.Pt(at.X*l.core.Dx()/d.W, at.Y*l.core.Dy()/d.H))
		to := l.core.Min.Add(image.Pt((at.X+1)*l.core.Dx()/d.W, (at.Y+1)*l.core.Dy()/d.H))
		var votes [256]int
		best := palettes.Outline
		for t := range pointsOf(image.Rect(from.X, from.Y, max(to.X, from.X+1), max(to.Y, from.Y+1))) {
			ink, weight := l.gist(world.Point(t))
			if votes[ink] += weight; votes[ink] > votes[best] {
				best = ink
			}
		}
		d.Dots = append(d.Dots, palettes.Dot{X: int8(at.X), Y: int8(at.Y), Ink: best})
	}
	return d
}

// gist is the one ink that stands for a tile, and how much it helps in finding one's way.
func (l *terrain) gist(t world.Point) (ink palettes.Ink, weight int) {
	p, dyes := l.plotAt(t), nthPaint(0)
	first := func(art *palettes.Art) palettes.Ink {
		if dots := art.At(int(MinScale), 0).Dots; len(dots) > 0 && dots[0].Ink != palettes.Shadow {
			return dyes.Fill(dots[0].Ink)
		}
		return palettes.Outline
	}
	switch {
	case p.building != nil:
		dyes = p.building.dyes
		corner := l.Sites[p.building.index].Area
		return first(l.plotAt(world.Point{X: corner[0], Y: corner[1]}).art), 3
	case l.TileAt(t) == world.Tree:
		return l.inks[first(l.album[string(world.Tree)])], 2
	case p.ground == grass:
		return l.inks[first(p.art)], 2
	}
	return l.inks[first(p.art)], 4
}

func (f *frame) placeInset(now *moment) {
	if f.whole {
		return
	}
	if f.inset = now.terrain().insetIn(f.size); f.inset.Empty() {
		return
	}
	width := min(max(grid.Width(f.placeName())+2, f.inset.Dx()), f.size.X/3)
	f.caption = image.Rect(f.size.X-width, f.inset.Max.Y, f.size.X, f.inset.Max.Y+1)
}

func (f *frame) placeName() string {
	if f.site == nil || f.site.Key == "" {
		return ""
	}
	return cmp.Or(f.site.Label, strings.TrimSpace(f.site.Name))
}

// drawInset shows where the shot is in the town, and who else is about. Its rim below bears the name of the place.
func (f *frame) drawInset(c canvas, now *moment) {
	if f.inset.Empty() {
		return
	}
	l := now.terrain()
	d, corner := l.overviewFor(f.size), image.Pt(f.inset.Min.X+1, 0)
	within := sized(corner, image.Pt(d.W, d.H))
	onInset := func(at image.Point, perTile int) image.Point {
		at = at.Sub(l.core.Min.Mul(perTile))
		return nearest(within, corner.Add(image.Pt(at.X*d.W/(l.core.Dx()*perTile), at.Y*d.H/(l.core.Dy()*perTile))))
	}
	c.fill(image.Rect(f.inset.Min.X, 0, corner.X, d.H), palettes.Outline)
	c.draw(corner, d.Dots)
	seen := image.Rectangle{onInset(f.pixels().Min, int(f.scale)), onInset(f.pixels().Max, int(f.scale)).Add(image.Pt(1, 1))}
	c.frame(seen, palettes.Face)
	c.plot(crawl(seen, int(now.Tick)))
	for i := range now.actors {
		if a := &now.actors[i]; !onInset(a.at, world.TilePixels).In(seen) {
			at := onInset(a.at, world.TilePixels)
			c.plot(at.X, at.Y, palettes.DyeNamed(a.outfit.Color())[0])
		}
	}
	style := grid.Style{Fg: c.colors[palettes.Face], Bg: c.colors[palettes.Outline]}
	c.Fill(f.caption, style.Cell(' '))
	name := f.placeName()
	c.Sub(f.caption).Text(max(f.caption.Dx()-grid.Width(name)+1, 2)/2, 0, name, style)
}

// crawl is a spark that goes round the edge of r, to catch the eye.
func crawl(r image.Rectangle, step int) (x, y int, ink palettes.Ink) {
	w, h := r.Dx()-1, r.Dy()-1
	step %= max(2*(w+h), 1)
	along, back := min(step, w+h), max(step-w-h, 0)
	return r.Min.X + min(along, w) - min(back, w), r.Min.Y + max(along-w, 0) - max(back-w, 0), palettes.Flame
}
