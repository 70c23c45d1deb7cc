package budget

import (
	"database/sql"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"grokbox/minds/money"
)

// NoCap is the limit of a window that has none.
const NoCap money.Amount = -1

// Origin says who set a cap.
type Origin string

// The origins.
const (
	FromDefault  Origin = "default"
	FromFile     Origin = "file"
	FromOperator Origin = "operator"
	FromFlag     Origin = "flag" // a lab run's limit
)

// Cap is a limit on one window, and the spend against it.
type Cap struct {
	Window Window
	Limit  money.Amount
	Origin Origin
	// SetBy is the operator who set the limit, if one did.
	SetBy string
	// Configured is the limit that would hold without that operator's change.
	Configured money.Amount
	// Spent includes the reservations of calls in flight.
	Spent money.Amount
	// Biting says how the cap has refused calls within the last town day, if it has.
	Biting string

	ahead   money.Amount
	aheadAt time.Duration
}

func (c Cap) refusal(call *Call) *Refusal {
	switch {
	case c.Limit == 0:
		return refuse(CapReached, "the %s cap is $0.00, which allows no spending", c.Window)
	case call.reserved > c.Limit && call.request.limit() <= c.Limit:
		return refuse(CapReached, "%s has charged more for one call than the %s cap of %s: raise the cap, or reset %s to forget that charge",
			call.request.Provider, c.Window, c.Limit, PremiumEscalation)
	default:
		return refuse(CapReached, "the %s cap of %s is reached", c.Window, c.Limit)
	}
}

// limits returns the caps, shortest window first, without their spend.
func (t *tx) limits() (caps []Cap) {
	t.each(func(r *sql.Rows) error {
		var c Cap
		err := r.Scan(&c.Window, &c.Limit, &c.Origin, &c.SetBy, &c.Configured, &c.ahead, &c.aheadAt)
		caps = append(caps, c)
		return err
	}, `SELECT name, coalesce(chosen, configured), iif(chosen IS NULL, origin, 'operator'), chosen_by, configured, ahead, ahead_age
		FROM caps ORDER BY name <> 'hour', name`)
	return caps
}

func (t *tx) limit(w Window) (Cap, bool) {
	caps := t.limits()
	if i := slices.IndexFunc(caps, func(c Cap) bool { return c.Window == w }); i >= 0 {
		return caps[i], true
	}
	return Cap{}, false
}

// caps returns the caps with their spend.
func (t *tx) caps() []Cap {
	inFlight := value[money.Amount](t, `SELECT coalesce(sum(amount), 0) FROM reservations`)
	caps := t.limits()
	for i, c := range caps {
		caps[i].Spent = inFlight + t.spentSince(t.now-c.Window.Span())
	}
	return caps
}

// all returns the three caps, with defaults for those that are not named.
func (c Caps) all() []Cap {
	or := func(w Window, named *money.Amount, otherwise money.Amount) Cap {
		if named == nil {
			return Cap{Window: w, Limit: otherwise, Origin: FromDefault}
		}
		return Cap{Window: w, Limit: named.Bounded(), Origin: FromFile}
	}
	return []Cap{or(Hour, c.Hour, DefaultHourCap), or(Day, c.Day, DefaultDayCap), or(Month, c.Month, NoCap)}
}

// configureCap stores the file's cap. When that has changed under an operator's
// cap, the lower of the two holds: whoever last lowered a cap meant it, and a
// missing or mistaken file must not undo that.
func (t *tx) configureCap(w Window, limit money.Amount, origin Origin) {
	old, known := t.limit(w)
	t.exec(`INSERT INTO caps (name, configured, origin) VALUES (?, ?, ?)
		ON CONFLICT DO UPDATE SET configured = excluded.configured, origin = excluded.origin`, w, limit, origin)
	if !known || old.Configured == limit {
		return
	}
	if old.Origin == FromOperator && above(limit, old.Limit) {
		t.record(fileActor, "cap", fmt.Sprintf("%s cap stays at an operator's %s; the %s's is now %s", w, limitText(old.Limit), origin, limitText(limit)))
		return
	}
	t.exec(`UPDATE caps SET chosen = NULL, chosen_by = '' WHERE name = ?`, w)
	t.record(fileActor, "cap", capChangeText(old, limit))
}

// CapChange is an operator's change to one cap.
type CapChange struct {
	Window Window
	// Limit is the new limit, or NoCap. Nil hands the cap back to the file.
	Limit *money.Amount
}

// ErrRaise is returned by [Governor.SetCaps] for a raise that was not allowed.
var ErrRaise = errors.New("this raises a cap")

// SetCaps makes all of the changes or none. They outlast a restart.
func (g *Governor) SetCaps(actor string, changes []CapChange, mayRaise bool) error {
	g.mu.Lock()
	defer g.unlock()
	var objection error
	err := g.write(func(t *tx) {
		for _, change := range changes {
			objection = errors.Join(objection, t.vet(change, mayRaise))
		}
		if objection != nil {
			return
		}
		for _, change := range changes {
			t.choose(actor, change)
			delete(g.troubles, topic{NoticeCap, string(change.Window)})
		}
	})
	if err != nil {
		return err
	}
	return objection
}

func (c CapChange) resulting(old Cap) money.Amount {
	if c.Limit == nil {
		return old.Configured
	}
	return *c.Limit
}

func (t *tx) vet(change CapChange, mayRaise bool) error {
	old, known := t.limit(change.Window)
	switch limit := change.resulting(old); {
	case !known:
		return fmt.Errorf("there is no %s cap", change.Window)
	case limit == NoCap && change.Window != Month:
		return fmt.Errorf("the %s cap cannot be removed: give it an amount", change.Window)
	case limit < NoCap || limit > money.Max:
		return fmt.Errorf("a cap must be from $0.00 to %s", money.Max)
	case above(limit, old.Limit) && !mayRaise:
		return ErrRaise
	}
	return nil
}

func (t *tx) choose(actor string, change CapChange) {
	old, _ := t.limit(change.Window)
	chooser, detail := actor, capChangeText(old, change.resulting(old))
	if change.Limit == nil {
		chooser, detail = "", detail+", as configured"
	}
	t.exec(`UPDATE caps SET chosen = ?, chosen_by = ? WHERE name = ?`, change.Limit, chooser, change.Window)
	t.record(actor, "cap", detail)
}

// above reports whether limit a allows more than limit b.
func above(a, b money.Amount) bool { return b != NoCap && (a == NoCap || a > b) }

func limitText(limit money.Amount) string {
	if limit == NoCap {
		return "none"
	}
	return limit.String()
}

func capChangeText(old Cap, limit money.Amount) string {
	return fmt.Sprintf("%s cap from %s to %s", old.Window, limitText(old.Limit), limitText(limit))
}

// Most returns the most that the caps let a town spend in the given window.
func Most(caps []Cap, w Window) money.Amount {
	most := money.Amount(math.MaxInt64)
	for _, c := range caps {
		if c.Limit != NoCap {
			most = min(most, c.Limit*money.Amount(max(w.Span()/c.Window.Span(), 1)))
		}
	}
	return most
}
