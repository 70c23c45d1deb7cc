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

// steps is how far the motion goes through a total of which some are in view.
func (m motion) steps(inView, total int) int {
	return m.lines + m.pages*max(inView-1, 1) + m.ends*total
}

func (c *console) scrollByKey(pressed string) tea.Cmd { return c.move(motions[pressed]) }

// move scrolls what is open, or else the log.
func (c *console) move(by motion) tea.Cmd {
	plan, snap := c.plan(), c.studio.Snapshot()
	switch _, room := c.panelRooms(plan.panel); {
	case c.admin.Open():
	case c.panel == noPanel:
		return c.log.move(c, by)
	case c.panel == chroniclePanel:
		c.chronicle.move(by, room.Size(), snap)
	case c.panel == peoplePanel:
		c.search.move(by, room.Dy()-searchChrome, snap)
	default:
		c.scroll = by.from(c.scroll, room.Dy(), len(c.pagePane().lines(room.Dx(), snap)))
	}
	return nil
}

// from is the top line after the motion, of a total of which rows are in view.
func (m motion) from(top, rows, total int) int {
	return cut.Clamp(min(top, total-rows)+m.steps(rows, total), 0, total-rows)
}
