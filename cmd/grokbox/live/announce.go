package live

import (
	"fmt"
	"strings"

	"grokbox/minds/budget"
	"grokbox/minds/money"
)

func (t *Town) announce() {
	now := t.ports.studio.Snapshot().Tick
	t.Log.Info("the town is open", "watch", t.ports.invite(), "listen", t.ports.public.Addr().String(),
		"town", t.pack.Name, "data", t.Folder, "config", t.Config.File, "day", now.Day(), "version", t.Version)
	for _, doubt := range t.pack.Doubts {
		t.Log.Warn("the pack may not be as it was meant", "doubt", doubt.Error())
	}
	if t.ports.metrics != nil {
		t.Log.Info("metrics are served", "url", fmt.Sprintf("http://%s/metrics", t.ports.metrics.Addr()))
	}
	if cost, paid := t.Cost(); paid {
		t.Log.Warn(cost) // a warning, so that a quiet log still has it
	} else {
		t.Log.Info(cost)
	}
}

// Cost says the most that the town can spend, and whether it can spend at all.
func (t *Town) Cost() (sentence string, paid bool) {
	sentence = "the minds are offline"
	if named := t.minds.InUse(); len(named) > 0 {
		sentence = "the minds use " + strings.Join(named, " and ")
	}
	paid = t.governor.TierGate() != money.Free
	status, err := t.governor.Status()
	switch {
	case err != nil:
		return fmt.Sprintf("%s, but cannot spend until the ledger can be read: %v", sentence, err), paid
	case paid:
		sentence += ", and can cost " + most(status.Caps)
		if appetite := t.Config.Outlook(t.pack, status.Caps); appetite != "" {
			sentence += "; " + appetite
		}
		if t.unlisted != nil {
			sentence += fmt.Sprintf("; `kill` will need --data to find it (%v)", t.unlisted)
		}
	default:
		sentence += ", and nothing is spent"
	}
	for _, route := range status.Routes {
		sentence += "; " + route.String()
	}
	if status.Killed {
		sentence += "; the kill switch is on, " + budget.WhyKilled(status.KilledBy)
	}
	return sentence, paid
}

func most(caps []budget.Cap) string {
	var set []string
	for _, c := range caps {
		if c.Limit != budget.NoCap {
			set = append(set, fmt.Sprintf("%s %s by %s", c.Window, c.Limit, c.Origin))
		}
	}
	return fmt.Sprintf("at most %s a day and %s a month (caps: %s)", budget.Most(caps, budget.Day), budget.Most(caps, budget.Month), strings.Join(set, ", "))
}
