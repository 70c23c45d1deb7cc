package tui

import (
	"image"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/picture"
	"grokbox/world"
)

// townPane is the picture.
type townPane struct {
	moving
	painter *picture.Painter
	shot    picture.Shot
	follows bool
	who     world.Key // whom it follows; Nobody for the liveliest talk
}

func (v *view) townPane(p plan) townPane {
	pane := townPane{painter: &v.stage.painter, shot: p.shot, follows: p.follows}
	if v.overlay == bootOverlay { // which may hide the close-up's words, so the bubbles keep theirs
		pane.shot.Covered = max(p.town.Max.Y-v.bootRoom(p).Min.Y, 0)
	} else {
		pane.shot.Hushed = !p.closeUp.Empty()
	}
	if p.follows {
		pane.who = v.selected
	}
	return pane
}

func (v *view) addTown(t *tiles, p plan) {
	t.pane(p.town, v.townPane(p))
	t.pane(p.closeUp, closeUpPane{painter: &v.stage.painter})
}

func (p townPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	p.painter.Town(g, p.aimed(snap), look, snap)
}

func (p townPane) aimed(snap *world.Snapshot) picture.Shot {
	switch {
	case !p.follows:
		return p.shot
	case p.who == world.Nobody:
		return p.shot.On(snap, picture.Liveliest(snap))
	}
	return p.shot.On(snap, snap.Person(p.who))
}

func (p townPane) bodyAt(snap *world.Snapshot, at image.Point) (world.Key, bool) {
	return p.aimed(snap).BodyAt(snap, at.X, at.Y)
}

// closeUpPane shows whoever is speaking.
type closeUpPane struct {
	moving
	painter *picture.Painter
}

func (p closeUpPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	p.painter.CloseUp(g, look, snap)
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
