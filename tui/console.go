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

// console is one viewer's Bubble Tea model. It hears only of the viewer's own
// doings, never of a tick, and after each it hands a new arrangement to show.
type console struct {
	view
	ctx         context.Context
	show        func(*arrangement)
	depthChosen bool // by the viewer, so a late answer from the terminal must not undo it
	typing      typing
	now         func() time.Time
}

// revisedMsg tells that the town's past has changed, so what was read from History is stale.
type revisedMsg struct{}

// lookMsg has a waiting console see whether the town has come.
type lookMsg struct{}

// lookAgain is soon enough to seem at once, and costs a waiting crowd little.
const lookAgain = 250 * time.Millisecond

func newConsole(ctx context.Context, stage *Stage, v Visit, show func(*arrangement)) *console {
	c := &console{view: newView(stage, v.Size), ctx: ctx, show: show, now: time.Now}
	c.look = palettes.Look{Depth: terminal.Depth(v.Term, v.Env)}
	c.upright = terminal.Upright(v.Term)
	c.replay = stage.options.Transport != nil
	if !c.replay {
		c.overlay = bootOverlay
	}
	c.lookForTown()
	if v.Controls != nil {
		c.admin = admin.NewPane(v.Controls)
	}
	show(c.arrange())
	return c
}

// Init implements tea.Model.
func (c *console) Init() tea.Cmd {
	if c.admin == nil {
		return c.awaitTown()
	}
	return tea.Batch(c.awaitTown(), c.admin.Init())
}

func (c *console) lookForTown() {
	snap := c.stage.Snapshot()
	c.waiting, c.bootLines = snap.Tick == 0, len(bootPage(snap, bootCols-4, mostBootPage).Lines)
}

func (c *console) awaitTown() tea.Cmd {
	if !c.waiting {
		return nil
	}
	return tea.Tick(lookAgain, func(time.Time) tea.Msg { return lookMsg{} })
}

// View implements tea.Model. There is no renderer to give it to.
func (c *console) View() tea.View { return tea.View{} }

// Update implements tea.Model.
func (c *console) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if press, ok := msg.(tea.KeyPressMsg); ok && press.String() == "ctrl+c" {
		return c, tea.Quit
	}
	before := c.view
	var cmd tea.Cmd
	if !c.ignores(msg) {
		cmd = c.dispatch(msg)
	}
	if c.view != before || c.admin != nil {
		c.show(c.arrange())
	}
	return c, cmd
}

func (c *console) dispatch(msg tea.Msg) tea.Cmd {
	if _, pressed := msg.(tea.KeyPressMsg); pressed {
		c.toast = ""
	}
	cmd, used := c.offerAdmin(msg)
	if used {
		return cmd
	}
	return tea.Batch(cmd, c.handle(msg))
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
	case lookMsg:
		c.lookForTown()
		return c.awaitTown()
	case revisedMsg:
		return tea.Batch(c.log.reread(c), c.chronicle.reread(c))
	case readMsg:
		return msg.into.receive(c, msg)
	}
	return nil
}

func (c *console) press(press tea.KeyPressMsg) tea.Cmd {
	actions := c.actions()
	if i := slices.IndexFunc(actions, func(a action) bool { return key.Matches(press, a.Binding) }); i >= 0 {
		return actions[i].do(c, press.String())
	}
	return nil
}
