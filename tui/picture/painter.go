// Package picture paints the town in half blocks: the map at five scales, the light and the
// weather, the bodies and their bubbles, and portraits. It also directs the camera.
//
// A painting is a copy of cached stills with the few moving things plotted on top. It follows from
// the snapshot, the Camera, the size and the look alone, and once warm it allocates nothing.
package picture

import (
	"image"
	"slices"
	"sync"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/world"
)

// Painter keeps what paintings share. The zero value is ready, and is safe for concurrent use.
type Painter struct {
	mu     sync.Mutex
	moment *moment
}

// Town fills g, whatever its size, with what a camera sees.
func (p *Painter) Town(g grid.Grid, camera Camera, look palettes.Look, snap *world.Snapshot) {
	now := p.momentOf(snap)
	var f frame
	f.compose(now, camera, image.Pt(g.W, g.H))

	c := newCanvas(g, look, palettes.Day)
	land := now.stills.paint(c, f.shot, snap.Tick)
	land.drawTrain(f.shot, snap)
	f.bodies().glow(&land, f.shot)
	now.precipitate(&land, f.shot)
	f.bodies().draw(&land, f.shot)
	f.drawInset(c, now)
	f.drawLabels(c, now)
	f.bubbles().draw(c)
	f.drawTags(c)
	f.bubbles().write(c)
}

// BodyAt is the person whose body or name is at a cell of a painting.
func (p *Painter) BodyAt(at, size image.Point, camera Camera, snap *world.Snapshot) (world.Key, bool) {
	var f frame
	f.compose(p.momentOf(snap), camera, size)
	for _, b := range slices.Backward(f.bodies()) {
		if at.In(b.cells) || at.In(b.tag) {
			return b.Key, true
		}
	}
	return world.Nobody, false
}

// Forget lets go of all that is cached.
func (p *Painter) Forget() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.moment = nil
}

func (p *Painter) momentOf(snap *world.Snapshot) *moment {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.moment == nil || p.moment.Snapshot != snap {
		p.moment = newMoment(snap, p.moment)
	}
	return p.moment
}

// frame is where everything goes in one painting. It lives on the stack.
type frame struct {
	shot
	inset, caption image.Rectangle // in cells; empty if there is none

	figures      [world.MaxStage]body
	said         [maxBubbles]bubble
	seen, spoken int
}

func (f *frame) bodies() bodies   { return f.figures[:f.seen] }
func (f *frame) bubbles() bubbles { return f.said[:f.spoken] }

func (f *frame) compose(now *moment, camera Camera, size image.Point) {
	f.shot = now.aim(camera, size)
	f.placeInset(now)
	f.placeBodies(now)
	f.placeBubbles(now, camera)
}
