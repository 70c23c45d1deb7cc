package text

import (
	"image"

	"charm.land/lipgloss/v2"

	"grokbox/palettes"
	"grokbox/tui/grid"
)

// Ink writes lines on a grid, in one look and on one background.
type Ink struct {
	Look  palettes.Look
	Paper palettes.Role
}

// Of is the style of a role.
func (k Ink) Of(role palettes.Role) grid.Style {
	return grid.Style{Fg: k.Look.Role(role), Bg: k.Look.Role(k.Paper)}
}

// Clear fills g with the background.
func (k Ink) Clear(g grid.Grid) { g.Fill(g.Bounds(), k.Of(k.Paper).Cell(' ')) }

// Write puts l at (x, y) and returns the column after it. A line that runs
// past the right edge ends in an ellipsis.
func (k Ink) Write(g grid.Grid, x, y int, l Line) int {
	for _, s := range l {
		style := k.Of(s.Role)
		style.Attr = s.Attr
		x = g.Text(x, y, s.Text, style)
	}
	if x > g.W {
		g.Set(g.W-1, y, k.Of(palettes.Dim).Cell('…'))
	}
	return x
}

// Right puts l against the right edge of row y.
func (k Ink) Right(g grid.Grid, y int, l Line) { k.Write(g, g.W-l.Width(), y, l) }

// Center puts l in the middle of row y.
func (k Ink) Center(g grid.Grid, y int, l Line) { k.Write(g, max(g.W-l.Width(), 0)/2, y, l) }

// Lines puts as many lines as fit, from the top.
func (k Ink) Lines(g grid.Grid, lines []Line) {
	for y, l := range lines[:min(len(lines), g.H)] {
		k.Write(g, 0, y, l)
	}
}

// Frame clears g, draws a border in role around its edge with a title on the
// left and a note on the right, and returns the room inside.
func (k Ink) Frame(g grid.Grid, role palettes.Role, title, note Line) grid.Grid {
	k.Clear(g)
	border, style, right, bottom := lipgloss.RoundedBorder(), k.Of(role), g.W-1, g.H-1
	for x := 1; x < right; x++ {
		g.Text(x, 0, border.Top, style)
		g.Text(x, bottom, border.Bottom, style)
	}
	for y := 1; y < bottom; y++ {
		g.Text(0, y, border.Left, style)
		g.Text(right, y, border.Right, style)
	}
	g.Text(0, 0, border.TopLeft, style)
	g.Text(right, 0, border.TopRight, style)
	g.Text(0, bottom, border.BottomLeft, style)
	g.Text(right, bottom, border.BottomRight, style)
	k.caption(Inset(g, 1, 0), title, note)
	return Inset(g, 2, 1)
}

// Rule draws a line along the top row of g, captioned as a Frame is.
func (k Ink) Rule(g grid.Grid, role palettes.Role, title, note Line) {
	g.Fill(image.Rect(0, 0, g.W, 1), k.Of(role).Cell('─'))
	k.caption(Inset(g, 1, 0), title, note)
}

func (k Ink) caption(g grid.Grid, title, note Line) {
	spaced := func(l Line) Line { return append(append(Line{Plain(" ")}, l...), Plain(" ")) }
	end := 0
	if len(title) > 0 {
		end = k.Write(g, 0, 0, spaced(title))
	}
	if len(note) > 0 && end+note.Width()+2 <= g.W {
		k.Right(g, 0, spaced(note))
	}
}

// Inset is g without dx columns on each side and dy rows above and below.
func Inset(g grid.Grid, dx, dy int) grid.Grid {
	return g.Sub(image.Rectangle{image.Pt(dx, dy), image.Pt(g.W-dx, g.H-dy)})
}
