package folder

import (
	"context"
	"errors"
	"fmt"

	"grokbox/minds/budget"
	"grokbox/world/store"
)

// WhyNoLedger explains a folder that has no ledger: [budget.ErrLost] if its town has been served,
// and else [budget.ErrNoLedger], as for a lab run's town.
func (f Folder) WhyNoLedger(ctx context.Context) error {
	var about store.About
	err := f.View(ctx, func(view *store.View) (err error) {
		about, err = view.About(ctx)
		return err
	})
	switch {
	case err != nil && !errors.Is(err, store.ErrNoTown):
		return err
	case about.Live():
		return fmt.Errorf("%w: the town in %s will start killed, and its caps and routes can be set again then", budget.ErrLost, f)
	}
	return fmt.Errorf("%w in %s: a town gets one when it is first served", budget.ErrNoLedger, f)
}
