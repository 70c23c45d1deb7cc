package picture

import (
	"cmp"
	"image"
	"iter"

	"grokbox/palettes"
	"grokbox/world"
)

// The tiles that are drawn by rules of their own.
const (
	grass world.Tile = "grass"
	water world.Tile = "water"
	floor world.Tile = "floor"
	wall  world.Tile = "wall"
	tree  world.Tile = "tree"
	lamp  world.Tile = "lamp"
	bed   world.Tile = "bed"
)

// sheet is the whole town in inks at one scale, before light and colour.
type sheet struct {
	*terrain
	scale   Scale
	marks   marks
	size    image.Point
	inks    []palettes.Ink
	zones   []zone
	motions []motion
}

func newSheet(l *terrain, scale Scale, m marks) *sheet {
	size := scale.tile(world.Point{X: l.Width, Y: l.Height})
	s := &sheet{
		terrain: l, scale: scale, marks: m, size: size,
		inks: make([]palettes.Ink, size.X*size.Y), zones: make([]zone, size.X*size.Y),
	}
	s.layGround()
	for _, t := range l.thingsOf(m) {
		s.stand(t)
	}
	s.shine()
	return s
}

func (s *sheet) bounds() image.Rectangle    { return image.Rectangle{Max: s.size} }
func (s *sheet) index(at image.Point) int   { return at.Y*s.size.X + at.X }
func (s *sheet) zoneAt(at image.Point) zone { return s.zones[s.index(at)] }

func (s *sheet) tileRect(t world.Point, wide, tall int) image.Rectangle {
	return image.Rectangle{s.scale.tile(t), s.scale.tile(offset(t, wide, tall))}
}

func (s *sheet) plot(at image.Point, ink palettes.Ink) {
	if !at.In(s.bounds()) {
		return
	}
	if ink == palettes.Shadow {
		ink = s.inks[s.index(at)].Shade()
	}
	s.inks[s.index(at)] = ink
}

func (s *sheet) stand(t thing) {
	foot := s.tileRect(t.at, t.art.Wide, t.art.Tall)
	drawing := t.art.At(int(s.scale), t.take)
	at, indoors := standing(drawing, foot), s.RoomAt(t.at) != ""
	for _, dot := range drawing.Dots {
		// Branches stop at a wall, so that no room is hidden.
		if p := at.Add(image.Pt(int(dot.X), int(dot.Y))); indoors || s.RoomAt(world.Point(p.Div(int(s.scale)))) == "" {
			s.plot(p, dot.Ink)
		}
	}
	s.move(t.name, t.at, foot)
}

// move starts whatever animation goes with a name.
func (s *sheet) move(name string, t world.Point, foot image.Rectangle) {
	for _, prefix := range []string{"motion.", "night."} {
		if art := palettes.Find(prefix + name); art != nil {
			s.motions = append(s.motions, motion{art, foot, scatter(t.X, t.Y), prefix == "night."})
		}
	}
}

// standing is the top left of a drawing that is centred on the bottom edge of foot.
func standing(d *palettes.Drawing, foot image.Rectangle) image.Point {
	return image.Pt(foot.Min.X+(foot.Dx()-d.W)>>1, foot.Max.Y-d.H)
}

// artIn finds a name's art, preferring that drawn for the building which the tile is in.
func (l *terrain) artIn(name string, t world.Point) *palettes.Art {
	return cmp.Or(palettes.Find(name+"."+string(l.RoomAt(t))), palettes.Find(name), palettes.Find("crate"))
}

// scatter is a number that looks random and is always the same for a place.
func scatter(x, y int) int {
	h := uint32(x)*0x9e3779b1 + uint32(y)*0x85ebca77
	h = (h ^ h>>15) * 0xc2b2ae3d
	return int((h ^ h>>13) >> 8)
}

func offset(t world.Point, dx, dy int) world.Point { return world.Point{X: t.X + dx, Y: t.Y + dy} }

// tiles yields every tile of the map, row by row.
func (l *terrain) tiles(yield func(world.Point) bool) {
	for at := range pointsOf(image.Rect(0, 0, l.Width, l.Height)) {
		if !yield(world.Point(at)) {
			return
		}
	}
}

func pointsOf(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
