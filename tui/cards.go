package tui

import (
	"image"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
	"grokbox/tui/picture"
	"grokbox/world"
)

// cardSizes are the least sizes at which a card says all of an intent, the fullest card first.
var cardSizes = []image.Point{{cardCols, 6}, {32, vitalsRows}, {20, 3}, {30, 2}, {38, 1}}

const (
	// fewCards is a talk and who else is about. Where there is no room for all, a card shrinks to show so many.
	fewCards    = 4
	tallestCard = 14
	framedRows  = 8 // from which a card has a frame
)

func capacity(room, card image.Point) int { return (room.X / card.X) * (room.Y / card.Y) }

// cardRows is how many rows, up to most, the fullest cards take that show a few of a cast. It is 0 if none do.
func cardRows(cols, most, cast int) int {
	for _, card := range cardSizes {
		if few := min(cast, fewCards); capacity(image.Pt(cols, most), card) >= few {
			across := cols / card.X
			return max((few+across-1)/across, min((cast+across-1)/across, most/card.Y)) * card.Y
		}
	}
	return 0
}

// cardRects divides room among everyone or, failing that, as many as fit. It gives none if not even a few do.
func cardRects(room image.Rectangle, cast int) (cards []image.Rectangle) {
	for _, want := range []int{cast, min(cast, fewCards)} {
		for _, least := range cardSizes {
			if n := min(capacity(room.Size(), least), cast); n >= max(want, 1) {
				down := (n + room.Dx()/least.X - 1) / (room.Dx() / least.X)
				across := (n + down - 1) / down
				pitch := image.Pt(room.Dx()/across, min(room.Dy()/down, tallestCard))
				size := image.Pt(rung(pitch.X, cardWidths), pitch.Y-pitch.Y%2*int(flag(pitch.Y > vitalsRows)))
				for i := range n {
					corner := room.Min.Add(image.Pt(i%across*pitch.X, i/across*pitch.Y))
					cards = append(cards, image.Rectangle{corner, corner.Add(size)})
				}
				return cards
			}
		}
	}
	return nil
}

type card struct {
	at image.Rectangle
	subject
}

// deal gives everyone a card if all fit. Otherwise the cards follow the selected person and those in
// the picture, and a roster names the rest.
func (v *view) deal(room image.Rectangle) (cards []card, roster image.Rectangle, rest rosterPane) {
	rects, stage := cardRects(room, v.outline.cast), v.studio.Snapshot().Stage
	if len(rects) == len(stage) && !v.outline.passing {
		for i, at := range rects {
			cards = append(cards, card{at, subject{studio: v.studio, who: stage[i].Key}})
		}
		return cards, roster, rest
	}
	if roster, rest.studio = room, v.studio; len(rects) < 2 {
		return nil, roster, rest
	}
	rects, roster = rects[:len(rects)-1], rects[len(rects)-1]
	if v.selected != world.Nobody && !v.outline.away {
		cards, rects, rest.but = []card{{rects[0], subject{studio: v.studio, who: v.selected}}}, rects[1:], v.selected
	}
	for rank, at := range rects {
		cards = append(cards, card{at, subject{studio: v.studio, rank: rank, but: rest.but}})
	}
	rest.carded = len(rects)
	return cards, roster, rest
}

func (v *view) addCards(t *tiles, room image.Rectangle) {
	cards, roster, rest := v.deal(room)
	faces := len(cards) > 0 && hasFace(cards[0].at.Size())
	if !faces {
		rest.paper = palettes.Panel
	}
	ink := v.ink(rest.paper)
	t.still(room, ink.Clear)
	framed := func(card image.Rectangle) image.Rectangle {
		if hasFrame(card.Size()) {
			t.still(card, func(g grid.Grid) { ink.Frame(g, palettes.Border, nil, nil) })
		}
		return insideCard(card)
	}
	for _, card := range cards {
		selected := card.who == v.selected && card.who != world.Nobody
		v.addCard(t, framed(card.at), vitalsPane{subject: card.subject, paper: rest.paper, selected: selected}, faces)
	}
	t.pane(framed(roster), rest)
}

func hasFrame(card image.Point) bool { return card.Y >= framedRows && card.X >= cardCols+2 }

func insideCard(card image.Rectangle) image.Rectangle {
	if hasFrame(card.Size()) {
		return cut.Inset(card, 1, 1)
	}
	return cut.Left(&card, card.Dx()-1)
}

func hasFace(card image.Point) bool {
	return capacity(card, cardSizes[0])+capacity(card, cardSizes[1]) > 0
}

// addCard fills room with a person's face, their vitals and, if any is left, what is on their mind.
func (v *view) addCard(t *tiles, room image.Rectangle, vitals vitalsPane, face bool) {
	top := cut.Top(&room, vitalsRows)
	if face {
		t.pane(cut.Left(&top, picture.FaceCols), likenessPane{subject: vitals.subject})
		cut.Left(&top, 1)
	}
	if vitals.intent = room.Dy() < 2; !vitals.intent {
		top = cut.Left(&top, widestVitals)
		cut.Top(&room, min(room.Dy()/6, 1))
		t.pane(room, doingPane{vitals.subject})
	}
	t.pane(top, vitals)
}

// cardAt is the person whose card or name on the roster is at a cell.
func (v *view) cardAt(room image.Rectangle, at image.Point) (world.Key, bool) {
	snap := v.studio.Snapshot()
	cards, roster, rest := v.deal(room)
	for _, card := range cards {
		if p := card.in(snap); p != nil && at.In(card.at) {
			return p.Key, true
		}
	}
	roster = insideCard(roster)
	for _, name := range rest.set(roster.Size(), snap) {
		if at.Sub(roster.Min).In(name.at) && name.who != world.Nobody {
			return name.who, true
		}
	}
	return world.Nobody, false
}
