package tui

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"grokbox/tui/cut"
)

// wheelStep is how many lines a notch of the wheel scrolls.
const wheelStep = 3

func (c *console) click(mouse tea.Mouse) {
	at, plan := image.Pt(mouse.X, mouse.Y), c.plan()
	switch {
	case mouse.Button != tea.MouseLeft:
	case c.overlay != noOverlay:
		c.back()
	case at.In(cut.Right(&plan.header, c.bellChip().Width())):
		c.toggleBell()
	case c.admin.Open():
	case at.In(plan.panel):
		c.clickPanel(plan.panel, at)
	case at.In(plan.town):
		if who, ok := c.bodyAt(plan, at); ok {
			c.readMind(who)
		}
	default:
		if who, ok := c.cardAt(plan.cards, at); ok {
			c.readMind(who)
		}
	}
}

func (c *console) clickPanel(frame image.Rectangle, at image.Point) {
	if at.Y == frame.Min.Y { // its title, since a phone has no Esc key
		c.open(noPanel)
	} else if _, room := c.panelRooms(frame); c.panel == peoplePanel {
		people, _, _ := c.search.results.inView(room.Dy(), c.studio.Snapshot())
		if row := at.Y - room.Min.Y - searchChrome; row >= 0 && row < len(people) {
			c.readMind(people[row].Key)
		}
	} else if c.panel == chroniclePanel {
		c.clickChronicle(at.Sub(room.Min), room.Size())
	}
}

// wheel scrolls the log if the pointer is on it, and otherwise what the keys would.
func (c *console) wheel(mouse tea.Mouse) tea.Cmd {
	by := motion{lines: wheelStep}
	if mouse.Button == tea.MouseWheelUp {
		by.lines = -wheelStep
	}
	switch at, plan := image.Pt(mouse.X, mouse.Y), c.plan(); {
	case c.overlay == bootOverlay, mouse.Button != tea.MouseWheelUp && mouse.Button != tea.MouseWheelDown:
		return nil
	case c.overlay == helpOverlay:
		c.scrollHelp(by)
		return nil
	case at.In(plan.log) && !at.In(plan.panel):
		return c.log.move(c, by)
	}
	return c.move(by)
}
