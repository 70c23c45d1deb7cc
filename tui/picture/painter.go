// Package picture paints the town in half blocks: the map at five scales, the
// light, the bodies and their bubbles, and portraits. It also aims the camera.
//
// A painting is a copy of a cached still layer with the few moving things
// plotted on top, and allocates nothing.
package picture

import (
	"image"
	"sync"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/world"
)

// Painter keeps what paintings share. The zero value is ready, and is safe for concurrent use.
type Painter struct {
	mu      sync.Mutex
	moment  *moment
	terrain *terrain
	sheets  [len(palettes.Scales)]*sheet
	stills  map[stillKey]*still
}

type stillKey struct {
	scale Scale
	look  palettes.Look
}

// Town paints a shot into the top left of g.
func (p *Painter) Town(g grid.Grid, shot Shot, look palettes.Look, snap *world.Snapshot) {
	now := p.momentOf(snap)
	still := p.stillOf(now, shot.Scale, look)
	c := newCanvas(g.Sub(image.Rect(0, 0, shot.Cols, shot.Rows)), look, palettes.Day)
	c.Draw(-shot.X, -shot.Y, still.cells)
	still.animate(c, shot, snap.Tick)

	var figures [world.MaxStage]figure
	var said [world.MaxStage]bubble
	cast, bubbles := now.pose(&figures, shot), bubbles(said[:len(now.speeches)])
	bubbles.place(now, cast, shot)

	bubbles.draw(c)
	cast.draw(c, shot)
	bubbles.write(c)
	drawLabels(c, shot, now, cast, bubbles)
}

// Forget lets go of the still layers, which take up to a megabyte for each scale and look.
func (p *Painter) Forget() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.moment = nil
	clear(p.stills)
}

func (p *Painter) momentOf(snap *world.Snapshot) *moment {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.moment == nil || p.moment.Snapshot != snap {
		last := p.moment
		if p.terrain == nil || p.terrain.Map != snap.Setting.Map {
			p.terrain = newTerrain(snap.Setting.Map)
		}
		p.moment = newMoment(snap, p.terrain)
		if last == nil || last.lighting != p.moment.lighting {
			p.stills = map[stillKey]*still{} // lets go of those that nobody is looking at
		}
	}
	return p.moment
}

func (p *Painter) stillOf(now *moment, scale Scale, look palettes.Look) *still {
	p.mu.Lock()
	defer p.mu.Unlock()
	sheet := p.sheets[scale.index()]
	if sheet == nil || sheet.marks != now.marks || sheet.terrain != now.terrain {
		sheet = newSheet(now.terrain, scale, now.marks)
		p.sheets[scale.index()] = sheet
	}
	key := stillKey{scale, look}
	s := p.stills[key]
	if s == nil || s.sheet != sheet || s.lighting != now.lighting {
		s = newStill(sheet, now.lighting, look)
		p.stills[key] = s
	}
	return s
}

// moment is what every painting of one snapshot needs to know, worked out once.
type moment struct {
	*world.Snapshot
	terrain   *terrain
	tags      [][3]string // in the stage's order
	marks     marks
	lighting  lighting
	speeches  []speech // each person's latest, oldest first
	liveliest *world.Person
	intent    text   // what the liveliest is doing
	sign      string // what the signpost says
}

func newMoment(snap *world.Snapshot, l *terrain) *moment {
	liveliest := Liveliest(snap)
	return &moment{
		Snapshot: snap, terrain: l, tags: world.Mapped(snap.Stage, tagsOf), marks: marksOf(snap.State), lighting: lightingOf(snap),
		speeches: speechesOf(snap), sign: signOf(snap.State),
		liveliest: liveliest, intent: textOf(liveliest.Body.Intent),
	}
}
