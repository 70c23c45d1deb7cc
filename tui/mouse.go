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
		c.muted = !c.muted
	case c.admin.Open():
	case at.In(cut.Top(&plan.sheet, 1)): // its title, since a phone has no Esc key
		c.open(noSheet)
	case at.In(plan.town):
		if who, ok := c.townPane(plan).bodyAt(c.stage.Snapshot(), at.Sub(plan.town.Min)); ok {
			c.readMind(who)
		}
	default:
		for i, card := range cardRects(plan.cards) {
			if stage := c.stage.Snapshot().Stage; at.In(card) && i < len(stage) {
				c.readMind(stage[i].Key)
			}
		}
	}
}

// wheel scrolls the log if the pointer is on it, and otherwise what the keys would.
func (c *console) wheel(mouse tea.Mouse) tea.Cmd {
	by := motion{lines: wheelStep}
	if mouse.Button == tea.MouseWheelUp {
		by.lines = -wheelStep
	}
	switch {
	case c.overlay != noOverlay, mouse.Button != tea.MouseWheelUp && mouse.Button != tea.MouseWheelDown:
		return nil
	case image.Pt(mouse.X, mouse.Y).In(c.plan().log):
		return c.log.move(c, by)
	}
	return c.move(by)
}
