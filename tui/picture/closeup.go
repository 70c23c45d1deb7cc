package picture

import (
	"image"
	"slices"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/world"
)

// minPortraitRows is the least in which a portrait still shows both eyes and the mouth.
const minPortraitRows = 6

// CloseUp fills g with the liveliest person and its line, or what it is doing when it
// is silent. The portrait goes above the words, or beside them in a wide, low grid.
func (p *Painter) CloseUp(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	now := p.momentOf(snap)
	face, box := g.Bounds(), g.Bounds()
	switch rows := rowsForLine(g.W); {
	case g.H-rows >= minPortraitRows:
		face.Max.Y = g.H - rows
		box.Min.Y = face.Max.Y
	case g.W >= 2*PortraitCols && g.H >= minPortraitRows:
		face.Max.X, box.Min.X = PortraitCols, PortraitCols
	default:
		face = image.Rectangle{}
	}
	p.Portrait(g.Sub(face), look, snap, now.liveliest)
	now.drawDialogue(newCanvas(g.Sub(box), look, palettes.Day))
}

// rowsForLine is the height of a box that holds the speaker's name and the longest bubble.
func rowsForLine(cols int) int {
	const raggedness = 4 // cells that wrapping wastes in a row
	return 1 + 1 + (world.MaxBubble-1)/max(cols-2-raggedness, 1)
}

// drawDialogue writes the speaker's name and place on a bar, and the line beneath it.
func (m *moment) drawDialogue(c canvas) {
	if c.W < 4 {
		c.Fill(c.Bounds(), grid.Cell{Rune: ' ', Bg: c.look.Role(palettes.Panel)})
		return
	}
	who, body := m.liveliest, &m.liveliest.Body
	bar := grid.Style{Fg: c.look.Role(palettes.Background), Bg: c.look.Bot(hue(who))}
	if c.plain() {
		bar.Attr = grid.Reverse
	}
	c.Fill(image.Rect(0, 0, c.W, 1), bar.Cell(' '))
	at := m.Where(body, m.Tick).At
	c.Text(max(c.W-grid.Width(at)-1, 2+grid.Width(who.Name)), 0, at, bar)
	bar.Attr |= grid.Bold
	c.Text(1, 0, m.tags[slices.Index(m.Stage, who)][0], bar)

	words := m.intent
	style := grid.Style{Fg: c.look.Role(palettes.Dim), Bg: c.look.Role(palettes.Panel), Attr: grid.Italic}
	for i := range m.speeches {
		if said := &m.speeches[i]; said.who == who && m.Tick < said.Until {
			words, style = said.text, said.style(c)
		}
	}
	c.Fill(image.Rect(0, 1, c.W, c.H), style.Cell(' '))
	top := 1 + max(c.H-1-words.measure(c.W-2).Y, 0)/2
	words.write(c.Sub(image.Rect(1, top, c.W-1, c.H)), style)
}
