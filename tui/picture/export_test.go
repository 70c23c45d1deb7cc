package picture

import (
	"image"

	"grokbox/world"
)

// Placed is where one person's body, name and bubble are in a painting, in cells.
type Placed struct {
	Body, Tag, Bubble image.Rectangle
	Hushed, Subject   bool
}

// Framing is where a painting's camera is. A change in it is a cut.
type Framing struct {
	Scale Scale
	At    image.Point
	Whole bool
}

// Geometry gives what a painting's cells alone do not show.
func (p *Painter) Geometry(size image.Point, camera Camera, snap *world.Snapshot) (Framing, map[world.Key]*Placed) {
	var f frame
	f.compose(p.momentOf(snap), camera, size)
	placed := map[world.Key]*Placed{}
	for _, b := range f.bodies() {
		placed[b.Key] = &Placed{Body: b.cells, Tag: b.tag, Subject: b.subject}
	}
	for _, b := range f.bubbles() {
		if p := placed[b.speech.by.Key]; b.up {
			p.Bubble, p.Hushed = b.cells, string(b.text) == string(hush)
		}
	}
	return Framing{f.scale, f.at, f.whole}, placed
}
