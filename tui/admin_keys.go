package tui

import (
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"grokbox/tui/text"
)

// adminKey is a key, its help and what it does.
type adminKey struct {
	key.Binding
	do func(pressed string) tea.Cmd
}

func adminBind(label, help string, do func(pressed string) tea.Cmd, keys ...string) adminKey {
	if len(keys) == 0 {
		keys = []string{label}
	}
	return adminKey{key.NewBinding(key.WithKeys(keys...), key.WithHelp(label, help)), do}
}

// adminPassed are the console's keys that still make sense over the pane.
var adminPassed = []string{"q", "?", "m", "p", "c"}

// adminPage is how far Page Up and Page Down move.
const adminPage = 10

// keymap lists the keys that work now, the most pressing first.
func (a *admin) keymap() []adminKey {
	kill := adminBind("K", "kill", func(string) tea.Cmd { return a.kill() })
	switch {
	case !a.open:
		return []adminKey{adminBind("o", "admin", a.toggle), kill}
	case a.prompt != nil:
		return append(a.promptKeys(), kill)
	}
	keys := []adminKey{kill}
	if a.facts.health.Killed {
		keys = []adminKey{adminBind("U", "unkill", a.askUnkill), kill}
	}
	if rows := a.rows(a.focus); len(rows) > 0 {
		keys = append(keys, rows[a.cursors[a.focus].find(rows)].keys()...)
	}
	if extra := adminSections[a.focus].keys; extra != nil {
		keys = append(keys, extra(a)...)
	}
	steps := map[string]int{"up": -1, "k": -1, "down": 1, "j": 1, "pgup": -adminPage, "pgdown": adminPage, "home": -1 << 20, "end": 1 << 20}
	return append(keys,
		adminBind("tab", "section", a.turn, "tab", "shift+tab", "left", "right", "1", "2", "3", "4", "5", "6"),
		adminBind("↑↓", "select", func(k string) tea.Cmd { a.move(steps[k]); return nil }, "up", "k", "down", "j", "pgup", "pgdown", "home", "end"),
		adminBind("esc", "close", a.toggle, "esc", "o"),
	)
}

func (a *admin) Keys() (bindings []key.Binding) {
	for _, k := range a.keymap() {
		bindings = append(bindings, k.Binding)
	}
	return bindings
}

func (a *admin) press(msg tea.KeyPressMsg) (tea.Cmd, bool) {
	for _, k := range a.keymap() {
		if key.Matches(msg, k.Binding) {
			a.said = text.Span{}
			return k.do(msg.String()), true
		}
	}
	if a.prompt != nil && a.prompt.typed {
		a.prompt.edit(msg)
		return nil, true
	}
	return nil, a.open && !slices.Contains(adminPassed, msg.String())
}

func (a *admin) toggle(string) tea.Cmd {
	a.open = !a.open
	return a.read()
}

func (a *admin) turn(pressed string) tea.Cmd {
	const count = adminSectionCount
	switch pressed {
	case "tab", "right":
		a.focus = (a.focus + 1) % count
	case "shift+tab", "left":
		a.focus = (a.focus + count - 1) % count
	default:
		a.focus = int(pressed[0] - '1')
	}
	return nil
}

func (a *admin) move(by int) {
	if rows := a.rows(a.focus); len(rows) > 0 {
		cursor := &a.cursors[a.focus]
		cursor.index = min(max(cursor.find(rows)+by, 0), len(rows)-1)
		cursor.id = rows[cursor.index].id
	}
}

func (a *admin) askUnkill(string) tea.Cmd {
	return a.confirm("Turn the kill switch off, and let the minds spend again?", a.controls.Unkill)
}
