package figure

import (
	"image"
	"maps"

	"grokbox/palettes"
)

// Sprite is a finished drawing. Its dots may lie to any side of its origin.
type Sprite struct {
	Dots   []palettes.Dot
	Bounds image.Rectangle
}

// layer is a drawing being put together. Its methods return a new one.
type layer map[image.Point]palettes.Ink

func layerOf(d *palettes.Drawing) layer {
	l := layer{}
	for _, dot := range d.Dots {
		if dot.Ink != palettes.Shadow {
			l[image.Pt(int(dot.X), int(dot.Y))] = dot.Ink
		}
	}
	return l
}

func stacked(layers ...layer) layer {
	all := layer{}
	for _, l := range layers {
		maps.Copy(all, l)
	}
	return all
}

func (l layer) bounds() (r image.Rectangle) {
	for at := range l {
		r = r.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
	}
	return r
}

func (l layer) same() layer { return l }

// each moves every pixel. No two may land on one.
func (l layer) each(to func(x, y int) (int, int)) layer {
	moved := make(layer, len(l))
	for at, ink := range l {
		moved[image.Pt(to(at.X, at.Y))] = ink
	}
	return moved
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

// turned slides a face to the east. In a wide one the far side moves less, as on a ball.
func (l layer) turned(size image.Point) layer {
	near, far := maps.Clone(l), maps.Clone(l)
	maps.DeleteFunc(near, func(at image.Point, _ palettes.Ink) bool { return at.X >= size.X/2 })
	maps.DeleteFunc(far, func(at image.Point, _ palettes.Ink) bool { return at.X < size.X/2 })
	return stacked(near.moved((size.X+3)/8, 0), far.moved(1, 0))
}

func (l layer) without(drop func(y int) bool) layer {
	kept := maps.Clone(l)
	maps.DeleteFunc(kept, func(at image.Point, _ palettes.Ink) bool { return drop(at.Y) })
	return kept
}

// below keeps a row and those under it.
func (l layer) below(row int) layer { return l.without(func(y int) bool { return y < row }) }

// above keeps the rows over one.
func (l layer) above(row int) layer { return l.without(func(y int) bool { return y >= row }) }

// swapped puts one blank, and its shade, in place of another.
func (l layer) swapped(from, to palettes.Ink) layer {
	swapped := maps.Clone(l)
	for at, ink := range l {
		if ink == from || ink == from+1 {
			swapped[at] = ink - from + to
		}
	}
	return swapped
}

// rimmed outlines all that is solid.
func (l layer) rimmed() layer {
	rim := layer{}
	for at, ink := range l {
		switch ink {
		case palettes.Foam, palettes.Smoke, palettes.Flame, palettes.Glow, palettes.Outline:
		default:
			for _, side := range [...]image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
				rim[at.Add(side)] = palettes.Outline
			}
		}
	}
	return stacked(rim, l)
}

func (l layer) sprite(dyes *palettes.Dyes) *Sprite {
	s := &Sprite{Dots: make([]palettes.Dot, 0, len(l)), Bounds: l.bounds()}
	for y := s.Bounds.Min.Y; y < s.Bounds.Max.Y; y++ {
		for x := s.Bounds.Min.X; x < s.Bounds.Max.X; x++ {
			if ink, ok := l[image.Pt(x, y)]; ok {
				s.Dots = append(s.Dots, palettes.Dot{X: int8(x), Y: int8(y), Ink: dyes.Fill(ink)})
			}
		}
	}
	return s
}
