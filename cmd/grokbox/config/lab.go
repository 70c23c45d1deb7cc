package config

import (
	"cmp"
	"strings"

	"grokbox/minds"
	"grokbox/world"
)

// KeepRoutesFromFlags forgets every route that the file or the environment set. A lab command
// never spends on a provider that was named for the live town.
func (c *Config) KeepRoutesFromFlags() {
	for route, key := range c.routeKeys {
		if !c.flagged(key) {
			delete(c.Routes, route)
		}
	}
	if _, named := c.Routes[minds.Route{}]; !named {
		c.Routes[minds.Route{}] = minds.Offline
	}
}

// KeepInterviewRoute leaves one route: to the mind that a flag names, or else to the provider
// that the settings name for interviews, which only the lab holds.
func (c *Config) KeepInterviewRoute(who world.Key) {
	name := c.Routes[minds.Route{}]
	if !c.flagged("mind") {
		name = cmp.Or(c.Routes[minds.Route{Who: who, Kind: world.CueInterview}], c.Routes[minds.Route{Kind: world.CueInterview}], minds.Offline)
	}
	c.Routes = minds.Routes{{}: name}
}

func (c *Config) flagged(key string) bool { return strings.HasPrefix(c.Where(key), "--") }

// Overridden reports whether a flag or a variable gives a setting, and not only a file.
func (c *Config) Overridden(key string) bool {
	return c.flagged(key) || strings.HasPrefix(c.Where(key), variablePrefix)
}
