package controls

import (
	"slices"
	"time"

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/minds/money"
	"grokbox/world"
	"grokbox/world/operator"
)

const (
	// A bot is in trouble when this share of its recent turns are fallbacks,
	// the last of them within a town day. Fewer are the odd bad reply.
	troubledShare = 0.25
	troubledFor   = 6 * time.Minute
)

func (c bound) Health() (operator.Health, error) {
	t := c.town
	if t.unopened != nil {
		return operator.Health{}, t.unopened
	}
	status, err := t.Governor.Status()
	if err != nil {
		return operator.Health{}, err
	}
	health := operator.Health{
		Killed: status.Killed, KilledBy: status.KilledBy, Calls: status.Calls, BlockedCalls: status.Refused,
		Caps: each(status.Caps, capOf), Breakers: each(status.Breakers, breakerOf),
		Routes: each(status.Routes, routeOf),
		Minds:  []operator.MindHealth{}, Providers: []string{},
	}
	var bots []minds.Health
	if t.Minds != nil {
		bots, health.Providers = t.Minds.Cast(), t.Minds.Providers()
		health.Minds = each(bots, mindOf)
	}
	if t.Daemon != nil && slices.ContainsFunc(bots, func(bot minds.Health) bool { return bot.Route != minds.Offline }) {
		health.Watching = &operator.Watching{Wanted: dollars(status.Appetite)}
		if health.Watching.Lines, health.Watching.ModelLines = t.Daemon.Heard(); status.Saving {
			health.Watching.SecondsLeft = new(int(status.Watchable.Seconds()))
		}
	}
	health.Troubles = each(t.troubles(status, bots), world.Clean)
	return health, nil
}

func capOf(c budget.Cap) operator.Cap {
	limit := func(m money.Amount) *operator.Dollars {
		if m == budget.NoCap {
			return nil
		}
		return new(dollars(m))
	}
	return operator.Cap{
		Window: string(c.Window), Limit: limit(c.Limit), Spent: dollars(c.Spent),
		SetBy: string(c.Origin), Operator: c.SetBy, Configured: limit(c.Configured),
	}
}

func breakerOf(b budget.Breaker) operator.Breaker {
	return operator.Breaker{Name: string(b.Name), State: operator.BreakerState(b.State), Refused: b.Refused, Detail: b.Detail}
}

func routeOf(r budget.Route) operator.Route {
	return operator.Route{Cues: r.Cues, Provider: r.Provider, Operator: r.SetBy}
}

func mindOf(h minds.Health) operator.MindHealth {
	return operator.MindHealth{
		Bot: h.Who, Route: h.Route, LatencyMS: (h.Latency + time.Millisecond - 1).Milliseconds(),
		AtOnce: h.AtOnce, Fallback: h.FallbackShare, LastError: world.Clean(h.LastError), LastErrorAt: h.LastErrorAt,
	}
}

// troubles lists what needs the operator, worst first.
func (t *Town) troubles(status budget.Status, bots []minds.Health) (troubles []string) {
	if t.Fault != nil {
		if err := t.Fault(); err != nil {
			troubles = append(troubles, "the town cannot be saved: "+err.Error())
		}
	}
	if status.Fault != nil {
		troubles = append(troubles, status.Fault.Error())
	}
	if status.Killed {
		troubles = append(troubles, "no model call goes out: "+budget.WhyKilled(status.KilledBy))
	}
	for _, b := range status.Breakers {
		if b.State == budget.Blocked {
			troubles = append(troubles, b.Detail)
		}
	}
	for _, c := range status.Caps {
		if c.Biting != "" {
			troubles = append(troubles, c.Biting)
		}
	}
	for _, bot := range bots {
		if failing(bot) && !slices.Contains(troubles, bot.LastError) {
			troubles = append(troubles, bot.LastError)
		}
	}
	for _, b := range status.Breakers {
		if b.State == budget.Tripped {
			troubles = append(troubles, b.Detail)
		}
	}
	return troubles
}

// failing leaves out the governor's refusals, of which its own status has later news.
func failing(bot minds.Health) bool {
	return bot.Route != minds.Offline && bot.FallbackShare >= troubledShare &&
		time.Since(bot.LastErrorAt) < troubledFor && !bot.Refused
}
