package tui

import (
	"time"

	tea "charm.land/bubbletea/v2"
)

// typingPause is longer than a slow typist takes between two letters.
const typingPause = time.Second

// typing notices words that were meant for another window. They begin with a paste or with a
// character that is no key, and go on until a pause.
type typing struct {
	until time.Time
	last  string
}

func (t *typing) begin(now time.Time) { *t = typing{until: now.Add(typingPause)} }

// takes reports whether a press is more of the words. One key again and again does not prolong
// them, so that whoever insists gets through.
func (t *typing) takes(press tea.KeyPressMsg, now time.Time) bool {
	if !now.Before(t.until) {
		return false
	}
	if press.String() != t.last {
		t.until, t.last = now.Add(typingPause), press.String()
	}
	return true
}

// ignores reports whether a message is text that nothing has asked for.
func (c *console) ignores(msg tea.Msg) bool {
	if c.admin.Typing() {
		return false
	}
	switch msg := msg.(type) {
	case tea.PasteMsg:
		c.typing.begin(c.now())
	case tea.KeyPressMsg:
		acts := msg.Text != "" || msg.Code == tea.KeyEnter && c.admin.Open()
		if !acts || !c.typing.takes(msg, c.now()) {
			if msg.Text != "" && !c.binds(msg) {
				c.typing.begin(c.now())
			}
			return false
		}
	default:
		return false
	}
	c.toast = "text is ignored"
	return true
}
