package tui

import (
	"image"
	"slices"

	"grokbox/tui/cut"
	"grokbox/tui/picture"
	"grokbox/world"
)

// What the parts of the screen need, and would like, in cells.
const (
	leastLogCols = 28
	logCols      = 36
	leastLogRows = 6
	textRows     = 8  // under the picture, for the cards and the log
	tallLogRows  = 14 // with this much under the picture, the log goes there
	cardCols     = 22 // for a column of cards
	wideCardCols = 40

	mindCols    = 40
	adminCols   = 100
	readingCols = 56
	widestPanel = 72 // longer lines are hard to read
	floatsFrom  = 100
)

// Each size of picture is painted afresh on every tick, so there are few. Text takes up the difference.
var (
	directedSizes = []image.Point{{40, 6}, {40, 12}, {48, 16}, {64, 14}, {72, 14}, {80, 14}, {96, 18}, {80, 22}, {88, 28}, {128, 36}, {160, 48}, {192, 58}}
	followedSizes = []image.Point{{36, 14}, {64, 14}, {64, 22}, {96, 34}}
)

// The log and the cards change every few seconds, so they have few sizes too.
var (
	logWidths  = []int{28, 32, 36, 40, 48, 56, 64, 80, 104}
	logHeights = []int{6, 8, 10, 12, 16, 20, 24, 28, 34, 44, 56, 72, 96}
	cardWidths = []int{20, 22, 24, 28, 30, 32, 38, 40, 48}
)

// readable is the scale from which the whole town is as good to watch as a close shot.
const readable picture.Scale = 3

// plan says where the parts of a screen go. A part that is left out is empty.
type plan struct {
	header, body, hints     image.Rectangle
	town, cards, log, panel image.Rectangle
	boot, sharing           image.Rectangle
	cast                    int
}

func (v *view) plan() plan {
	p := plan{body: image.Rectangle{Max: v.size}, cast: v.outline.cast}
	p.header, p.hints = cut.Top(&p.body, 1), cut.Bottom(&p.body, 1)
	if v.rerun != nil {
		p.sharing = v.sharingRoom(&p)
	}
	switch {
	case v.admin.Open():
		p.beside(adminCols, largest.X)
	case v.panel == mindPanel && p.body.Dx() < mindCols+followedSizes[0].X:
		p.panel = p.body
		p.town = cut.Top(&p.panel, p.body.Dy()*2/5)
	case v.panel == mindPanel:
		p.beside(cut.Clamp(p.body.Dx()/3, mindCols, readingCols), widestPanel)
	default:
		p.around(p.body, pictureSize(v.outline.setting.Map, p.body.Size()))
		if v.panel != noPanel {
			p.float(floatCols(v.size.X), v.outline.panelRows+2)
		}
	}
	cover := p.panel
	if v.overlay == bootOverlay {
		p.boot = v.bootRoom(p)
		cover = p.boot
	}
	if rows := cover.Min.Y - p.town.Min.Y; cover.Min.X <= p.town.Min.X && cover.Max.X >= p.town.Max.X && rows >= directedSizes[0].Y {
		p.town = cut.Top(&p.town, rows) // so that the director frames what can be seen
	}
	return p
}

// pictureSize is the whole town if that can be read and leaves room for text, or else a size for the director.
func pictureSize(atlas *world.Map, body image.Point) image.Point {
	var size image.Point
	var best picture.Scale
	for _, text := range []image.Point{{logCols, 0}, {0, textRows}, {leastLogCols, 0}, {cardCols, leastLogRows}} { // the roomiest first
		if whole, scale := picture.Fit(atlas, body.Sub(text)); scale > best {
			size, best = whole, scale
		}
	}
	if best >= readable {
		return size
	}
	return largestOf(directedSizes, body.Sub(image.Pt(leastLogCols+2, 0)), body.Sub(image.Pt(0, min(textRows, body.Y/2))))
}

// largestOf is the last of some sizes that fits in any of some rooms, or else the first.
func largestOf(sizes []image.Point, rooms ...image.Point) image.Point {
	found := sizes[0]
	for _, size := range sizes {
		for _, room := range rooms {
			if size.X <= room.X && size.Y <= room.Y {
				found = size
			}
		}
	}
	return found
}

// beside puts a panel on the right, and the town in what is left if that is worth showing.
func (p *plan) beside(least, most int) {
	room := p.body
	if p.panel = room; room.Dx()-least < followedSizes[0].X {
		return
	}
	size := largestOf(followedSizes, room.Size().Sub(image.Pt(least, leastLogRows)))
	size.Y = min(size.Y, room.Dy()-vitalsRows)
	p.panel = cut.Right(&room, min(coarse(room.Dx()-size.X), most))
	p.around(room, size)
}

// around lays out a picture, and the cards and the log in what it leaves.
func (p *plan) around(room image.Rectangle, size image.Point) {
	switch spare := room.Size().Sub(size); {
	case spare.X >= logCols && spare.Y < tallLogRows, spare.X >= leastLogCols && spare.Y < textRows:
		p.town, p.log = cut.Left(&room, size.X), room
		switch {
		case cardRows(size.X, spare.Y, p.cast) > 0:
			p.cards = cut.Bottom(&p.town, spare.Y)
		case spare.X >= wideCardCols+logCols:
			p.cards = cut.Left(&p.log, wideCardCols)
		default:
			p.cards = cut.Top(&p.log, max(cardRows(spare.X, room.Dy()/3, p.cast), 1))
		}
	case spare.X >= cardCols:
		p.town, p.log = cut.Top(&room, size.Y), room
		p.cards = cut.Right(&p.town, spare.X)
	default:
		p.town = cut.Top(&room, size.Y)
		p.cards, p.log = cut.Top(&room, max(cardRows(room.Dx(), spare.Y/3, p.cast), 1)), room
	}
	p.town = cut.Centred(p.town, size.X, size.Y)
	p.log = cut.Left(&p.log, rung(p.log.Dx(), logWidths))
	p.log = cut.Bottom(&p.log, rung(p.log.Dy(), logHeights))
}

// float lays a panel over the rest: in the top corner of a wide window, and in a narrow one as far
// clear of the picture as it can.
func (p *plan) float(cols, rows int) {
	room := p.body
	if room = cut.Right(&room, cols); cols == p.body.Dx() {
		if room.Dy()-rows < directedSizes[0].Y { // which would leave a sliver
			rows = room.Dy()
		}
		cut.Top(&room, min(p.town.Max.Y-room.Min.Y, room.Dy()-rows))
	}
	p.panel = cut.Top(&room, rows)
}

func floatCols(screen int) int {
	if screen < floatsFrom {
		return screen
	}
	return cut.Clamp(coarse(screen*3/8), readingCols, widestPanel)
}

// coarse rounds a length down, by under an eighth, so that windows of nearly one size share their text.
func coarse(n int) int {
	step := 1
	for step*16 <= n {
		step *= 2
	}
	return n - n%step
}

// rung is the highest of some rising steps that n reaches, or else n.
func rung(n int, steps []int) int {
	if reached, _ := slices.BinarySearch(steps, n+1); reached > 0 {
		return steps[reached-1]
	}
	return n
}
