package tui

import (
	"image"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/picture"
	"grokbox/world"
)

// townPane is the picture. It fills whatever room it is given.
type townPane struct {
	moving
	painter *picture.Painter
	camera  picture.Camera
}

func (v *view) townPane(p plan) townPane {
	camera := picture.Camera{Whole: v.pinned, Zoom: v.zoom}
	if !v.outline.away && !v.pinned && (v.zoom != 0 || v.wholeScale(p) < readable) {
		camera.Follow = v.selected
	}
	if p.boot.Overlaps(p.town) {
		camera.Covered = p.town.Max.Y - p.boot.Min.Y
	}
	return townPane{painter: &v.studio.painter, camera: camera}
}

// wholeScale is the largest scale at which the picture holds all of the town, or 0 if none does.
func (v *view) wholeScale(p plan) picture.Scale {
	_, scale := picture.Fit(v.outline.setting.Map, p.town.Size())
	return scale
}

func (p townPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	p.painter.Town(g, p.camera, look, snap)
}

func (v *view) bodyAt(p plan, at image.Point) (world.Key, bool) {
	return v.studio.painter.BodyAt(at.Sub(p.town.Min), p.town.Size(), v.townPane(p).camera, v.studio.Snapshot())
}
