// Package admin is the pane from which an operator reads and acts.
package admin

import (
	"cmp"
	"errors"
	"time"

	tea "charm.land/bubbletea/v2"

	"grokbox/palettes"
	"grokbox/tui/talk"
	"grokbox/tui/text"
	"grokbox/world"
	"grokbox/world/operator"
)

const (
	// refresh keeps the gauges moving, for a few small queries.
	refresh = time.Second
	// auditReach is as far as the pane scrolls back; the audit command has more.
	auditReach = 200
)

// Pane is one operator's pane and keymap. Every method runs on their Bubble Tea goroutine.
type Pane struct {
	controls operator.Controls
	talk     *talk.Pane // which takes this pane's place while it is open
	open     bool
	facts    facts
	snap     *world.Snapshot // as last painted
	asked    int             // numbers the readings, so that a late one is dropped
	reading  bool

	focus   int
	cursors [sectionCount]cursor
	search  string
	prompt  *prompt
	said    text.Span // the result of the last action
}

// facts is one reading of the controls. While the pane is closed it has only the health.
type facts struct {
	number   int
	err      error
	health   operator.Health
	usage    operator.Usage
	audit    []operator.AuditRow
	audience operator.Audience
}

type (
	tickMsg struct{}
	// doneMsg ends an action. If it was refused as a raise, insist repeats it.
	doneMsg struct {
		sentence string
		err      error
		insist   *prompt
	}
)

// NewPane returns a closed pane.
func NewPane(controls operator.Controls) *Pane {
	return &Pane{controls: controls, talk: &talk.Pane{}}
}

// OfferTalk gives the operator of an open town the key for talking. It comes before Init.
func (p *Pane) OfferTalk() { p.talk = talk.NewPane(p.controls.Conversations()) }

// Init starts the readings, which go on for as long as the visit.
func (p *Pane) Init() tea.Cmd { return tea.Batch(func() tea.Msg { return tickMsg{} }, p.talk.Init()) }

// Open reports whether the pane is on the screen. A nil pane never is.
func (p *Pane) Open() bool { return p != nil && (p.open || p.talk.Open()) }

// Typing reports whether the pane has asked for text. A nil pane never has.
func (p *Pane) Typing() bool { return p.Open() && (p.talk.Open() || p.prompt != nil && p.prompt.typed) }

// Notice is a few words for the hint line, on every screen, or nothing.
func (p *Pane) Notice() string {
	switch {
	case p.facts.health.Killed:
		return "MINDS KILLED"
	case !p.open && (p.facts.err != nil || len(p.facts.health.Troubles) > 0):
		return "TROUBLE: press o"
	}
	return p.talk.Notice()
}

// Update sees every message before the console does, on every screen. If it
// used a key or a click, the console must not.
func (p *Pane) Update(msg tea.Msg) (cmd tea.Cmd, used bool) {
	if _, pressed := msg.(tea.KeyPressMsg); !pressed || !p.open {
		if cmd, used = p.talk.Update(msg); used || cmd != nil {
			return cmd, used
		}
	}
	switch msg := msg.(type) {
	case tickMsg:
		next := tea.Tick(refresh, func(time.Time) tea.Msg { return tickMsg{} })
		if p.reading { // a stuck disk must not pile up readers
			return next, false
		}
		return tea.Batch(next, p.read()), false
	case facts:
		if msg.number == p.asked {
			p.facts, p.reading = msg, false
		}
	case doneMsg:
		return p.finish(msg), false
	case tea.KeyPressMsg:
		return p.press(msg)
	case tea.PasteMsg:
		if p.Typing() {
			p.prompt.edit("", msg.Content)
		}
	case tea.MouseWheelMsg:
		if p.open && p.prompt == nil {
			p.move(map[tea.MouseButton]int{tea.MouseWheelUp: -1, tea.MouseWheelDown: 1}[msg.Button])
		}
		return nil, p.open
	case tea.MouseMsg:
		return nil, p.open
	}
	return nil, false
}

func (p *Pane) read() tea.Cmd {
	p.asked++
	p.reading = true
	controls, everything, facts := p.controls, p.open, facts{number: p.asked}
	return func() tea.Msg {
		var errs [4]error
		facts.health, errs[0] = controls.Health()
		if everything {
			facts.usage, errs[1] = controls.Usage("day")
			facts.audit, errs[2] = controls.Audit(auditReach)
			facts.audience, errs[3] = controls.Audience()
		}
		facts.err = cmp.Or(errs[:]...)
		return facts
	}
}

// act runs an action off the viewer's goroutine.
func act(do func() (string, error)) tea.Cmd {
	return func() tea.Msg {
		sentence, err := do()
		return doneMsg{sentence: sentence, err: err}
	}
}

func (p *Pane) finish(done doneMsg) tea.Cmd {
	switch {
	case errors.Is(done.err, operator.ErrRaise) && p.open:
		p.prompt = done.insist
	case done.err != nil:
		p.said = text.In(palettes.Bad, world.Clean(done.err.Error()))
	default:
		p.said = text.In(palettes.Good, done.sentence)
	}
	return p.read()
}

// kill acts before it returns: a command could be lost if the next key quits.
func (p *Pane) kill() tea.Cmd {
	p.prompt = nil
	sentence, err := p.controls.Kill()
	p.facts.health.Killed = true
	p.open = p.open || err != nil
	return p.finish(doneMsg{sentence: sentence, err: err})
}
