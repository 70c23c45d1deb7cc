package admin

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"grokbox/palettes"
	"grokbox/tui/text"
	"grokbox/world"
	"grokbox/world/operator"
)

// asking is a key that asks before it acts. The question names the target, since
// these lists move by themselves.
func (p *Pane) asking(label, help, question string, do func() (string, error)) action {
	return bind(label, help, func(string) tea.Cmd { return p.confirm(question, do) })
}

func (p *Pane) headcount() text.Line {
	audience := p.facts.audience
	return text.Line{text.Plain(strconv.Itoa(len(audience.Viewers))).Bold(), text.Dim(fmt.Sprintf(" connected, %d banned", len(audience.Bans)))}
}

func (p *Pane) viewerRows() (rows []row) {
	for _, v := range p.facts.audience.Viewers {
		rows = append(rows, p.viewerRow(v))
	}
	for _, network := range p.facts.audience.Bans {
		rows = append(rows, row{
			id:   network,
			line: func(int) text.Line { return text.Line{text.In(palettes.Bad, "banned "), text.Plain(network)} },
			keys: func() []action {
				return []action{p.asking("b", "unban", "Lift the ban on "+network+"?", func() (string, error) { return p.controls.Unban(network) })}
			},
		})
	}
	return rows
}

func (p *Pane) viewerRow(v operator.Viewer) row {
	id := strconv.FormatUint(v.ID, 10)
	return row{
		id: id, detail: v.Operator,
		line: func(int) text.Line {
			return text.Line{
				text.Dim(text.Pad(id, 7)), text.Plain(text.Pad(v.Address, 16)), text.Dim(fmt.Sprintf(" %3s  ", ago(v.Since))),
				text.Plain(text.Pad(v.Doing, 8) + " "), text.In(palettes.Accent, v.Operator),
			}
		},
		keys: func() []action {
			who := fmt.Sprintf("viewer %s at %s", id, v.Address)
			return []action{
				p.asking("x", "kick", "Disconnect "+who+"?", func() (string, error) { return p.controls.Kick(v.ID) }),
				p.asking("b", "ban", "Ban "+who+", and everyone else there?", func() (string, error) { return p.controls.Ban(id) }),
			}
		},
	}
}

func (p *Pane) strikeRows() (rows []row) {
	if p.snap == nil {
		return nil
	}
	for _, f := range operator.FindWords(p.snap.Log, p.snap.State, p.search) {
		rows = append(rows, row{
			id: strconv.FormatInt(int64(f.ID), 10), detail: f.Text,
			line: func(int) text.Line {
				name := text.Dim("")
				if f.Who != world.Nobody {
					name = text.Name(p.snap.State, f.Who)
				}
				name.Text = text.Pad(name.Text, 7)
				return text.Line{text.Dim(f.Time + " "), name, text.Dim(text.Pad(f.Kind, 8)), text.Plain(f.Text)}
			},
			keys: func() []action {
				question := fmt.Sprintf("Strike “%s” from public view?", world.Clip(f.Text, world.MaxBubble))
				return []action{p.asking("x", "strike", question, func() (string, error) { return p.controls.Strike(context.Background(), f.ID) })}
			},
		})
	}
	return rows
}

func (p *Pane) searchNote() text.Line {
	if answer, ok := p.answering("search"); ok {
		return text.Line{answer}
	}
	return text.Line{text.Dim(cmp.Or(p.search, "recent lines, and all that minds hold"))}
}

func (p *Pane) searchKeys() []action {
	return []action{bind("/", "search", func(string) tea.Cmd {
		p.prompt = &prompt{question: "Type words to look for, or nothing to list all.", row: "search", typed: true,
			accept: func(words string) tea.Cmd {
				p.search, p.cursors[strikeSection] = words, cursor{}
				return nil
			}}
		return nil
	})}
}
