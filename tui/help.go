package tui

import (
	"image"
	"slices"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
	"grokbox/tui/text"
)

const (
	helpCols      = 88
	twoColumnHelp = 72
	keyLabelCols  = 10
)

// legend explains the marks on the screen.
var legend = []struct {
	mark  text.Span
	means string
}{
	{text.In(palettes.Good, "E■■·"), "energy: work uses it, meals and sleep restore it"},
	{text.In(palettes.Accent, "S■■·"), "social: it falls until they go looking for a talk"},
	{text.Dim("╭"), "a talk begins"},
	{text.Dim("›"), "is said to"},
	{text.In(palettes.Rumor, "◆"), "a rumor"},
	{text.Dim("○"), "a reflection on the day"},
	{text.In(palettes.Accent, "►"), "a turning point"},
	{text.In(palettes.Good, "●"), "live: all see this moment"},
}

// help is every key and every mark, in two columns where they fit, and the room that it takes.
func (v *view) help(body image.Rectangle) (lines []text.Line, room image.Rectangle) {
	room = cut.Centred(body, helpCols, body.Dy())
	cols, gap := insideFrame(room).Dx()-scrollBarCols, 2
	if cols >= twoColumnHelp {
		cols = (cols - gap) / 2
	}
	keys, marks := text.Page{Width: cols}, text.Page{Width: cols}
	bindings := v.adminKeys()
	for _, a := range v.uncoveredActions() {
		bindings = append(bindings, a.Binding)
	}
	for _, b := range bindings {
		keys.Hang(text.Line{text.In(palettes.Accent, text.Pad(b.Help().Key+" ", keyLabelCols)).Bold()}, text.Plain(b.Help().Desc))
	}
	marks.Heading("On the screen")
	for _, entry := range legend {
		marks.Hang(text.Line{entry.mark, indent(5 - grid.Width(entry.mark.Text))[0]}, text.Plain(entry.means))
	}
	marks.Heading("Minds")
	marks.Wrap(text.Plain(kindsOfMind))
	if cols*2 > room.Dx() {
		lines = slices.Concat(keys.Lines, []text.Line{nil}, marks.Lines)
	} else {
		lines = slices.Concat(keys.Lines, make([]text.Line, max(len(marks.Lines)-len(keys.Lines), 0)))
		for i, line := range marks.Lines {
			lines[i] = text.Join(lines[i], indent(cols+gap-lines[i].Width()), line)
		}
	}
	if rows := len(lines) + 2; rows+vitalsRows < room.Dy() { // any less would leave slivers
		room = cut.Centred(room, room.Dx(), rows)
	}
	return lines, room
}

func (v *view) addHelp(t *tiles, body image.Rectangle) {
	lines, room := v.help(body)
	ink, scroll := v.ink(palettes.Panel), v.helpScroll
	t.still(room, func(g grid.Grid) {
		ink.Frame(g, palettes.Accent, text.Line{text.Plain("Keys").Bold()}, closeNote)
		paintScrolled(g.Sub(insideFrame(g.Bounds())), ink, lines, scroll)
	})
}

func (v *view) scrollHelp(by motion) {
	lines, room := v.help(v.plan().body)
	v.helpScroll = by.from(v.helpScroll, insideFrame(room).Dy(), len(lines))
}
