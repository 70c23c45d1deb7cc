package budget

import (
	"context"
	"errors"

	"grokbox/minds/money"
	"grokbox/world/sqlite"
)

// Orders are what a town's ledger says about spending to come.
type Orders struct {
	// KilledBy is who turned the kill switch on, or "" if the ledger has it off.
	KilledBy string
	// Caps are those of the hour, the day and the month, or a lab run's total.
	Caps   []Cap
	Routes []Route
}

// routesFormat is the first format that keeps routes.
const routesFormat = 2

// ReadOrders reads the ledger in dir and changes nothing, not even its format. The caps come without their spend.
func ReadOrders(dir string) (o Orders, err error) {
	err = inspect(context.Background(), dir, func(file *sqlite.File) error {
		began, err := file.Begin()
		if err != nil {
			return err
		}
		t := &tx{sql: began}
		if o = (Orders{KilledBy: t.killer(), Caps: t.limits()}); file.Version >= routesFormat {
			o.Routes = t.routes()
		}
		return errors.Join(t.err, began.Rollback())
	})
	return o, err
}

// InForce returns the caps that hold under these settings, given a ledger's caps if there are any.
// Where the settings are not those that the ledger last saw, the lower of the two holds.
func (c Caps) InForce(stored []Cap) []Cap {
	caps := c.all()
	for i, configured := range caps {
		if kept := (Orders{Caps: stored}).Cap(configured.Window); kept.Configured == configured.Limit || !above(kept.Limit, configured.Limit) {
			caps[i] = kept
		}
	}
	return caps
}

// Lowest returns the lowest of the caps in force.
func (c Caps) Lowest(stored []Cap) money.Amount { return Most(c.InForce(stored), Hour) }

// Cap returns the cap of one window.
func (o Orders) Cap(w Window) Cap {
	for _, c := range o.Caps {
		if c.Window == w {
			return c
		}
	}
	return Cap{Window: w, Limit: NoCap, Configured: NoCap}
}
