package admin

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
	"grokbox/tui/text"
	"grokbox/world"
	"grokbox/world/operator"
)

const (
	headRows = 2 // the verdict and the tabs
	footRows = 2 // the selection in full, a question or a result
)

// Paint draws the open pane on a cleared grid.
func (p *Pane) Paint(g grid.Grid, ink text.Ink, snap *world.Snapshot) {
	if p.snap = snap; p.talk.Open() {
		p.talk.Paint(g, ink, snap)
		return
	}
	body := g.Bounds()
	head, foot := g.Sub(cut.Top(&body, headRows)), g.Sub(cut.Bottom(&body, footRows))
	places := p.place(body)
	p.paintVerdict(head, ink)
	ink.Write(head, 0, 1, p.tabs(places, g.W))
	for section, place := range places {
		if !place.Empty() {
			p.paintSection(g.Sub(place), ink, section)
		}
	}
	p.paintFoot(foot, ink)
}

// place stacks the group of sections that holds the focus. The others get no room.
func (p *Pane) place(body image.Rectangle) (places [sectionCount]image.Rectangle) {
	count := perGroup(body.Dy())
	first := p.focus - p.focus%count
	all := sections
	if minds := &all[mindsSection]; len(p.facts.health.Minds) >= minds.least {
		minds.grows = 2
	}
	group := all[first : first+count]
	least, grows := needs(group)
	spare, gap := body.Dy()-least, 0
	if spare >= 2*count {
		spare, gap = spare-count, 1
	}
	for i, section := range group {
		extra := spare * section.grows / max(grows, 1)
		spare, grows = spare-extra, grows-section.grows
		cut.Top(&body, gap)
		places[first+i] = cut.Top(&body, section.least+extra)
	}
	return places
}

// perGroup returns how many sections at a time fit in so many rows, whichever they are.
func perGroup(rows int) int {
	for _, count := range []int{sectionCount, 3, 2} {
		tallest := 0
		for group := range slices.Chunk(sections[:], count) {
			least, _ := needs(group)
			tallest = max(tallest, least)
		}
		if tallest <= rows {
			return count
		}
	}
	return 1
}

func needs(group []section) (least, grows int) {
	for _, section := range group {
		least, grows = least+section.least, grows+section.grows
	}
	return least, grows
}

func (p *Pane) paintVerdict(g grid.Grid, ink text.Ink) {
	health := p.facts.health
	verdict, why := text.In(palettes.Good, "HEALTHY"), fmt.Sprintf("%d calls made, %d refused", health.Calls, health.BlockedCalls)
	switch {
	case p.facts.err != nil:
		verdict, why = text.In(palettes.Bad, "UNKNOWN"), world.Clean(p.facts.err.Error())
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
func (p *Pane) tabs(places [sectionCount]image.Rectangle, width int) text.Line {
	const titlesNeed = 64
	var line text.Line
	for i, section := range sections {
		label := fmt.Sprintf("%d %s", i+1, section.title)
		if width < titlesNeed && i != p.focus {
			label = label[:1]
		}
		tab := text.Dim(" " + label + " ")
		switch {
		case i == p.focus:
			tab = text.In(palettes.Accent, label).Chip()
		case i == breakersSection && slices.ContainsFunc(p.facts.health.Breakers, func(b operator.Breaker) bool { return b.State != operator.BreakerOK }):
			tab = text.In(palettes.Warn, " "+label+"!")
		case !places[i].Empty():
			tab.Role = palettes.Text
		}
		line = append(line, tab)
	}
	return line
}

func (p *Pane) paintSection(g grid.Grid, ink text.Ink, index int) {
	const marker = 2 // the columns before a row
	section, rows, cursor := &sections[index], p.rows(index), &p.cursors[index]
	title, rule := text.Plain(section.title).Bold(), palettes.Border
	if index == p.focus {
		title.Role, rule = palettes.Accent, palettes.Accent
	}
	var note text.Line
	if section.note != nil {
		note = section.note(p)
	} else if len(rows) >= g.H {
		note = text.Line{text.Dim(fmt.Sprintf("%d of %d", cursor.find(rows)+1, len(rows)))}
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
		if index == p.focus && cursor.top+y == selected {
			rowInk.Paper = palettes.Panel
			rowInk.Clear(g.Sub(image.Rect(0, 1+y, g.W, 2+y)))
			rowInk.Write(g, 0, 1+y, text.Line{text.In(palettes.Accent, "›").Bold()})
		}
		rowInk.Write(list, 0, y, row.line(list.W))
	}
	if section.below != nil && list.H > len(rows) {
		section.below(p, list.Sub(image.Rect(0, len(rows), list.W, list.H)), ink)
	}
}

func (p *Pane) paintFoot(g grid.Grid, ink text.Ink) {
	page := text.Page{Width: g.W}
	switch rows := p.rows(p.focus); {
	case p.prompt != nil && p.prompt.yesOrNo():
		page.Hang(text.Line{text.In(palettes.Warn, "y/n").Chip(), text.Plain(" ")}, text.In(palettes.Warn, p.prompt.question).Bold())
	case p.prompt != nil:
		page.Wrap(text.In(palettes.Accent, p.prompt.question))
	case p.said.Text != "":
		page.Wrap(p.said)
	case p.focus == spendSection && len(p.facts.health.Troubles) > 0: // the verdict had room for little
		page.Wrap(text.In(palettes.Warn, strings.Join(p.facts.health.Troubles, "; ")))
	case len(rows) > 0:
		page.Wrap(text.Dim(rows[p.cursors[p.focus].find(rows)].detail))
	}
	ink.Lines(g.Sub(image.Rect(0, max(g.H-len(page.Lines), 0), g.W, g.H)), page.Lines)
}
