package picture

import (
	"image"
	"math"
	"slices"

	"grokbox/tui/cut"
	"grokbox/world"
)

// steadyTicks is how long a bubble keeps its place among moving bodies. It
// avoids everywhere that they will be in that time, and only its tail follows.
const steadyTicks = 12

// What makes one place for a bubble worse than another.
const (
	costPerGap     = 6   // each pixel between it and the speaker
	costPerRow     = 4   // a tall shape hides more than a wide one
	costOfName     = 20  // its tail has to pass behind a name
	costOfJump     = 100 // it would leave the place where it opened
	costOfSide     = 14
	costOfBelow    = 20
	costPerCrossed = 60 // each cell of its tail behind somebody else, whose line it would seem
)

// goodEnough is the cost below which a place beside the speaker ends the search.
const goodEnough = 150

// misleading is the cost of a tail that passes behind the whole of somebody else.
const misleading = 4 * costPerCrossed

// site is the search for one bubble's place, in cells of the shot.
type site struct {
	screen    image.Rectangle
	speaker   image.Rectangle
	bodies    [world.MaxStage]image.Rectangle // in the order of the cast
	cast      cast
	taken     [world.MaxStage]image.Rectangle // other bubbles
	vacated   [world.MaxStage]image.Rectangle // those that have closed since this one opened
	best      image.Rectangle
	bestCost  int
	shapeCost int
}

// place finds room for every bubble that is up, oldest first.
func (b bubbles) place(now *moment, c cast, shot Shot) {
	if len(now.speeches) == 0 {
		return
	}
	s := site{screen: image.Rect(0, 0, shot.Cols, shot.Rows-shot.Covered), cast: c}
	start := now.Tick - now.Tick%steadyTicks
	for i := range c {
		swept := c[i].box
		if c[i].who.Body.Walk.Moving(start) {
			for t := start; t <= start+steadyTicks; t += steadyTicks / 3 {
				swept = swept.Union(boxOf(now.Snapshot, c[i].who, t, shot.Scale))
			}
		}
		s.bodies[i] = shot.cellsOf(swept)
	}
	for i := range now.speeches {
		said := &now.speeches[i]
		at := slices.IndexFunc(c, func(f figure) bool { return f.who == said.who })
		f := &c[at]
		if f.tag.Empty() || len(said.text) == 0 {
			continue
		}
		for j := range i {
			s.taken[j], s.vacated[j] = image.Rectangle{}, image.Rectangle{}
			if b[j].up {
				s.taken[j] = b[j].cells
			} else if said.From < now.speeches[j].Until {
				s.vacated[j] = b[j].cells
			}
		}
		s.speaker = s.bodies[at]
		b[i] = bubble{speech: said, text: said.text, scale: shot.Scale, head: f.box.Sub(shot.pixels().Min)}
		if shot.Hushed && said.who == now.liveliest {
			b[i].text = hush
		}
		b[i].up = s.fit(&b[i]) && now.Tick < said.Until
		b[i].cells, b[i].tail = s.best, between(s.best, f.cells)
	}
}

// fit finds a place for b, giving up first its margin and then its words if it must.
func (s *site) fit(b *bubble) bool {
	s.find(b.text, b.scale)
	if tight := *s; s.bestCost >= misleading && b.scale > MinScale && tight.find(b.text, MinScale) && tight.bestCost < s.bestCost {
		s.best, b.scale = tight.best, MinScale
	}
	if !s.best.Empty() {
		return true
	}
	b.text = hush
	return s.find(hush, b.scale)
}

// find tries a few shapes beside the speaker, then the same anywhere on the screen.
func (s *site) find(t text, scale Scale) bool {
	s.best, s.bestCost = image.Rectangle{}, math.MaxInt
	margin, usual := marginAt(scale).Mul(2), widthAt(scale)
	for _, near := range [...]bool{true, false} {
		for _, width := range [...]int{usual, usual * 2 / 3, usual * 2} {
			size := t.shape(max(min(width, s.screen.Dx()-margin.X), 2))
			s.shapeCost = size.Y*costPerRow + max(size.X-usual, 0)
			if near {
				s.beside(size.Add(margin))
			} else {
				s.anywhere(size.Add(margin))
			}
			if size.Y == 1 && size.X <= usual*2/3 {
				break // every width gives this shape
			}
		}
		if s.bestCost < goodEnough {
			break
		}
	}
	return !s.best.Empty()
}

// beside tries each side of the speaker, sliding along it and stepping away from it.
func (s *site) beside(size image.Point) {
	at, mid := s.speaker, middle(s.speaker)
	for gap := range 3 {
		for _, x := range [...]int{mid.X - size.X/2, mid.X - size.X + 3, mid.X - 2} {
			s.try(image.Pt(x, at.Min.Y-size.Y-1-gap), size, 0)
			s.try(image.Pt(x, at.Max.Y+1+gap), size, costOfBelow)
		}
		for _, y := range [...]int{mid.Y - size.Y/2, mid.Y - size.Y + 1, mid.Y - 1} {
			s.try(image.Pt(at.Min.X-size.X-2-3*gap, y), size, costOfSide)
			s.try(image.Pt(at.Max.X+2+3*gap, y), size, costOfSide)
		}
	}
}

func (s *site) anywhere(size image.Point) {
	for y := 0; y+size.Y <= s.screen.Dy(); y++ {
		for x := 0; x+size.X < s.screen.Dx()+2; x += 2 {
			s.try(image.Pt(x, y), size, 0)
		}
	}
}

// try keeps a place if it hides no body, name or bubble and is the best so far.
func (s *site) try(corner, size image.Point, cost int) {
	r := inside(image.Rectangle{corner, corner.Add(size)}, s.screen)
	gapX := max(r.Min.X-s.speaker.Max.X, s.speaker.Min.X-r.Max.X, 0)
	gapY := max(r.Min.Y-s.speaker.Max.Y, s.speaker.Min.Y-r.Max.Y, 0)
	if gapX+gapY == 0 {
		cost += 4 * costPerGap // no room for a tail
	}
	if cost += s.shapeCost + (gapX+2*gapY)*costPerGap; cost >= s.bestCost || !r.In(s.screen) {
		return
	}
	tail := between(r, s.speaker)
	for i, body := range s.bodies[:len(s.cast)] {
		if r.Overlaps(body) || r.Overlaps(s.taken[i]) || r.Overlaps(s.cast[i].tag) {
			return
		}
		if body != s.speaker {
			cost += overlap(tail, body) * costPerCrossed
		}
		cost += overlap(tail, s.taken[i]) * costPerCrossed
		if r.Overlaps(s.vacated[i]) {
			cost += costOfJump
		}
		if tail.Overlaps(s.cast[i].tag) {
			cost += costOfName
		}
	}
	if cost < s.bestCost {
		s.best, s.bestCost = r, cost
	}
}

// between is the cells that a tail crosses on its way from a bubble to the edge of a body.
func between(bubble, body image.Rectangle) image.Rectangle {
	root := nearest(bubble, middle(body))
	tail := image.Rectangle{root, nearest(body, root)}.Canon()
	return image.Rectangle{tail.Min, tail.Max.Add(image.Pt(1, 1))}
}

// nearest is the point of r that is closest to p.
func nearest(r image.Rectangle, p image.Point) image.Point {
	return image.Pt(cut.Clamp(p.X, r.Min.X, r.Max.X-1), cut.Clamp(p.Y, r.Min.Y, r.Max.Y-1))
}
