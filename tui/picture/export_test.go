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
func Placement(shot Shot, snap *world.Snapshot) map[world.Key]*Placed {
	now, placed := newMoment(snap, nil), map[world.Key]*Placed{}
	c := now.pose(new([world.MaxStage]figure), shot)
	b := make(bubbles, len(now.speeches))
	b.place(now, c, shot)
	for i := range c {
		placed[c[i].who.Key] = &Placed{Body: c[i].cells}
	}
	for i := range b {
		if b[i].up {
			p := placed[b[i].speech.who.Key]
			p.Bubble, p.Hushed = b[i].cells, string(b[i].text) == string(hush)
		}
	}
	return placed
}
