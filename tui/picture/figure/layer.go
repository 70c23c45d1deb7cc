package figure

import (
	"image"
	"slices"

	"grokbox/palettes"
	"grokbox/world"
)

// Sprite is a finished drawing. Its dots may lie to any side of its origin.
type Sprite struct{ Dots []palettes.Dot }

// layer is a drawing being put together, in which a dot hides any before it. Its methods return a new one.
type layer []dot

type dot struct {
	image.Point
	ink palettes.Ink
}

func layerOf(d *palettes.Drawing) layer {
	all := layer(world.Mapped(d.Dots, func(d palettes.Dot) dot { return dot{image.Pt(int(d.X), int(d.Y)), d.Ink} }))
	return all.only(func(d dot) bool { return d.ink != palettes.Shadow })
}

func stacked(layers ...layer) layer { return slices.Concat(layers...) }

func (l layer) bounds() (r image.Rectangle) {
	for _, d := range l {
		r = r.Union(image.Rect(d.X, d.Y, d.X+1, d.Y+1))
	}
	return r
}

func (l layer) each(to func(x, y int) (int, int)) layer {
	return world.Mapped(l, func(d dot) dot { return dot{image.Pt(to(d.X, d.Y)), d.ink} })
}

func (l layer) moved(dx, dy int) layer {
	return l.each(func(x, y int) (int, int) { return x + dx, y + dy })
}

func (l layer) mirrored(width int) layer {
	return l.each(func(x, y int) (int, int) { return width - 1 - x, y })
}

// laid puts a body of some size on its side, with its head to the west.
func (l layer) laid(size image.Point) layer {
	return l.each(func(x, y int) (int, int) { return y - (size.Y-size.X)/2, size.Y - 1 - x })
}

func (l layer) only(keep func(dot) bool) layer {
	return slices.DeleteFunc(slices.Clone(l), func(d dot) bool { return !keep(d) })
}

// below keeps a row and those under it.
func (l layer) below(row int) layer { return l.only(func(d dot) bool { return d.Y >= row }) }

// above keeps the rows over one.
func (l layer) above(row int) layer { return l.only(func(d dot) bool { return d.Y < row }) }

// within keeps what lies on another layer.
func (l layer) within(under layer) layer {
	return l.only(func(d dot) bool { return slices.ContainsFunc(under, func(u dot) bool { return u.Point == d.Point }) })
}

// swapped puts one blank, and its shade, in place of another.
func (l layer) swapped(from, to palettes.Ink) layer {
	return world.Mapped(l, func(d dot) dot {
		if d.ink == from || d.ink == from+1 {
			d.ink += to - from
		}
		return d
	})
}

// rimmed outlines all that is solid.
func (l layer) rimmed() layer {
	rim := make(layer, 0, 5*len(l))
	for _, d := range l {
		switch d.ink {
		case palettes.Foam, palettes.Smoke, palettes.Flame, palettes.Glow, palettes.Outline:
		default:
			for _, side := range world.Compass {
				rim = append(rim, dot{d.Add(image.Point(side.Offset())), palettes.Outline})
			}
		}
	}
	return append(rim, l...)
}

// sprite keeps only the dots that show, and fills their blanks.
func (l layer) sprite(dyes *palettes.Dyes) *Sprite {
	r, s := l.bounds(), new(Sprite)
	inks := make([]palettes.Ink, r.Dx()*r.Dy())
	for _, d := range l {
		inks[(d.Y-r.Min.Y)*r.Dx()+d.X-r.Min.X] = dyes.Fill(d.ink)
	}
	for i, ink := range inks {
		if ink != 0 {
			s.Dots = append(s.Dots, palettes.Dot{X: int8(r.Min.X + i%r.Dx()), Y: int8(r.Min.Y + i/r.Dx()), Ink: ink})
		}
	}
	return s
}
