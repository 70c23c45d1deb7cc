// Package desk is where an operator sits: it joins the governor, the minds, the
// daemon and the server into one [admin.Controls], and audits what is done there.
package desk

import (
	"context"
	"errors"
	"log/slog"

	"grokbox/cmd/grokbox/folder"
	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/sshd"
	"grokbox/tui/admin"
	"grokbox/world/daemon"
)

// Desk holds the parts of a town that an operator acts on. A running town sets
// every field before it serves anyone; [Open] makes the desk of one that is down.
type Desk struct {
	Folder   string
	Governor *budget.Governor

	Minds  *minds.Minds
	Daemon *daemon.Daemon
	Server *sshd.Server
	// Fault returns why the town cannot be saved, or nil while it can.
	Fault func() error
	Log   *slog.Logger

	// unopened is why a town that is down has no Governor.
	unopened error
}

// Open returns the desk of the town in dir while its daemon is down. The configured caps are those
// of the last start: a command may be shown another file than the daemon was, and must not lift a cap by it.
//
// A ledger that is missing or cannot be opened, as on a full disk, still gives a
// desk, at which only the kill switch works.
func Open(ctx context.Context, dir folder.Folder) *Desk {
	governor, err := budget.Attach(string(dir))
	if errors.Is(err, budget.ErrNoLedger) {
		err = dir.WhyNoLedger(ctx)
	}
	return &Desk{Folder: string(dir), Governor: governor, Log: slog.New(slog.DiscardHandler), unopened: err}
}

// Unopened returns why the desk has no ledger, if it has none.
func (d *Desk) Unopened() error { return d.unopened }

// Close closes a desk that came from [Open]. Every action has by then reported
// whether it was saved.
func (d *Desk) Close() {
	if d.Governor != nil {
		_ = d.Governor.Close()
	}
}

// For returns the controls of one operator, who is named in the audit trail.
func (d *Desk) For(operator string) admin.Controls { return controls{d, operator} }

type controls struct {
	desk     *Desk
	operator string
}

func (c controls) Folder() string { return c.desk.Folder }

// done logs an action that the governor has audited itself.
func (c controls) done(action, sentence string, err error) (string, error) {
	if err != nil {
		return "", err
	}
	c.desk.Log.Info("an operator acted", "operator", c.operator, "action", action, "result", sentence)
	return sentence, nil
}

// audited records an action that has taken effect. A failing disk does not undo it.
func (c controls) audited(action, sentence string) (string, error) {
	if err := c.desk.Governor.Record(c.operator, action, sentence); err != nil {
		sentence += " This will be audited when the disk can be written again."
	}
	return c.done(action, sentence, nil)
}
