package config

import (
	"fmt"

	"grokbox/minds/provider"
	"grokbox/world"
	"grokbox/world/pack"
)

// personHour is the tokens that one person on stage uses in a real hour, by docs/performance.md.
var personHour = provider.Usage{Input: 146_000, Cached: 95_000, Output: 9_000}

// Appetite says what a cast would spend if no cap held it back, or is "" if it talks for free.
func (c *Config) Appetite(p *pack.Pack) string {
	var usd float64
	for _, person := range p.Cast() {
		usd += c.Providers[c.Routes.Provider(person.Key, world.CueTalk)].Prices.Cost(personHour).USD()
	}
	if usd == 0 {
		return ""
	}
	return fmt.Sprintf("a cast of %d wants about $%.2f an hour, and what the caps refuse goes to the offline mind", len(p.Cast()), max(usd, 0.01))
}
