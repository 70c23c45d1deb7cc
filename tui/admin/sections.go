package admin

import (
	"slices"

	"grokbox/tui/grid"
	"grokbox/tui/text"
)

// section is one titled list in the pane.
type section struct {
	title string
	// least is the rows that it needs, title included, and grows its share of any more.
	least, grows int
	// rows are what can be selected, and empty is said when there are none.
	rows  func(*Pane) []row
	empty string
	// note goes at the right of the title.
	note func(*Pane) text.Line
	// below paints whatever room the rows leave, and keys work with any row or none.
	below func(*Pane, grid.Grid, text.Ink)
	keys  func(*Pane) []action
}

// The sections, in the order of their number keys.
const (
	spendSection = iota
	mindsSection
	breakersSection
	auditSection
	viewersSection
	strikeSection

	sectionCount
)

var sections = [sectionCount]section{
	spendSection:    {title: "Spend", least: 10, grows: 2, rows: (*Pane).capRows, note: (*Pane).projection, below: (*Pane).paintUsage},
	mindsSection:    {title: "Minds", least: 5, rows: (*Pane).mindRows},
	breakersSection: {title: "Breakers", least: 10, rows: (*Pane).breakerRows},
	auditSection:    {title: "Audit", least: 5, grows: 2, rows: (*Pane).auditRows, empty: "Nothing has been done or refused yet."},
	viewersSection:  {title: "Viewers", least: 4, grows: 1, rows: (*Pane).viewerRows, note: (*Pane).headcount},
	strikeSection:   {title: "Strike", least: 5, grows: 2, rows: (*Pane).strikeRows, note: (*Pane).searchNote, keys: (*Pane).searchKeys, empty: "No recent line or memory."},
}

// row is one thing that can be selected. Only the rows in view are set,
// so a list of thousands of viewers costs little.
type row struct {
	id     string
	line   func(width int) text.Line
	detail string // the whole of what the line may cut short
	keys   func() []action
}

func noKeys() []action { return nil }

// cursor follows a row by its id, since lists change under it.
type cursor struct {
	id         string
	index, top int
}

// find returns the selected row's index: where it has moved to, or else where it was.
func (c *cursor) find(rows []row) int {
	if i := slices.IndexFunc(rows, func(r row) bool { return r.id == c.id }); i >= 0 {
		c.index = i
	}
	return min(c.index, len(rows)-1)
}

func (p *Pane) rows(section int) []row { return sections[section].rows(p) }
