package tui

import (
	"slices"

	"grokbox/tui/grid"
	"grokbox/tui/text"
)

// adminSection is one titled list in the pane.
type adminSection struct {
	title string
	// least is the rows that it needs, title included, and grows its share of any more.
	least, grows int
	// rows are what can be selected, and empty is said when there are none.
	rows  func(*admin) []adminRow
	empty string
	// note goes at the right of the title.
	note func(*admin) text.Line
	// below paints whatever room the rows leave, and keys work with any row or none.
	below func(*admin, grid.Grid, text.Ink)
	keys  func(*admin) []adminKey
}

// The sections, in the order of their number keys.
const (
	adminSpend = iota
	adminMinds
	adminBreakers
	adminAudit
	adminViewers
	adminStrike

	adminSectionCount
)

var adminSections = [adminSectionCount]adminSection{
	adminSpend:    {title: "Spend", least: 10, grows: 2, rows: (*admin).capRows, note: (*admin).projection, below: (*admin).paintUsage},
	adminMinds:    {title: "Minds", least: 5, rows: (*admin).mindRows},
	adminBreakers: {title: "Breakers", least: 10, rows: (*admin).breakerRows},
	adminAudit:    {title: "Audit", least: 5, grows: 2, rows: (*admin).auditRows, empty: "Nothing has been done or refused yet."},
	adminViewers:  {title: "Viewers", least: 4, grows: 1, rows: (*admin).viewerRows, note: (*admin).headcount},
	adminStrike:   {title: "Strike", least: 5, grows: 2, rows: (*admin).strikeRows, note: (*admin).searchNote, keys: (*admin).searchKeys, empty: "No recent line or memory."},
}

// adminRow is one thing that can be selected. Only the rows in view are set,
// so a list of thousands of viewers costs little.
type adminRow struct {
	id     string
	line   func(width int) text.Line
	detail string // the whole of what the line may cut short
	keys   func() []adminKey
}

func adminNoKeys() []adminKey { return nil }

// adminCursor follows a row by its id, since lists change under it.
type adminCursor struct {
	id         string
	index, top int
}

// find returns the selected row's index: where it has moved to, or else where it was.
func (c *adminCursor) find(rows []adminRow) int {
	if i := slices.IndexFunc(rows, func(r adminRow) bool { return r.id == c.id }); i >= 0 {
		c.index = i
	}
	return min(c.index, len(rows)-1)
}

func (a *admin) rows(section int) []adminRow { return adminSections[section].rows(a) }
