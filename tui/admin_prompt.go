package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"grokbox/palettes"
	"grokbox/tui/text"
	"grokbox/world"
)

// adminTypedMost is longer than any amount or search.
const adminTypedMost = 60

// adminPrompt is a question to the operator. It has choices, or is typed into,
// or else takes yes or no.
type adminPrompt struct {
	question string
	row      string // the row in which the answer is shown
	typed    bool
	choices  []string
	answer   string
	accept   func(answer string) tea.Cmd
}

func adminQuestion(question string, action func() (string, error)) *adminPrompt {
	return &adminPrompt{question: question, accept: func(string) tea.Cmd { return adminAct(action) }}
}

func (a *admin) confirm(question string, action func() (string, error)) tea.Cmd {
	a.prompt = adminQuestion(question, action)
	return nil
}

func (p *adminPrompt) yesOrNo() bool { return !p.typed && p.choices == nil }

func (a *admin) promptKeys() []adminKey {
	p := a.prompt
	accept := func(string) tea.Cmd { a.prompt = nil; return p.accept(p.answer) }
	cancel := func(string) tea.Cmd { a.prompt = nil; return nil }
	switch {
	case p.yesOrNo(): // Enter does nothing here, so that pressing it twice confirms nothing
		return []adminKey{adminBind("y", "yes", accept, "y", "Y"), adminBind("n", "no", cancel, "n", "N", "esc")}
	case p.typed:
		return []adminKey{adminBind("enter", "done", accept), adminBind("esc", "cancel", cancel)}
	}
	return []adminKey{
		adminBind("←→", "choose", p.choose, "left", "right", "up", "down", "tab"),
		adminBind("enter", "switch", accept), adminBind("esc", "cancel", cancel),
	}
}

func (p *adminPrompt) choose(pressed string) tea.Cmd {
	step := 1
	if pressed == "left" || pressed == "up" {
		step = len(p.choices) - 1
	}
	p.answer = p.choices[(slices.Index(p.choices, p.answer)+step)%len(p.choices)]
	return nil
}

func (p *adminPrompt) edit(msg tea.KeyPressMsg) {
	switch typed := []rune(p.answer); msg.String() {
	case "backspace", "ctrl+h":
		p.answer = string(typed[:max(len(typed)-1, 0)])
	case "ctrl+u":
		p.answer = ""
	default:
		p.insert(msg.Text)
	}
}

func (p *adminPrompt) insert(more string) {
	if more != " " {
		more = world.Clean(more)
	}
	if p.typed && len(p.answer)+len(more) <= adminTypedMost {
		p.answer += more
	}
}

// answering returns the answer so far, if it is being given in this row.
func (a *admin) answering(row string) (text.Span, bool) {
	switch p := a.prompt; {
	case p == nil || p.row != row:
		return text.Span{}, false
	case p.typed:
		return text.In(palettes.Accent, p.answer+"_").Chip(), true
	default:
		return text.In(palettes.Accent, "‹ "+p.answer+" ›").Chip(), true
	}
}
