package admin

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"grokbox/palettes"
	"grokbox/tui/cut"
	"grokbox/tui/grid"
	"grokbox/tui/text"
	"grokbox/world"
	"grokbox/world/operator"
)

// The shares of a cap at which its gauge changes colour.
const capWarnShare, capBadShare = 0.7, 0.9

func (p *Pane) capRows() (rows []row) {
	for _, c := range p.facts.health.Caps {
		rows = append(rows, row{
			id:     c.Window,
			line:   func(width int) text.Line { return p.capLine(c, width) },
			detail: fmt.Sprintf("%s spent in the last %s. Cap: %s, set by %s.", c.Spent, c.Window, operator.LimitText(c.Limit), c.Setter()),
			keys: func() []action {
				return []action{bind("enter", "edit cap", func(string) tea.Cmd { return p.editCap(c) })}
			},
		})
	}
	return rows
}

func (p *Pane) capLine(c operator.Cap, width int) text.Line {
	const words = 38 // the columns that are not gauge
	share, role := 0.0, palettes.Good
	if c.Limit != nil {
		if share = 1; *c.Limit > 0 {
			share = float64(c.Spent / *c.Limit)
		}
	}
	switch {
	case share >= capBadShare:
		role = palettes.Bad
	case share >= capWarnShare:
		role = palettes.Warn
	}
	line := append(text.Line{text.Plain(text.Pad(c.Window, 6))}, text.Gauge(share, width-words, role)...)
	line = append(line, text.In(role, fmt.Sprintf("%9s", c.Spent)).Bold(), text.Dim(" of "))
	if answer, ok := p.answering(c.Window); ok {
		return append(line, answer)
	}
	setter := text.Dim(c.SetBy)
	if c.Operator != "" {
		setter.Role = palettes.Accent
	}
	if c.Limit == nil {
		return append(line[:len(line)-1], text.Dim(text.Pad(", no cap", 14)), setter)
	}
	return append(line, text.Plain(text.Pad(c.Limit.String(), 9)+" "), setter)
}

func (p *Pane) editCap(c operator.Cap) tea.Cmd {
	question := fmt.Sprintf("The %s cap is %s. Type dollars, or %q for the configured %s", c.Window, operator.LimitText(c.Limit), operator.CapFile, operator.LimitText(c.Configured))
	if c.Window == "month" {
		question += fmt.Sprintf(", or %q", operator.CapNone)
	}
	p.prompt = &prompt{question: question + ".", row: c.Window, typed: true, accept: func(answer string) tea.Cmd {
		if answer == "" {
			return nil
		}
		change := []operator.CapChange{{Window: c.Window, To: answer}}
		insist := yesNo(fmt.Sprintf("Raise the %s cap from %s to %s?", c.Window, operator.LimitText(c.Limit), answer),
			func() (string, error) { return p.controls.SetCaps(change, true) })
		return func() tea.Msg {
			sentence, err := p.controls.SetCaps(change, false)
			return doneMsg{sentence, err, insist}
		}
	}}
	return nil
}

func (p *Pane) projection() text.Line {
	used := p.facts.usage
	return text.Line{
		text.Dim("projected "), text.Plain(used.PerDay.String()).Bold(), text.Dim("/day, "),
		text.Plain(used.PerMonth.String()).Bold(), text.Dim("/month"),
	}
}

// paintUsage draws the last day as a chart, and under it who spent it.
func (p *Pane) paintUsage(g grid.Grid, ink text.Ink) {
	used := p.facts.usage
	shares := []text.Line{p.shareLine("who", used.Bots), p.shareLine("via", used.Providers)}
	const roomForKinds = 10
	if g.H >= roomForKinds {
		shares = append(shares, p.shareLine("cues", used.Kinds))
	}
	chart, notes := g.Bounds(), text.Page{Width: g.W}
	if sentences := p.facts.health.Watching.Notes(); len(sentences) > 0 {
		notes.Wrap(text.Plain(strings.Join(sentences, " ")))
	}
	ink.Lines(g.Sub(cut.Top(&chart, len(notes.Lines))), notes.Lines)
	cut.Top(&chart, min(g.H/8, 1))
	ink.Lines(g.Sub(cut.Bottom(&chart, len(shares))), shares)
	paintSpendChart(g.Sub(chart), ink, used)
}

func (p *Pane) shareLine(title string, shares []operator.Share) text.Line {
	line := text.Line{text.Dim(text.Pad(title, 6))}
	for _, share := range shares {
		name := text.Plain(share.Name)
		if who := world.Key(share.Name); p.snap.Person(who) != nil {
			name = text.ShortName(p.snap.State, who, 12)
		}
		line = append(line, name, text.Dim(" "+share.Cost.String()+"  "))
	}
	if len(shares) == 0 {
		line = append(line, text.Dim("-"))
	}
	return line
}

func paintSpendChart(g grid.Grid, ink text.Ink, used operator.Usage) {
	if g.H < 2 {
		return
	}
	axis := g.H - 1
	rows, peak := operator.Bars(used.Series, g.W, axis)
	for y, row := range rows {
		ink.Write(g, 0, y, text.Line{text.In(palettes.Accent, row)})
	}
	ink.Write(g, 0, axis, text.Line{text.In(palettes.Border, strings.Repeat("─", g.W))})
	if used.Cost == 0 {
		ink.Center(g, (axis-1)/2, text.Line{text.Dim("Nothing was spent in the last day.")})
	} else {
		ink.Center(g, axis, text.Line{text.Dim(fmt.Sprintf(" peak %s an hour ", peak*3600/operator.Dollars(used.StepSeconds)))})
	}
	ink.Write(g, 0, axis, text.Line{text.Dim("a day ago ")})
	ink.Right(g, axis, text.Line{text.Dim(" now")})
}
