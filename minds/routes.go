package minds

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"grokbox/world"
)

// Offline is the name by which a route picks the offline mind.
const Offline = "offline"

// Review is the kind of cue that screens a model's turn before it is shown. It is asked
// only where a route names it.
const Review world.CueKind = "review"

var routedKinds = []world.CueKind{
	world.CueTalk, world.CueScene, world.CueMutter, world.CuePlan, world.CueReach,
	world.CueSeed, world.CueReflect, world.CueInterview, Review,
}

// Route selects cues by bot, by kind or by both. The zero Route selects them all.
type Route struct {
	Who  world.Bot
	Kind world.CueKind
}

// ParseRoute reads "all", a bot ("glitch"), a kind ("reflect") or both ("glitch.reflect").
func ParseRoute(text string) (Route, error) {
	var route Route
	if strings.EqualFold(text, route.String()) {
		return route, nil
	}
	for part := range strings.SplitSeq(strings.ToLower(text), ".") {
		bot, err := world.ParseBot(part)
		switch kind := world.CueKind(part); {
		case err == nil && route.Who == world.Nobody:
			route.Who = bot
		case slices.Contains(routedKinds, kind) && route.Kind == "":
			route.Kind = kind
		default:
			return Route{}, fmt.Errorf("%q is not a route: use all, a bot %v, a kind of cue %v, or both, as in glitch.reflect",
				text, world.Bots, routedKinds)
		}
	}
	return route, nil
}

// String returns the route as ParseRoute reads it.
func (r Route) String() string {
	return cmp.Or(strings.Trim(r.Who.String()+"."+string(r.Kind), "."), "all")
}

// Routes give each route the name of a provider, or Offline. `mind = "grok"` is Routes{{}: "grok"}.
type Routes map[Route]string

// Provider returns who answers a bot's cues of one kind. The narrowest route wins, and
// a bot's before a kind's, so that a bot routed offline never spends.
func (r Routes) Provider(who world.Bot, kind world.CueKind) string {
	like := kind
	switch kind {
	case Review:
		return cmp.Or(r[Route{who, kind}], r[Route{Kind: kind}], Offline)
	case world.CueScene, world.CueMutter:
		like = world.CueTalk
	}
	return cmp.Or(r[Route{who, kind}], r[Route{who, like}], r[Route{Who: who}],
		r[Route{Kind: kind}], r[Route{Kind: like}], r[Route{}], Offline)
}

// Providers returns the names of the providers that some cue would go to, sorted.
func (r Routes) Providers() []string {
	used := map[string]bool{}
	for _, who := range world.Bots {
		for _, kind := range routedKinds {
			used[r.Provider(who, kind)] = true
		}
	}
	delete(used, Offline)
	return slices.Sorted(maps.Keys(used))
}

// modelled reports whether any of the town's own cues goes to a model.
func (r Routes) modelled() bool {
	for _, who := range world.Bots {
		for _, kind := range routedKinds {
			if kind != Review && kind != world.CueInterview && r.Provider(who, kind) != Offline {
				return true
			}
		}
	}
	return false
}

// Routes returns a copy of the routes in force.
func (m *Minds) Routes() Routes {
	m.mu.Lock()
	defer m.mu.Unlock()
	return maps.Clone(m.routes)
}

// Providers returns every name that SetRoute accepts, Offline first.
func (m *Minds) Providers() []string {
	return append([]string{Offline}, slices.Sorted(maps.Keys(m.providers))...)
}

// SetRoute sends a route's cues to the named provider, from the next cue on.
// An empty name removes the route.
func (m *Minds) SetRoute(route Route, name string) error {
	if names := m.Providers(); name != "" && !slices.Contains(names, name) {
		return fmt.Errorf("route %s: no provider %q is set up: use one of %s, or add it to the configuration and restart",
			route, name, strings.Join(names, ", "))
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.routes[route] = name; name == "" {
		delete(m.routes, route)
	}
	return nil
}

func (m *Minds) routesOf(cue *world.Cue) (route, reviewer string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.routes.Provider(cue.Who, cue.Kind), m.routes.Provider(cue.Who, Review)
}
