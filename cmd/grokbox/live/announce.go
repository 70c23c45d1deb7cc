package live

import (
	"fmt"
	"strings"

	"grokbox/minds/budget"
)

func (t *Town) announce() {
	now := t.door.stage.Snapshot().Tick
	t.Log.Info("the town is open", "watch", t.door.invite(), "listen", t.door.public.Addr().String(),
		"data", t.Folder, "config", t.Config.File, "day", now.Day(), "version", t.Version)
	if t.door.metrics != nil {
		t.Log.Info("metrics are served", "url", fmt.Sprintf("http://%s/metrics", t.door.metrics.Addr()))
	}
	if cost, paid := t.Cost(); paid {
		t.Log.Warn(cost) // a warning, so that a quiet log still has it
	} else {
		t.Log.Info(cost)
	}
}

// Cost says the most that the town can spend, and whether it can spend at all.
func (t *Town) Cost() (sentence string, paid bool) {
	thinking := "the minds are offline"
	if named := t.Config.Routes.Providers(); len(named) > 0 {
		thinking = "the minds use " + strings.Join(named, " and ")
	}
	if t.governor.TierGate() == budget.Free {
		return thinking + ", and nothing is spent", false
	}
	status, err := t.governor.Status()
	if err != nil {
		return fmt.Sprintf("%s, but cannot spend until the ledger can be read: %v", thinking, err), true
	}
	var caps []string
	for _, c := range status.Caps {
		if c.Limit != budget.NoCap {
			caps = append(caps, fmt.Sprintf("%s %s by %s", c.Window, c.Limit, c.Origin))
		}
	}
	sentence = fmt.Sprintf("%s, and can cost at most %s a day and %s a month (caps: %s)", thinking,
		budget.Most(status.Caps, budget.Day), budget.Most(status.Caps, budget.Month), strings.Join(caps, ", "))
	if status.Killed {
		sentence += "; the kill switch is on"
	}
	return sentence, true
}
