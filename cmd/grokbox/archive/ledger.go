package archive

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"grokbox/cmd/grokbox/folder"
	"grokbox/minds/budget"
)

// ledgerPlan is what a restore does about money. It never forgets spending, and never lifts a kill.
type ledgerPlan struct {
	take bool // the backup's ledger replaces the folder's
	kill bool
	note string
}

func (r *restoration) planLedger(ctx context.Context) (ledgerPlan, error) {
	theirs, err := readLedger(r.stage)
	if errors.Is(err, budget.ErrNoLedger) {
		return ledgerPlan{}, nil
	} else if err != nil {
		return ledgerPlan{}, err
	}
	switch err := budget.Check(ctx, string(r.into)); {
	case errors.Is(err, budget.ErrNoLedger) && errors.Is(r.into.WhyNoLedger(ctx), budget.ErrLost):
		return ledgerPlan{true, true, "The folder's ledger was lost, so what was spent and set since the backup is not known."}, nil
	case errors.Is(err, budget.ErrNoLedger):
		return ledgerPlan{true, theirs.Killed, "The ledger is the backup's: its spending still counts against the caps."}, nil
	case errors.Is(err, budget.ErrNewer), errors.Is(err, fs.ErrPermission), ctx.Err() != nil:
		return ledgerPlan{}, errors.Join(err, ctx.Err())
	case err != nil:
		return ledgerPlan{true, true, "The folder's ledger was damaged, so what was spent since the backup is not known."}, nil //nolint:nilerr // damage is what a restore is for
	}
	ours, err := readLedger(r.into)
	plan := ledgerPlan{kill: ours.Killed || theirs.Killed, note: "The ledger already in the folder was kept: nothing spent is forgotten."}
	if unused(ours) && !unused(theirs) {
		plan.take, plan.note = true, "The folder's ledger was unused, so the backup's replaces it."
	}
	return plan, err
}

func readLedger(dir folder.Folder) (budget.Status, error) {
	governor, err := budget.Attach(string(dir))
	if err != nil {
		return budget.Status{}, err
	}
	status, err := governor.Status()
	return status, errors.Join(err, governor.Close())
}

// unused is true on a new machine whose town was started once before the restore.
func unused(s budget.Status) bool {
	return s.Calls == 0 && len(s.Routes) == 0 && !slices.ContainsFunc(s.Caps, func(c budget.Cap) bool { return c.Origin == budget.FromOperator })
}

func (r *restoration) settleLedger(plan ledgerPlan) error {
	if plan.note != "" {
		r.notes = append(r.notes, plan.note)
	}
	if plan.take {
		// The journals go too: SQLite would apply them to the new file.
		for _, suffix := range []string{"", "-wal", "-shm"} {
			err := os.Rename(r.into.Path(budget.FileName+suffix), r.into.Path("replaced-"+budget.FileName+suffix))
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		if err := r.take(budget.FileName); err != nil {
			return err
		}
	}
	if !plan.kill {
		return nil
	}
	r.notes = append(r.notes, "The kill switch is on. `grokbox unkill` lets the minds spend again.")
	return budget.MarkKilled(string(r.into))
}
