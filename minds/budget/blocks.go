package budget

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"time"

	"grokbox/minds/money"
)

const (
	// explosionFactor is how many times over the input ceiling a single context
	// must be to count as an explosion by itself.
	explosionFactor = 4
	// premiumSurprise is an overshoot that no block fee or reasoning explains:
	// the service is billing for a dearer model than the one configured.
	premiumSurprise = 50 * money.Cent
)

func (g *Governor) suspectExplosion(inputTokens int, now time.Duration) {
	ceiling := g.config.MaxInputTokens
	if inputTokens > explosionFactor*ceiling || inputTokens > ceiling && g.breakers.oversized.add(now) {
		g.block(ContextExplosion, fmt.Sprintf("a context grew to %d tokens against a ceiling of %d", inputTokens, ceiling))
	}
}

func (g *Governor) suspectEscalation(req Request, now time.Duration) {
	if g.breakers.escalated.add(now) {
		g.block(PremiumEscalation, fmt.Sprintf("calls kept being routed to %s, above the %s tier gate", req.Provider, g.config.TierGate))
	}
}

// judgeBill trips the same two breakers on what the service itself reports.
func (g *Governor) judgeBill(call *Call, outcome Outcome) {
	if counted := outcome.tokens().Input; counted > explosionFactor*g.config.MaxInputTokens {
		g.suspectExplosion(counted, g.clock.age)
	}
	if call.cost-call.reserved > premiumSurprise {
		g.block(PremiumEscalation, fmt.Sprintf("%s charged %s for one call: check its model and prices", call.request.Provider, call.cost))
	}
}

// block trips a breaker that stays tripped, through restarts, until it is reset.
func (g *Governor) block(name Reason, cause string) {
	refusal := refuse(name, "%s; calls are blocked until `breakers reset %s`", cause, name)
	g.stopped = refusal
	if _, blocked := g.breakers.tripped[name]; !blocked {
		g.breakers.tripped[name] = trip{g.clock.age, refusal.Detail}
		g.backlog.blocks = append(g.backlog.blocks, *refusal)
		g.noteTrip(refusal, "")
	}
}

func (g *Governor) noteTrip(refusal *Refusal, provider string) {
	g.note(governorActor, "trip", string(refusal.Reason)+": "+refusal.Detail)
	g.tellBreaker(refusal, provider)
}

func (t *tx) blocks() (blocks []Refusal) {
	t.each(func(r *sql.Rows) error {
		var block Refusal
		err := r.Scan(&block.Reason, &block.Detail)
		blocks = append(blocks, block)
		return err
	}, `SELECT breaker, detail FROM blocks ORDER BY breaker`)
	return blocks
}

// checkBlocks lets a free call past premium escalation, which is about money alone.
func (t *tx) checkBlocks(paid bool) *Refusal {
	for _, block := range t.blocks() {
		if paid || block.Reason != PremiumEscalation {
			return &block
		}
	}
	return nil
}

// ParseBreaker reads a breaker's name in any letter case, with spaces or hyphens.
func ParseBreaker(text string) (Reason, error) {
	name := Reason(strings.ToLower(strings.Join(strings.Fields(text), "-")))
	if !slices.Contains(breakerNames, name) {
		return "", fmt.Errorf("there is no breaker %q: `breakers` lists them", text)
	}
	return name, nil
}

// Reset clears a breaker. Resetting premium escalation also forgets
// what providers have charged beyond their limits.
func (g *Governor) Reset(actor string, name Reason) error {
	g.mu.Lock()
	defer g.unlock()
	err := g.write(func(t *tx) {
		t.exec(`DELETE FROM blocks WHERE breaker = ?`, name)
		if name == PremiumEscalation {
			t.exec(`UPDATE excesses SET largest = 0`)
		}
		t.record(actor, "reset", string(name))
	})
	if err == nil {
		g.breakers.reset(name)
		delete(g.troubles, topic{NoticeBreaker, string(name)})
	}
	return err
}

func (b *breakers) reset(name Reason) {
	delete(b.tripped, name)
	switch name {
	case CueExplosion:
		b.asked.clear()
	case ExcessiveRetries:
		b.retried.clear()
	case ProviderFailure:
		clear(b.providers)
	case CacheThrash:
		b.missed.clear()
	case ContextExplosion:
		b.oversized.clear()
	case PremiumEscalation:
		b.escalated.clear()
	}
}
