package picture

import (
	"image"
	"slices"

	"grokbox/world"
)

// On cuts to the screen that shows a person. Screens are centred on the places
// where bodies stand, and tile the town between them, so the camera holds
// still through a talk and never pans.
func (s Shot) On(snap *world.Snapshot, who *world.Person) Shot {
	if who == nil || s.Cols == 0 || s.Rows == 0 {
		return s
	}
	body := &who.Body
	box := boxOf(snap, who, snap.Tick, s.Scale)
	shows := func(screen Shot) bool { return box.Inset(-int(s.Scale)).In(screen.pixels()) }
	if screen := s.around(s.Scale.pixel(heartOf(snap.Site(body.Place)))); shows(screen) {
		return screen
	}
	if body.Walk.Moving(snap.Tick) {
		return s.tiled(box)
	}
	if other := snap.Person(body.With); other != nil && !other.Body.Walk.Moving(snap.Tick) {
		if screen := s.around(middle(box.Union(boxOf(snap, other, snap.Tick, s.Scale)))); shows(screen) {
			return screen
		}
	}
	return s.around(middle(box))
}

// tiled picks from a fixed lattice of screens, which overlap enough for one of them to hold all of box.
func (s Shot) tiled(box image.Rectangle) Shot {
	const nameRoom = 4
	snapTo := func(at, size, body int) int {
		stride := max(size-body-nameRoom, 1)
		return at/stride*stride + stride/2
	}
	at := middle(box)
	return s.around(image.Pt(snapTo(at.X, s.Cols, box.Dx()), snapTo(at.Y, 2*s.Rows, box.Dy())))
}

// heartOf is the world's pixel amid those who stand at a site.
func heartOf(site *world.Site) (heart world.Point) {
	stands := site.Stands
	if len(stands) == 0 {
		stands = []world.Point{site.Heart()}
	}
	for _, stand := range stands {
		heart.X += (stand.X*world.TilePixels + world.TilePixels/2) / len(stands)
		heart.Y += stand.Y * world.TilePixels / len(stands)
	}
	return heart
}

// talkHold is how long a line said to somebody outranks a later one said to nobody.
const talkHold world.Tick = 80

// Liveliest is whom to watch: the last to speak, with a talk before muttering and the awake before sleepers.
func Liveliest(snap *world.Snapshot) *world.Person {
	best, bestScore := snap.Stage[0], -snap.Tick
	for _, who := range snap.Stage {
		mind := &who.Mind
		var score world.Tick
		if n := len(mind.Lines); n > 0 {
			if score = mind.Lines[n-1].Tick; len(mind.Lines[n-1].Hearers) > 0 {
				score += talkHold
			}
		}
		score = max(score, mind.Reflection.Tick)
		if snap.Tick > score+talkHold && who.Body.Asleep(snap.Tick) {
			score -= snap.Tick
		}
		if score > bestScore {
			best, bestScore = who, score
		}
	}
	return best
}

// BodyAt is the person whose body or name is at a cell of the shot.
func (s Shot) BodyAt(snap *world.Snapshot, col, row int) (world.Key, bool) {
	cast := newMoment(snap, nil).pose(new([world.MaxStage]figure), s)
	at := image.Pt(col, row)
	for _, f := range slices.Backward(cast) {
		if at.In(f.cells) || at.In(f.tag) {
			return f.who.Key, true
		}
	}
	return world.Nobody, false
}
