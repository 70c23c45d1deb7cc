package world

import "cmp"

// Direction is one step, as a walk records it.
type Direction byte

// The four ways to step.
const (
	North Direction = 'N'
	South Direction = 'S'
	East  Direction = 'E'
	West  Direction = 'W'
)

// Compass lists the four ways to step.
var Compass = [...]Direction{East, West, North, South}

// Offset returns the move that a step makes.
func (d Direction) Offset() Point {
	switch d {
	case North:
		return Point{0, -1}
	case South:
		return Point{0, 1}
	case East:
		return Point{1, 0}
	default:
		return Point{-1, 0}
	}
}

// UsualPace is the ticks that a step takes. It is part of the stored format: a recorded walk with no
// pace of its own is redrawn at this one.
const UsualPace Tick = 4

// Walk is a body's way across the map. One with no steps stands still.
type Walk struct {
	From  Point  `json:"from"`
	Start Tick   `json:"start"`
	Steps string `json:"steps,omitempty"` // one Direction a tile
	Pace  Tick   `json:"pace,omitempty"`  // ticks to a step
}

func (w Walk) pace() Tick { return cmp.Or(w.Pace, UsualPace) }

// Arrives returns the tick at which the walk ends.
func (w Walk) Arrives() Tick { return w.Start + Tick(len(w.Steps))*w.pace() }

// Moving reports whether the walk is still under way.
func (w Walk) Moving(now Tick) bool { return w.Steps != "" && now < w.Arrives() }

// taken returns how many steps are complete.
func (w Walk) taken(now Tick) int {
	return int(min(max(now-w.Start, 0)/w.pace(), Tick(len(w.Steps))))
}

// Tile returns the tile that the body last stood on.
func (w Walk) Tile(now Tick) Point { return follow(w.From, w.Steps[:w.taken(now)]) }

// Pixel returns the top left pixel of the body, at TilePixels a tile.
func (w Walk) Pixel(now Tick) Point {
	tile := w.Tile(now)
	pixel := Point{tile.X * TilePixels, tile.Y * TilePixels}
	if !w.Moving(now) || now < w.Start {
		return pixel
	}
	step, along := w.Facing(now).Offset(), int((now-w.Start)%w.pace()*TilePixels/w.pace())
	return pixel.Add(Point{step.X * along, step.Y * along})
}

// Facing returns the direction of the step under way. A body at rest faces south.
func (w Walk) Facing(now Tick) Direction {
	if !w.Moving(now) {
		return South
	}
	return Direction(w.Steps[w.taken(now)])
}

// Halted returns the walk cut short after the step under way, so that a body never jumps.
func (w Walk) Halted(now Tick) Walk {
	taken := w.taken(now)
	began := w.Start + Tick(taken)*w.pace()
	if !w.Moving(now) || began >= now {
		return Walk{From: w.Tile(now), Start: now, Pace: w.Pace}
	}
	return Walk{From: w.Tile(now), Start: began, Steps: w.Steps[taken : taken+1], Pace: w.Pace}
}

// End returns the tile that the walk leads to.
func (w Walk) End() Point { return follow(w.From, w.Steps) }

func follow(tile Point, steps string) Point {
	for i := range len(steps) {
		tile = tile.Add(Direction(steps[i]).Offset())
	}
	return tile
}
