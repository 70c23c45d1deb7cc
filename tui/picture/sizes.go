package picture

import (
	"grokbox/world"
)

// Shot is the size of a picture at one scale. New layouts should ask [Fit] instead.
type Shot struct {
	Scale      Scale
	Cols, Rows int
}

// Whole is the whole town at the largest scale that fits, less as much of the
// border as that takes. It reports false if even the smallest does not fit.
func Whole(town world.Point, cols, rows int) (Shot, bool) {
	for _, pixels := range [...]int{8, 4, 3, 2, 1} {
		wide, tall := min(cols/pixels, town.X), min((2*rows+1)/pixels, town.Y)
		if wide >= town.X-2*border && tall >= town.Y-2*border {
			return Shot{Scale(pixels), wide * pixels, tall * pixels / 2}, true
		}
	}
	return Shot{}, false
}

// Frame is a screen of at most cols by rows at a scale.
func Frame(town world.Point, scale Scale, cols, rows int) Shot {
	return Shot{scale, min(max(cols, 0)/4*4, town.X*int(scale)), min(max(rows, 0)/2*2, town.Y*int(scale)/2)}
}
