package tui

import (
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"grokbox/tui/grid"
	"grokbox/tui/text"
	"grokbox/world"
)

// panel is a pane that is one viewer's alone, with its own state and keys.
// Every method runs on that viewer's Bubble Tea goroutine.
type panel interface {
	// Update sees every message before the console does, on every screen. If
	// it used a key, the console does not. Ctrl+C is never offered.
	Update(msg tea.Msg) (cmd tea.Cmd, used bool)
	// Open reports whether the panel is on the screen.
	Open() bool
	// Paint is called after each Update while the panel is open. The grid is cleared already.
	Paint(g grid.Grid, ink text.Ink, snap *world.Snapshot)
	// Keys lists the keys that work now, for the hint line and the help.
	Keys() []key.Binding
	// Notice is a few words for the hint line, on every screen, or nothing.
	Notice() string
}

// openedMsg is a visit's first message.
type openedMsg struct{}
