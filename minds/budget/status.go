package budget

import (
	"cmp"
	"database/sql"
	"maps"
	"slices"
	"strings"
	"time"

	"grokbox/minds/money"
)

// Status is the governor's state at one moment. Its counts cover the whole
// life of the ledger.
type Status struct {
	Orders
	Killed bool
	// Calls counts the calls let out, InFlight those of them not yet settled.
	Calls, InFlight int
	// Refused counts the calls refused, and Refusals the same by reason.
	Refused  int
	Refusals map[Reason]int
	// Total is all that was ever charged, and Overshoot the part of it that
	// services charged beyond their reservations.
	Total, Overshoot money.Amount
	Breakers         []Breaker
	// Appetite is what the town wants in an hour. Saving says that the caps cannot pay that around the
	// clock, and Watchable then how long they could from now.
	Appetite  money.Amount
	Saving    bool
	Watchable time.Duration
	// Fault says why the ledger cannot be written, if it cannot.
	Fault error
}

// Breaker is the state of one of the nine breakers.
type Breaker struct {
	Name  Reason
	State BreakerState
	// Refused counts the calls that it has refused.
	Refused int
	// Detail says what tripped it, unless it is Ready.
	Detail string
}

// BreakerState says whether a breaker is refusing calls.
type BreakerState string

// The states of a breaker.
const (
	Ready   BreakerState = "ok"
	Tripped BreakerState = "tripped" // and will clear by itself
	Blocked BreakerState = "blocked" // until an operator resets it
)

// tripShown is how long a breaker shows as tripped after its last refusal.
const tripShown = time.Minute

// Status returns the present state. It takes no longer on an old ledger than on a new one.
func (g *Governor) Status() (s Status, err error) {
	err = g.read(func(t *tx) {
		s = Status{
			Orders:    Orders{cmp.Or(t.killer(), g.backlog.killer), t.caps(), t.routes()},
			Calls:     value[int](t, `SELECT calls FROM state`),
			InFlight:  value[int](t, `SELECT count(*) FROM reservations`) - len(g.backlog.charges),
			Refusals:  t.refusals(g.backlog.rows),
			Total:     t.totalAt(t.lastCharge()),
			Overshoot: value[money.Amount](t, `SELECT coalesce(sum(total), 0) FROM excesses`),
			Fault:     g.fault,
		}
		s.Killed = s.KilledBy != "" || g.kill.on()
		s.Appetite = money.Amount(g.appetite.hourly(t.now))
		if tight := g.tight(s.Caps, t.now); len(tight) > 0 {
			s.Saving, s.Watchable = true, g.watchable(tight, t.now)
		}
		for i, c := range s.Caps {
			if last := g.troubles[topic{NoticeCap, string(c.Window)}]; t.now-last.at < townDay {
				s.Caps[i].Biting = last.detail
			}
		}
		for _, count := range s.Refusals {
			s.Refused += count
		}
		blocks := append(t.blocks(), g.backlog.blocks...)
		for _, name := range breakerNames {
			state, detail := g.breakers.state(name, blocks, t.now)
			s.Breakers = append(s.Breakers, Breaker{name, state, s.Refusals[name], detail})
		}
	})
	return s, err
}

func (t *tx) refusals(unwritten []AuditRow) map[Reason]int {
	counts := map[Reason]int{}
	t.each(func(r *sql.Rows) error {
		var reason Reason
		var count int
		err := r.Scan(&reason, &count)
		counts[reason] = count
		return err
	}, `SELECT reason, count FROM refusals`)
	for _, row := range unwritten {
		if reason, refused := row.refusal(); refused {
			counts[reason] += row.Count
		}
	}
	return counts
}

func (b *breakers) state(name Reason, blocks []Refusal, now time.Duration) (BreakerState, string) {
	if i := slices.IndexFunc(blocks, func(r Refusal) bool { return r.Reason == name }); i >= 0 {
		return Blocked, blocks[i].Detail
	}
	if name == ProviderFailure {
		var details []string
		for _, provider := range slices.Sorted(maps.Keys(b.providers)) {
			if p := b.providers[provider]; p.rest > 0 || now < p.asked {
				details = append(details, p.refusal(provider, now).Detail)
			}
		}
		if len(details) > 0 {
			return Tripped, strings.Join(details, "; ")
		}
	} else if last, ok := b.tripped[name]; ok && now-last.at < tripShown {
		return Tripped, last.detail
	}
	return Ready, ""
}
