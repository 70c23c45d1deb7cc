package tui

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
	"grokbox/tui/mosaic"
	"grokbox/tui/text"
	"grokbox/world"
)

// The header's panes have few widths, so that terminals of every size share them.
const (
	leastBrand     = 9
	clockCols      = 24
	skyCols        = 13
	statusCols     = 32
	placeNameCols  = world.MaxName + 12
	bellLabelFrom  = 100 // a narrower header has only the note
	replayBarSteps = 16
)

// addHeader gives room first to the clock, then to the kind of mind, the town's name, the sky and the audience.
func (v *view) addHeader(t *tiles, row image.Rectangle) {
	ink, bell := v.ink(palettes.Panel), v.bellChip()
	var brand text.Line
	if room := row.Dx() - bell.Width() - clockCols - statusCols/2 - len(" ") - len("  "); room >= leastBrand-2 {
		brand = text.Line{text.In(palettes.Accent, text.Clip(strings.ToUpper(v.outline.setting.Name), room)).Chip()}
	}
	t.still(row, func(g grid.Grid) {
		ink.Clear(g)
		ink.Write(g, 0, 0, brand)
		ink.Right(g, 0, bell)
	})
	cut.Left(&row, brand.Width()+1)
	cut.Right(&row, bell.Width())
	clock := clockCols
	if row.Dx() >= clockCols+skyCols+statusCols*3/4 {
		clock += skyCols
	}
	t.pane(cut.Left(&row, clock), clockPane{v.replay})
	t.pane(cut.Right(&row, min(row.Dx()/2*2, statusCols)), statusPane{v.studio, v.replay})
	if row.Dx() >= placeNameCols {
		t.pane(cut.Centred(row, min(row.Dx()/placeNameCols, 2)*placeNameCols, 1), placeNamePane{})
	}
}

func (v *view) bellChip() text.Line {
	switch {
	case v.size.X >= bellLabelFrom && v.muted:
		return text.Line{text.Dim("  ♪ muted ")}
	case v.size.X >= bellLabelFrom:
		return text.Line{text.In(palettes.Accent, "  ♪ bell  ")}
	case v.muted:
		return text.Line{text.Dim(" ♪×")}
	}
	return text.Line{text.In(palettes.Accent, " ♪ ")}
}

// clockPane is the day, the hour, whether they are now and, given room, the season and the weather.
type clockPane struct{ replay bool }

func (clockPane) Stamp(snap *world.Snapshot) mosaic.Stamp {
	return mosaic.Stamp{int64(snap.Tick / world.TicksPerHour), int64(snap.Tick.Minute()), flag(snap.Live), mix(hash(string(snap.Sky.Season)), hash(string(snap.Sky.Weather)))}
}

func (p clockPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	state := text.In(palettes.Bad, "NO SIGNAL").Chip()
	switch {
	case p.replay:
		state = text.In(palettes.Warn, "REPLAY").Chip()
	case snap.Live:
		state = text.In(palettes.Good, "● LIVE").Bold()
	}
	ink := text.Ink{Look: look, Paper: palettes.Panel}
	ink.Clear(g)
	now := text.Line{text.Plain(fmt.Sprintf("Day %d %s ", snap.Tick.Day(), snap.Tick.Clock())), state}
	with := func(sky ...string) text.Line {
		return text.Join(now, text.Line{text.Dim("  " + strings.Join(slices.DeleteFunc(sky, func(s string) bool { return s == "" }), ", "))})
	}
	season, weather := string(snap.Sky.Season), string(snap.Sky.Weather)
	ink.Write(g, 0, 0, text.Fitting(g.W, with(season, weather), with(cmp.Or(weather, season)), now, text.Line{text.Plain(snap.Tick.Clock() + " "), state}))
}

// statusPane is the kind of mind and the size of the audience, or how a replay stands.
type statusPane struct {
	studio *Studio
	replay bool
}

func (p statusPane) playback() (Playback, bool) {
	if transport := p.studio.options.Transport; transport != nil {
		return transport.Playback(), true
	}
	return Playback{}, false
}

func (p statusPane) Stamp(snap *world.Snapshot) mosaic.Stamp {
	if at, ok := p.playback(); ok {
		return mosaic.Stamp{hash(string(snap.Source)), int64(at.Speed), flag(at.Paused), int64(snap.Tick)}
	}
	return mosaic.Stamp{hash(string(snap.Source)), int64(snap.Viewers)}
}

func (p statusPane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	ink, source := text.Ink{Look: look, Paper: palettes.Panel}, sourceOf(snap.Source)
	minds := text.Line{source, text.Dim(" minds")}
	forms := []text.Line{minds, {source}}
	if at, ok := p.playback(); ok {
		forms = at.forms(source, snap.Tick)
	} else if count := text.Plain(fmt.Sprint(snap.Viewers)); !p.replay {
		dot := text.Dim(" · ")
		forms = []text.Line{
			append(minds, dot, count, text.Dim(" watching")),
			append(minds, dot, count, text.Dim(" here")),
			append(minds, dot, count),
			minds,
			{source},
		}
	}
	ink.Clear(g)
	ink.Right(g, 0, text.Fitting(g.W, forms...))
}

func (at Playback) forms(source text.Span, now world.Tick) []text.Line {
	speed := text.Plain(fmt.Sprintf(" ► %2dx ", at.Speed))
	if at.Paused {
		speed = text.In(palettes.Warn, " paused").Bold()
	}
	bar := text.Gauge(float64(now-at.From)/float64(max(at.To-at.From, 1)), replayBarSteps, palettes.Warn)
	return []text.Line{text.Join(text.Line{source, speed, text.Plain(" ")}, bar), {source, speed}, {speed}}
}

func sourceOf(source world.Source) text.Span {
	switch source {
	case world.FromModel:
		return text.In(palettes.Good, kindOf(source))
	case world.FromFallback:
		return text.In(palettes.Warn, "stand-in")
	default:
		return text.Plain(kindOf(source))
	}
}

// placeNamePane is what the people call the place, once one of them has an idea, and its times.
// Short of room it has only the times, since the signpost has the name.
type placeNamePane struct{}

func (placeNamePane) Stamp(snap *world.Snapshot) mosaic.Stamp { return mosaic.Stamp{int64(snap.Last)} }

func (placeNamePane) Paint(g grid.Grid, look palettes.Look, snap *world.Snapshot) {
	ink := text.Ink{Look: look, Paper: palettes.Panel}
	ink.Clear(g)
	var place text.Line
	if name, ok := snap.TownName(); ok && name.Settled {
		place = text.Line{text.Dim("town of "), text.Plain(name.Words).Bold()}
	} else if ok {
		place = text.Line{text.Dim("town of "), text.Plain(name.Words + "?").Italic()}
	}
	if snap.Era != "" {
		era := text.Line{text.Dim(" in "), text.In(palettes.Accent, snap.Era)}
		place = text.Fitting(g.W, text.Join(place, era), era)
	}
	ink.Center(g, 0, place)
}
