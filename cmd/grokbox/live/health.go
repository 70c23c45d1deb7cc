package live

import (
	"errors"

	"grokbox/minds/budget"
)

// health returns why the town is not doing its job. A spent budget or a kill is no such reason:
// the town goes on, and a restart would mend neither.
func (t *Town) health() error {
	if err := t.diskFault(); err != nil {
		return err
	}
	status, err := t.governor.Status()
	return errors.Join(t.ports.health(), err, status.Fault)
}

func (p *ports) health() error {
	if !p.studio.Snapshot().Live {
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
