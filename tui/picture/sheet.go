package picture

import (
	"cmp"
	"image"
	"slices"

	"grokbox/palettes"
	"grokbox/world"
)

// sheetSide is the pixels across a sheet. The town is painted a sheet at a time, as each is first
// seen, so that a large map costs no more than a small one.
const sheetSide = 64

// sheet is a square of the town in inks at one scale, before light and colour. It never changes once made.
type sheet struct {
	*scenery
	scale   Scale
	bounds  image.Rectangle
	pixels  [sheetSide * sheetSide]pixel
	motions []motion
}

type pixel struct {
	ink  palettes.Ink
	zone zone
	row  uint8 // the top row of the thing that it is part of: a body further up is behind it
}

func newSheet(of *scenery, scale Scale, corner image.Point) *sheet {
	s := &sheet{scenery: of, scale: scale, bounds: sized(corner, image.Pt(sheetSide, sheetSide))}
	s.layGround()
	var deep, things []thing
	reach := s.tilesNear(palettes.MaxTiles + palettes.MaxTiles/2)
	for at := range pointsOf(reach) {
		if tree, ok := s.deepTreeAt(world.Point(at)); ok {
			deep = append(deep, tree)
		}
		if found, ok := s.thingAt(world.Point(at)); ok {
			things = append(things, s.marks.staged(found, s.album))
		}
	}
	things = append(things, world.Only(s.shrines, func(t thing) bool { return t.foot.In(reach) })...)
	slices.SortStableFunc(things, func(a, b thing) int { return cmp.Compare(a.foot.Max.Y, b.foot.Max.Y) })
	for _, t := range slices.Concat(deep, things) {
		s.stand(t)
	}
	s.shine(things)
	for i := range s.pixels {
		if p := &s.pixels[i]; p.zone < rooms {
			p.ink = s.inks[p.ink]
		}
	}
	return s
}

// tilesNear is the tiles of the sheet, and those so many more around it.
func (s *sheet) tilesNear(margin int) image.Rectangle {
	return image.Rectangle{image.Point(s.scale.tileAt(s.bounds.Min)), image.Point(s.scale.tileAt(s.bounds.Max)).Add(image.Pt(1, 1))}.Inset(-margin)
}

// at is a pixel within the bounds, counted in the whole picture.
func (s *sheet) at(p image.Point) *pixel {
	return &s.pixels[(p.Y&(sheetSide-1))*sheetSide+p.X&(sheetSide-1)]
}

func (s *sheet) dyesAt(t world.Point) palettes.Dyes {
	if in := s.plotAt(t).building; in != nil {
		return in.dyes
	}
	return nthPaint(scatter(t.X, t.Y))
}

func (s *sheet) stand(t thing) {
	top, foot := world.Point(t.foot.Min), s.scale.tiles(t.foot)
	s.move(t.name, top, foot)
	drawing := t.art.At(int(s.scale), t.take)
	corner, indoors, dyes := standing(drawing, foot), s.plotAt(top).building != nil, s.dyesAt(top)
	if !sized(corner, image.Pt(drawing.W, drawing.H)).Overlaps(s.bounds) {
		return
	}
	for _, dot := range drawing.Dots {
		switch at := corner.Add(image.Pt(int(dot.X), int(dot.Y))); {
		case !at.In(s.bounds):
		case !indoors && s.plotAt(s.scale.tileAt(at)).building != nil: // branches stop at a wall, so that no room is hidden
		case dot.Ink == palettes.Shadow:
			s.at(at).ink = s.at(at).ink.Shade()
		default:
			*s.at(at) = pixel{ink: dyes.Fill(dot.Ink), row: uint8(min(max(top.Y, 0), 255))}
		}
	}
}

// move starts whatever animation goes with a name, if any of it is on this sheet.
func (s *sheet) move(name string, t world.Point, foot image.Rectangle) {
	for _, nightly := range [...]bool{false, true} {
		art := s.motionsOf(name, nightly)
		for take := range art.Takes() {
			if d := art.At(int(s.scale), take); sized(standing(d, foot), image.Pt(d.W, d.H)).Overlaps(s.bounds) {
				s.motions = append(s.motions, motion{art, foot, scatter(t.X, t.Y), nightly, s.dyesAt(t)})
				break
			}
		}
	}
}

func (l *terrain) motionsOf(name string, nightly bool) *palettes.Art {
	switch {
	case !nightly:
		return l.album["motion."+name]
	case l.season == world.Winter: // no fireflies
		return nil
	}
	return l.album["night."+name]
}

// standing is the top left of a drawing that is centred on the bottom edge of foot.
func standing(d *palettes.Drawing, foot image.Rectangle) image.Point {
	return image.Pt(foot.Min.X+(foot.Dx()-d.W)>>1, foot.Max.Y-d.H)
}
