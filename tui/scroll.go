package tui

import (
	tea "charm.land/bubbletea/v2"

	"grokbox/tui/cut"
)

// motion is a scroll, negative for up. At most one field is set.
type motion struct{ lines, pages, ends int }

var motions = map[string]motion{
	"up": {lines: -1}, "k": {lines: -1}, "down": {lines: 1}, "j": {lines: 1},
	"pgup": {pages: -1}, "pgdown": {pages: 1},
	"home": {ends: -1}, "g": {ends: -1}, "end": {ends: 1}, "G": {ends: 1},
}

// steps is how far the motion goes through a total of which page are in view.
func (m motion) steps(page, total int) int { return m.lines + m.pages*max(page-1, 1) + m.ends*total }

func (c *console) scrollByKey(pressed string) tea.Cmd { return c.move(motions[pressed]) }

// move scrolls the open sheet, or else the log.
func (c *console) move(by motion) tea.Cmd {
	switch {
	case c.admin.Open():
	case c.sheet == noSheet:
		return c.log.move(c, by)
	case c.sheet == chronicleSheet:
		return c.chronicle.move(c, by)
	default:
		_, room := c.sheetRooms(c.plan().sheet)
		total := len(c.pagePane().lines(room.Dx(), c.stage.Snapshot()))
		most := total - room.Dy()
		c.scroll = cut.Clamp(min(c.scroll, most)+by.steps(room.Dy(), total), 0, most)
	}
	return nil
}
