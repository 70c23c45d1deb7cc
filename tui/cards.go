package tui

import (
	"image"
	"strconv"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
	"grokbox/tui/picture"
	"grokbox/tui/text"
)

const (
	cardsShown     = 4
	nameCols       = 7
	leastCardCols  = 18 // a name and two short meters
	faceCardCols   = 22 // a name and a mood beside a face
	framedCardRows = 6
)

// cardRects divides room among the four: in a row, two by two or in a column,
// whichever gives cards of the best shape.
func cardRects(room image.Rectangle) (cards [cardsShown]image.Rectangle) {
	across := len(cards)
	switch {
	case room.Dy() >= len(cards) && room.Dx() < 2*faceCardCols, room.Dy() > room.Dx()/3:
		across = 1
	case room.Dy() >= 2 && room.Dx() < across*leastCardCols:
		across = 2
	}
	down := len(cards) / across
	corner := func(x, y int) image.Point { return room.Min.Add(image.Pt(room.Dx()*x/across, room.Dy()*y/down)) }
	for i := range cards {
		x, y := i%across, i/across
		cards[i] = image.Rectangle{corner(x, y), corner(x+1, y+1)}
	}
	return cards
}

// addCards gives all four the same dress, which the first, being the smallest, decides.
func (v *view) addCards(t *tiles, room image.Rectangle) {
	cards, ink := cardRects(room), v.ink(palettes.Background)
	size := cards[0].Size()
	stage := v.stage.Snapshot().Stage
	for i, card := range cards[:min(len(stage), cardsShown)] {
		who, role := stage[i].Key, text.RoleOf(v.stage.Snapshot().State, stage[i].Key)
		switch {
		case size.Y >= framedCardRows && size.X >= faceCardCols:
			border, number := palettes.Border, text.Line{text.Dim(strconv.Itoa(i + 1))}
			if who == v.selected {
				border = role
			}
			t.still(card, func(g grid.Grid) { ink.Frame(g, border, number, nil) })
			card = cut.Inset(card, 1, 1)
			cut.Left(&card, cut.Clamp(size.X-roomyCardCols+3, 0, 1))
		case size.Y < picture.FaceRows || size.X < faceCardCols:
			t.still(cut.Left(&card, 1), func(g grid.Grid) { g.Fill(g.Bounds(), ink.Of(role).Cell('▌')) })
		}
		cut.Right(&card, 1)
		v.addCard(t, card, vitalsPane{who: who, selected: who == v.selected}, size.Y >= picture.FaceRows && size.X >= faceCardCols)
	}
}

// addCard fills room with a person's face, its vitals and, if any is left, what is on its mind.
func (v *view) addCard(t *tiles, room image.Rectangle, vitals vitalsPane, face bool) {
	top := cut.Top(&room, vitalsRows)
	if face {
		t.pane(cut.Left(&top, picture.FaceCols), likenessPane{painter: &v.stage.painter, who: vitals.who})
		cut.Left(&top, 1)
	}
	cut.Top(&room, min(room.Dy()/6, 1))
	vitals.intent = room.Empty()
	t.pane(cut.Left(&top, widestVitals), vitals)
	t.pane(room, doingPane{vitals.who})
}
