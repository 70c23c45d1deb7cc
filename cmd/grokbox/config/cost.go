package config

import (
	"fmt"

	"grokbox/minds/budget"
	"grokbox/minds/money"
	"grokbox/world"
	"grokbox/world/pack"
)

// The tokens of a real hour, by docs/performance.md. A crowd's talk is rationed, so it goes only by how it is voiced.
var (
	personHour = money.Tokens{Input: 101_000, Cached: 66_000, Output: 7_200}
	sceneHour  = money.Tokens{Input: 200_000, Cached: 110_000, Output: 42_000}
	lineHour   = money.Tokens{Input: 500_000, Cached: 220_000, Output: 40_000}
)

// talkativeCast is as many as a large cast talks for.
const talkativeCast = 15

// Appetite returns what a town would spend in an hour if no cap held it back.
func (c *Config) Appetite(p *pack.Pack) (sum money.Amount) {
	cost := func(who world.Key, kind world.CueKind, usage money.Tokens) money.Amount {
		return c.Providers[c.Routes.Provider(who, kind)].Prices.Cost(usage)
	}
	switch {
	case p.Population != nil && c.Rules().Scenic(p):
		return cost(world.Nobody, world.CueScene, sceneHour)
	case p.Population != nil:
		return cost(world.Nobody, world.CueTalk, lineHour)
	}
	for _, person := range p.Cast() {
		sum += cost(person.Key, world.CueTalk, personHour)
	}
	return sum * talkativeCast / money.Amount(max(len(p.Cast()), talkativeCast))
}

// Outlook says what a town wants and what its caps make of that, or is "" if it talks for free.
func (c *Config) Outlook(p *pack.Pack, caps []budget.Cap) string {
	wants, who, hour := c.Appetite(p), fmt.Sprint("a cast of ", len(p.Cast())), "an hour"
	if wants == 0 {
		return ""
	}
	if p.Population != nil {
		who = "whatever its population, " + p.Name
	}
	if c.WatchedOnly(p) {
		hour = "for each hour that somebody watches"
	}
	outlook := fmt.Sprintf("%s wants about $%.2f %s", who, max(wants.USD(), 0.01), hour)
	daily := float64(budget.Most(caps, budget.Month)) / 30 / float64(wants)
	if daily >= 24 {
		return outlook + ", which the caps pay for around the clock"
	}
	return fmt.Sprintf("%s; the caps pay for about %.1f hours a day, which are saved for when somebody watches", outlook, daily)
}
