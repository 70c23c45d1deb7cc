package desk

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/tui"
	"grokbox/world"
)

const (
	// A bot is in trouble when this share of its recent turns are fallbacks,
	// the last of them within a town day. Fewer are the odd bad reply.
	troubledShare = 0.25
	troubledFor   = 6 * time.Minute
)

func (c controls) Health() (tui.Health, error) {
	d := c.desk
	if d.unopened != nil {
		return tui.Health{}, d.unopened
	}
	status, err := d.Governor.Status()
	if err != nil {
		return tui.Health{}, err
	}
	health := tui.Health{
		Killed: status.Killed, KilledBy: status.KilledBy, Calls: status.Calls, BlockedCalls: status.Refused,
		Caps: each(status.Caps, capOf), Breakers: each(status.Breakers, breakerOf),
		Minds: []tui.MindHealth{}, Providers: []string{},
	}
	var bots []minds.Health
	if d.Minds != nil {
		all, routes := d.Minds.Health(), d.Minds.Routes()
		bots, health.Providers = all[:], d.Minds.Providers()
		health.Minds = each(bots, func(h minds.Health) tui.MindHealth { return mindOf(h, routes) })
	}
	health.Troubles = each(d.troubles(status, bots), world.Clean)
	return health, nil
}

func capOf(c budget.Cap) tui.Cap {
	limit := func(m budget.Money) *tui.Dollars {
		if m == budget.NoCap {
			return nil
		}
		return new(dollars(m))
	}
	return tui.Cap{
		Window: string(c.Window), Limit: limit(c.Limit), Spent: dollars(c.Spent),
		SetBy: string(c.Origin), Operator: c.SetBy, Configured: limit(c.Configured),
	}
}

func breakerOf(b budget.Breaker) tui.Breaker {
	return tui.Breaker{Name: string(b.Name), State: tui.BreakerState(b.State), Refused: b.Refused, Detail: b.Detail}
}

func mindOf(h minds.Health, routes minds.Routes) tui.MindHealth {
	return tui.MindHealth{
		Bot: h.Who, Route: routeOf(h.Who, routes), LatencyMS: (h.Latency + time.Millisecond - 1).Milliseconds(),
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
		troubles = append(troubles, fmt.Sprintf("no model call goes out: killed by %s", cmp.Or(status.KilledBy, "someone on the host")))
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
	return bot.Provider != minds.Offline && bot.FallbackShare >= troubledShare &&
		time.Since(bot.LastErrorAt) < troubledFor && !bot.Refused
}
