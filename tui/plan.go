package tui

import (
	"image"

	"grokbox/tui/cut"
	"grokbox/tui/picture"
	"grokbox/world"
)

// The room that the picture leaves for the cards and the log: one or the other, at least.
const (
	keptCols = 30
	keptRows = 4
)

// What the parts of the screen would like, in cells.
const (
	logCols       = 36 // a line of the log beside the picture reads well from here up
	logRows       = 7
	tallLogRows   = 14 // with this much under the picture, the log goes there
	cardCols      = 22 // the least for a column of cards
	roomyCardCols = 30
	closeUpCols   = 20
	maxCloseUp    = 40
	closeUpRows   = 6
)

// trimmed is the tiles of a map's border, on both sides, that the whole town can do without.
const trimmed = 4

// plan says where the parts of a screen go. A part that is left out is empty.
type plan struct {
	header, body, hints image.Rectangle
	town, closeUp       image.Rectangle
	cards, log, sheet   image.Rectangle

	size    world.Point // of the map, in tiles
	shot    picture.Shot
	follows bool // the shot is one screen of the town, and moves to keep a body in it
}

func (v *view) plan() plan {
	var p plan
	atlas := v.stage.Snapshot().Setting.Map
	p.size = world.Point{X: atlas.Width, Y: atlas.Height}
	p.body = image.Rectangle{Max: v.size}
	p.header, p.hints = cut.Top(&p.body, 1), cut.Bottom(&p.body, 1)
	whole := p.wholeScale(p.body.Size())
	scale := v.scale(whole)
	switch {
	case v.admin.Open():
		p.beside(adminCols, max(scale, 2))
	case v.sheet == mindSheet && p.body.Dx() < mindCols+besideCols:
		p.above(max(scale, 2))
	case v.sheet != noSheet:
		p.beside(v.sheet.cols(p.body.Dx()), max(scale, 2))
	case whole == 0:
		p.stack(p.body, scale)
	default:
		p.whole(min(scale, whole))
		if scale > whole {
			p.zoomIn(scale)
		}
	}
	return p
}

func (v *view) scale(whole picture.Scale) picture.Scale {
	if v.zoom != 0 {
		return v.zoom
	}
	return max(whole, picture.MinScale)
}

// wholeScale is the largest scale at which all of the town fits, or 0 if none does.
func (p *plan) wholeScale(body image.Point) (scale picture.Scale) {
	for _, room := range []image.Point{{body.X - keptCols, body.Y}, {body.X, body.Y - keptRows}} {
		if shot, ok := picture.Whole(p.size, room.X, room.Y); ok {
			scale = max(scale, shot.Scale)
		}
	}
	return scale
}

// span is the least and the most cells that the whole town takes at a scale.
func (p *plan) span(scale picture.Scale) (least, most image.Point) {
	s := int(scale)
	return image.Pt((p.size.X-trimmed)*s, (p.size.Y-trimmed)*s/2), image.Pt(p.size.X*s, p.size.Y*s/2)
}

// crop chooses the whole town at a scale, with as many of its trees as fit in
// cols by rows. Opposite sides lose as many, which also leaves few crops to paint.
func (p *plan) crop(scale picture.Scale, cols, rows int) {
	least, most := p.span(scale)
	cols, rows = cut.Clamp(cols, least.X, most.X), cut.Clamp(rows, least.Y, most.Y)
	p.shot, _ = picture.Whole(p.size, cols-cols%(2*int(scale)), rows-rows%int(scale))
}

// whole lays out the default view, by what the picture leaves over.
func (p *plan) whole(scale picture.Scale) {
	least, most := p.span(scale)
	spare := p.body.Size().Sub(least)
	switch {
	case scale == picture.MinScale && spare.Y >= keptRows:
		p.withCloseUp()
	case spare.X >= keptCols && p.body.Dy()-most.Y < tallLogRows:
		p.logBeside(scale, spare.Y)
	default:
		p.logBelow(scale, spare.X)
	}
}

func (p *plan) logBeside(scale picture.Scale, spareRows int) {
	side := p.body
	if spareRows >= keptRows {
		p.crop(scale, side.Dx()-logCols, side.Dy()-keptRows)
		p.cards = cut.Left(&side, p.shot.Cols)
		p.town, p.log = cut.Top(&p.cards, p.shot.Rows), side
		return
	}
	p.crop(scale, side.Dx()-logCols, side.Dy())
	p.town = cut.Centred(cut.Left(&side, p.shot.Cols), p.shot.Cols, p.shot.Rows)
	if side.Dx() >= roomyCardCols+logCols {
		p.cards = cut.Left(&side, roomyCardCols)
	} else {
		p.cards = cut.Top(&side, cardsShown*min(side.Dy()/12, 4))
	}
	p.log = side
}

func (p *plan) logBelow(scale picture.Scale, spareCols int) {
	rest := p.body
	if spareCols >= cardCols {
		p.crop(scale, rest.Dx()-roomyCardCols, rest.Dy()-logRows)
		p.cards = cut.Top(&rest, p.shot.Rows)
		p.town, p.log = cut.Left(&p.cards, p.shot.Cols), rest
		return
	}
	p.crop(scale, rest.Dx(), rest.Dy()-logRows-2)
	p.town = cut.Centred(cut.Top(&rest, p.shot.Rows), p.shot.Cols, p.shot.Rows)
	p.below(rest)
}

// withCloseUp is for a town at one pixel a tile, where faces cannot be made out.
func (p *plan) withCloseUp() {
	rest := p.body
	_, most := p.span(picture.MinScale)
	if block := most.X + maxCloseUp; rest.Dx() >= block+logCols {
		p.log = cut.Right(&rest, rest.Dx()-block)
	}
	p.crop(picture.MinScale, rest.Dx(), rest.Dy()-logRows)
	top := cut.Top(&rest, p.shot.Rows)
	if top.Dx() >= p.shot.Cols+closeUpCols {
		p.town, p.closeUp = cut.Left(&top, p.shot.Cols), top
	} else {
		p.town = cut.Centred(top, p.shot.Cols, p.shot.Rows)
		if rest.Dy() >= closeUpRows+keptRows {
			p.closeUp = cut.Top(&rest, closeUpRows)
		}
	}
	if p.log.Empty() {
		p.below(rest)
	} else {
		p.cards = rest
	}
}

// below shares what is under the picture between the cards and the log.
func (p *plan) below(rest image.Rectangle) {
	rows := 1
	switch {
	case rest.Dy() >= 24:
		rows = 8
	case rest.Dy() >= 12:
		rows = 4
	case rest.Dy() >= 7 || rest.Dy() >= 5 && rest.Dx() < cardsShown*leastCardCols:
		rows = 2
	}
	p.cards, p.log = cut.Top(&rest, rows), rest
}
