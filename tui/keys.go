package tui

import (
	"fmt"
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"grokbox/tui/picture"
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

func opens(s sheet) func(*console, string) tea.Cmd {
	return simply(func(c *console) { c.toggle(s) })
}

var (
	watchKey = action{bind("enter", "start watching", "enter", "space", "esc"), "WATCH", simply((*console).back)}
	closeKey = action{bind("esc", "close, or let go", "esc"), "close", simply((*console).back)}
	helpKey  = action{bind("?", "these keys", "?"), "help", simply((*console).toggleHelp)}
	quitKey  = action{bind("q", "leave", "q", "Q"), "leave", func(*console, string) tea.Cmd { return tea.Quit }}

	scrollKey = action{
		bind("↑ ↓", "scroll (also j k, wheel)", "up", "down", "k", "j"), "scroll", (*console).scrollByKey,
	}
	townKeys = []action{
		{bind("tab", "next mind; shift+tab back", "tab", "shift+tab"), "minds", (*console).cycleMind},
		{bind("1-4", "a mind (or click a body)", "1", "2", "3", "4"), "", (*console).numberedMind},
		{bind("r", "rumors: who told whom", "r"), "rumors", opens(rumorSheet)},
		{bind("h", "chronicle of turning points", "h"), "chronicle", opens(chronicleSheet)},
		{bind("+ -", "zoom; 0 for the whole town", "+", "=", "-", "_", "0"), "zoom", (*console).zoomByKey},
		{bind("a", "about the town", "a"), "about", opens(aboutSheet)},
		{bind("f", "log of one who only", "f"), "", simply((*console).narrow)},
		{bind("pgup pgdn", "scroll by the page", "pgup", "pgdown"), "", (*console).scrollByKey},
		{bind("home end", "to the start, to the end", "home", "end", "g", "G"), "", (*console).scrollByKey},
	}
	screenKeys = []action{
		{bind("m", "mute the bell", "m"), "mute", simply(func(c *console) { c.muted = !c.muted })},
		{bind("p", "next palette", "p"), "palette", simply((*console).cyclePalette)},
		{bind("c", "colour depth", "c"), "colours", simply((*console).cycleDepth)},
		{bind("ctrl+l", "redraw", "ctrl+l"), "", simply(func(c *console) { c.wipes++ })},
	}
)

// actions lists the keys that work now, the most useful first.
func (v *view) actions() []action {
	switch v.overlay {
	case bootOverlay:
		return slices.Concat([]action{watchKey, quitKey}, screenKeys)
	case helpOverlay:
		return slices.Concat([]action{closeKey, quitKey, helpKey.unhinted()}, screenKeys)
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
	if v.sheet != noSheet || v.log.held() {
		closing, scrolling = closeKey, scrollKey
	}
	var replaying []action
	if v.stage.options.Transport != nil {
		replaying = replayKeys
	}
	return slices.Concat([]action{helpKey, quitKey, closing, scrolling}, replaying, townKeys, screenKeys)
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
	case c.sheet != noSheet:
		c.open(noSheet)
	case c.log.held():
		c.log.release()
	default:
		c.choose(world.Nobody)
	}
}

func (c *console) toggleHelp() {
	if c.overlay == helpOverlay {
		c.overlay = noOverlay
	} else {
		c.overlay = helpOverlay
	}
}

func (v *view) open(s sheet) {
	v.sheet, v.scroll = s, 0
	v.chronicle.release()
}

func (v *view) toggle(s sheet) {
	if v.sheet == s {
		s = noSheet
	}
	v.open(s)
}

// choose selects a person. A narrowed log goes with the selection.
func (v *view) choose(who world.Key) {
	if v.selected = who; v.log.query.Who != world.Nobody {
		v.log.narrow(who)
	}
}

func (v *view) readMind(who world.Key) {
	v.choose(who)
	v.open(mindSheet)
}

func (c *console) cycleMind(pressed string) tea.Cmd {
	stage := c.stage.Snapshot().Stage
	n, at := len(stage), slices.IndexFunc(stage, func(p *world.Person) bool { return p.Key == c.selected })
	switch {
	case at >= 0 && c.sheet != mindSheet: // back to the mind that was last open
	case pressed == "tab":
		at++
	default:
		at = max(at, 0) + n - 1
	}
	c.readMind(stage[at%n].Key)
	return nil
}

func (c *console) numberedMind(pressed string) tea.Cmd {
	if stage, i := c.stage.Snapshot().Stage, int(pressed[0]-'1'); i < len(stage) {
		c.readMind(stage[i].Key)
	}
	return nil
}

func (c *console) narrow() {
	if c.log.query.Who != world.Nobody {
		c.log.narrow(world.Nobody)
		return
	}
	if c.selected == world.Nobody {
		c.selected = picture.Liveliest(c.stage.Snapshot()).Key
	}
	c.log.narrow(c.selected)
}

func (c *console) zoomByKey(pressed string) tea.Cmd {
	plan := c.plan()
	if plan.town.Empty() {
		return nil
	}
	switch pressed {
	case "0":
		c.zoom = 0
		return nil
	case "+", "=":
		c.zoom = plan.shot.Scale.In()
	default:
		c.zoom = plan.shot.Scale.Out()
	}
	c.toast = fmt.Sprintf("zoom %dx", c.zoom)
	if c.zoom == plan.wholeScale(plan.body.Size()) && c.sheet == noSheet {
		c.zoom = 0 // so that it follows a resize again
	}
	return nil
}

func (c *console) cyclePalette() {
	c.look.Palette = c.look.Palette.Next()
	c.toast = "palette: " + c.look.Palette.String()
}

func (c *console) cycleDepth() {
	c.look.Depth, c.depthChosen = c.look.Depth.Next(), true
	c.toast = c.look.Depth.String()
}
