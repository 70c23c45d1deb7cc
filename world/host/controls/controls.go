// Package controls joins the governor, the minds, the
// daemon and the server into one [operator.Controls], and audits what is done there.
package controls

import (
	"context"
	"errors"
	"log/slog"
	"strings"

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/sshd"
	"grokbox/world/converse"
	"grokbox/world/daemon"
	"grokbox/world/host/folder"
	"grokbox/world/operator"
)

// Town holds the parts of a town that an operator acts on. A running town sets
// every field before it serves anyone; [Open] makes the controls of one that is down.
type Town struct {
	Folder   string
	Governor *budget.Governor

	// Talk is set by whoever opens the controls, whether the town is running or not.
	Talk *converse.Town

	Minds  *minds.Minds
	Daemon *daemon.Daemon
	Server *sshd.Server
	// Fault returns why the town cannot be saved, or nil while it can.
	Fault func() error
	Log   *slog.Logger

	// unopened is why a town that is down has no Governor.
	unopened error
}

// Open returns the controls of the town in dir while its daemon is down. The configured caps are those
// of the last start: a command may be shown another file than the daemon was, and must not lift a cap by it.
//
// A ledger that is missing or cannot be opened, as on a full disk, still gives a
// Town, on which only the kill switch works.
func Open(ctx context.Context, dir folder.Folder) *Town {
	governor, err := budget.Attach(string(dir))
	if errors.Is(err, budget.ErrNoLedger) {
		err = dir.WhyNoLedger(ctx)
	}
	return &Town{Folder: string(dir), Governor: governor, Log: slog.New(slog.DiscardHandler), unopened: err}
}

// Unopened returns why the town has no ledger, if it has none.
func (t *Town) Unopened() error { return t.unopened }

// Close closes a Town that came from [Open]. Every action has by then reported
// whether it was saved.
func (t *Town) Close() {
	if t.Governor != nil {
		_ = t.Governor.Close()
	}
}

// For returns the controls of one operator, who is named in the audit trail.
func (t *Town) For(operator string) operator.Controls { return bound{t, operator} }

type bound struct {
	town     *Town
	operator string
}

func (c bound) Folder() string { return c.town.Folder }

// Conversations go by the fingerprint with which an operator's name ends, since a key can be renamed.
func (c bound) Conversations() operator.Conversations {
	return c.town.Talk.For(c.operator[strings.LastIndexByte(c.operator, ' ')+1:])
}

// done logs an action that the governor has audited itself.
func (c bound) done(action, sentence string, err error) (string, error) {
	if err != nil {
		return "", err
	}
	c.town.Log.Info("an operator acted", "operator", c.operator, "action", action, "result", sentence)
	return sentence, nil
}

// audited records an action that has taken effect. A failing disk does not undo it.
func (c bound) audited(action, sentence string) (string, error) {
	if err := c.town.Governor.Record(c.operator, action, sentence); err != nil {
		sentence += " This will be audited when the disk can be written again."
	}
	return c.done(action, sentence, nil)
}
