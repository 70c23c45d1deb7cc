package budget

import (
	"context"
	"errors"
	"math"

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

// Lowest returns the lowest cap in force under these settings, given a ledger's caps if there are any.
// Where the settings are not those that the ledger last saw, the lower of the two holds.
func (c Caps) Lowest(stored []Cap) Money {
	lowest := Money(math.MaxInt64)
	for _, configured := range c.all() {
		inForce := Orders{Caps: stored}.Cap(configured.Window)
		if inForce.Configured != configured.Limit && above(inForce.Limit, configured.Limit) {
			inForce = configured
		}
		if above(lowest, inForce.Limit) {
			lowest = inForce.Limit
		}
	}
	return lowest
}

// Cap returns the cap of one window.
func (o Orders) Cap(w Window) Cap {
	for _, c := range o.Caps {
		if c.Window == w {
			return c
		}
	}
	return Cap{Window: w, Limit: NoCap, Configured: NoCap}
}
