package tui

import (
	"cmp"
	"errors"
	"time"

	tea "charm.land/bubbletea/v2"

	"grokbox/palettes"
	"grokbox/tui/text"
	"grokbox/world"
)

const (
	// adminRefresh keeps the gauges moving, for a few small queries.
	adminRefresh = time.Second
	// adminAuditRows is as far as the pane scrolls back; the audit command has more.
	adminAuditRows = 200
)

// admin is the operator's pane and keymap.
type admin struct {
	controls Controls
	open     bool
	facts    adminFacts
	snap     *world.Snapshot // as last painted
	asked    int             // numbers the readings, so that a late one is dropped
	reading  bool

	focus   int
	cursors [adminSectionCount]adminCursor
	search  string
	prompt  *adminPrompt
	said    text.Span // the result of the last action
}

// adminFacts is one reading of the controls. While the pane is closed it has only the health.
type adminFacts struct {
	number   int
	err      error
	health   Health
	usage    Usage
	audit    []AuditRow
	audience Audience
}

type (
	adminTickMsg struct{}
	// adminDoneMsg ends an action. If it was refused as a raise, insist repeats it.
	adminDoneMsg struct {
		sentence string
		err      error
		insist   *adminPrompt
	}
)

func newAdmin(controls Controls) panel { return &admin{controls: controls} }

func (a *admin) Open() bool { return a.open }

func (a *admin) Notice() string {
	switch {
	case a.facts.health.Killed:
		return "MINDS KILLED"
	case !a.open && (a.facts.err != nil || len(a.facts.health.Troubles) > 0):
		return "TROUBLE: press o"
	}
	return ""
}

func (a *admin) Update(msg tea.Msg) (tea.Cmd, bool) {
	switch msg := msg.(type) {
	case openedMsg, adminTickMsg:
		next := tea.Tick(adminRefresh, func(time.Time) tea.Msg { return adminTickMsg{} })
		if a.reading { // a stuck disk must not pile up readers
			return next, false
		}
		return tea.Batch(next, a.read()), false
	case adminFacts:
		if msg.number == a.asked {
			a.facts, a.reading = msg, false
		}
	case adminDoneMsg:
		return a.finish(msg), false
	case tea.KeyPressMsg:
		return a.press(msg)
	case tea.PasteMsg:
		if a.prompt != nil {
			a.prompt.insert(msg.Content)
		}
	case tea.MouseWheelMsg:
		if a.open && a.prompt == nil {
			a.move(map[tea.MouseButton]int{tea.MouseWheelUp: -1, tea.MouseWheelDown: 1}[msg.Button])
		}
		return nil, a.open
	case tea.MouseMsg:
		return nil, a.open
	}
	return nil, false
}

func (a *admin) read() tea.Cmd {
	a.asked++
	a.reading = true
	controls, everything, facts := a.controls, a.open, adminFacts{number: a.asked}
	return func() tea.Msg {
		var errs [4]error
		facts.health, errs[0] = controls.Health()
		if everything {
			facts.usage, errs[1] = controls.Usage("day")
			facts.audit, errs[2] = controls.Audit(adminAuditRows)
			facts.audience, errs[3] = controls.Audience()
		}
		facts.err = cmp.Or(errs[:]...)
		return facts
	}
}

// adminAct runs an action off the viewer's goroutine.
func adminAct(action func() (string, error)) tea.Cmd {
	return func() tea.Msg {
		sentence, err := action()
		return adminDoneMsg{sentence: sentence, err: err}
	}
}

func (a *admin) finish(done adminDoneMsg) tea.Cmd {
	switch {
	case errors.Is(done.err, ErrRaise) && a.open:
		a.prompt = done.insist
	case done.err != nil:
		a.said = text.In(palettes.Bad, world.Clean(done.err.Error()))
	default:
		a.said = text.In(palettes.Good, done.sentence)
	}
	return a.read()
}

// kill acts before it returns: a command could be lost if the next key quits.
func (a *admin) kill() tea.Cmd {
	a.prompt = nil
	sentence, err := a.controls.Kill()
	a.facts.health.Killed = true
	a.open = a.open || err != nil
	return a.finish(adminDoneMsg{sentence: sentence, err: err})
}
