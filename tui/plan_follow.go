package tui

import (
	"image"
	"slices"

	"grokbox/tui/cut"
	"grokbox/tui/picture"
)

// besideCols is the least that is worth showing of the town beside a sheet.
const besideCols = 36

// A screen of the town beside a sheet has one of a few sizes, in tiles, so that
// windows of nearly the same size share a picture. Text takes up the difference.
var (
	screenWidths  = []int{20, 26, 32, 38, 44, 48}
	screenHeights = []int{14, 20, 26, 30}
)

// beside puts a sheet of at least cols on the right, and the town in what is left.
func (p *plan) beside(cols int, scale picture.Scale) {
	p.sheet = p.body
	if room := p.body.Dx() - cols; room >= besideCols {
		shot := picture.Frame(p.size, scale, stepped(room, scale, screenWidths), p.body.Dy())
		p.stack(cut.Left(&p.sheet, shot.Cols), scale)
	}
}

// above is for a narrow screen: a strip of the town over the sheet.
func (p *plan) above(scale picture.Scale) {
	p.sheet = p.body
	p.top(&p.sheet, p.body.Dy()*2/5, scale)
}

// stack puts a screen of the town over the cards and the log.
func (p *plan) stack(room image.Rectangle, scale picture.Scale) {
	rows := room.Dy() - min(logRows+1, room.Dy()/3)
	p.top(&room, stepped(2*rows, scale, screenHeights)/2, scale)
	p.below(room)
}

// top takes a screen of the town, of at most rows, off the top of room.
func (p *plan) top(room *image.Rectangle, rows int, scale picture.Scale) {
	p.aim(room.Dx(), rows, scale)
	p.town = cut.Centred(cut.Top(room, p.shot.Rows), p.shot.Cols, p.shot.Rows)
}

// zoomIn gives the room of the whole town and its close-up to one screen of it.
func (p *plan) zoomIn(scale picture.Scale) {
	room := p.town.Union(p.closeUp)
	p.aim(room.Dx(), room.Dy(), scale)
	p.town, p.closeUp = cut.Centred(room, p.shot.Cols, p.shot.Rows), image.Rectangle{}
}

// aim chooses one screen of the town, or all of it if that fits.
func (p *plan) aim(cols, rows int, scale picture.Scale) {
	if least, _ := p.span(scale); cols >= least.X && rows >= least.Y {
		p.crop(scale, cols, rows)
	} else {
		p.shot, p.follows = picture.Frame(p.size, scale, cols, rows), true
	}
}

// stepped rounds a length in pixels down to one of the steps, if it reaches the first.
func stepped(pixels int, scale picture.Scale, steps []int) int {
	for _, tiles := range slices.Backward(steps) {
		if tiles*int(scale) <= pixels {
			return tiles * int(scale)
		}
	}
	return pixels
}
