package tui

import (
	"image"
	"strconv"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/picture"
	"grokbox/tui/text"
	"grokbox/world"
)

const (
	nameCols       = len("Glitch ")
	leastCardCols  = 18 // a name and two short meters
	faceCardCols   = 22 // a name and a mood beside a face
	framedCardRows = 6
)

// cardRects divides room among the four: in a row, two by two or in a column,
// whichever gives cards of the best shape.
func cardRects(room image.Rectangle) (cards world.PerBot[image.Rectangle]) {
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
	for i, card := range cards {
		bot := world.Bots[i]
		switch {
		case size.Y >= framedCardRows && size.X >= faceCardCols:
			border, number := palettes.Border, text.Line{text.Dim(strconv.Itoa(i + 1))}
			if bot == v.selected {
				border = roleOf(bot)
			}
			t.still(card, func(g grid.Grid) { ink.Frame(g, border, number, nil) })
			card = inset(card, 1, 1)
			cutLeft(&card, clamp(size.X-roomyCardCols+3, 0, 1))
		case size.Y < picture.FaceRows || size.X < faceCardCols:
			t.still(cutLeft(&card, 1), func(g grid.Grid) { g.Fill(g.Bounds(), ink.Of(roleOf(bot)).Cell('▌')) })
		}
		cutRight(&card, 1)
		v.addCard(t, card, vitalsPane{bot: bot, selected: bot == v.selected}, size.Y >= picture.FaceRows && size.X >= faceCardCols)
	}
}

// addCard fills room with a bot's face, its vitals and, if any is left, what is on its mind.
func (v *view) addCard(t *tiles, room image.Rectangle, vitals vitalsPane, face bool) {
	top := cutTop(&room, vitalsRows)
	if face {
		t.pane(cutLeft(&top, picture.FaceCols), likenessPane{painter: &v.stage.painter, bot: vitals.bot})
		cutLeft(&top, 1)
	}
	cutTop(&room, min(room.Dy()/6, 1))
	vitals.intent = room.Empty()
	t.pane(cutLeft(&top, widestVitals), vitals)
	t.pane(room, doingPane{vitals.bot})
}

func roleOf(bot world.Bot) palettes.Role { return palettes.Spark + palettes.Role(bot-world.Spark) }

func nameOf(bot world.Bot) text.Span { return text.In(roleOf(bot), bot.Name()).Bold() }
