package tui

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/mosaic"
	"grokbox/tui/picture"
	"grokbox/tui/text"
	"grokbox/world"
)

const (
	leastCardCols = 18 // a name and two short meters
	faceCardCols  = 22 // the same beside a face
	vitalsRows    = 4
	meterStep     = 10 // meters move in tenths, so a card is seldom repainted
	lowMeter      = 20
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
	size := image.Pt(room.Dx()/across, room.Dy()/down)
	for i := range cards {
		at := room.Min.Add(image.Pt(i%across*size.X, i/across*size.Y))
		cards[i] = image.Rectangle{at, at.Add(size)}
		if down > 1 && size.Y > vitalsRows {
			cards[i].Max.Y-- // a gap between cards
		}
	}
	return cards
}

func (v *view) addCards(t *tiles, room image.Rectangle) {
	for i, card := range cardRects(room) {
		bot, ink := world.Bots[i], v.ink(palettes.Background)
		edge := ink.Of(roleOf(bot)).Cell('▌')
		if bot == v.selected {
			edge.Rune = '█'
		}
		t.still(card, func(g grid.Grid) {
			ink.Clear(g)
			g.Fill(image.Rect(0, 0, 1, g.H), edge)
		})
		cutLeft(&card, 1)
		v.addCard(t, card, bot)
	}
}

// addCard fills room with a bot's face, its vitals and, if any is left, what is on its mind.
func (v *view) addCard(t *tiles, room image.Rectangle, bot world.Bot) {
	top := cutTop(&room, vitalsRows)
	if top.Dx() >= faceCardCols-1 && top.Dy() >= picture.FaceRows {
		t.pane(cutLeft(&top, picture.FaceCols), likenessPane{painter: &v.stage.painter, bot: bot})
	}
	t.pane(inset(top, min(top.Dx()/leastCardCols, 1), 0), vitalsPane{bot, room.Empty()})
	t.pane(inset(room, 1, 0), doingPane{bot})
}

func roleOf(bot world.Bot) palettes.Role { return palettes.Spark + palettes.Role(bot-world.Spark) }

func nameOf(bot world.Bot) text.Span { return text.In(roleOf(bot), bot.Name()).Bold() }

// vitalsPane is a bot's name, mood and meters, in one to four rows.
type vitalsPane struct {
	bot    world.Bot
	intent bool // there is no doingPane to say it
}

func meters(body *world.Body, now world.Tick) (energy, social int) {
	step := func(m world.Meter) int { return (m.At(now) + meterStep/2) / meterStep * meterStep }
	return step(body.Energy), step(body.Social)
}

func (p vitalsPane) Stamp(snap *world.Snapshot) mosaic.Stamp {
	body := snap.Bodies.Of(p.bot)
	energy, social := meters(body, snap.Tick)
	return mosaic.Stamp{int64(energy), int64(social), hash(body.Intent), hash(string(body.Mood))}
}

func (p vitalsPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	ink, body := text.Ink{Look: look}, snap.Bodies.Of(p.bot)
	energy, social := meters(body, snap.Tick)
	both := func(width int) text.Line {
		half := (width - 1) / 2
		return text.Join(meter("E ", energy, half, palettes.Good), text.Line{text.Plain(" ")}, meter("S ", social, half, palettes.Accent))
	}
	second := text.Line{text.Plain(body.Intent)}
	if !p.intent {
		second = text.Line{text.Dim(p.bot.Character().Role)}
	}
	ink.Clear(g)
	ink.Lines(g, []text.Line{{nameOf(p.bot)}, second})
	if g.H <= 2 {
		ink.Right(g, 0, both(min(g.W-len("Glitch "), 15)))
		return
	}
	if mood := (text.Line{text.Dim(string(body.Mood))}); g.W > len(p.bot.Name())+mood.Width() {
		ink.Right(g, 0, mood)
	}
	if g.H == 3 {
		ink.Write(g, 0, 2, both(g.W))
		return
	}
	ink.Write(g, 0, 2, meter("energy ", energy, g.W, palettes.Good))
	ink.Write(g, 0, 3, meter("social ", social, g.W, palettes.Accent))
}

func meter(label string, level, width int, role palettes.Role) text.Line {
	if level <= lowMeter {
		role = palettes.Warn
	}
	if width <= len(label)+2 {
		label = label[:1]
	}
	return text.Join(text.Line{text.Dim(label)}, text.Gauge(float64(level)/100, min(width-len(label), 100/meterStep), role))
}

// doingPane is what a bot is doing and the last thing that it thought.
type doingPane struct{ bot world.Bot }

func (p doingPane) Stamp(snap *world.Snapshot) mosaic.Stamp {
	return mosaic.Stamp{hash(snap.Bodies.Of(p.bot).Intent), hash(lastThought(snap.Minds.Of(p.bot)))}
}

func (p doingPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	ink, page := text.Ink{Look: look}, text.Page{Width: g.W}
	page.Wrap(text.Plain(sentence(snap.Bodies.Of(p.bot).Intent)))
	page.Wrap(text.Dim(lastThought(snap.Minds.Of(p.bot))).Italic())
	ink.Clear(g)
	ink.Lines(g, page.First(g.H))
}

func lastThought(mind *world.Mind) string {
	if n := len(mind.Lines); n > 0 && mind.Lines[n-1].Tick >= mind.Thought.Tick {
		return cmp.Or(mind.Lines[n-1].Thought, mind.Thought.Text)
	}
	return mind.Thought.Text
}

// sentence gives a clause its capital and its full stop.
func sentence(clause string) string {
	for _, first := range clause {
		return fmt.Sprintf("%s%s.", strings.ToUpper(string(first)), strings.TrimSuffix(strings.TrimPrefix(clause, string(first)), "."))
	}
	return ""
}
