package desk

import (
	"slices"
	"time"

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/tui/admin"
	"grokbox/world"
)

const (
	// A bot is in trouble when this share of its recent turns are fallbacks,
	// the last of them within a town day. Fewer are the odd bad reply.
	troubledShare = 0.25
	troubledFor   = 6 * time.Minute
)

func (c controls) Health() (admin.Health, error) {
	d := c.desk
	if d.unopened != nil {
		return admin.Health{}, d.unopened
	}
	status, err := d.Governor.Status()
	if err != nil {
		return admin.Health{}, err
	}
	health := admin.Health{
		Killed: status.Killed, KilledBy: status.KilledBy, Calls: status.Calls, BlockedCalls: status.Refused,
		Caps: each(status.Caps, capOf), Breakers: each(status.Breakers, breakerOf),
		Routes: each(status.Routes, routeOf),
		Minds:  []admin.MindHealth{}, Providers: []string{},
	}
	var bots []minds.Health
	if d.Minds != nil {
		bots, health.Providers = d.Minds.Cast(), d.Minds.Providers()
		health.Minds = each(bots, mindOf)
	}
	health.Troubles = each(d.troubles(status, bots), world.Clean)
	return health, nil
}

func capOf(c budget.Cap) admin.Cap {
	limit := func(m budget.Money) *admin.Dollars {
		if m == budget.NoCap {
			return nil
		}
		return new(dollars(m))
	}
	return admin.Cap{
		Window: string(c.Window), Limit: limit(c.Limit), Spent: dollars(c.Spent),
		SetBy: string(c.Origin), Operator: c.SetBy, Configured: limit(c.Configured),
	}
}

func breakerOf(b budget.Breaker) admin.Breaker {
	return admin.Breaker{Name: string(b.Name), State: admin.BreakerState(b.State), Refused: b.Refused, Detail: b.Detail}
}

func routeOf(r budget.Route) admin.Route {
	return admin.Route{Cues: r.Cues, Provider: r.Provider, Operator: r.SetBy}
}

func mindOf(h minds.Health) admin.MindHealth {
	return admin.MindHealth{
		Bot: h.Who, Route: h.Route, LatencyMS: (h.Latency + time.Millisecond - 1).Milliseconds(),
		Fallback: h.FallbackShare, LastError: world.Clean(h.LastError), LastErrorAt: h.LastErrorAt,
	}
}

// troubles lists what needs the operator, worst first.
func (d *Desk) troubles(status budget.Status, bots []minds.Health) (troubles []string) {
	if d.Fault != nil {
		if err := d.Fault(); err != nil {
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
