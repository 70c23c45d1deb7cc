package tui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"grokbox/world"
)

// action is a key with what it does and how it is described. The hint line,
// the help and the handling of a press all read the same list.
type action struct {
	key.Binding
	hint string // its word or two on the hint line; empty if only the help lists it
	do   func(c *console, pressed string) tea.Cmd
}

func bind(label, help string, keys ...string) key.Binding {
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(label, help))
}

// simply adapts an action that needs neither the key nor a command.
func simply(do func(*console)) func(*console, string) tea.Cmd {
	return func(c *console, _ string) tea.Cmd { do(c); return nil }
}

func opens(s panel) func(*console, string) tea.Cmd {
	return simply(func(c *console) { c.toggle(s) })
}

var (
	watchKey = action{bind("enter", "start watching", "enter", "space", "esc"), "WATCH", simply((*console).back)}
	closeKey = action{bind("esc", "close, or let go", "esc"), "close", simply((*console).back)}
	helpKey  = action{bind("?", "these keys", "?"), "help", simply((*console).toggleHelp)}
	quitKey  = action{bind("q", "leave", "q", "Q"), "leave", func(*console, string) tea.Cmd { return tea.Quit }}

	redrawKey = action{bind("ctrl+l", "redraw", "ctrl+l"), "", simply(func(c *console) { c.wipes++ })}
	scrollKey = action{
		bind("↑ ↓", "scroll (also j k, wheel)", "up", "down", "k", "j"), "scroll", (*console).scrollByKey,
	}
	townKeys = []action{
		{bind("tab", "next mind; shift+tab back", "tab", "shift+tab"), "minds", (*console).cycleMind},
		{bind("1 2 3…", "a mind by number, or click", strings.Split("123456789", "")...), "", (*console).numberedMind},
		{bind("w", "pin the whole town", "w"), "map", simply((*console).togglePin)},
		{bind("r", "rumors: who told whom", "r"), "rumors", opens(rumorPanel)},
		{bind("h", "chronicle: the history", "h"), "chronicle", opens(chroniclePanel)},
		{bind("d", "digest: what has mattered", "d"), "digest", simply((*console).openDigest)},
		{bind("/", "list or search the people", "/"), "people", opens(peoplePanel)},
		{bind("+ -", "zoom; 0 for the default", "+", "=", "-", "_", "0"), "zoom", (*console).zoomByKey},
		{bind("a", "about the town", "a"), "about", opens(aboutPanel)},
		{bind("f", "log of one person only", "f"), "", simply((*console).narrow)},
	}
	pagingKeys = []action{
		{bind("pgup pgdn", "scroll by the page", "pgup", "pgdown"), "", (*console).scrollByKey},
		{bind("home end", "to the start, to the end", "home", "end", "g", "G"), "", (*console).scrollByKey},
	}
	screenKeys = []action{
		{bind("m", "mute the bell", "m"), "mute", simply((*console).toggleBell)},
		{bind("p", "next palette", "p"), "palette", simply((*console).cyclePalette)},
		{bind("c", "colour depth", "c"), "colours", simply((*console).cycleDepth)},
		redrawKey,
	}
)

// actions lists the keys that work now, the most useful first.
func (v *view) actions() []action {
	switch {
	case v.searching():
		return searchKeys
	case v.prompting():
		return promptKeys
	case v.overlay == bootOverlay:
		return slices.Concat([]action{watchKey, quitKey, spanKey}, screenKeys)
	case v.overlay == helpOverlay:
		scrolling := world.Mapped(append([]action{scrollKey}, pagingKeys...), func(a action) action {
			a.do = func(c *console, pressed string) tea.Cmd { c.scrollHelp(motions[pressed]); return nil }
			return a
		})
		return slices.Concat([]action{closeKey, quitKey, helpKey.unhinted()}, scrolling, screenKeys)
	default:
		return v.uncoveredActions()
	}
}

// uncoveredActions lists the keys that work when there is no overlay.
func (v *view) uncoveredActions() []action {
	if v.admin.Open() {
		return slices.Concat([]action{helpKey, quitKey}, screenKeys)
	}
	closing, scrolling := closeKey.unhinted(), scrollKey.unhinted()
	if v.panel != noPanel || v.log.held() {
		closing, scrolling = closeKey, scrollKey
	}
	var replaying []action
	if v.studio.options.Transport != nil {
		replaying = replayKeys
	}
	if v.rerun != nil {
		return shadowing([]action{liveKey, helpKey, closing}, replaying, []action{quitKey, scrolling, historyKey}, townKeys, pagingKeys, screenKeys)
	}
	if v.panel == chroniclePanel {
		return shadowing(v.chronicleKeys(), replaying, townKeys, pagingKeys, screenKeys)
	}
	return slices.Concat([]action{helpKey, quitKey, closing, scrolling}, replaying, townKeys, pagingKeys, screenKeys)
}

// shadowing returns some actions, and then those of the others whose first key is still free.
func shadowing(first []action, others ...[]action) []action {
	for _, other := range slices.Concat(others...) {
		if !slices.ContainsFunc(first, func(a action) bool { return slices.Contains(a.Keys(), other.Keys()[0]) }) {
			first = append(first, other)
		}
	}
	return first
}

// binds reports whether a press does anything now.
func (v *view) binds(press tea.KeyPressMsg) bool {
	return key.Matches(press, v.adminKeys()...) || slices.ContainsFunc(v.actions(), func(a action) bool { return key.Matches(press, a.Binding) })
}

func (a action) unhinted() action { a.hint = ""; return a }

// back undoes one thing, the nearest to the eye.
func (c *console) back() {
	switch {
	case c.overlay != noOverlay:
		c.overlay = noOverlay
	case c.panel == chroniclePanel && c.chronicle.words != "":
		c.chronicle.words = ""
	case c.panel != noPanel:
		c.open(noPanel)
	case c.log.held():
		c.log.release()
	case c.rerun != nil:
		c.goLive()
	default:
		c.choose(world.Nobody)
	}
}

func (c *console) toggleHelp() {
	if c.overlay == helpOverlay {
		c.overlay = noOverlay
	} else {
		c.overlay, c.helpScroll = helpOverlay, 0
	}
}

func (v *view) open(s panel) {
	v.panel, v.scroll = s, 0
	v.search = search{reading: v.search.reading}
	v.chronicle = v.chronicle.reopened(v.studio.Snapshot())
}

func (v *view) toggle(s panel) {
	if v.panel == s {
		s = noPanel
	}
	v.open(s)
}

func (c *console) toggleBell() {
	if c.muted, c.toast = !c.muted, "bell on"; c.muted {
		c.toast = "bell muted"
	}
}

func (c *console) cyclePalette() {
	c.look.Palette = c.look.Palette.Next()
	c.toast = "palette: " + c.look.Palette.String()
}

func (c *console) cycleDepth() {
	c.look.Depth, c.depthChosen = c.look.Depth.Next(), true
	c.toast = c.look.Depth.String()
}
