package tui

import (
	"image"
	"slices"

	"charm.land/bubbles/v2/key"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
	"grokbox/tui/text"
)

// leastHintCols is what the hints keep of their line before the invitation gets any.
const leastHintCols = 44

// adminKeys lists the operator's keys that work now.
func (v *view) adminKeys() []key.Binding {
	if v.admin == nil {
		return nil
	}
	return v.admin.Keys()
}

// hints lists what the hint line would say, the most useful first.
func (v *view) hints() (hints []key.Help) {
	for _, a := range v.actions() {
		if a.hint != "" {
			hints = append(hints, key.Help{Key: a.Help().Key, Desc: a.hint})
		}
	}
	var admin []key.Help
	for _, b := range v.adminKeys() {
		if !slices.Contains(hints, b.Help()) {
			admin = append(admin, b.Help())
		}
	}
	return slices.Insert(hints, 2, admin...) // after the way in and the way out
}

func (v *view) addHints(t *tiles, row image.Rectangle) {
	line := indent(1)
	if v.admin != nil && v.admin.Notice() != "" {
		line = text.Line{text.In(palettes.Bad, v.admin.Notice()).Chip(), text.Plain(" ")}
	}
	var aside text.Line
	switch invite := v.stage.options.Invite; {
	case v.toast != "":
		aside = text.Line{text.In(palettes.Accent, v.toast).Chip()}
	case invite != "" && !v.admin.Open() && row.Dx()-len(invite) >= leastHintCols:
		aside = text.Line{text.In(palettes.Good, invite+" ")}
	}
	for _, h := range v.hints() {
		longer := text.Join(line, text.Line{text.In(palettes.Accent, h.Key).Bold(), text.Dim(" " + h.Desc + "  ")})
		if longer.Width()+aside.Width() > row.Dx() {
			break
		}
		line = longer
	}
	ink := v.ink(palettes.Panel)
	t.still(row, func(g grid.Grid) {
		ink.Clear(g)
		ink.Write(g, 0, 0, line)
		ink.Right(g, 0, aside)
	})
}

// addHelp lists every key, in two columns if one would be too tall.
func (v *view) addHelp(t *tiles, body image.Rectangle) {
	const labelCols, gap = 10, 2
	var lines []text.Line
	cols := 0
	bindings := v.adminKeys()
	for _, a := range v.uncoveredActions() {
		bindings = append(bindings, a.Binding)
	}
	for _, b := range bindings {
		line := text.Line{text.In(palettes.Accent, text.Pad(b.Help().Key+" ", labelCols)).Bold(), text.Plain(b.Help().Desc)}
		lines, cols = append(lines, line), max(cols, line.Width())
	}
	across := 1
	if len(lines) > body.Dy()-2 && body.Dx() > cols+labelCols*3 {
		across = 2
	}
	rows, ink := (len(lines)+across-1)/across, v.ink(palettes.Panel)
	t.still(cut.Centred(body, across*(cols+gap)-gap+4, rows+2), func(g grid.Grid) {
		inside := ink.Frame(g, palettes.Accent, text.Line{text.Plain("Keys").Bold()}, text.Line{text.Dim("esc")})
		room := inside.Bounds()
		for column := range slices.Chunk(lines, max(rows, 1)) {
			ink.Lines(inside.Sub(cut.Left(&room, (inside.W+gap)/across-gap)), column)
			cut.Left(&room, gap)
		}
	})
}
