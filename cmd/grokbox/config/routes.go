package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"grokbox/minds"
	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/tomlfile"
)

// route is a setting that names a mind.
func (c *Config) route(key string, route minds.Route) setting {
	return setting{key, func(v value) (err error) {
		if alias := c.routeKeys[route]; alias != "" && alias != key && v.kind != untyped {
			return fmt.Errorf("left out, since %s sets the same route", alias)
		}
		c.routeKeys[route] = key
		c.Routes[route], err = name[string](v)
		return err
	}}
}

func (c *Config) routesByKind(table string, who world.Key) schema {
	return world.Mapped(minds.Kinds, func(kind world.CueKind) setting {
		return c.route(table+string(kind), minds.Route{Who: who, Kind: kind})
	})
}

// routeSettings takes each name under [routes] that is no kind of cue for a person's. [Config.Cast]
// checks that, once the town is known.
func (c *Config) routeSettings() (s schema) {
	declared := map[string]bool{}
	for _, e := range c.given {
		if len(e.key) < 2 || e.key[0] != "routes" || isKind(e.key[1]) || declared[e.key[1]] {
			continue
		}
		if who, table := world.KeyOf(e.key[1]), e.key[:2].String(); who != world.Nobody {
			s = append(s, c.route(table, minds.Route{Who: who}), c.route(table+".mind", minds.Route{Who: who}))
			s, declared[e.key[1]] = append(s, c.routesByKind(table+".", who)...), true
		}
	}
	return s
}

func isKind(name string) bool { return slices.Contains(minds.Kinds, world.CueKind(name)) }

// routeKey returns the key that the end of a variable stands for: OLD_TOM_PLAN is routes.old_tom.plan.
func routeKey(variable string) string {
	variable = strings.ToLower(variable)
	if i := strings.LastIndexByte(variable, '_'); i > 0 && (isKind(variable[i+1:]) || variable[i+1:] == "mind") {
		return "routes." + variable[:i] + "." + variable[i+1:]
	}
	return "routes." + variable
}

// Cast fits the routes to the town that is to run. One file serves all of a user's towns, so a route
// for somebody who lives elsewhere is dropped. Any other name is a slip.
func (c *Config) Cast(p *pack.Pack, dormant, livesElsewhere func(name world.Key) bool) error {
	var problems tomlfile.Problems
	for _, route := range c.sortedRoutes() {
		key, provider := c.routeKeys[route], c.Routes[route]
		if route.Who == world.Nobody {
			continue
		}
		delete(c.Routes, route)
		who := p.Called(route.Who)
		if who == world.Nobody && p.Population != nil && dormant(route.Who) {
			who = route.Who
		}
		fitted := minds.Route{Who: who, Kind: route.Kind}
		_, twice := c.Routes[fitted]
		switch {
		case who == world.Nobody && !c.flagged(key) && livesElsewhere(route.Who):
		case who == world.Nobody:
			choices := world.Mapped(p.Cast(), func(c *pack.Character) string { return string(c.Key) })
			choices = append(choices, world.Mapped(minds.Kinds, func(kind world.CueKind) string { return string(kind) })...)
			problems.Add(c.problem(key, "there is no setting %s, since %s has no such person or kind of cue: %s", key, p.Name, tomlfile.Suggest(string(route.Who), choices)))
		case twice:
			problems.Add(c.problem(key, "%s and %s set the same route: keep one of the two", key, c.routeKeys[fitted]))
		default:
			c.Routes[fitted], c.routeKeys[fitted] = provider, key
		}
	}
	return problems.Err()
}

func (c *Config) sortedRoutes() []minds.Route {
	return slices.SortedFunc(maps.Keys(c.Routes), func(a, b minds.Route) int { return strings.Compare(c.routeKeys[a], c.routeKeys[b]) })
}
