package world

// Direction is one step, as a walk records it.
type Direction byte

// The four ways to step.
const (
	North Direction = 'N'
	South Direction = 'S'
	East  Direction = 'E'
	West  Direction = 'W'
)

func (d Direction) offset() Point {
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

// ticksPerStep is part of the stored format: recorded walks are redrawn at this pace.
const ticksPerStep = 4

// Walk is a body's way across the map. One with no steps stands still.
type Walk struct {
	From  Point  `json:"from"`
	Start Tick   `json:"start"`
	Steps string `json:"steps,omitempty"` // one Direction a tile
}

// Arrives returns the tick at which the walk ends.
func (w Walk) Arrives() Tick { return w.Start + Tick(len(w.Steps))*ticksPerStep }

// Moving reports whether the walk is still under way.
func (w Walk) Moving(now Tick) bool { return w.Steps != "" && now < w.Arrives() }

// taken returns how many steps are complete.
func (w Walk) taken(now Tick) int {
	return int(min(max(now-w.Start, 0)/ticksPerStep, Tick(len(w.Steps))))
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
	step, along := w.Facing(now).offset(), int((now-w.Start)%ticksPerStep)*TilePixels/ticksPerStep
	return pixel.add(Point{step.X * along, step.Y * along})
}

// Facing returns the direction of the step under way. A body at rest faces south.
func (w Walk) Facing(now Tick) Direction {
	if !w.Moving(now) {
		return South
	}
	return Direction(w.Steps[w.taken(now)])
}

// halted returns the walk cut short after the step under way, so that a body never jumps.
func (w Walk) halted(now Tick) Walk {
	taken := w.taken(now)
	began := w.Start + Tick(taken)*ticksPerStep
	if !w.Moving(now) || began >= now {
		return Walk{From: w.Tile(now), Start: now}
	}
	return Walk{From: w.Tile(now), Start: began, Steps: w.Steps[taken : taken+1]}
}

// through returns the walk carried on by the easiest way through each stop.
func (w Walk) through(stops ...Point) Walk {
	for _, stop := range stops {
		w.Steps += wayBetween(w.end(), stop)
	}
	return w
}

func (w Walk) end() Point { return follow(w.From, w.Steps) }

func follow(tile Point, steps string) Point {
	for i := range len(steps) {
		tile = tile.add(Direction(steps[i]).offset())
	}
	return tile
}
