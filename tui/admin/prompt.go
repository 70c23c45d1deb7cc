package admin

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"grokbox/palettes"
	"grokbox/tui/text"
)

// typedMost is longer than any amount or search.
const typedMost = 60

// prompt is a question to the operator. It has choices, or is typed into,
// or else takes yes or no.
type prompt struct {
	question string
	row      string // the row in which the answer is shown
	typed    bool
	choices  []string
	answer   string
	accept   func(answer string) tea.Cmd
}

func yesNo(question string, do func() (string, error)) *prompt {
	return &prompt{question: question, accept: func(string) tea.Cmd { return act(do) }}
}

func (p *Pane) confirm(question string, do func() (string, error)) tea.Cmd {
	p.prompt = yesNo(question, do)
	return nil
}

func (q *prompt) yesOrNo() bool { return !q.typed && q.choices == nil }

func (p *Pane) promptKeys() []action {
	q := p.prompt
	accept := func(string) tea.Cmd { p.prompt = nil; return q.accept(strings.TrimSpace(q.answer)) }
	cancel := func(string) tea.Cmd { p.prompt = nil; return nil }
	switch {
	case q.yesOrNo(): // Enter does nothing here, so that pressing it twice confirms nothing
		return []action{bind("y", "yes", accept, "y", "Y"), bind("n", "no", cancel, "n", "N", "esc")}
	case q.typed:
		return []action{bind("enter", "done", accept), bind("esc", "cancel", cancel)}
	}
	return []action{
		bind("←→", "choose", q.choose, "left", "right", "up", "down", "tab"),
		bind("enter", "switch", accept), bind("esc", "cancel", cancel),
	}
}

func (q *prompt) choose(pressed string) tea.Cmd {
	step := 1
	if pressed == "left" || pressed == "up" {
		step = len(q.choices) - 1
	}
	q.answer = q.choices[(slices.Index(q.choices, q.answer)+step)%len(q.choices)]
	return nil
}

func (q *prompt) edit(key, characters string) {
	q.answer = text.Typed(q.answer, key, characters, typedMost)
}

// answering returns the answer so far, if it is being given in this row.
func (p *Pane) answering(row string) (text.Span, bool) {
	switch q := p.prompt; {
	case q == nil || q.row != row:
		return text.Span{}, false
	case q.typed:
		return text.In(palettes.Accent, q.answer+"_").Chip(), true
	default:
		return text.In(palettes.Accent, "‹ "+q.answer+" ›").Chip(), true
	}
}
