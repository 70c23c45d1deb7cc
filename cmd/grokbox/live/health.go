package live

import (
	"errors"
	"fmt"
	"strings"

	"grokbox/minds/budget"
)

// health returns why the town is not doing its job. A spent budget or a kill is no such reason:
// the town goes on, and a restart would mend neither.
func (t *Town) health() error {
	if err := t.diskFault(); err != nil {
		return err
	}
	status, err := t.governor.Status()
	return errors.Join(t.door.health(), err, status.Fault)
}

func (d *door) health() error {
	if !d.stage.Snapshot().Live {
		return errors.New("the picture is not live")
	}
	return nil
}

func (t *Town) diskFault() error {
	if fault := t.fault.Load(); fault != nil {
		return *fault
	}
	return nil
}

func (t *Town) noteFault(err error) {
	t.fault.Store(&err)
	if err != nil {
		t.alerts.Tell(budget.Notice{Kind: budget.NoticeDisk, Text: "the town stands still until it can be recorded: " + err.Error()})
	}
}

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
	if _, refused, err := t.Folder.Operators().List(); err != nil || len(refused) > 0 {
		t.Log.Warn("some operators' keys are not in force: run `grokbox operator list`")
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
