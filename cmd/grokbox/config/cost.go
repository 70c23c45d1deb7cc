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
	if p.Population != nil {
		return c.crowdAppetite(p)
	}
	var usd float64
	for _, person := range p.Cast() {
		usd += c.Providers[c.Routes.Provider(person.Key, world.CueTalk)].Prices.Cost(personHour).USD()
	}
	if usd == 0 {
		return ""
	}
	return fmt.Sprintf("a cast of %d wants about $%.2f an hour, and what the caps refuse goes to the offline mind", len(p.Cast()), max(usd, 0.01))
}

// A crowd's talk is rationed, so its tokens in a real hour go only by how it is voiced.
var (
	sceneHour = provider.Usage{Input: 200_000, Cached: 110_000, Output: 42_000}
	lineHour  = provider.Usage{Input: 700_000, Cached: 300_000, Output: 45_000}
)

func (c *Config) crowdAppetite(p *pack.Pack) string {
	usage, kind, hour := lineHour, world.CueTalk, "an hour"
	if c.Rules().Scenic(p) {
		usage, kind = sceneHour, world.CueScene
	}
	if c.WatchedOnly(p) {
		hour = "for each hour that somebody watches"
	}
	if usd := c.Providers[c.Routes.Provider(world.Nobody, kind)].Prices.Cost(usage).USD(); usd > 0 {
		return fmt.Sprintf("whatever its population, %s wants about $%.2f %s, and what the caps refuse goes to the offline mind", p.Name, max(usd, 0.01), hour)
	}
	return ""
}
