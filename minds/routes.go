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

// townKinds are the kinds of cue that a town itself asks.
var townKinds = []world.CueKind{
	world.CueTalk, world.CueScene, world.CueMutter, world.CuePlan, world.CueReach, world.CueSeed, world.CueReflect, world.CueChoose,
}

// Kinds are all the kinds of cue that a route may name.
var Kinds = append(slices.Clone(townKinds), world.CueInterview, world.CueConverse, Review)

// Route selects cues by person, by kind or by both. The zero Route selects them all.
type Route struct {
	Who  world.Key
	Kind world.CueKind
}

// ParseRoute reads "all", a person's key ("ada"), a kind ("reflect") or both ("ada.reflect").
func ParseRoute(text string) (Route, error) {
	var route Route
	if strings.EqualFold(text, route.String()) {
		return route, nil
	}
	for part := range strings.SplitSeq(strings.ToLower(text), ".") {
		switch kind := world.CueKind(part); {
		case slices.Contains(Kinds, kind) && route.Kind == "":
			route.Kind = kind
		case world.KeyOf(part) != world.Nobody && !slices.Contains(Kinds, kind) && route.Who == world.Nobody:
			route.Who = world.KeyOf(part)
		default:
			return Route{}, fmt.Errorf("%q is not a route: use all, a person, a kind of cue %v, or both, as in NAME.reflect", text, Kinds)
		}
	}
	return route, nil
}

// String returns the route as ParseRoute reads it.
func (r Route) String() string {
	return cmp.Or(strings.Trim(string(r.Who)+"."+string(r.Kind), "."), "all")
}

// covers reports whether narrow is this route or a part of it. A reviewer is a part of no
// wider route, so switching minds never switches the screening off.
func (r Route) covers(narrow Route) bool {
	return (r.Who == world.Nobody || r.Who == narrow.Who) && (r.Kind == narrow.Kind || r.Kind == "" && narrow.Kind != Review)
}

// Routes give each route the name of a provider, or Offline. `mind = "grok"` is Routes{{}: "grok"}.
type Routes map[Route]string

// Provider returns who answers a person's cues of one kind.
func (r Routes) Provider(who world.Key, kind world.CueKind) string {
	return cmp.Or(r[r.winner(who, kind)], Offline)
}

// winner returns the route that decides a cue. The narrowest wins, and a person's before a kind's,
// so that a person routed offline never spends.
func (r Routes) winner(who world.Key, kind world.CueKind) Route {
	like := kind
	if kind == world.CueScene || kind == world.CueMutter || kind == world.CueConverse {
		like = world.CueTalk
	}
	ranked := []Route{{who, kind}, {who, like}, {Who: who}, {Kind: kind}, {Kind: like}, {}}
	if kind == Review {
		ranked = []Route{{who, kind}, {Kind: kind}}
	}
	return ranked[max(slices.IndexFunc(ranked, func(route Route) bool { return r[route] != "" }), 0)]
}

// Providers returns the names of the providers that a town on these routes would call, sorted.
func (r Routes) Providers() []string {
	return r.called(r.Provider, slices.Concat(townKinds, reviews, conversing))
}

var reviews, conversing = []world.CueKind{Review}, []world.CueKind{world.CueConverse}

// called returns the providers that anyone's cues of the given kinds go to, sorted.
func (r Routes) called(provider func(world.Key, world.CueKind) string, kinds []world.CueKind) []string {
	used := map[string]bool{}
	for _, route := range append(slices.Collect(maps.Keys(r)), Route{}) {
		for _, kind := range kinds {
			used[provider(route.Who, kind)] = true
		}
	}
	delete(used, Offline)
	return slices.Sorted(maps.Keys(used))
}

// String lists the routes in order, as in "all=grok reflect=deep".
func (r Routes) String() string {
	var routes []string
	for route, name := range r {
		routes = append(routes, route.String()+"="+name)
	}
	slices.Sort(routes)
	return strings.Join(routes, " ")
}
