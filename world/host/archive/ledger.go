package archive

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"grokbox/minds/budget"
	"grokbox/world/host/folder"
)

// takeLedger does what a restore does about money. It never forgets spending, and never lifts a kill.
func (r *restoration) takeLedger(ctx context.Context) error {
	take, unknown, err := r.chooseLedger(ctx)
	if err == nil && take {
		err = budget.Backup(ctx, string(r.stage), r.ready.Path(budget.FileName))
	}
	if err != nil {
		return err
	}
	theirs, err := budget.Killed(string(r.stage))
	ours, _ := budget.Killed(string(r.into)) // a ledger that cannot say is one whose spending is unknown
	if err != nil || !ours && !theirs && !unknown {
		return err
	}
	r.note("The kill switch is on. `grokbox unkill` lets the minds spend again.")
	if r.into.Has(folder.KilledFile) {
		return nil
	}
	return budget.MarkKilled(string(r.ready))
}

// chooseLedger reports whether the backup's ledger replaces the folder's, and whether what has been
// spent since the backup is then unknown.
func (r *restoration) chooseLedger(ctx context.Context) (take, unknown bool, err error) {
	theirsUsed, err := used(r.stage)
	if errors.Is(err, budget.ErrNoLedger) {
		return false, false, nil
	} else if err != nil {
		return false, false, err
	}
	switch err := budget.Check(ctx, string(r.into)); {
	case errors.Is(err, budget.ErrNewer), errors.Is(err, fs.ErrPermission), ctx.Err() != nil:
		return false, false, errors.Join(err, ctx.Err())
	case errors.Is(err, budget.ErrNoLedger) && errors.Is(r.into.WhyNoLedger(ctx), budget.ErrNoLedger):
		r.note("The ledger is the backup's: its spending still counts against the caps.")
		return true, false, nil
	case err != nil:
		r.note("The folder's ledger was damaged or lost, so what was spent since the backup is not known.")
		return true, true, nil //nolint:nilerr // damage is what a restore is for
	}
	oursUsed, err := used(r.into)
	if take = theirsUsed && !oursUsed; take {
		r.note("The folder's ledger was unused, so the backup's replaces it.")
	} else {
		r.note("The ledger already in the folder was kept: nothing spent is forgotten.")
	}
	return take, false, err
}

// used is false on a new machine whose town was started once before the restore.
func used(dir folder.Folder) (bool, error) {
	orders, err := budget.ReadOrders(string(dir))
	if err != nil || len(orders.Routes) > 0 || slices.ContainsFunc(orders.Caps, func(c budget.Cap) bool { return c.Origin == budget.FromOperator }) {
		return true, err
	}
	governor, err := budget.Attach(string(dir))
	if err != nil {
		return false, err
	}
	status, err := governor.Status()
	return status.Calls > 0, errors.Join(err, governor.Close())
}
