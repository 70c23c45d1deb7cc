package film

import (
	"image"
	"image/color"

	"grokbox/tui/grid"
)

// transparent is the colour index of whatever a frame leaves as it was.
const transparent = 0

// changes is the picture of the cells in which next differs from shown, or nil if none does.
func changes(shown, next grid.Grid) *image.Paletted {
	var changed []image.Point
	var bounds image.Rectangle
	for y := range next.H {
		for x, cell := range next.Row(y) {
			if cell != shown.At(x, y) {
				changed = append(changed, image.Pt(x, y))
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if changed == nil {
		return nil
	}
	table := colorTable{colors: color.Palette{transparent: color.RGBA{}}, index: map[color.RGBA]uint8{}}
	// Flat colours go in first, so that a full table only costs the edges of letters.
	for _, at := range changed {
		tones := tonesOf(next.At(at.X, at.Y))
		table.add(tones[0])
		table.add(tones[solid])
	}
	frame := image.NewPaletted(pixels(bounds), nil)
	for _, at := range changed {
		cell := next.At(at.X, at.Y)
		tones := tonesOf(cell)
		var indexes [solid + 1]uint8
		for i, level := range stencilOf(cell) {
			if indexes[level] == transparent {
				indexes[level] = table.add(tones[level])
			}
			frame.SetColorIndex(at.X*CellWidth+i%CellWidth, at.Y*CellHeight+i/CellWidth, indexes[level])
		}
	}
	frame.Palette = table.colors
	return frame
}

// colorTable collects the colours of one frame.
type colorTable struct {
	colors color.Palette
	index  map[color.RGBA]uint8
}

// add gives c's index, or that of the nearest colour once the table is full.
func (t *colorTable) add(c color.RGBA) uint8 {
	i, ok := t.index[c]
	if ok {
		return i
	}
	if len(t.colors) < gifColors {
		i = uint8(len(t.colors))
		t.colors = append(t.colors, c)
	} else {
		i = uint8(1 + t.colors[1:].Index(c))
	}
	t.index[c] = i
	return i
}
