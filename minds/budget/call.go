package budget

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"grokbox/minds/money"
)

// Call is a model call that has leave to go out.
type Call struct {
	governor *Governor
	request  Request
	id       int64
	reserved money.Amount
	ctx      context.Context
	cancel   context.CancelCauseFunc

	settled bool
	cost    money.Amount
}

// Context returns the context to make the call under. The kill switch cancels
// it with the cause [ErrKilled].
func (c *Call) Context() context.Context { return c.ctx }

// Settle ends the call and returns what it cost: the reported charge, else the
// price of the reported usage, else the reservation; a rejection costs nothing.
// Only the first Settle counts. If the disk fails, the charge is kept in
// memory, and no call goes out until it has been written.
func (c *Call) Settle(outcome Outcome) money.Amount {
	g, req := c.governor, c.request
	g.mu.Lock()
	defer g.unlock()
	if c.settled {
		return c.cost
	}
	withdrawn := outcome.Result == Lost && errors.Is(c.ctx.Err(), context.Canceled)
	c.cancel(nil)

	cost, basis := outcome.charge(req.Price, c.reserved)
	c.settled, c.cost = true, cost
	g.spent.Add(int64(cost))
	if outcome.Result == Answered {
		g.appetite.paid(req, cost)
	}
	entry := charge{id: c.id, bot: req.Bot, kind: req.Kind, provider: req.Provider, tokens: outcome.tokens(), cost: cost, basis: basis}
	if cost > c.reserved {
		entry.excess = cost - req.limit()
		entry.overshoot = cost - c.reserved
		g.note(governorActor, "overshoot", fmt.Sprintf("%s charged %s for a call reserved at %s; its reservations now allow for that", req.Provider, cost, c.reserved))
	}
	g.backlog.charges = append(g.backlog.charges, entry)
	g.judge(c, outcome, withdrawn)
	_ = g.flush() // on a failing disk the backlog keeps the charge
	return cost
}

// charge is a finished call on its way into the ledger.
type charge struct {
	id                  int64
	bot, kind, provider string
	tokens              money.Tokens
	cost                money.Amount
	basis               string
	excess              money.Amount // beyond the request's token limits
	overshoot           money.Amount // beyond the reservation
}

// settle turns a reservation into a charge. One that is gone has been settled
// already, by a commit that reported failure and yet reached the disk.
func (t *tx) settle(c charge) {
	if !value[bool](t, `DELETE FROM reservations WHERE id = ? RETURNING true`, c.id) {
		return
	}
	last := t.lastCharge()
	age := max(t.now, last+1)
	t.exec(`INSERT INTO charges VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		age, t.wall.UnixMilli(), c.bot, c.kind, c.provider,
		c.tokens.Input, c.tokens.Cached, c.tokens.Output, c.cost, c.basis, t.totalAt(last)+c.cost)
	t.exec(`INSERT INTO hours VALUES (?, ?, ?, ?, 1, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
		calls = calls + 1, input = input + excluded.input, cached = cached + excluded.cached,
		output = output + excluded.output, cost = cost + excluded.cost`,
		age/time.Hour, c.bot, c.kind, c.provider, c.tokens.Input, c.tokens.Cached, c.tokens.Output, c.cost)
	t.pace(c.cost)
	if c.overshoot > 0 {
		t.exec(`INSERT INTO excesses VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET
			largest = max(largest, excluded.largest), total = total + excluded.total`, c.provider, c.excess, c.overshoot)
	}
}

// excess returns the most that a provider has charged beyond a request's limits.
func (t *tx) excess(provider string) money.Amount {
	return value[money.Amount](t, `SELECT largest FROM excesses WHERE provider = ?`, provider)
}

// chargeOrphans charges in full the calls that a crash left in flight, and
// returns their cues.
func (t *tx) chargeOrphans() (cues []string) {
	var orphans []charge
	t.each(func(r *sql.Rows) error {
		c, cue := charge{basis: "reservation"}, ""
		err := r.Scan(&c.id, &cue, &c.bot, &c.kind, &c.provider, &c.cost)
		orphans, cues = append(orphans, c), append(cues, cue)
		return err
	}, `SELECT id, cue, bot, kind, provider, amount FROM reservations`)
	for _, c := range orphans {
		t.settle(c)
		t.record(governorActor, "recover", "a call to "+c.provider+" was in flight when the daemon stopped, and is charged in full")
	}
	return cues
}
