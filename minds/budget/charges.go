package budget

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"grokbox/minds/money"
	"grokbox/world/sqlite"
)

// Charge is one finished call.
type Charge struct {
	At                  time.Time
	Bot, Kind, Provider string
	Tokens              money.Tokens
	Cost                money.Amount
}

// ReadCharges shows see each call that the ledger in dir still lists, oldest first, and changes nothing.
func ReadCharges(ctx context.Context, dir string, see func(Charge)) error {
	return inspect(ctx, dir, func(file *sqlite.File) error {
		began, err := file.Begin()
		if err != nil {
			return err
		}
		t := &tx{sql: began}
		t.each(func(r *sql.Rows) error {
			var c Charge
			var wall int64
			err := r.Scan(&wall, &c.Bot, &c.Kind, &c.Provider, &c.Tokens.Input, &c.Tokens.Cached, &c.Tokens.Output, &c.Cost)
			if c.At = time.UnixMilli(wall); err == nil {
				see(c)
			}
			return err
		}, `SELECT wall, bot, kind, provider, input, cached, output, cost FROM charges ORDER BY age`)
		return errors.Join(t.err, began.Rollback())
	})
}
