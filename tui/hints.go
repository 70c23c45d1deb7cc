package tui

import (
	"image"
	"slices"

	"charm.land/bubbles/v2/key"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/text"
	"grokbox/world"
)

// leastHintCols is what the hints keep of their line before the invitation gets any.
const leastHintCols = 44

// adminKeys lists the operator's keys that work now.
func (v *view) adminKeys() []key.Binding {
	if v.admin == nil || v.searching() || v.prompting() {
		return nil
	}
	return v.admin.Keys()
}

// hints lists what the hint line would say, the most useful first.
func (v *view) hints() (hints []key.Help) {
	if v.admin.Typing() { // the other keys are letters now
		return world.Mapped(v.adminKeys(), key.Binding.Help)
	}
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
	switch invite := v.studio.options.Invite; {
	case v.toast != "":
		aside = text.Line{text.In(palettes.Accent, v.toast).Chip()}
	case invite != "" && !v.admin.Open() && v.panel != chroniclePanel && row.Dx()-len(invite) >= leastHintCols:
		aside = text.Line{text.In(palettes.Good, invite)}
	}
	for _, h := range v.hints() {
		longer := text.Join(line, text.Line{text.In(palettes.Accent, h.Key).Bold(), text.Dim(" " + h.Desc + "  ")})
		if longer.Width()+max(aside.Width()-1, 0) > row.Dx() {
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
