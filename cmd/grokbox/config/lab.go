package config

import (
	"slices"
	"strings"

	"grokbox/minds"
	"grokbox/minds/budget"
)

// KeepRoutesFromFlags forgets every route that the file or the environment set. A lab command
// never spends on a provider that its own command line does not name.
func (c *Config) KeepRoutesFromFlags() {
	for route, key := range c.routeKeys {
		if !slices.ContainsFunc(c.given, func(e entry) bool { return e.key.String() == key && strings.HasPrefix(e.where, "--") }) {
			delete(c.Routes, route)
		}
	}
	if _, named := c.Routes[minds.Route{}]; !named {
		c.Routes[minds.Route{}] = minds.Offline
	}
}

// HourCap returns the hourly cap that the settings give, which is also a lab run's default limit.
func (c *Config) HourCap() budget.Money {
	if c.Caps.Hour != nil {
		return *c.Caps.Hour
	}
	return budget.DefaultHourCap
}
