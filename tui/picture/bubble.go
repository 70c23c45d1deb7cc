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
	text   lettering
	up     bool
	scale  Scale           // whose margin and rim it has: the shot's, or the least where those leave it no room
	ink    palettes.Ink    // the speaker's own
	cells  image.Rectangle // the text and its margin
	tail   image.Rectangle // the cells between it and the speaker
	head   image.Rectangle // the speaker's pixels
}

type bubbles []bubble

// marginAt is the cells around a bubble's text. Small scales get less, so that the town stays in view.
func marginAt(scale Scale) image.Point {
	switch scale {
	case MinScale:
		return image.Pt(2, 0)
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

// edge is the ink of the rim and tail of a person's bubbles, so that in a crowd it is plain whose each is.
func (a *actor) edge() palettes.Ink { return palettes.DyeNamed(a.outfit.Color())[1] }

// inks are a bubble's paper, edge and lettering. A thought is dark, and a rumor's words have a colour of their own.
func (b *bubble) inks(plain bool) (paper, edge, letters palettes.Ink) {
	switch {
	case b.speech.Reflection || plain:
		return palettes.Eye, palettes.Face, palettes.Face
	case b.speech.Rumor:
		return palettes.Face, b.ink, palettes.Whisper
	default:
		return palettes.Face, b.ink, palettes.Eye
	}
}

// draw paints the boxes and tails.
func (b bubbles) draw(c canvas) {
	for i := range b {
		if b[i].up {
			b[i].draw(c)
		}
	}
}

// write letters the bubbles, last of all so that nothing covers a word.
func (b bubbles) write(c canvas) {
	for i := range b {
		if b[i].up {
			paper, _, letters := b[i].inks(c.plain())
			style := grid.Style{Fg: c.colors[letters], Bg: c.colors[paper]}
			if b[i].speech.Reflection {
				style.Attr = grid.Italic
			}
			b[i].text.write(c.Sub(b[i].textCells()), style)
		}
	}
}

func (b bubbles) cover(r image.Rectangle) bool {
	for i := range b {
		if b[i].up && (b[i].cells.Overlaps(r) || b[i].tail.Overlaps(r)) {
			return true
		}
	}
	return false
}

func (b *bubble) draw(c canvas) {
	c.Fill(b.textCells(), grid.Cell{}) // with any wide character that it cuts in two
	paper, edge, _ := b.inks(c.plain())
	box := pixelsOf(b.textCells()).Inset(-1).Intersect(pixelsOf(b.cells))
	rim := box.Inset(-1).Intersect(pixelsOf(b.cells))
	switch {
	case b.scale != 2: // at the least, only its ends show
		c.frame(rim, edge)
	case c.plain():
		paper = edge
	default: // there is room only for a shadow
		c.fill(image.Rect(box.Min.X+1, box.Max.Y, box.Max.X, rim.Max.Y), edge)
	}
	c.frame(box, paper)
	b.drawTail(c, box, edge)
}

// tailOverHat is the pixels of a tail that has no room between the bubble and a large head.
const tailOverHat = 3

// drawTail joins the box to the speaker: a wedge for speech, and dots for a thought. It has a dark
// side, so that it shows on any ground.
func (b *bubble) drawTail(c canvas, box image.Rectangle, edge palettes.Ink) {
	root := nearest(box, middle(b.head))
	tip := nearest(b.head.Inset(-1), root)
	if root.In(b.head.Inset(-2)) && root.Y <= b.head.Min.Y+2 && b.head.Dy() > tailOverHat*4 {
		tip = root.Add(image.Pt(0, tailOverHat))
	}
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
	halfway, out := root.Add(tip).Div(2), image.Pt(sign(tip.X-root.X), sign(tip.Y-root.Y))
	if !c.plain() && root != tip {
		c.line(root.Add(along).Add(out), tip.Add(along), 1, edge)
		if b.scale > 2 {
			c.line(root.Sub(along).Add(out), tip.Sub(along), 1, edge)
			c.line(root.Add(along.Mul(2)).Add(out), halfway.Add(along.Mul(2)), 1, edge)
		}
	}
	c.line(root, tip, 1, palettes.Face)
	if b.scale > 2 {
		c.line(root.Add(along), halfway.Add(along), 1, palettes.Face)
	}
}

func sign(n int) int { return cut.Clamp(n, -1, 1) }
