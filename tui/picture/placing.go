package picture

import (
	"image"
	"math"
	"slices"

	"grokbox/tui/picture/figure"
	"grokbox/world"
)

// steadyTicks is how long a bubble keeps its place among moving bodies. It
// avoids everywhere that they will be in that time, and only its tail follows.
const steadyTicks = 12

// What makes one place for a bubble worse than another.
const (
	costPerGap     = 6   // each pixel between it and the speaker
	costPerRow     = 4   // a tall shape hides more than a wide one
	costOfName     = 20  // its tail has to cross a name
	costOfJump     = 100 // it would leave the place where it opened
	costOfSide     = 14
	costOfBelow    = 20
	costOfTight    = 40
	costPerCrossed = 60  // each cell of its tail over somebody else, whose line it would seem
	costOfHat      = 60  // it hides all that is above somebody's eyes
	costOfBody     = 400 // or all of them
	costOfProp     = 70
	costOfInset    = 150
)

const (
	// goodEnough is the cost below which the search ends.
	goodEnough = 110
	// tooCostly is the cost from which a line that the director is not on is left to the log.
	tooCostly = 330
	// longestTail is how many rows a bubble may be from its speaker, or twice as many columns.
	longestTail = 5
)

// search is the search for one bubble's place, in cells of the shot.
type search struct {
	*frame
	screen  image.Rectangle
	speaker *body
	opened  world.Tick

	best, trying option
}

// option is a place for a bubble.
type option struct {
	cells image.Rectangle
	scale Scale
	cost  int
}

// placeBubbles finds room for every bubble that is up, oldest first.
func (f *frame) placeBubbles(now *moment, camera Camera) {
	for i := range now.speeches {
		said := &now.speeches[i]
		at := slices.IndexFunc(f.bodies(), func(b body) bool { return b.actor == said.by })
		if at < 0 || len(said.text) == 0 || f.spoken == len(f.said) || !middle(f.figures[at].cells).In(f.screen()) {
			continue
		}
		by, words := &f.figures[at], said.text
		s := search{frame: f, screen: image.Rect(0, 0, f.size.X, f.size.Y-camera.Covered), speaker: by, opened: said.From}
		leads := by.subject || by.Key == camera.Follow || len(now.actors) <= smallCast
		if s.find(words); s.best.cells.Empty() || !leads && s.best.cost >= tooCostly {
			words = hush
			s.find(words)
		}
		if cells := s.best.cells; !cells.Empty() {
			f.said[f.spoken] = bubble{said, words, now.Tick < said.Until, s.best.scale, said.by.edge(), cells, between(cells, by.cells), by.head(f.scale)}
			f.spoken++
		}
	}
}

// head is the pixels that a tail leads to. It does not move as the arms do.
func (b *body) head(scale Scale) image.Rectangle {
	head := b.box
	if b.pose.Stance == figure.Lying {
		head.Min.Y += head.Dy() - head.Dx()
	}
	if scale >= figure.RimScale {
		return head.Inset(-1)
	}
	return head
}

// find tries a few shapes beside the speaker, then the same all around, with a margin and without.
func (s *search) find(t lettering) {
	s.best = option{cost: math.MaxInt}
	usual := widthAt(s.scale)
	for _, near := range [...]bool{true, false} {
		for _, scale := range [...]Scale{s.scale, MinScale} {
			margin := marginAt(scale).Mul(2)
			for _, width := range [...]int{usual, usual * 2 / 3, usual * 3 / 2} {
				size := t.shape(max(min(width, s.screen.Dx()-margin.X), 2))
				s.trying.scale, s.trying.cost = scale, size.Y*costPerRow+max(size.X-usual, 0)
				if scale != s.scale {
					s.trying.cost += costOfTight
				}
				if near {
					s.beside(size.Add(margin))
				} else {
					s.around(size.Add(margin))
				}
				if size.Y == 1 && size.X <= usual*2/3 {
					break // every width gives this shape
				}
			}
			if s.best.cost < goodEnough {
				return
			}
			if s.scale == MinScale {
				break
			}
		}
		if s.best.cost < tooCostly {
			return
		}
	}
}

// beside tries each side of the speaker, sliding along it and stepping away from it.
func (s *search) beside(size image.Point) {
	at, mid := s.speaker.room, middle(s.speaker.room)
	for gap := range 3 {
		for _, x := range [...]int{mid.X - size.X/2, mid.X - size.X + 4, mid.X - 3} {
			s.try(image.Pt(x, at.Min.Y-size.Y-1-gap), size, 0)
			s.try(image.Pt(x, at.Max.Y+1+gap), size, costOfBelow)
		}
		for _, y := range [...]int{at.Min.Y - size.Y + 1, mid.Y - size.Y/2, mid.Y - size.Y + 1, mid.Y - 1} {
			s.try(image.Pt(at.Min.X-size.X-2-3*gap, y), size, costOfSide)
			s.try(image.Pt(at.Max.X+2+3*gap, y), size, costOfSide)
		}
	}
}

func (s *search) around(size image.Point) {
	at := s.speaker.room
	for y := max(at.Min.Y-size.Y-longestTail, 0); y <= min(at.Max.Y+longestTail, s.screen.Max.Y-size.Y); y++ {
		for x := max(at.Min.X-size.X-2*longestTail, 0); x <= min(at.Max.X+2*longestTail, s.screen.Max.X-size.X+2); x += 3 {
			s.try(image.Pt(x, y), size, 0)
		}
	}
}

// try keeps a place if it is the best so far, and hides no other bubble and no face that matters.
func (s *search) try(corner, size image.Point, cost int) {
	r, speaker := inside(sized(corner, size), s.screen), s.speaker.room
	gapX := max(r.Min.X-speaker.Max.X, speaker.Min.X-r.Max.X, 0)
	gapY := max(r.Min.Y-speaker.Max.Y, speaker.Min.Y-r.Max.Y, 0)
	if gapX+gapY == 0 {
		cost += 4 * costPerGap // no room for a tail
	}
	if s.scale == MaxScale && r.Max.Y == speaker.Min.Y+1 { // the tip of a hat is worth a margin
		speaker.Min.Y, cost = speaker.Min.Y+1, cost+costPerGap
	}
	if r.Overlaps(s.speaker.prop) {
		cost += costOfProp
	}
	if r.Overlaps(s.inset) || r.Overlaps(s.caption) {
		cost += costOfInset
	}
	if cost += s.trying.cost + (gapX+2*gapY)*costPerGap; cost >= s.best.cost || !r.In(s.screen) || r.Overlaps(speaker) || r.Overlaps(s.speaker.tag) {
		return
	}
	tail := between(r, speaker)
	for i := range s.bubbles() {
		switch other := &s.said[i]; {
		case !other.up && s.opened < other.speech.Until && r.Overlaps(other.cells):
			cost += costOfJump
		case other.up && r.Overlaps(other.cells):
			return
		case other.up:
			cost += (overlap(tail, other.cells) + overlap(r, other.tail)) * costPerCrossed
		}
	}
	both := r.Union(tail).Inset(-1)
	for i := range s.bodies() {
		other := &s.figures[i]
		if !both.Overlaps(other.room) && !both.Overlaps(other.tag) {
			continue
		}
		if tail.Overlaps(other.tag) {
			cost += costOfName
		}
		if other == s.speaker {
			continue
		}
		face, area := other.room, other.room.Dx()*other.room.Dy()
		face.Min.Y += other.cells.Dy() / 3
		hidden := overlap(r, face) + 4*overlap(r, other.tag)
		if hidden > 0 && (other.subject || s.seen <= smallCast) {
			return
		}
		cost += min(hidden, 1)*costOfHat + (hidden*costOfBody+overlap(r, other.room)*3*costOfHat)/area + overlap(tail, other.room)*costPerCrossed
	}
	if cost < s.best.cost {
		s.best = option{r, s.trying.scale, cost}
	}
}

// between is the cells that a tail crosses on its way from a bubble to the edge of a body.
func between(bubble, body image.Rectangle) image.Rectangle {
	root := nearest(bubble, middle(body))
	tail := image.Rectangle{root, nearest(body, root)}.Canon()
	return image.Rectangle{tail.Min, tail.Max.Add(image.Pt(1, 1))}
}
