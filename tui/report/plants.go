package report

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"grokbox/world"
	"grokbox/world/lab"
)

// knowersShown is a full stage and more. The JSON and the tables have a crowd's all.
const knowersShown = 2 * world.MaxStage

func plants(c *column, r Run) {
	for i, p := range r.Plants {
		if i > 0 {
			c.add("")
		}
		c.wrap(0, heading, "Planted: "+p.Words)
		c.wrap(0, verdict, outcome(p, r))
		for _, k := range p.Knew[:min(len(p.Knew), knowersShown)] {
			c.wrap(2, lipgloss.NewStyle(), fmt.Sprintf("Day %d %s  %s %s", k.Day, k.Time, k.Name, learned(p, k)))
		}
		if more := len(p.Knew) - knowersShown; more > 0 {
			c.wrap(2, faint, fmt.Sprintf("And %d more, whom --json and --csv list.", more))
		}
		if len(p.Versions) == 1 {
			c.wrap(0, faint, "The words never changed.")
		}
		for _, v := range p.Versions[min(1, len(p.Versions)):min(len(p.Versions), rumorsShown)] {
			how := p.NameOf(v.From) + " retold it as"
			if v.Misheard {
				how = p.NameOf(v.To) + " misheard it as"
			}
			c.wrap(0, faint, fmt.Sprintf(`Day %d %s  %s "%s" (%s).`, v.Day, v.Time, how, v.Words, lab.Counted(v.Tellings, "telling")))
		}
	}
}

func outcome(p *lab.Planted, r Run) string {
	text := fmt.Sprintf("%d of %d came to know of it.", len(p.Knew), max(len(r.People), r.Population))
	if p.Due == nil {
		return text
	}
	invited, accepted, came := p.Guests()
	text += fmt.Sprintf(" Of %d invited to %s for %s, %d accepted", invited, p.Place, lab.When(p.Due.Tick), accepted)
	if r.End.Tick < p.Due.Tick {
		return text + " so far. It is still to come."
	}
	return text + fmt.Sprintf(", and %d came.", came)
}

// learned says how somebody came to know, and what they did.
func learned(p *lab.Planted, k lab.Knower) string {
	text := "was given it"
	if chain := strings.Join(world.Mapped(k.Chain, p.NameOf), " > "); k.Overheard {
		text = "overheard " + chain
	} else if chain != "" {
		text = "heard from " + chain
	}
	switch accepted := k.Answer == string(world.BeatAccepts); {
	case accepted && k.Came:
		text += "; came"
	case k.Came:
		text += "; was there without accepting"
	case accepted:
		text += "; accepted, and has not come"
	case k.Answer != "":
		text += "; declined"
	case k.Invited:
		text += "; gave no answer"
	}
	return text + "."
}
