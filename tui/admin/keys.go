package admin

import (
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"grokbox/tui/text"
)

// action is a key, its help and what it does.
type action struct {
	key.Binding
	do func(pressed string) tea.Cmd
}

func bind(label, help string, do func(pressed string) tea.Cmd, keys ...string) action {
	if len(keys) == 0 {
		keys = []string{label}
	}
	return action{key.NewBinding(key.WithKeys(keys...), key.WithHelp(label, help)), do}
}

// passed are the console's keys that still make sense over the pane.
var passed = []string{"q", "Q", "?", "m", "p", "c", "ctrl+l"}

// pageRows is how far Page Up and Page Down move.
const pageRows = 10

// keymap lists the keys that work now, the most pressing first.
func (p *Pane) keymap() []action {
	kill := bind("K", "kill", func(string) tea.Cmd { return p.kill() })
	switch {
	case !p.open:
		return []action{bind("o", "admin", p.toggle), kill}
	case p.Typing():
		return p.promptKeys()
	case p.prompt != nil:
		return append(p.promptKeys(), kill)
	}
	keys := []action{kill}
	if p.facts.health.Killed {
		keys = []action{bind("U", "unkill", p.askUnkill), kill}
	}
	if rows := p.rows(p.focus); len(rows) > 0 {
		keys = append(keys, rows[p.cursors[p.focus].find(rows)].keys()...)
	}
	if extra := sections[p.focus].keys; extra != nil {
		keys = append(keys, extra(p)...)
	}
	steps := map[string]int{"up": -1, "k": -1, "down": 1, "j": 1, "pgup": -pageRows, "pgdown": pageRows, "home": -1 << 20, "end": 1 << 20}
	return append(keys,
		bind("tab", "section", p.turn, "tab", "shift+tab", "left", "right", "1", "2", "3", "4", "5", "6"),
		bind("↑↓", "select", func(k string) tea.Cmd { p.move(steps[k]); return nil }, "up", "k", "down", "j", "pgup", "pgdown", "home", "end"),
		bind("esc", "close", p.toggle, "esc", "o"),
	)
}

// Keys lists the keys that work now, for the hint line and the help.
func (p *Pane) Keys() (bindings []key.Binding) {
	if p.talk.Open() {
		return p.talk.Keys()
	}
	for _, k := range p.keymap() {
		bindings = append(bindings, k.Binding)
	}
	if !p.open {
		bindings = append(bindings, p.talk.Keys()...)
	}
	return bindings
}

func (p *Pane) press(msg tea.KeyPressMsg) (tea.Cmd, bool) {
	for _, k := range p.keymap() {
		if key.Matches(msg, k.Binding) {
			p.said = text.Span{}
			return k.do(msg.String()), true
		}
	}
	if p.Typing() && msg.String() != "ctrl+l" {
		p.prompt.edit(msg.String(), msg.Text)
		return nil, true
	}
	return nil, p.open && !slices.Contains(passed, msg.String())
}

func (p *Pane) toggle(string) tea.Cmd {
	p.open = !p.open
	return p.read()
}

func (p *Pane) turn(pressed string) tea.Cmd {
	const count = sectionCount
	switch pressed {
	case "tab", "right":
		p.focus = (p.focus + 1) % count
	case "shift+tab", "left":
		p.focus = (p.focus + count - 1) % count
	default:
		p.focus = int(pressed[0] - '1')
	}
	return nil
}

func (p *Pane) move(by int) {
	if rows := p.rows(p.focus); len(rows) > 0 {
		cursor := &p.cursors[p.focus]
		cursor.index = min(max(cursor.find(rows)+by, 0), len(rows)-1)
		cursor.id = rows[cursor.index].id
	}
}

func (p *Pane) askUnkill(string) tea.Cmd {
	return p.confirm("Turn the kill switch off, and let the minds spend again?", p.controls.Unkill)
}
