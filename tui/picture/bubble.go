package picture

import (
	"image"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
)

// bubble is a speech with its place in a shot.
type bubble struct {
	speech *speech
	text   text
	up     bool
	scale  Scale           // whose margin and rim it has: the shot's, or the least where those leave it no room
	cells  image.Rectangle // the text and its margin
	tail   image.Rectangle // the cells between it and the speaker
	head   image.Rectangle // the speaker's pixels
}

type bubbles []bubble

// marginAt is the cells around a bubble's text. Small scales get less, so that the town stays in view.
func marginAt(scale Scale) image.Point {
	switch scale {
	case MinScale:
		return image.Pt(1, 0)
	case 2:
		return image.Pt(1, 1)
	default:
		return image.Pt(2, 1)
	}
}

// widthAt is the usual width of a bubble's text.
func widthAt(scale Scale) int { return min(22+3*int(scale), 34) }

func (b *bubble) textCells() image.Rectangle {
	margin := marginAt(b.scale)
	return image.Rectangle{b.cells.Min.Add(margin), b.cells.Max.Sub(margin)}
}

// inks are a bubble's paper, edge and lettering. A thought is dark, and a rumor has a colour of its own.
func (s *speech) inks(plain bool) (paper, edge, letters palettes.Ink) {
	switch {
	case s.Reflection || plain:
		return palettes.Eye, palettes.Face, palettes.Face
	case s.Rumor:
		return palettes.Face, palettes.Whisper, palettes.Whisper
	default:
		return palettes.Face, palettes.Outline, palettes.Eye
	}
}

// draw paints the boxes and tails, which go behind the bodies.
func (b bubbles) draw(c canvas) {
	for i := range b {
		if b[i].up {
			b[i].draw(c)
		}
	}
}

func (b *bubble) draw(c canvas) {
	paper, edge, _ := b.speech.inks(c.plain())
	box := pixelsOf(b.textCells()).Inset(-1).Intersect(pixelsOf(b.cells))
	rim := box.Inset(-1).Intersect(pixelsOf(b.cells))
	switch {
	case b.scale > 2:
		c.frame(rim, edge)
	case c.plain():
		paper = edge
	default: // there is room only for a shadow
		c.fill(image.Rect(box.Min.X+1, box.Max.Y, box.Max.X, rim.Max.Y), edge)
	}
	c.frame(box, paper)
	b.drawTail(c, box)
}

// drawTail joins the box to the speaker: a wedge for speech, and dots for a thought.
func (b *bubble) drawTail(c canvas, box image.Rectangle) {
	head := middle(b.head)
	root := nearest(box, head)
	tip := nearest(b.head, root)
	if b.speech.Reflection {
		c.line(tip, root, 2, palettes.Face)
		return
	}
	along := image.Pt(1, 0)
	if abs(tip.X-root.X) > abs(tip.Y-root.Y) {
		along = image.Pt(0, 1)
	}
	if !root.Add(along).In(box) {
		along = along.Mul(-1)
	}
	halfway := root.Add(tip).Div(2)
	if _, edge, _ := b.speech.inks(c.plain()); b.scale > 2 && !c.plain() {
		out := image.Pt(sign(tip.X-root.X), sign(tip.Y-root.Y))
		c.line(root.Sub(along).Add(out), tip.Sub(along), 1, edge)
		c.line(root.Add(along).Add(out), tip.Add(along), 1, edge)
		c.line(root.Add(along.Mul(2)).Add(out), halfway.Add(along.Mul(2)), 1, edge)
	}
	c.line(root, tip, 1, palettes.Face)
	if b.scale > MinScale {
		c.line(root.Add(along), halfway.Add(along), 1, palettes.Face)
	}
}

func sign(n int) int { return cut.Clamp(n, -1, 1) }

// write letters the bubbles, last of all so that nothing covers a word.
func (b bubbles) write(c canvas) {
	for i := range b {
		if b[i].up {
			b[i].text.write(c.Sub(b[i].textCells()), b[i].speech.style(c))
		}
	}
}

func (s *speech) style(c canvas) grid.Style {
	paper, _, letters := s.inks(c.plain())
	style := grid.Style{Fg: c.colors[letters], Bg: c.colors[paper]}
	if s.Reflection {
		style.Attr = grid.Italic
	}
	return style
}
