package tui

import (
	"cmp"
	"fmt"
	"image"
	"strconv"
	"strings"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/mosaic"
	"grokbox/tui/picture"
	"grokbox/tui/text"
	"grokbox/world"
)

const (
	nameCols       = len("Glitch ")
	leastCardCols  = 18 // a name and two short meters
	faceCardCols   = 22 // a name and a mood beside a face
	framedCardRows = 8
	vitalsRows     = 4
	wideVitals     = 24 // most intents fit on one line
	widestVitals   = 32
	leastMeter     = 5
	meterStep      = 10 // meters move in tenths, so a card is seldom repainted
	lowMeter       = 20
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

// vitalsPane is a bot's name, mood and meters, in one to four rows.
type vitalsPane struct {
	bot      world.Bot
	selected bool
	intent   bool // there is no doingPane to say it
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
	ink, body, name := text.Ink{Look: look}, snap.Bodies.Of(p.bot), nameOf(p.bot)
	if p.selected {
		name.Attr |= grid.Reverse
	}
	energy, social := meters(body, snap.Tick)
	corner, foot := text.Line{text.Dim(string(body.Mood))}, []text.Line{bothMeters(energy, social, g.W)}
	switch {
	case g.H <= 2:
		corner, foot = bothMeters(energy, social, g.W-nameCols), nil
	case g.H >= vitalsRows && (!p.intent || g.W >= wideVitals):
		labels := [2]string{"energy ", "social "}
		if g.W < len(labels[0])+leastMeter {
			labels = [2]string{"E ", "S "}
		}
		foot = []text.Line{meter(labels[0], energy, g.W, palettes.Good), meter(labels[1], social, g.W, palettes.Accent)}
	}
	middle := text.Page{Width: g.W}
	if p.intent && g.H-len(foot) > 2 {
		middle.Wrap(text.Plain(body.Intent))
	} else if p.intent {
		middle.Add(text.Plain(body.Intent))
	} else {
		middle.Add(text.Dim(p.bot.Character().Role))
	}
	ink.Clear(g)
	ink.Lines(g, append([]text.Line{{name}}, middle.First(g.H-1-len(foot))...))
	ink.Lines(g.Sub(image.Rect(0, g.H-len(foot), g.W, g.H)), foot)
	if len(name.Text)+corner.Width() < g.W {
		ink.Right(g, 0, corner)
	}
}

func bothMeters(energy, social, width int) text.Line {
	half := (width - 1) / 2
	return text.Join(meter("E", energy, half, palettes.Good), indent(1), meter("S", social, half, palettes.Accent))
}

func meter(label string, level, width int, role palettes.Role) text.Line {
	if level <= lowMeter {
		role = palettes.Warn
	}
	return text.Join(text.Line{text.Dim(label)}, text.Gauge(float64(level)/100, min(width-len(label), 100/meterStep), role))
}

// doingPane is what a bot is doing, its last thought and, if there is room, what it believes.
type doingPane struct{ bot world.Bot }

func (p doingPane) Stamp(snap *world.Snapshot) mosaic.Stamp {
	mind := snap.Minds.Of(p.bot)
	return mosaic.Stamp{hash(snap.Bodies.Of(p.bot).Intent), hash(lastThought(mind)), hash(firmestBelief(mind))}
}

func (p doingPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	ink, page := text.Ink{Look: look}, text.Page{Width: g.W}
	page.Wrap(text.Plain(sentence(snap.Bodies.Of(p.bot).Intent)))
	mind := snap.Minds.Of(p.bot)
	page.Wrap(text.Dim(lastThought(mind)).Italic())
	if words := firmestBelief(mind); words != "" {
		page.HangWithin(g.H, text.Line{text.In(palettes.Rumor, "◆ ")}, text.In(palettes.Rumor, words))
	}
	ink.Clear(g)
	ink.Lines(g, page.First(g.H))
}

func lastThought(mind *world.Mind) string {
	if n := len(mind.Lines); n > 0 && mind.Lines[n-1].Tick >= mind.Thought.Tick {
		return cmp.Or(mind.Lines[n-1].Thought, mind.Thought.Text)
	}
	return mind.Thought.Text
}

func firmestBelief(mind *world.Mind) string {
	var firmest world.Belief
	for _, belief := range mind.Beliefs {
		if belief.Stance() == world.For && belief.Firmness > firmest.Firmness {
			firmest = belief
		}
	}
	return firmest.Words
}

// sentence gives a clause its capital and its full stop.
func sentence(clause string) string {
	for _, first := range clause {
		return fmt.Sprintf("%s%s.", strings.ToUpper(string(first)), strings.TrimSuffix(strings.TrimPrefix(clause, string(first)), "."))
	}
	return ""
}
