package config

import (
	"maps"
	"slices"

	"grokbox/minds/provider"
)

// Clients returns a client for each provider that the routes name, and for any other that an
// operator could switch to: one under the tier gate, whose key is at hand. It sends nothing.
func (c *Config) Clients() (clients []*provider.Client, err error) {
	named, gate := c.Routes.Providers(), c.Budget().TierGate
	for _, name := range slices.Sorted(maps.Keys(c.Providers)) {
		if c.Providers[name].Tier > gate {
			continue
		}
		if client, err := c.Client(name); err == nil {
			clients = append(clients, client)
		} else if slices.Contains(named, name) {
			return nil, err
		}
	}
	return clients, nil
}

// Client returns a client for one of Providers. It sends nothing.
func (c *Config) Client(name string) (*provider.Client, error) {
	spec := c.Providers[name]
	key, err := c.secret(spec.KeyEnv)
	if err != nil {
		return nil, err
	}
	client, err := provider.Open(spec, func(string) string { return key })
	if err != nil {
		return nil, problemAt(c.secretsHome(), err.Error())
	}
	return client, nil
}
