package picture

import (
	"image"

	"grokbox/palettes"
	"grokbox/tui/grid"
)

// canvas plots pixels straight into cells, so that a frame costs only what moves in it.
type canvas struct {
	grid.Grid
	look   palettes.Look
	colors *palettes.Colors
}

func newCanvas(g grid.Grid, look palettes.Look, light palettes.Light) canvas {
	return canvas{g, look, look.Colors(light)}
}

// in is the same canvas in another light.
func (c canvas) in(light palettes.Light) canvas { return newCanvas(c.Grid, c.look, light) }

func (c *canvas) plain() bool { return c.look.Depth == palettes.NoColor }

func (c *canvas) holds(x, y int) bool { return uint(x) < uint(c.W) && uint(y) < uint(2*c.H) }

func (c *canvas) plot(x, y int, ink palettes.Ink) {
	if !c.holds(x, y) {
		return
	}
	cell := &c.Row(y >> 1)[x]
	if c.plain() {
		*cell = plainCell(cell.Rune, y&1, ink.Glyph())
		return
	}
	top, bottom := cell.Bg, cell.Bg
	if cell.Rune == grid.Upper {
		top = cell.Fg
	}
	if y&1 == 0 {
		top = c.colors[ink]
	} else {
		bottom = c.colors[ink]
	}
	*cell = grid.Pixels(top, bottom)
}

// plainCell lights or clears one half of a cell that has no colour. A cell with neither half lit shows the texture.
func plainCell(old rune, half int, glyph rune) grid.Cell {
	lit := [2]bool{old == grid.Upper || old == palettes.Solid, old == grid.Lower || old == palettes.Solid}
	lit[half] = glyph == palettes.Solid
	switch {
	case lit[0] && lit[1]:
		glyph = palettes.Solid
	case lit[0]:
		glyph = grid.Upper
	case lit[1]:
		glyph = grid.Lower
	}
	return grid.Cell{Rune: glyph}
}

func (c *canvas) fill(r image.Rectangle, ink palettes.Ink) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			c.plot(x, y, ink)
		}
	}
}

// draw plots dots from a pixel. Shadows fall only in the stills.
func (c *canvas) draw(at image.Point, dots []palettes.Dot) {
	for _, dot := range dots {
		if dot.Ink != palettes.Shadow {
			c.plot(at.X+int(dot.X), at.Y+int(dot.Y), dot.Ink)
		}
	}
}

// line plots every step-th pixel from a to b.
func (c *canvas) line(a, b image.Point, step int, ink palettes.Ink) {
	d := b.Sub(a)
	n := max(abs(d.X), abs(d.Y), 1)
	for i := 0; i <= n; i += step {
		c.plot(a.X+d.X*i/n, a.Y+d.Y*i/n, ink)
	}
}

// frame plots the outermost pixels of r.
func (c *canvas) frame(r image.Rectangle, ink palettes.Ink) {
	c.fill(image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+1), ink)
	c.fill(image.Rect(r.Min.X, r.Max.Y-1, r.Max.X, r.Max.Y), ink)
	c.fill(image.Rect(r.Min.X, r.Min.Y, r.Min.X+1, r.Max.Y), ink)
	c.fill(image.Rect(r.Max.X-1, r.Min.Y, r.Max.X, r.Max.Y), ink)
}
