package picture

import (
	"image"

	"grokbox/world"
)

// Placed is where one bot's body and bubble are in a shot, in cells.
type Placed struct {
	Body, Bubble image.Rectangle
	Hushed       bool
}

// Placement gives the geometry of a painting, which its cells alone do not show.
func Placement(shot Shot, snap *world.Snapshot) (placed world.PerBot[Placed]) {
	var c cast
	var b bubbles
	c.pose(snap, shot)
	b.place(newMoment(snap), &c, shot)
	for i := range c {
		placed.Of(c[i].bot).Body = c[i].cells
		if b[i].up {
			p := placed.Of(b[i].speech.bot)
			p.Bubble, p.Hushed = b[i].cells, string(b[i].text) == string(hush)
		}
	}
	return placed
}
