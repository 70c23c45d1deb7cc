package picture

import (
	"image"
	"iter"
	"slices"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/picture/figure"
	"grokbox/world"
)

// Scale is pixels to a tile: 1, 2, 3, 4 or 8. A cell is one pixel wide and two tall.
type Scale int

// The ends of the zoom.
const (
	MinScale Scale = 1
	MaxScale Scale = 8
)

// index counts the scales from the largest.
func (s Scale) index() int { return slices.Index(palettes.Scales[:], int(s)) }

// In is the next larger scale, or MaxScale.
func (s Scale) In() Scale { return Scale(palettes.Scales[max(s.index()-1, 0)]) }

// Out is the next smaller scale, or MinScale.
func (s Scale) Out() Scale { return Scale(palettes.Scales[min(s.index()+1, len(palettes.Scales)-1)]) }

// tiles is the pixels of some tiles.
func (s Scale) tiles(r image.Rectangle) image.Rectangle {
	return image.Rectangle{r.Min.Mul(int(s)), r.Max.Mul(int(s))}
}

// tile is the pixels of one.
func (s Scale) tile(t world.Point) image.Rectangle {
	return s.tiles(image.Rect(t.X, t.Y, t.X+1, t.Y+1))
}

// tileAt is the tile that holds a pixel.
func (s Scale) tileAt(p image.Point) world.Point { return world.Point(floorDiv(p, int(s))) }

// pixel converts one of the world's pixels to this scale.
func (s Scale) pixel(p image.Point) image.Point { return floorDiv(p.Mul(int(s)), world.TilePixels) }

// bodies is the pixels that bodies take up at the corners of some spots, and between them.
func (s Scale) bodies(spots image.Rectangle) image.Rectangle {
	size := figure.Size(int(s))
	corner := image.Pt((int(s)-size.X+1)>>1, int(s)-size.Y)
	return image.Rectangle{s.pixel(spots.Min).Add(corner), s.pixel(spots.Max).Add(corner).Add(size)}
}

func floorDiv(p image.Point, n int) image.Point {
	return p.Sub(p.Mod(image.Rect(0, 0, n, n))).Div(n)
}

func pixelsOf(cells image.Rectangle) image.Rectangle {
	return image.Rect(cells.Min.X, 2*cells.Min.Y, cells.Max.X, 2*cells.Max.Y)
}

// cellsOf is the cells that hold some pixels.
func cellsOf(r image.Rectangle) image.Rectangle {
	return image.Rect(r.Min.X, r.Min.Y>>1, r.Max.X, (r.Max.Y+1)>>1)
}

func middle(r image.Rectangle) image.Point { return floorDiv(r.Min.Add(r.Max), 2) }

func sized(corner, size image.Point) image.Rectangle {
	return image.Rectangle{corner, corner.Add(size)}
}

// inside slides r by as little as it takes to lie within bounds.
func inside(r, bounds image.Rectangle) image.Rectangle {
	return sized(image.Pt(cut.Clamp(r.Min.X, bounds.Min.X, bounds.Max.X-r.Dx()), cut.Clamp(r.Min.Y, bounds.Min.Y, bounds.Max.Y-r.Dy())), r.Size())
}

// overlap is the area that two rectangles share.
func overlap(a, b image.Rectangle) int {
	return max(min(a.Max.X, b.Max.X)-max(a.Min.X, b.Min.X), 0) * max(min(a.Max.Y, b.Max.Y)-max(a.Min.Y, b.Min.Y), 0)
}

// nearest is the point of r that is closest to p.
func nearest(r image.Rectangle, p image.Point) image.Point {
	return image.Pt(cut.Clamp(p.X, r.Min.X, r.Max.X-1), cut.Clamp(p.Y, r.Min.Y, r.Max.Y-1))
}

func abs(n int) int { return max(n, -n) }

func offset(t world.Point, dx, dy int) world.Point { return world.Point{X: t.X + dx, Y: t.Y + dy} }

// pointsOf yields every point of r, row by row.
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

// scatter is a number that looks random and is always the same for a pair.
func scatter(x, y int) int {
	h := uint32(x)*0x9e3779b1 + uint32(y)*0x85ebca77
	h = (h ^ h>>15) * 0xc2b2ae3d
	return int((h ^ h>>13) >> 8)
}
