package picture

import (
	"image"

	"grokbox/world"
)

// On cuts to the screen that shows a bot. Screens are centred on the places
// where bodies stand, and tile the town between them, so the camera holds
// still through a talk and never pans.
func (s Shot) On(snap *world.Snapshot, bot world.Bot) Shot {
	if bot == world.Nobody || s.Cols == 0 || s.Rows == 0 {
		return s
	}
	body := snap.Bodies.Of(bot)
	box := boxOf(snap, bot, snap.Tick, s.Scale)
	shows := func(screen Shot) bool { return box.Inset(-int(s.Scale)).In(screen.pixels()) }
	if screen := s.around(s.Scale.pixel(heartOf(body.Place.Site()))); shows(screen) {
		return screen
	}
	if body.Walk.Moving(snap.Tick) {
		return s.tiled(box)
	}
	if other := body.With; other != world.Nobody && !snap.Bodies.Of(other).Walk.Moving(snap.Tick) {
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
	for _, stand := range site.Stands {
		heart.X += (stand[0]*world.TilePixels + world.TilePixels/2) / len(site.Stands)
		heart.Y += stand[1] * world.TilePixels / len(site.Stands)
	}
	return heart
}

// talkHold is how long a line said to somebody outranks a later one said to nobody.
const talkHold world.Tick = 80

// Liveliest is whom to watch: the last to speak, with a talk before muttering and the awake before sleepers.
func Liveliest(snap *world.Snapshot) world.Bot {
	best, bestScore := world.Spark, -snap.Tick
	for _, bot := range world.Bots {
		mind := snap.Minds.Of(bot)
		var score world.Tick
		if n := len(mind.Lines); n > 0 {
			if score = mind.Lines[n-1].Tick; mind.Lines[n-1].Hearers != 0 {
				score += talkHold
			}
		}
		score = max(score, mind.Reflection.Tick)
		if snap.Tick > score+talkHold && snap.Bodies.Of(bot).Asleep(snap.Tick) {
			score -= snap.Tick
		}
		if score > bestScore {
			best, bestScore = bot, score
		}
	}
	return best
}

// BodyAt is the bot whose body or name is at a cell of the shot.
func (s Shot) BodyAt(snap *world.Snapshot, col, row int) (world.Bot, bool) {
	var cast cast
	cast.pose(snap, s)
	at := image.Pt(col, row)
	for i := len(cast) - 1; i >= 0; i-- {
		if f := &cast[i]; at.In(f.cells) || at.In(f.tag) {
			return f.bot, true
		}
	}
	return world.Nobody, false
}
