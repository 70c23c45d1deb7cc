package tui

import (
	"image"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/mosaic"
	"grokbox/tui/text"
	"grokbox/world"
)

const (
	vitalsRows   = 4
	wideVitals   = 24 // most intents fit on one line
	widestVitals = 32
	leastMeter   = 5
	meterStep    = 10 // meters move in tenths, so a card is seldom repainted
	lowMeter     = 20
)

// vitalsPane is a person's name, mood and meters, in one to four rows.
type vitalsPane struct {
	who      world.Key
	selected bool
	intent   bool // there is no doingPane to say it
}

func meters(body *world.Body, now world.Tick) (energy, social int) {
	step := func(m world.Meter) int { return (m.At(now) + meterStep/2) / meterStep * meterStep }
	return step(body.Energy), step(body.Social)
}

func (p vitalsPane) Stamp(snap *world.Snapshot) mosaic.Stamp {
	body := &personOf(snap, p.who).Body
	energy, social := meters(body, snap.Tick)
	return mosaic.Stamp{int64(energy), int64(social), doingStamp(body, snap.Tick), hash(string(body.Mood))}
}

func (p vitalsPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	ink, body, name := text.Ink{Look: look}, &personOf(snap, p.who).Body, text.Name(snap.State, p.who)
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
	switch {
	case !p.intent:
		middle.Add(text.Dim(personOf(snap, p.who).Trade))
	case g.H-len(foot) > 2:
		middle.Wrap(text.Plain(doing(snap, body, snap.Tick)))
	default:
		middle.Add(text.Plain(doing(snap, body, snap.Tick)))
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
