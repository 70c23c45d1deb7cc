package tui

import (
	"image"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/picture"
	"grokbox/world"
)

// townPane is the picture. It fills whatever room it is given: picture.Fit says what room is best.
type townPane struct {
	moving
	painter *picture.Painter
	camera  picture.Camera
	size    image.Point
}

func (v *view) townPane(p plan) townPane {
	room := p.town.Union(p.closeUp)
	pane := townPane{painter: &v.stage.painter, camera: picture.Camera{Zoom: v.zoom}, size: room.Size()}
	if v.overlay == bootOverlay {
		pane.camera.Covered = max(room.Max.Y-v.bootRoom(p).Min.Y, 0)
	}
	if p.follows {
		pane.camera.Follow = v.selected
	}
	return pane
}

func (v *view) addTown(t *tiles, p plan) { t.pane(p.town.Union(p.closeUp), v.townPane(p)) }

func (p townPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	p.painter.Town(g, p.camera, look, snap)
}

func (p townPane) bodyAt(snap *world.Snapshot, at image.Point) (world.Key, bool) {
	return p.painter.BodyAt(at, p.size, p.camera, snap)
}

// likenessPane is a person's portrait, or in less room its face.
type likenessPane struct {
	moving
	painter *picture.Painter
	who     world.Key
}

func (p likenessPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	if g.H >= picture.PortraitRows {
		p.painter.Portrait(g, look, snap, personOf(snap, p.who))
	} else {
		p.painter.Face(g, look, snap, personOf(snap, p.who))
	}
}
