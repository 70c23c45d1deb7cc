package config

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"grokbox/minds"
	"grokbox/minds/provider"
	"grokbox/sshd"
)

// settle checks the settings that only make sense together.
func (c *Config) settle() error {
	if limit, low := errors.AsType[*sshd.LimitError](c.Limits.Check()); low {
		return c.problem("limits."+limit.Name, "limits.%v", limit)
	}
	if c.webhook != "" && c.webhookEnv != "" {
		return c.problem("webhook_env", "webhook and webhook_env are both set: keep one of the two")
	}
	if (c.NATS.Cert == "") != (c.NATS.Key == "") {
		return problemAt(cmp.Or(c.Where("nats.tls_cert"), c.Where("nats.tls_key")), "nats.tls_cert and nats.tls_key go together: set both")
	}
	if review := (minds.Route{Kind: minds.Review}); c.Routes[review] == minds.Offline {
		return c.problem(c.routeKeys[review], "the offline mind cannot review: name a provider, or remove %s", c.routeKeys[review])
	}
	if err := c.resolveProviders(); err != nil {
		return err
	}
	return c.checkRoutes()
}

func (c *Config) resolveProviders() error {
	for _, name := range slices.Sorted(maps.Keys(c.settings)) {
		spec, err := provider.Resolve(name, *c.settings[name])
		if err != nil {
			return problemAt(c.blame(name, err.Error()), err.Error())
		}
		c.Providers[name] = spec
	}
	return nil
}

// blame finds the line of a provider's table that a complaint is about: the first setting that
// it names, or else the top of the table.
func (c *Config) blame(name, complaint string) (where string) {
	complaint = strings.TrimPrefix(complaint, `provider "`+name+`"`)
	earliest := len(complaint)
	for _, e := range c.given {
		if len(e.key) < 2 || e.key[0] != "providers" || e.key[1] != name {
			continue
		}
		if at := strings.Index(complaint, " "+e.key[len(e.key)-1]+" "); at >= 0 && at < earliest {
			where, earliest = e.where, at
		}
		where = cmp.Or(where, e.where)
	}
	return where
}

func (c *Config) checkRoutes() error {
	for _, route := range c.sortedRoutes() {
		key := c.routeKeys[route]
		spec, known := c.Providers[c.Routes[route]]
		switch {
		case c.Routes[route] == minds.Offline:
		case !known:
			choices := strings.Join(slices.Sorted(maps.Keys(c.Providers)), ", ")
			return c.problem(key, "%s must be offline or a provider (%s): describe any other under [providers.NAME]", key, choices)
		case c.tierGate != nil && spec.Tier > *c.tierGate:
			return c.problem(key, "%s is %s, above the tier_gate of %s (%s): name a cheaper provider, or raise the gate",
				spec.Name, spec.Tier, c.tierGate, c.Where("budget.tier_gate"))
		}
	}
	return nil
}
