package talk

import (
	"slices"
	"strings"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
	"grokbox/tui/text"
	"grokbox/world"
)

// choice is somebody to talk to.
type choice struct {
	whom string
	line text.Line
}

// mostTypedRows keeps the end of a long message in view, and the conversation too.
const mostTypedRows = 4

// Paint draws the open pane on a cleared grid.
func (p *Pane) Paint(g grid.Grid, ink text.Ink, snap *world.Snapshot) {
	foot := text.Page{Width: g.W}
	foot.Hang(text.Line{text.In(palettes.Accent, "> ").Bold()}, text.Plain(p.typed+"▏"))
	if foot.Lines = world.Newest(foot.Lines, mostTypedRows); p.trouble != nil {
		foot.Wrap(text.In(palettes.Warn, world.Clean(p.trouble.Error())))
	}
	body := g.Bounds()
	head := g.Sub(cut.Top(&body, 2))
	ink.Lines(g.Sub(cut.Bottom(&body, len(foot.Lines))), foot.Lines)
	cut.Bottom(&body, 1)
	if p.with == nil {
		ink.Write(head, 0, 0, text.Line{text.Plain("Talk to whom?").Bold(), text.Dim(" Choose, or type names or a circle.")})
		ink.Lines(g.Sub(body), p.choiceLines(snap, body.Dy()))
		return
	}
	ink.Write(head, 0, 0, text.Line{text.Plain(p.with.Title()).Bold(), text.Dim(" in private")})
	lines := p.messageLines(snap, g.W)
	p.scrolled = min(max(p.scrolled, 0), max(len(lines)-body.Dy(), 0))
	ink.Lines(g.Sub(body), world.Newest(lines[:len(lines)-p.scrolled], max(body.Dy(), 0)))
}

// choiceLines lists the conversations so far, and then the rest of those on stage.
func (p *Pane) choiceLines(snap *world.Snapshot, rows int) (lines []text.Line) {
	p.choices = nil
	for _, c := range p.inbox.Conversations {
		name := text.Plain(c.Title + " ")
		if c.Unread > 0 {
			name = text.In(palettes.Accent, c.Title+" wrote ").Bold()
		}
		p.choices = append(p.choices, choice{c.With, text.Line{name, text.Dim(strings.TrimSpace(c.Rung + " “" + c.Last.Text + "”"))}})
	}
	for _, who := range snap.Stage {
		if !slices.ContainsFunc(p.choices, func(c choice) bool { return c.whom == string(who.Key) }) {
			p.choices = append(p.choices, choice{string(who.Key), text.Line{text.Plain(who.Name + " "), text.Dim(who.Trade)}})
		}
	}
	p.chosen = max(min(p.chosen, len(p.choices)-1), 0)
	for i, c := range p.choices {
		mark := "  "
		if i == p.chosen && p.typed == "" {
			mark = "▸ "
		}
		lines = append(lines, text.Join(text.Line{text.In(palettes.Accent, mark)}, c.line))
	}
	return lines[min(max(p.chosen+1-rows, 0), len(lines)):]
}

func (p *Pane) messageLines(snap *world.Snapshot, width int) []text.Line {
	page, indent := text.Page{Width: width}, text.Line{text.Plain("  ")}
	for _, m := range world.Appended(p.messages, world.Message{Text: p.sent}) {
		switch {
		case m.Who != world.Nobody:
			page.Flow(nil, indent, text.In(text.RoleOf(snap.State, m.Who), m.Name+": ").Bold(), text.Plain(m.Text))
		case m.Text != "":
			page.Gap()
			page.Flow(nil, indent, text.Dim("You: "+m.Text))
		}
	}
	if p.sent != "" {
		page.Add(text.Dim("…"))
	}
	return page.Lines
}
