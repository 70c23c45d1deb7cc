package tui

import (
	"image"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/mosaic"
	"grokbox/tui/picture"
	"grokbox/tui/text"
	"grokbox/world"
)

// moving is the stamp of a pane that any tick may change.
type moving struct{}

func (moving) Stamp(snap *world.Snapshot) mosaic.Stamp {
	return mosaic.Stamp{int64(snap.Tick), int64(snap.Last)}
}

// townPane is the picture.
type townPane struct {
	moving
	painter *picture.Painter
	shot    picture.Shot
	follows bool
	bot     world.Bot // whom it follows; Nobody for the liveliest talk
}

func (v *view) townPane(p plan) townPane {
	pane := townPane{painter: &v.stage.painter, shot: p.shot, follows: p.follows}
	pane.shot.Hushed = !p.closeUp.Empty()
	if p.follows {
		pane.bot = v.selected
	}
	return pane
}

func (v *view) addTown(t *tiles, p plan) {
	t.pane(p.town, v.townPane(p))
	t.pane(p.closeUp, closeUpPane{painter: &v.stage.painter})
}

func (p townPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	if snap.Tick == 0 {
		ink := text.Ink{Look: look}
		ink.Clear(g)
		ink.Center(g, g.H/2, text.Line{text.Dim("Waiting for the town…")})
		return
	}
	p.painter.Town(g, p.aimed(snap), look, snap)
}

func (p townPane) aimed(snap *world.Snapshot) picture.Shot {
	switch {
	case !p.follows:
		return p.shot
	case p.bot == world.Nobody:
		return p.shot.On(snap, picture.Liveliest(snap))
	}
	return p.shot.On(snap, p.bot)
}

func (p townPane) bodyAt(snap *world.Snapshot, at image.Point) (world.Bot, bool) {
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

// likenessPane is a bot's portrait, or in less room its face.
type likenessPane struct {
	moving
	painter *picture.Painter
	bot     world.Bot
}

func (p likenessPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	if g.H >= picture.PortraitRows {
		p.painter.Portrait(g, look, snap, p.bot)
	} else {
		p.painter.Face(g, look, snap, p.bot)
	}
}
