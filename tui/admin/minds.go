package admin

import (
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/text"
	"grokbox/world"
	"grokbox/world/operator"
)

// The shares of fallback turns at which a mind's figure changes colour.
const fallbackWarnShare, fallbackBadShare = 0.1, 0.5

func (p *Pane) mindRows() (rows []row) {
	for _, m := range p.facts.health.Minds {
		detail := fmt.Sprintf("%s thinks with %s. No error so far.", p.snap.NameOf(m.Bot), m.Route)
		if m.AtOnce > 0 {
			detail += fmt.Sprintf(" The town is fitted to a slow server, which takes %d at a time.", m.AtOnce)
		}
		if m.LastError != "" {
			detail = fmt.Sprintf("%s ago: %s", ago(m.LastErrorAt), m.LastError)
		}
		rows = append(rows, row{
			id: string(m.Bot), detail: detail,
			line: func(width int) text.Line { return p.mindLine(m, width) },
			keys: func() []action {
				return []action{
					bind("enter", "route", func(string) tea.Cmd { return p.askRoute(m, string(m.Bot), p.snap.NameOf(m.Bot)) }),
					bind("a", "route all", func(string) tea.Cmd { return p.askRoute(m, "all", "everyone") }),
				}
			},
		})
	}
	return rows
}

func (p *Pane) mindLine(m operator.MindHealth, width int) text.Line {
	nameCols := 0
	for _, other := range p.facts.health.Minds {
		nameCols = min(max(nameCols, grid.Width(p.snap.NameOf(other.Bot))), width/5)
	}
	name := text.ShortName(p.snap.State, m.Bot, nameCols)
	name.Text = text.Pad(name.Text, nameCols+2)
	if answer, ok := p.answering(string(m.Bot)); ok {
		return text.Line{name, answer}
	}
	routeWidth := 0
	for _, other := range p.facts.health.Minds {
		routeWidth = min(max(routeWidth, len(other.Route)), width/3)
	}
	role := palettes.Good
	switch {
	case m.Fallback >= fallbackBadShare:
		role = palettes.Bad
	case m.Fallback >= fallbackWarnShare:
		role = palettes.Warn
	}
	line := text.Line{
		name, text.Plain(text.Pad(world.Clip(m.Route, routeWidth), routeWidth)), text.Plain(fmt.Sprintf("%7s", m.Latency())),
		text.In(role, fmt.Sprintf("%5.0f%%", 100*m.Fallback)), text.Dim(" fallback  "),
	}
	if m.LastError != "" {
		line = append(line, text.Dim(ago(m.LastErrorAt)+" ago: "), text.Plain(m.LastError))
	}
	return line
}

func (p *Pane) askRoute(m operator.MindHealth, cues, whom string) tea.Cmd {
	providers := append(slices.Clone(p.facts.health.Providers), operator.CapFile)
	current, _, _ := strings.Cut(m.Route, " ")
	p.prompt = &prompt{
		question: fmt.Sprintf("Route %s to: %s.", whom, strings.Join(providers, ", ")),
		row:      string(m.Bot), choices: providers, answer: current,
		accept: func(provider string) tea.Cmd {
			return act(func() (string, error) { return p.controls.Route(cues, provider) })
		},
	}
	return nil
}

func (p *Pane) breakerRows() (rows []row) {
	roles := map[operator.BreakerState]palettes.Role{operator.BreakerOK: palettes.Good, operator.BreakerTripped: palettes.Warn, operator.BreakerBlocked: palettes.Bad}
	for _, b := range p.facts.health.Breakers {
		reset := func() (string, error) { return p.controls.Reset(b.Name) }
		rows = append(rows, row{
			id: b.Name, detail: b.Detail,
			line: func(int) text.Line {
				return text.Line{
					text.Plain(text.Pad(b.Name, 21)), text.In(roles[b.State], text.Pad(string(b.State), 7)),
					text.Dim(fmt.Sprintf("%6d refused  ", b.Refused)), text.Plain(b.Detail),
				}
			},
			keys: func() []action {
				return []action{bind("enter", "reset", func(string) tea.Cmd { return act(reset) })}
			},
		})
	}
	return rows
}

func (p *Pane) auditRows() (rows []row) {
	for _, r := range p.facts.audit {
		role, times := palettes.Accent, ""
		if strings.HasPrefix(r.Action, "refused") || slices.Contains([]string{"trip", "overshoot", "kill"}, r.Action) {
			role = palettes.Warn
		}
		if r.Count > 1 {
			times = fmt.Sprintf(" ×%d", r.Count)
		}
		rows = append(rows, row{
			id:     fmt.Sprint(r.First.UnixMilli(), r.Action, r.Detail),
			detail: fmt.Sprintf("%s, %s: %s", r.First.Format(time.DateTime), r.Actor, r.Detail),
			keys:   noKeys,
			line: func(int) text.Line {
				return text.Line{
					text.Dim(fmt.Sprintf("%3s ", ago(r.Last))), text.Plain(text.Pad(world.Clip(r.Actor, 14), 15)),
					text.In(role, r.Action+times+" "), text.Dim(r.Detail),
				}
			},
		})
	}
	return rows
}

// ago says how long ago something was, in its largest unit.
func ago(then time.Time) string {
	const day = 24 * time.Hour
	switch age := max(time.Since(then), 0); {
	case age < time.Minute:
		return fmt.Sprintf("%ds", age/time.Second)
	case age < time.Hour:
		return fmt.Sprintf("%dm", age/time.Minute)
	case age < day:
		return fmt.Sprintf("%dh", age/time.Hour)
	default:
		return fmt.Sprintf("%dd", age/day)
	}
}
