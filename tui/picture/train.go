package picture

import (
	"image"

	"grokbox/world"
)

// drawTrain draws the town's train, if it has one in sight. Each take of its drawing is a car.
func (l *land) drawTrain(s shot, snap *world.Snapshot) {
	train, town := snap.Setting.Train, snap.Setting.Map
	if train == nil {
		return
	}
	cars := l.stills.scenery.album[train.Art]
	if cars == nil {
		return
	}
	shift, seen := train.Shift(snap.Tick, town.Width+cars.Takes()*cars.Wide)
	c, within := l.canvas, s.pixels().Intersect(s.scale.tiles(image.Rect(0, 0, town.Width, town.Height)))
	c.colors = l.lights[open]
	for n := 0; seen && n < cars.Takes(); n++ {
		left, car := train.At.X+n*cars.Wide, cars.At(int(s.scale), n)
		corner := standing(car, s.scale.tiles(image.Rect(left, train.At.Y, left+cars.Wide, train.At.Y+1))).Add(s.scale.pixel(image.Pt(shift, 0)))
		for i, dot := range car.Dots {
			if at := corner.Add(image.Pt(int(dot.X), int(dot.Y))); at.In(within) {
				c.draw(corner.Sub(l.origin), car.Dots[i:i+1])
			}
		}
	}
}
