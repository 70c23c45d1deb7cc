package minds

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"grokbox/minds/budget"
	"grokbox/minds/money"
	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/tomlfile"
)

// File is the name by which an operator hands a route back to the configuration.
const File = "file"

// ErrRoute begins the error of a route that cannot be set as it was asked for.
var ErrRoute = errors.New("cannot route")

// routing is the operators' routes laid over the configured ones. It never changes once made.
type routing struct {
	configured, merged Routes
	// yielding are the operators' routes that are older than the settings. As with a cap, the
	// cheaper of the two then holds.
	yielding map[Route]bool
	rank     func(provider string) int
	modelled bool // some cue of the town's goes to a model
}

func (r *routing) provider(who world.Key, kind world.CueKind) string {
	name := r.merged.Provider(who, kind)
	if kind != Review && r.yielding[r.merged.winner(who, kind)] {
		if configured := r.configured.Provider(who, kind); r.rank(configured) < r.rank(name) {
			return configured
		}
	}
	return name
}

// describe names the provider of a person's talk, and then the kinds that go elsewhere.
func (r *routing) describe(who world.Key) string {
	talk := r.provider(who, world.CueTalk)
	words := []string{talk}
	for _, kind := range slices.Concat(townKinds, reviews) {
		if name := r.provider(who, kind); name != talk && (kind != Review || name != Offline) {
			words = append(words, string(kind)+":"+name)
		}
	}
	slices.Sort(words[1:])
	return strings.Join(words, " ")
}

// rank orders providers by how dear they are. One that is not set up may have been paid.
func (m *Minds) rank(name string) int {
	if name == Offline {
		return int(money.Free) - 1
	}
	if client, ready := m.providers[name]; ready {
		return int(client.Tier)
	}
	return int(money.Nano)
}

// lay puts the operators' routes in force.
func (m *Minds) lay(chosen []budget.Route) {
	r := &routing{configured: m.configured, merged: Routes{}, yielding: map[Route]bool{}, rank: m.rank}
	maps.Copy(r.merged, m.configured)
	switched := Routes{}
	for _, c := range chosen {
		route, err := ParseRoute(c.Cues)
		if err != nil || m.pack.Population == nil && !m.knows(route.Who) {
			continue // it is for someone who is not in the town
		}
		// Narrower routes would win over this one, and "all offline" must mean all.
		maps.DeleteFunc(r.merged, func(old Route, _ string) bool { return route.covers(old) })
		switched[route], r.yielding[route] = c.Provider, c.Configured != m.configured.String() || m.overruled[c]
	}
	maps.Copy(r.merged, switched)
	r.modelled = len(r.merged.called(r.provider, townKinds)) > 0
	m.routing.Store(r)
}

// reload takes up the routes that the ledger has now. If it cannot be read, no call goes out anyway.
func (m *Minds) reload() {
	m.switching.Lock()
	defer m.switching.Unlock()
	if chosen, err := m.governor.Routes(); err == nil {
		m.lay(chosen)
	}
}

// Providers returns the names that a route may be set to, Offline first.
func (m *Minds) Providers() []string {
	return append([]string{Offline}, slices.Sorted(maps.Keys(m.providers))...)
}

// Modelled reports whether a person's cues of one kind go to a model.
func (m *Minds) Modelled(who world.Key, kind world.CueKind) bool {
	return m.routing.Load().provider(who, kind) != Offline
}

// InUse returns the providers that the routes in force name for the town, sorted.
func (m *Minds) InUse() []string {
	r := m.routing.Load()
	return r.merged.called(r.provider, slices.Concat(townKinds, reviews, conversing))
}

func (m *Minds) knows(who world.Key) bool {
	known := who == world.Nobody || m.pack.Character(who) != nil
	if known || m.pack.Population == nil || m.directory == nil {
		return known
	}
	dossier, _ := m.directory.Dossier(context.Background(), who) // one who cannot be read is refused
	return dossier != nil
}

func (m *Minds) checkProvider(route Route, name string) error {
	if names := m.Providers(); !slices.Contains(names, name) {
		return fmt.Errorf("%w %s: no provider %q is set up: use one of %s, or add it to the configuration and restart",
			ErrRoute, route, name, strings.Join(names, ", "))
	}
	return nil
}

// SetRoute is an operator's order to send some cues to the named provider, or with File to where
// they are configured to go. It replaces the narrower routes, outlasts restarts, and is returned in words.
func (m *Minds) SetRoute(operator string, route Route, name string) (string, error) {
	if !m.knows(route.Who) {
		choices := world.Mapped(m.pack.Cast(), func(c *pack.Character) string { return string(c.Key) })
		choices = append(choices, world.Mapped(Kinds, func(kind world.CueKind) string { return string(kind) })...)
		return "", fmt.Errorf("%w %s, which is no person or kind of cue: %s", ErrRoute, route, tomlfile.Suggest(string(route.Who), append(choices, "all")))
	}
	m.switching.Lock()
	defer m.switching.Unlock()
	before, err := m.governor.Routes()
	if err != nil {
		return "", err
	}
	var chosen []budget.Route
	for _, c := range before {
		switch old, err := ParseRoute(c.Cues); {
		case err != nil, route.covers(old):
		case name == File && old.covers(route):
			return "", fmt.Errorf("%w %s as configured while an operator's route for %s stands: hand that back, or name a provider", ErrRoute, route, old)
		default:
			chosen = append(chosen, c)
		}
	}
	done := fmt.Sprintf("Route %s is as configured again.", route)
	order := budget.Route{Cues: route.String(), Provider: name, SetBy: operator, Configured: m.configured.String()}
	if name != File {
		if err := m.checkProvider(route, name); err != nil {
			return "", err
		}
		chosen, done = append(chosen, order), fmt.Sprintf("Route %s goes to %s, until `route %[1]s %[3]s`.", route, name, File)
	}
	if err := m.governor.SetRoutes(operator, done, chosen); err != nil {
		return "", err
	}
	delete(m.overruled, order)
	m.lay(chosen)
	return done, nil
}
