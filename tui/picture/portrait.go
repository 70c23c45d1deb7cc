package picture

import (
	"image"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
	"grokbox/tui/picture/figure"
	"grokbox/world"
)

// The sizes in cells of a portrait, and of a face for a card.
const (
	PortraitCols = 20
	PortraitRows = 10
	FaceCols     = 7
	FaceRows     = 4
)

// faceScale is the scale whose bodies fit a card.
const faceScale = 4

// sitter returns how somebody looks now. One who is dormant needs only a profile.
func (m *moment) sitter(who *world.Person) (*figure.Outfit, figure.Pose) {
	for i := range m.actors {
		if a := &m.actors[i]; a.Person == who {
			return a.outfit, a.pose
		}
	}
	return m.wardrobe.of(who.Profile), figure.Pose{}
}

// Portrait fills g with a person's head and shoulders, in their mood, against where they are.
// For somebody dormant, pass a Person that has only a Profile, and the same Profile each time.
func (p *Painter) Portrait(g grid.Grid, look palettes.Look, snap *world.Snapshot, who *world.Person) {
	now := p.momentOf(snap)
	l, name := now.terrain(), "backdrop"
	inks := &l.inks
	if l.plotAt(who.Body.Walk.Tile(snap.Tick)).building != nil {
		name, inks = "backdrop.indoors", &allYear
	}
	c := newCanvas(g, look, now.stills.lighting.sky)
	g.Fill(g.Bounds(), grid.Cell{Rune: ' ', Bg: look.Role(palettes.Panel)})
	// A backdrop repeats sideways, and its top row goes on upwards.
	backdrop, dyes := l.album[name].At(int(MaxScale), 0), nthPaint(0)
	top := max(2*g.H-backdrop.H, 0)
	for x := 0; x < g.W && backdrop.W > 0 && !c.plain(); x += backdrop.W {
		for _, dot := range backdrop.Dots {
			if at := image.Pt(x+int(dot.X), top+int(dot.Y)); dot.Ink != palettes.Shadow {
				c.fill(image.Rect(at.X, at.Y*min(int(dot.Y), 1), at.X+1, at.Y+1), inks[dyes.Fill(dot.Ink)])
			}
		}
	}
	outfit, pose := now.sitter(who)
	c = c.in(palettes.Day)
	// The shoulders run off the bottom. In a low frame the chin matters more than the hat.
	const size = figure.PortraitSize
	c.draw(image.Pt((g.W-size)>>1, 2*g.H-size+cut.Clamp(size-2*g.H, 0, 2)), outfit.Portrait(pose).Dots)
}

var allYear = palettes.InSeason("")

// Face fills g with a person's head, small enough for a card, on the console's background.
func (p *Painter) Face(g grid.Grid, look palettes.Look, snap *world.Snapshot, who *world.Person) {
	g.Fill(g.Bounds(), grid.Cell{Rune: ' ', Bg: look.Role(palettes.Background)})
	c := newCanvas(g, look, palettes.Day)
	outfit, pose := p.momentOf(snap).sitter(who)
	size := figure.Size(faceScale)
	corner := image.Pt((g.W-size.X)>>1, max(2*g.H-size.Y+1, 0))
	for _, dot := range outfit.Body(figure.Pose{Face: pose.Face, Mouth: pose.Mouth}, faceScale).Dots {
		if dot.Ink != palettes.Outline {
			c.plot(corner.X+int(dot.X), corner.Y+int(dot.Y), dot.Ink)
		}
	}
}
