package picture

import (
	"image"
	"strings"

	"grokbox/palettes"
	"grokbox/tui/grid"
)

// label is a place's name, and the point on its edge that the name hangs from.
type label struct {
	long, short string
	x, y        int // x in half tiles, y in tiles
	below       bool
}

// findLabels puts names above places in the north and below those in the south, away from the doors.
func (l *terrain) findLabels() (all []label) {
	for _, site := range l.Sites {
		if site.Label == "" {
			continue
		}
		name := label{long: site.Label, x: site.Area[0] + site.Area[2] + 1, y: site.Area[1]}
		name.short = name.long[strings.LastIndexByte(name.long, ' ')+1:]
		if site.Area[3] > l.Height/2 {
			name.y, name.below = site.Area[3]+1, true
		}
		all = append(all, name)
	}
	return all
}

// findSignpost finds where the town's own name goes up, if it ever gets one.
func (l *terrain) findSignpost() label {
	for t := range l.tiles {
		if l.TileAt(t) == "signpost" {
			return label{x: 2*t.X + 2, y: t.Y}
		}
	}
	return label{}
}

func drawLabels(c canvas, shot Shot, now *moment, bodies cast, said bubbles) {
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
	for _, l := range now.terrain.labels {
		if shot.Scale == MinScale {
			write(l, l.short, palettes.Dim) // so as not to outshine the bodies' names
		} else {
			write(l, l.long, palettes.Text)
		}
	}
	if now.sign != "" {
		write(now.terrain.signpost, now.sign, palettes.Accent)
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

func (b bubbles) cover(r image.Rectangle) bool {
	for i := range b {
		if b[i].up && (b[i].cells.Overlaps(r) || b[i].tail.Overlaps(r)) {
			return true
		}
	}
	return false
}
