package tui

import (
	"context"
	"slices"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"grokbox/palettes"
	"grokbox/tui/admin"
	"grokbox/tui/terminal"
)

// console is one viewer's Bubble Tea model. It hears only of the viewer's own doings and of a
// change of outline, never of a tick, and after each it hands a new arrangement to show.
type console struct {
	view
	ctx         context.Context
	show        func(*arrangement)
	entered     func() // nil once it has been called
	depthChosen bool   // by the viewer, so a late answer from the terminal must not undo it
	filing      bool   // one question to the directory at a time
	typing      typing
	dialled     dialled
	rewinding   rewinding
	now         func() time.Time
}

// outdatedMsg tells that the town no longer has the outline that the screen was arranged for.
type outdatedMsg struct{}

func newConsole(ctx context.Context, studio *Studio, v Visit, show func(*arrangement)) *console {
	c := &console{view: newView(studio, v.Size), ctx: ctx, rewinding: rewinding{admit: v.AdmitReplay}, show: show, entered: v.Entered, now: time.Now}
	c.look = palettes.Look{Depth: terminal.Depth(v.Term, v.Env)}
	c.upright, c.zone = terminal.Upright(v.Term), ZoneOf(v.Env)
	c.replay = studio.options.Transport != nil
	if !c.replay {
		c.overlay = bootOverlay
	}
	if v.Controls != nil {
		if c.admin = admin.NewPane(v.Controls); studio.Snapshot().Setting.Open {
			c.admin.OfferTalk()
		}
	}
	c.outline = c.outlineOf(studio.Snapshot())
	show(c.arrange())
	return c
}

// Init implements tea.Model.
func (c *console) Init() tea.Cmd {
	if c.admin == nil {
		return nil
	}
	return c.admin.Init()
}

// View implements tea.Model. There is no renderer to give it to.
func (c *console) View() tea.View { return tea.View{} }

// Update implements tea.Model.
func (c *console) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if press, ok := msg.(tea.KeyPressMsg); ok && press.String() == "ctrl+c" {
		return c, tea.Quit
	}
	before := c.view
	cmd := tea.Batch(c.dispatch(msg), c.keepUp())
	if c.entered != nil && c.overlay != bootOverlay && c.rerun == nil {
		c.entered()
		c.entered = nil
	}
	if _, outdated := msg.(outdatedMsg); outdated || c.view != before || c.admin != nil {
		c.show(c.arrange())
	}
	return c, cmd
}

func (c *console) dispatch(msg tea.Msg) tea.Cmd {
	press, pressed := msg.(tea.KeyPressMsg)
	paste, pasted := msg.(tea.PasteMsg)
	if pressed {
		c.toast = ""
	}
	switch {
	case c.searching() && pressed && c.binds(press):
		return c.press(press)
	case c.searching() && (pressed || pasted):
		c.search.typeInto(press.String(), press.Text+paste.Content)
		return nil
	case c.prompting() && pressed && c.binds(press):
		return c.press(press)
	case c.prompting() && (pressed || pasted):
		c.chronicle.typeInto(press.String(), press.Text+paste.Content)
		return nil
	case c.ignores(msg):
		return nil
	}
	cmd, used := c.offerAdmin(msg)
	if used {
		return cmd
	}
	return tea.Batch(cmd, c.handle(msg))
}

// keepUp brings the outline up to date, and asks for whatever the view now lacks.
func (c *console) keepUp() tea.Cmd {
	var log tea.Cmd
	rerun := c.keepRerun()
	now := c.studio.showing.Load()
	if now.Snap.Edition != c.outline.edition { // the past has changed
		c.outline.edition, log = now.Snap.Edition, c.log.reread(c)
	}
	search, chronicle := c.keepSearching(), c.keepChronicle(now.Snap)
	c.outline = c.outlineOf(now.Snap)
	return tea.Batch(log, rerun, chronicle, search, c.keepFile(now))
}

func (c *console) offerAdmin(msg tea.Msg) (cmd tea.Cmd, used bool) {
	if c.admin == nil {
		return nil, false
	}
	if press, ok := msg.(tea.KeyPressMsg); ok && c.overlay == helpOverlay && key.Matches(press, closeKey.Binding) {
		return nil, false // it closes the help, not the panel under it
	}
	wasOpen := c.admin.Open()
	cmd, used = c.admin.Update(msg)
	if c.admin.Open() && !wasOpen {
		c.overlay = noOverlay
	}
	return cmd, used
}

func (c *console) handle(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return c.press(msg)
	case tea.MouseClickMsg:
		c.click(msg.Mouse())
	case tea.MouseWheelMsg:
		return c.wheel(msg.Mouse())
	case Size:
		c.resize(msg)
	case trueColorMsg:
		if !c.depthChosen {
			c.look.Depth = palettes.TrueColor
		}
	case fileMsg:
		c.receiveFile(msg)
	case foundMsg:
		c.search.receive(msg)
	case readMsg:
		return c.log.receive(c, msg)
	case rerunMsg:
		c.receiveRerun(msg)
	case leafMsg:
		c.chronicle.receive(msg)
	}
	return nil
}

func (c *console) press(press tea.KeyPressMsg) tea.Cmd {
	if c.dial(press.Text) {
		return nil
	}
	actions := c.actions()
	if i := slices.IndexFunc(actions, func(a action) bool { return key.Matches(press, a.Binding) }); i >= 0 {
		return actions[i].do(c, press.String())
	}
	return nil
}
