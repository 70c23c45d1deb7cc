// Package film photographs terminal cells: one grid as an image, or a run of
// grids as an animated GIF.
package film

import (
	"cmp"
	"image"
	"image/color"

	"grokbox/palettes"
	"grokbox/tui/grid"
)

// A cell's size in the image. Two half blocks make two square pixels.
const (
	CellWidth  = 8
	CellHeight = 16
)

// What a terminal's own colours are taken to be.
var (
	defaultFg = palettes.RGB(0xd0, 0xd0, 0xd0)
	defaultBg = palettes.RGB(0x10, 0x10, 0x10)
)

// Image is g as a terminal would show it.
func Image(g grid.Grid) *image.RGBA {
	img := image.NewRGBA(pixels(g.Bounds()))
	for y := range g.H {
		for x, cell := range g.Row(y) {
			tones := tonesOf(cell)
			for i, level := range stencilOf(cell) {
				img.SetRGBA(x*CellWidth+i%CellWidth, y*CellHeight+i/CellWidth, tones[level])
			}
		}
	}
	return img
}

func pixels(cells image.Rectangle) image.Rectangle {
	return image.Rect(cells.Min.X*CellWidth, cells.Min.Y*CellHeight, cells.Max.X*CellWidth, cells.Max.Y*CellHeight)
}

// tonesOf gives the colour of each stencil level, from the cell's background to its foreground.
func tonesOf(cell grid.Cell) (tones [solid + 1]color.RGBA) {
	fg, bg := cmp.Or(cell.Fg, defaultFg), cmp.Or(cell.Bg, defaultBg)
	if cell.Attr&grid.Reverse != 0 {
		fg, bg = bg, fg
	}
	for level := range tones {
		r, g, b := bg.Mix(fg, float64(level)/solid).RGB()
		tones[level] = color.RGBA{r, g, b, 0xff}
	}
	return tones
}
