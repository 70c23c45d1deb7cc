package picture

import (
	"image"
	"slices"

	"grokbox/palettes"
	"grokbox/tui/cut"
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

// cells is the size of so many tiles.
func (s Scale) cells(wide, tall int) (cols, rows int) { return wide * int(s), tall * int(s) / 2 }

// tile is a tile's top left pixel.
func (s Scale) tile(t world.Point) image.Point { return image.Pt(t.X, t.Y).Mul(int(s)) }

// pixel converts one of the world's pixels to this scale.
func (s Scale) pixel(p world.Point) image.Point {
	return image.Pt(p.X, p.Y).Mul(int(s)).Div(world.TilePixels)
}

// border is the depth in tiles of the ring of trees, which may be trimmed to reach a larger scale.
const border = 2

// Zoomed shots come in steps of this many cells, so that terminals of similar size share one.
const (
	colStep = 4
	rowStep = 2
)

// Shot is a part of the town at one scale. It is comparable, so it can key a cache.
type Shot struct {
	Scale      Scale
	Town       world.Point // the size of its map, in tiles
	X, Y       int         // the cell of the whole picture that is at the top left
	Cols, Rows int         // may be a little less than the room that was offered
	Hushed     bool        // a close-up carries the liveliest line, so its bubble is only a mark
	Covered    int         // rows at the bottom that lie under an overlay, where no bubble may go
}

// Whole is the whole town at the largest scale that fits, less as much of the
// border as that takes. It reports false if even the smallest does not fit.
func Whole(town world.Point, cols, rows int) (Shot, bool) {
	for _, pixels := range palettes.Scales {
		wide, tall := min(cols/pixels, town.X), min((2*rows+1)/pixels, town.Y)
		if wide >= town.X-2*border && tall >= town.Y-2*border {
			s := Shot{Scale: Scale(pixels), Town: town}
			s.Cols, s.Rows = s.Scale.cells(wide, tall)
			return s.centred(), true
		}
	}
	return Shot{}, false
}

// Frame is a screen of at most cols by rows at a scale, in the middle of the town. On aims it.
func Frame(town world.Point, scale Scale, cols, rows int) Shot {
	allCols, allRows := scale.cells(town.X, town.Y)
	fit := func(room, step, all int) int {
		if room >= all {
			return all
		}
		return max(room, 0) / step * step
	}
	return Shot{Scale: scale, Town: town, Cols: fit(cols, colStep, allCols), Rows: fit(rows, rowStep, allRows)}.centred()
}

func (s Shot) centred() Shot {
	return s.around(s.Scale.tile(s.Town).Div(2))
}

// around moves the shot to have a pixel as near its middle as the town's edges allow.
func (s Shot) around(pixel image.Point) Shot {
	allCols, allRows := s.Scale.cells(s.Town.X, s.Town.Y)
	s.X = cut.Clamp(pixel.X-s.Cols/2, 0, allCols-s.Cols)
	s.Y = cut.Clamp((pixel.Y-s.Rows)/2, 0, allRows-s.Rows)
	return s
}

// pixels is the part of the whole picture that the shot shows.
func (s Shot) pixels() image.Rectangle {
	return pixelsOf(image.Rect(s.X, s.Y, s.X+s.Cols, s.Y+s.Rows))
}

// cellsOf gives the shot's own cells that hold some pixels of the whole picture.
func (s Shot) cellsOf(r image.Rectangle) image.Rectangle {
	return image.Rect(r.Min.X, r.Min.Y>>1, r.Max.X, (r.Max.Y+1)>>1).Sub(image.Pt(s.X, s.Y))
}

func pixelsOf(cells image.Rectangle) image.Rectangle {
	return image.Rect(cells.Min.X, 2*cells.Min.Y, cells.Max.X, 2*cells.Max.Y)
}

func middle(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }
