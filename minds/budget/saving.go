package budget

import (
	"crypto/sha256"
	"math"
	"slices"
	"time"

	"grokbox/minds/money"
)

// A cap is tight if it cannot pay for thinking around the clock. The town then spends where the
// eyes are: unwatched it has only an allowance for its minds' upkeep, and the rest is kept for visits.

var errSaving = refuse(Saving, "nobody is watching, so the money is saved for visits")

func (g *Governor) tight(caps []Cap, now time.Duration) []Cap {
	wanted := g.appetite.hourly(now)
	return slices.DeleteFunc(slices.Clone(caps), func(c Cap) bool { return !c.paced() || wanted*c.Window.Span().Hours() <= float64(c.Limit) })
}

// saves reports whether a call is not worth its cost because nobody would see it.
func (g *Governor) saves(t *tx, req Request) bool {
	if req.Attended {
		return false
	}
	if req.paid() {
		g.appetite.want(req, t.now)
	}
	switch verdict, begun := g.talks.get(req.Talk); {
	case verdict != nil:
		return verdict.Reason == Saving
	case g.config.Watched():
		return false
	case g.config.IdleUnwatched:
		return true
	case begun, req.Parent != "", !req.paid(), g.config.FreeUnwatched:
		return false
	}
	tight := g.tight(t.caps(), t.now)
	shut := func(c Cap) bool { return c.Spent >= c.Limit || c.Limit < req.limit() } // which is no saving, and the operator must hear of it
	low := func(c Cap) bool { return g.short(c, t.now) || g.left(c) < req.limit() }
	return len(tight) > 0 && !slices.ContainsFunc(tight, shut) && (slices.ContainsFunc(tight, low) || !g.keptUp(req, tight))
}

// visitsKept is the watching that a cap keeps money for before it allows more than the least upkeep.
var visitsKept = map[Window]time.Duration{Hour: time.Hour, Day: 3 * time.Hour, Month: 60 * time.Hour}

// keptUp reports whether the allowance for upkeep stretches to a call: to reflections and seeds
// first, and then to plans. Chance picks among them, so that nobody's are always the ones to go.
func (g *Governor) keptUp(req Request, tight []Cap) bool {
	const leastShare = 30
	a, allowance := &g.appetite, math.Inf(1)
	if !req.Inward || req.Priority == Low {
		return false
	}
	for _, c := range tight {
		spare := float64(c.Limit) - a.hourly(a.at)*visitsKept[c.Window].Hours()
		allowance = min(allowance, max(spare/2, float64(c.Limit/leastShare))/c.Window.Span().Hours())
	}
	if req.use() == planning {
		allowance -= a.hourlyFor(reflecting)
	}
	lot := sha256.Sum256([]byte(req.Cue))
	return (float64(lot[0])*256+float64(lot[1]))/(1<<16)*a.hourlyFor(req.use()) < allowance
}

// left returns what a cap still lets the town spend.
func (g *Governor) left(c Cap) money.Amount {
	if c.Limit >= roomyCap {
		return c.Limit - c.Spent - g.appetite.fee
	}
	return c.Limit - c.Spent
}

// short reports whether a cap has under an hour of watching left, and no more will come within the hour.
func (g *Governor) short(c Cap, now time.Duration) bool {
	return c.Window != Hour && float64(g.left(c)) < g.appetite.hourly(now)
}

// watchable returns how long somebody could watch from now before a tight cap took a talk from them.
func (g *Governor) watchable(tight []Cap, now time.Duration) time.Duration {
	wanted, hours := g.appetite.hourly(now), math.Inf(1)
	for _, c := range tight {
		hours = min(hours, float64(g.left(c))/wanted, float64(c.burst()-c.aheadNow(now))/(wanted-c.evenRate()))
	}
	return time.Duration(max(hours, 0) * float64(time.Hour))
}

// verdictOn keeps a talk to one kind of mind. The answer to its first call stands for the rest, if
// it was a matter of money, and a later refusal says that the talk was begun.
func (g *Governor) verdictOn(req Request, refusal *Refusal) *Refusal {
	switch verdict, begun := g.talks.get(req.Talk); {
	case refusal != nil && !refusal.Thrifty():
	case !begun:
		g.talks.put(req.Talk, refusal)
	case refusal != nil && verdict == nil:
		return &Refusal{Reason: refusal.Reason, Detail: refusal.Detail, MidTalk: true}
	}
	return refusal
}
