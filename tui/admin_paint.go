package tui

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/text"
	"grokbox/world"
)

const (
	adminHeadRows = 2 // the verdict and the tabs
	adminFootRows = 2 // the selection in full, a question or a result
)

func (a *admin) Paint(g grid.Grid, ink text.Ink, snap *world.Snapshot) {
	a.snap = snap
	body := g.Bounds()
	head, foot := g.Sub(cutTop(&body, adminHeadRows)), g.Sub(cutBottom(&body, adminFootRows))
	places := a.place(body)
	a.paintVerdict(head, ink)
	ink.Write(head, 0, 1, a.tabs(places, g.W))
	for section, place := range places {
		if !place.Empty() {
			a.paintSection(g.Sub(place), ink, section)
		}
	}
	a.paintFoot(foot, ink)
}

// place stacks the page of sections that holds the focus. The others get no room.
func (a *admin) place(body image.Rectangle) (places [adminSectionCount]image.Rectangle) {
	count := adminPerPage(body.Dy())
	first := a.focus - a.focus%count
	page := adminSections[first : first+count]
	least, grows := adminNeeds(page)
	spare, gap := body.Dy()-least, 0
	if spare >= 2*count {
		spare, gap = spare-count, 1
	}
	for i, section := range page {
		extra := spare * section.grows / max(grows, 1)
		spare, grows = spare-extra, grows-section.grows
		cutTop(&body, gap)
		places[first+i] = cutTop(&body, section.least+extra)
	}
	return places
}

// adminPerPage returns how many sections at a time fit in so many rows, on every page.
func adminPerPage(rows int) int {
	for _, count := range []int{adminSectionCount, 3, 2} {
		tallest := 0
		for page := range slices.Chunk(adminSections[:], count) {
			least, _ := adminNeeds(page)
			tallest = max(tallest, least)
		}
		if tallest <= rows {
			return count
		}
	}
	return 1
}

func adminNeeds(page []adminSection) (least, grows int) {
	for _, section := range page {
		least, grows = least+section.least, grows+section.grows
	}
	return least, grows
}

func (a *admin) paintVerdict(g grid.Grid, ink text.Ink) {
	health := a.facts.health
	verdict, why := text.In(palettes.Good, "HEALTHY"), fmt.Sprintf("%d calls made, %d refused", health.Calls, health.BlockedCalls)
	switch {
	case a.facts.err != nil:
		verdict, why = text.In(palettes.Bad, "UNKNOWN"), world.Clean(a.facts.err.Error())
	case health.Caps == nil:
		verdict, why = text.Dim("READING"), ""
	case len(health.Troubles) > 0:
		verdict, why = text.In(palettes.Warn, "TROUBLE"), health.Troubles[0]
		if more := len(health.Troubles) - 1; more > 0 {
			verdict.Text += fmt.Sprintf(" +%d", more)
		}
	}
	if health.Killed {
		verdict = text.In(palettes.Bad, "KILLED")
	}
	ink.Write(g, 0, 0, text.Line{verdict.Chip(), text.Plain(" " + why)})
}

// tabs lists the sections. Where their titles do not fit, only the focused one has its own.
func (a *admin) tabs(places [adminSectionCount]image.Rectangle, width int) text.Line {
	const titlesNeed = 64
	var line text.Line
	for i, section := range adminSections {
		label := fmt.Sprintf("%d %s", i+1, section.title)
		if width < titlesNeed && i != a.focus {
			label = label[:1]
		}
		tab := text.Dim(" " + label + " ")
		switch {
		case i == a.focus:
			tab = text.In(palettes.Accent, label).Chip()
		case i == adminBreakers && slices.ContainsFunc(a.facts.health.Breakers, func(b Breaker) bool { return b.State != BreakerOK }):
			tab = text.In(palettes.Warn, " "+label+"!")
		case !places[i].Empty():
			tab.Role = palettes.Text
		}
		line = append(line, tab)
	}
	return line
}

func (a *admin) paintSection(g grid.Grid, ink text.Ink, index int) {
	const marker = 2 // the columns before a row
	section, rows, cursor := &adminSections[index], a.rows(index), &a.cursors[index]
	title, rule := text.Plain(section.title).Bold(), palettes.Border
	if index == a.focus {
		title.Role, rule = palettes.Accent, palettes.Accent
	}
	var note text.Line
	if section.note != nil {
		note = section.note(a)
	}
	ink.Rule(g, rule, text.Line{title}, note)

	list := g.Sub(image.Rect(marker, 1, g.W, g.H))
	if len(rows) == 0 {
		ink.Write(list, 0, 0, text.Line{text.Dim(section.empty)})
		return
	}
	selected := cursor.find(rows)
	cursor.top = max(min(cursor.top, selected, len(rows)-list.H), selected-list.H+1, 0)
	for y, row := range rows[cursor.top:min(cursor.top+list.H, len(rows))] {
		rowInk := ink
		if index == a.focus && cursor.top+y == selected {
			rowInk.Paper = palettes.Panel
			rowInk.Clear(g.Sub(image.Rect(0, 1+y, g.W, 2+y)))
			rowInk.Write(g, 0, 1+y, text.Line{text.In(palettes.Accent, "›").Bold()})
		}
		rowInk.Write(list, 0, y, row.line(list.W))
	}
	if section.below != nil && list.H > len(rows) {
		section.below(a, list.Sub(image.Rect(0, len(rows), list.W, list.H)), ink)
	}
}

func (a *admin) paintFoot(g grid.Grid, ink text.Ink) {
	page := text.Page{Width: g.W}
	switch rows := a.rows(a.focus); {
	case a.prompt != nil && a.prompt.yesOrNo():
		page.Hang(text.Line{text.In(palettes.Warn, "y/n").Chip(), text.Plain(" ")}, text.In(palettes.Warn, a.prompt.question).Bold())
	case a.prompt != nil:
		page.Wrap(text.In(palettes.Accent, a.prompt.question))
	case a.said.Text != "":
		page.Wrap(a.said)
	case a.focus == adminSpend && len(a.facts.health.Troubles) > 0: // the verdict had room for little
		page.Wrap(text.In(palettes.Warn, strings.Join(a.facts.health.Troubles, "; ")))
	case len(rows) > 0:
		page.Wrap(text.Dim(rows[a.cursors[a.focus].find(rows)].detail))
	}
	ink.Lines(g.Sub(image.Rect(0, max(g.H-len(page.Lines), 0), g.W, g.H)), page.Lines)
}
