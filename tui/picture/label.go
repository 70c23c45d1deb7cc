package picture

import (
	"image"
	"strings"
	"sync"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/world"
)

// label is a place's name, and the point on its edge that the name hangs from.
type label struct {
	long, short string
	x, y        int // x in half tiles, y in tiles
	below       bool
}

// labels go above places in the north and below those in the south, away from the doors.
var labels = sync.OnceValue(func() (all []label) {
	for _, site := range world.Places() {
		if site.Label == "" {
			continue
		}
		l := label{long: site.Label, x: site.Area[0] + site.Area[2] + 1, y: site.Area[1]}
		l.short = l.long[strings.LastIndexByte(l.long, ' ')+1:]
		if site.Area[3] > world.MapHeight/2 {
			l.y, l.below = site.Area[3]+1, true
		}
		all = append(all, l)
	}
	return all
})

// signpost is where the town's own name goes up, if it ever gets one.
var signpost = sync.OnceValue(func() label {
	for t := range tiles {
		if world.TileAt(t) == "signpost" {
			return label{x: 2*t.X + 2, y: t.Y}
		}
	}
	return label{}
})

func drawLabels(c canvas, shot Shot, now *moment, bodies *cast, said *bubbles) {
	write := func(l label, words string, role palettes.Role) {
		pad := min(int(shot.Scale)/3, 1)
		r, ok := l.cells(shot, grid.Width(words)+2*pad)
		// Half a word is worse than none.
		if !ok || bodies.covered(r) > 0 || said.cover(r) {
			return
		}
		style := grid.Style{Fg: c.look.Role(role), Bg: c.look.Role(palettes.Panel)}
		c.Fill(r, style.Cell(' '))
		c.Text(r.Min.X+pad, r.Min.Y, words, style)
	}
	for _, l := range labels() {
		if shot.Scale == MinScale {
			write(l, l.short, palettes.Dim) // so as not to outshine the bodies' names
		} else {
			write(l, l.long, palettes.Text)
		}
	}
	if now.sign != "" {
		write(signpost(), now.sign, palettes.Accent)
	}
}

// cells is where the label goes in a shot, nudged into view if it is just outside.
func (l label) cells(shot Shot, width int) (image.Rectangle, bool) {
	scale := int(shot.Scale)
	at := image.Pt((l.x*scale-width)/2-shot.X, l.y*scale/2-1-shot.Y)
	if l.below {
		at.Y = (l.y*scale+1)/2 - shot.Y
	}
	r, screen := image.Rectangle{at, at.Add(image.Pt(width, 1))}, image.Rect(0, 0, shot.Cols, shot.Rows)
	return inside(r, screen), middle(r).In(screen.Inset(-2))
}

func (b *bubbles) cover(r image.Rectangle) bool {
	for i := range b {
		if b[i].up && (b[i].cells.Overlaps(r) || b[i].tail.Overlaps(r)) {
			return true
		}
	}
	return false
}
