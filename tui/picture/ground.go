package picture

import (
	"image"

	"grokbox/palettes"
	"grokbox/world"
)

// shadeReach is the furthest that a wall or a bank throws its shadow, in pixels.
const shadeReach = 2

// paving lays a sheet's ground, and knows which is where for a little way around it.
type paving struct {
	*sheet
	around image.Rectangle
	kinds  []world.Tile
}

func (p *paving) kind(x, y int) *world.Tile {
	return &p.kinds[(y-p.around.Min.Y)*p.around.Dx()+x-p.around.Min.X]
}

// layGround fills the sheet with ground, with its corners rounded and its edges shaded.
func (s *sheet) layGround() {
	p := paving{sheet: s, around: s.bounds.Inset(-shadeReach)}
	p.kinds = make([]world.Tile, p.around.Dx()*p.around.Dy())
	for at := range pointsOf(s.tilesNear(shadeReach)) {
		t := world.Point(at)
		own := s.plotAt(t)
		p.lay(t, own, func(image.Point) bool { return true })
		p.roundCorners(t, own)
		// Ground moves, unless a bank cuts its corner or something below may overhang it.
		if len(s.plots) > 0 && s.allAre(own.ground, image.Rect(t.X, t.Y-1, t.X+1, t.Y+2)) {
			s.move(string(own.ground), t, s.scale.tile(t))
		}
	}
	if s.scale == MinScale {
		return
	}
	depth := max(int(s.scale)/4, 1)
	for at := range pointsOf(s.bounds) {
		kind, above, left := *p.kind(at.X, at.Y), *p.kind(at.X, at.Y-depth), *p.kind(at.X-depth, at.Y)
		walled := !isWall(kind) && (isWall(above) || isWall(left))
		banked := kind == world.Water && (above == grass || left == grass)
		sunken := s.scale > 2 && kind != grass && !isWall(kind) && *p.kind(at.X, at.Y-1) == grass
		if walled || banked || sunken {
			s.at(at).ink = s.at(at).ink.Shade()
		}
	}
}

// usualShare is how many tiles get a ground's first take for each one that gets a variant.
const usualShare = 2

// lay draws the ground of a plot on those pixels of a tile that the mask takes.
func (p *paving) lay(t world.Point, from plot, mask func(image.Point) bool) {
	take, dyes := 0, p.dyesAt(t)
	if n := scatter(t.X, t.Y); n%(usualShare+1) == 0 {
		take = 1 + n/(usualShare+1)%max(from.art.Takes()-1, 1)
	}
	if isWall(from.ground) { // a wall is all of a piece
		if take, dyes = 0, nthPaint(len(paints)-1); from.building != nil {
			take, dyes = from.building.take, from.building.dyes
		}
	}
	for _, dot := range from.art.At(int(p.scale), take).Dots {
		within := image.Pt(int(dot.X), int(dot.Y))
		if at := p.scale.tile(t).Min.Add(within); at.In(p.around) && mask(within) {
			if *p.kind(at.X, at.Y) = from.ground; at.In(p.bounds) && dot.Ink != palettes.Shadow {
				p.at(at).ink = dyes.Fill(dot.Ink)
			}
		}
	}
}

// roundCorners gives each corner of a tile to the ground that surrounds it.
func (p *paving) roundCorners(t world.Point, own plot) {
	last := int(p.scale) - 1
	for corner := range pointsOf(image.Rect(0, 0, 2, 2)) {
		dx, dy := 2*corner.X-1, 2*corner.Y-1
		other := p.plotAt(offset(t, dx, 0))
		if other.ground == own.ground || own.building != nil || isWall(own.ground) || isWall(other.ground) ||
			other.ground != p.plotAt(offset(t, 0, dy)).ground || other.ground != p.plotAt(offset(t, dx, dy)).ground {
			continue
		}
		radius := int(p.scale) / 3
		if own.ground == world.Water || other.ground == world.Water {
			radius = int(p.scale) / 2
		}
		p.lay(t, other, func(at image.Point) bool { return abs(at.X-corner.X*last)+abs(at.Y-corner.Y*last) < radius })
	}
}
