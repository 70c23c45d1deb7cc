// Package mosaic draws one changing picture for a crowd. A screen is made of
// panes. Each pane is painted, compared and encoded once a frame, by whichever
// of its viewers comes first, and the rest only copy the bytes. With no viewers
// nothing is painted.
package mosaic

import (
	"image"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/world"
)

// Pane is a part of the screen that changes with the town. It must be
// comparable: viewers share a pane when its value, size and look are equal.
type Pane interface {
	// Paint sets every cell of g. The result depends on nothing but the arguments and the pane's value.
	Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot)
	// Stamp is cheap, and differs between snapshots of an edition whenever Paint's result does.
	Stamp(snap *world.Snapshot) Stamp
}

// Stamp sums up what a pane shows.
type Stamp [4]int64

// Tile is a rectangle of a screen, with either a pane or a still in it.
type Tile struct {
	At   image.Rectangle
	Pane Pane
	// Still paints what only the viewer can change, such as frames and hints.
	// It costs nothing from one frame to the next, and no memory.
	Still func(g grid.Grid)
}

// Layout is one viewer's screen. It is not changed once a Screen has it.
type Layout struct {
	Size image.Point
	Look palettes.Look
	// Upright leaves italics out, for a terminal that would show them as something else.
	Upright bool
	// Tiles are drawn in order. Of the tiles after a pane, only the last of all may overlap it.
	Tiles []Tile
	// Wipes counts the times that the terminal has lost its picture, as it does when resized.
	Wipes int
}

// Paint is the whole screen, painted afresh and shared with nobody.
func (l *Layout) Paint(snap *world.Snapshot) grid.Grid {
	whole := grid.New(l.Size.X, l.Size.Y)
	for _, t := range l.Tiles {
		g := grid.New(t.At.Dx(), t.At.Dy())
		if t.Pane != nil {
			t.Pane.Paint(g, l.Look, snap)
		} else {
			t.Still(g)
		}
		whole.Draw(t.At.Min.X, t.At.Min.Y, g)
	}
	if l.Upright {
		straighten(whole)
	}
	return whole
}

// variant is the way that tile i shows its pane.
func (l *Layout) variant(i int) variant {
	t, last := l.Tiles[i], len(l.Tiles)-1
	v := variant{pane: t.Pane, size: t.At.Size(), look: l.Look, upright: l.Upright}
	if hole := t.At.Intersect(l.Tiles[last].At); i < last && !hole.Empty() {
		v.hole = hole.Sub(t.At.Min)
	}
	return v
}

func straighten(g grid.Grid) {
	for y := range g.H {
		row := g.Row(y)
		for x := range row {
			row[x].Attr &^= grid.Italic
		}
	}
}
