package tui

import (
	"cmp"
	"image"
	"strconv"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
	"grokbox/tui/mosaic"
	"grokbox/tui/picture"
	"grokbox/tui/text"
	"grokbox/world"
)

const (
	vitalsRows   = 4
	widestVitals = 32
	leastMeter   = 5
	meterStep    = 10 // meters move in tenths, so a card is seldom repainted
	lowMeter     = 20
)

// vitalsPane is a person's number, name, mood and meters, in one to four rows.
type vitalsPane struct {
	subject
	paper    palettes.Role
	selected bool
	intent   bool // there is no doingPane to say it
}

func meters(body *world.Body, now world.Tick) (energy, social int) {
	step := func(m world.Meter) int { return (m.At(now) + meterStep/2) / meterStep * meterStep }
	return step(body.Energy), step(body.Social)
}

func (p vitalsPane) Stamp(snap *world.Snapshot) mosaic.Stamp {
	who := p.in(snap)
	if who == nil {
		return mosaic.Stamp{}
	}
	energy, social := meters(&who.Body, snap.Tick)
	return mosaic.Stamp{
		mix(int64(energy), int64(social), hash(string(who.Body.Mood))), doingStamp(snap, &who.Body),
		mix(hash(string(who.Key)), hash(who.Trade)), p.studio.lineupOf(snap).names,
	}
}

func (p vitalsPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	ink, who := text.Ink{Look: look, Paper: p.paper}, p.in(snap)
	ink.Clear(g)
	switch {
	case who == nil:
	case snap.Person(who.Key) == nil:
		page := text.Page{Width: g.W}
		page.Wrap(text.In(text.RoleFor(who.Profile), who.Name).Bold())
		page.Add(text.Dim(who.Trade))
		page.Wrap(text.In(palettes.Warn, "off stage"))
		ink.Lines(g, page.Lines)
	case g.H == 1:
		p.paintRow(g, ink, snap, who)
	default:
		p.paintRows(g, ink, snap, who)
	}
}

// name is a person's number and name, within so many columns.
func (p vitalsPane) name(snap *world.Snapshot, who *world.Person, cols int) text.Line {
	number := text.In(text.RoleFor(who.Profile), strconv.Itoa(numberOf(snap, who.Key)))
	name := text.ShortName(snap.State, who.Key, cols-len(number.Text)-1)
	if number.Attr = grid.Reverse; p.selected {
		name.Attr |= grid.Reverse
	}
	return text.Line{number, text.Plain(" "), name}
}

// paintRow has no meters, and gives the intent all the room that it needs.
func (p vitalsPane) paintRow(g grid.Grid, ink text.Ink, snap *world.Snapshot, who *world.Person) {
	words := doingWithin(snap, &who.Body, g.W*2/3)
	cols := len(strconv.Itoa(len(snap.Stage))) + 1 + p.studio.lineupOf(snap).nameCols
	cols = cut.Clamp(g.W-1-grid.Width(words), min(cols, g.W/4), cols)
	name := p.name(snap, who, cols)
	ink.Write(g, 0, 0, append(name, text.Plain(text.Spaces(cols+1-name.Width())+words)))
}

func (p vitalsPane) paintRows(g grid.Grid, ink text.Ink, snap *world.Snapshot, who *world.Person) {
	energy, social := meters(&who.Body, snap.Tick)
	name, corner := p.name(snap, who, g.W), text.Line{text.Dim(string(who.Body.Mood))}
	foot := []text.Line{bothMeters(energy, social, g.W)}
	switch {
	case g.H < vitalsRows:
		cols := min(len("25 ")+p.studio.lineupOf(snap).nameCols, g.W-len(" Eee Sss"))
		name, corner, foot = p.name(snap, who, cols), bothMeters(energy, social, g.W-cols-1), nil
	case !p.intent:
		labels := [2]string{"energy ", "social "}
		if g.W < len(labels[0])+leastMeter {
			labels = [2]string{"E ", "S "}
		}
		foot = []text.Line{meter(labels[0], energy, g.W, palettes.Good), meter(labels[1], social, g.W, palettes.Accent)}
	}
	middle, rows := text.Page{Width: g.W}, g.H-1-len(foot)
	switch words := doingWithin(snap, &who.Body, g.W); {
	case !p.intent:
		middle.Add(text.Dim(cmp.Or(who.Trade, who.Temperament)))
	case rows > 1:
		middle.Wrap(text.Plain(words))
	default: // under the name, if that leaves it whole
		middle.Add(indent(min(name[:2].Width(), g.W-grid.Width(words)))[0], text.Plain(words))
	}
	ink.Lines(g, append([]text.Line{name}, middle.First(rows)...))
	ink.Lines(g.Sub(image.Rect(0, g.H-len(foot), g.W, g.H)), foot)
	if name.Width()+corner.Width() < g.W {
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

// likenessPane is a person's portrait, or in less room their face.
type likenessPane struct {
	moving
	subject
}

func (p likenessPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	switch who := p.in(snap); {
	case who == nil:
		text.Ink{Look: look}.Clear(g)
	case g.H >= picture.PortraitRows:
		p.studio.painter.Portrait(g, look, snap, who)
	default:
		p.studio.painter.Face(g, look, snap, who)
	}
}
