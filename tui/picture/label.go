package picture

import (
	"image"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/picture/figure"
	"grokbox/world"
)

// drawLabels names the places that people are on their way to, and the town itself once it has a name.
func (f *frame) drawLabels(c canvas, now *moment) {
	var written [smallCast]image.Rectangle
	n := 0
	write := func(words string, over image.Rectangle, below bool, ink palettes.Ink) {
		width, at := grid.Width(words)+2, f.cellsOf(over)
		r := sized(image.Pt(middle(at).X-width/2, at.Min.Y-1), image.Pt(width, 1))
		if below {
			r = r.Add(image.Pt(0, at.Dy()+1))
		}
		if n == len(written) || !middle(r).In(f.screen().Inset(-1)) {
			return
		}
		// Half a word is worse than none, and so are two that run together.
		r = inside(r, f.screen())
		wide := image.Rect(r.Min.X-1, r.Min.Y, r.Max.X+1, r.Max.Y)
		if _, near := world.Find(written[:n], wide.Overlaps); near || f.covered(wide) > 0 || f.bubbles().cover(wide) {
			return
		}
		style := grid.Style{Fg: c.colors[ink], Bg: c.colors[signboard]}
		c.Fill(r, style.Cell(' '))
		c.Text(r.Min.X+1, r.Min.Y, words, style)
		written[n], n = r, n+1
	}
	if sign := now.terrain().sign; now.sign != "" && sign != (world.Point{}) && f.scale > MinScale {
		write(now.sign, f.scale.tiles(image.Rect(sign.X, sign.Y, sign.X+2, sign.Y+1)), false, palettes.Glow)
	}
	for i := range now.actors {
		a := &now.actors[i]
		if site := now.Site(a.Body.Place); site != f.site && site.Label != "" && !site.Round() && a.pose.Stance == figure.Walking && len(a.Body.Walk.Steps) >= errand {
			write(site.Label, f.scale.tiles(areaOf(site)), site.Area[3] > now.terrain().Height/2, palettes.Face)
		}
	}
}

// errand is the steps from which a walk is going somewhere else.
const errand = 7

// signboard is the ink behind a place's name.
const signboard palettes.Ink = 'O'
