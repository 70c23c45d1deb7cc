package budget

import (
	"context"
	"time"

	"grokbox/minds/money"
)

// Reserve asks leave for one call. On success the most that the call can cost
// is on disk, and the caller must make the call under [Call.Context] and then
// [Call.Settle] it. Otherwise the error is a [*Refusal], counted and audited,
// or that of a ctx which has already ended.
func (g *Governor) Reserve(ctx context.Context, req Request) (*Call, error) {
	g.mu.Lock()
	defer g.unlock()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var saved bool
	if !g.lab && !g.kill.on() {
		_ = g.transact(func(t *tx) { saved = g.saves(t, req) }) // which writes nothing; a fault is met again below
	}
	if saved {
		return nil, g.verdictOn(req, errSaving)
	}
	call := &Call{governor: g, request: req}
	call.ctx, call.cancel = context.WithCancelCause(ctx)

	var refusal *Refusal
	live := g.kill.guard(call)
	err := g.write(func(t *tx) {
		if refusal = ErrKilled; live && t.killer() == "" {
			refusal = g.admit(t, call)
		}
	})
	switch {
	case err == nil && refusal == nil:
		g.breakers.admitted(call)
		_ = g.verdictOn(req, nil)
		return call, nil
	case !live:
		refusal = ErrKilled
	case err != nil:
		refusal = refuse(LedgerFault, "%v", err)
	}
	call.cancel(refusal)
	g.refused(req, refusal)
	return nil, g.verdictOn(req, refusal)
}

// admit applies the rules that follow the kill switch, and reserves if all pass.
func (g *Governor) admit(t *tx, call *Call) *Refusal {
	req := call.request
	call.reserved = (req.limit() + t.excess(req.Provider)).Bounded()
	paid := call.reserved > 0 || req.paid()
	if verdict, _ := g.talks.get(req.Talk); verdict != nil && paid {
		return verdict
	}

	for _, rule := range []func() *Refusal{
		func() *Refusal { return g.checkCue(req) },
		func() *Refusal { return g.checkWatched(paid && !req.Attended) },
		func() *Refusal { return g.checkCeilings(req) },
		func() *Refusal { return g.checkTier(req) },
		func() *Refusal { return t.checkBlocks(paid) },
		func() *Refusal { return g.breakers.check(req, t.now, g.lab) },
		func() *Refusal { return g.checkMoney(t, call, paid) },
	} {
		if refusal := rule(); refusal != nil {
			return refusal
		}
	}
	t.reserve(call)
	return nil
}

func (g *Governor) checkCue(req Request) *Refusal {
	if _, called := g.breakers.cues.get(req.Cue); called {
		return refuse(OnePerCue, "a cue that had its call was asked again")
	}
	return nil
}

func (g *Governor) checkWatched(paid bool) *Refusal {
	if paid && g.config.FreeUnwatched && !g.config.Watched() {
		return refuse(Unwatched, "nobody is watching, and unwatched time is free")
	}
	return nil
}

func (g *Governor) checkCeilings(req Request) *Refusal {
	switch input, output := g.Ceilings(); {
	case req.InputTokens > input:
		return refuse(TokenCeiling, "a request was over the ceiling of %d input tokens", input)
	case req.OutputTokens > output || req.OutputTokens <= 0:
		return refuse(TokenCeiling, "a request did not hold its reply to %d output tokens", output)
	}
	return nil
}

func (g *Governor) checkTier(req Request) *Refusal {
	if req.Tier > g.config.TierGate {
		return refuse(TierGate, "%s is a %s provider, and the tier gate is at %s", req.Provider, req.Tier, g.config.TierGate)
	}
	return nil
}

// roomyCap is the least cap that keeps room for every call in flight to be blocked for a fee.
// A smaller one would have little or nothing left to spend.
const roomyCap = 50 * money.Cent

// checkMoney holds a paid call against every cap, and then against their pace.
func (g *Governor) checkMoney(t *tx, call *Call, paid bool) *Refusal {
	if !paid {
		return nil
	}
	req, caps := call.request, t.caps()
	_, begun := g.talks.get(req.Talk)
	fees := max(req.Fee-call.reserved, 0) + value[money.Amount](t, `SELECT coalesce(sum(max(fee - amount, 0)), 0) FROM reservations`)
	for _, c := range caps {
		needed := max(call.reserved, 1)
		if c.Limit >= roomyCap {
			needed += fees
		}
		if req.Talk != "" && !begun && c.paced() {
			needed += min(longTalk*g.appetite.usualCost(req), c.Limit/10)
		}
		if c.Limit != NoCap && c.Spent+needed > c.Limit {
			if spent := c.Spent > c.Limit/2 && value[int](t, `SELECT count(*) FROM reservations`) == 0; spent && c.paced() && g.config.Watched() {
				t.setAhead(c, c.burst()) // time in which viewers go without is not saved up
			}
			refusal := c.refusal(call)
			g.tell(topic{NoticeCap, string(c.Window)}, refusal.Detail)
			return refusal
		}
	}
	if begun || req.Parent != "" || req.Attended { // a talk is finished, a line reviewed and a human answered
		return nil
	}
	tight := g.tight(caps, t.now)
	for _, c := range tight {
		if !c.keepsPace(req.Priority, t.now) || req.Inward && g.short(c, t.now) && !g.keptUp(req, tight) {
			refusal := refuse(Paced, "the town wants more than the %s cap of %s allows, so some turns are left to the offline mind", c.Window, c.Limit)
			if !req.Inward {
				g.tell(topic{NoticeCap, "pace of the " + string(c.Window)}, refusal.Detail)
			}
			return refusal
		}
	}
	return nil
}

// longTalk is the lines that there must be money for before a talk is begun.
const longTalk = 8

// refused counts and audits a refusal, and trips the breaker that it points to.
func (g *Governor) refused(req Request, refusal *Refusal) {
	g.note(governorActor, refusedAction+string(refusal.Reason), refusal.Detail)
	switch now := g.clock.age; refusal.Reason {
	case TokenCeiling:
		g.suspectExplosion(req.InputTokens, now)
	case TierGate:
		g.suspectEscalation(req, now)
	case CapReached:
		g.stopped = refusal
	case CueExplosion, ProviderFailure:
		g.tellBreaker(refusal, req.Provider)
	}
	_ = g.flush() // on a failing disk the backlog keeps the row
}

// reserve records a call as in flight.
func (t *tx) reserve(call *Call) {
	req := call.request
	call.id = value[int64](t, `INSERT INTO reservations (cue, bot, kind, provider, amount, fee) VALUES (?, ?, ?, ?, ?, ?) RETURNING id`,
		req.Cue, req.Bot, req.Kind, req.Provider, call.reserved, req.Fee)
	t.exec(`UPDATE state SET calls = calls + 1`)
	if req.Retry > 0 {
		t.record(governorActor, "retry", "a failed "+req.Kind+" cue was asked again of "+req.Provider)
	}
}

// spentSince returns the charges made after the given time.
func (t *tx) spentSince(since time.Duration) money.Amount {
	return t.totalAt(t.lastCharge()) - t.totalAt(since)
}

func (t *tx) totalAt(age time.Duration) money.Amount {
	return value[money.Amount](t, `SELECT total FROM charges WHERE age <= ? ORDER BY age DESC LIMIT 1`, age)
}

func (t *tx) lastCharge() time.Duration {
	return value[time.Duration](t, `SELECT coalesce(max(age), 0) FROM charges`)
}
