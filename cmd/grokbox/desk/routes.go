package desk

import (
	"fmt"
	"slices"
	"strings"

	"grokbox/minds"
	"grokbox/tui/admin"
	"grokbox/world"
)

func (c controls) Route(cues, provider string) (string, error) {
	m := c.desk.Minds
	if m == nil {
		return "", admin.ErrNotRunning
	}
	provider = strings.ToLower(provider)
	route, err := minds.ParseRoute(cues)
	if err != nil {
		return "", admin.Mistaken(err)
	}
	if provider == "" {
		return "", admin.Mistaken(fmt.Errorf("name a provider: one of %s", strings.Join(m.Providers(), ", ")))
	}
	if err := m.SetRoute(route, provider); err != nil {
		return "", admin.Mistaken(err)
	}
	// Narrower routes would win over this one, and "all offline" must mean all.
	for old := range m.Routes() {
		if covers(route, old) {
			_ = m.SetRoute(old, "") // removing cannot fail
		}
	}
	return c.audited("route", fmt.Sprintf("Route %s goes to %s until the next start.", route, provider))
}

// covers reports whether narrow is a part of wide. A reviewer is a part of no
// wider route, so switching minds never switches the screening off.
func covers(wide, narrow minds.Route) bool {
	return wide != narrow &&
		(wide.Who == world.Nobody || wide.Who == narrow.Who) &&
		(wide.Kind == narrow.Kind || wide.Kind == "" && narrow.Kind != minds.Review)
}

// routeOf names the provider of a bot's talk, and then the kinds that go elsewhere.
func routeOf(bot world.Bot, routes minds.Routes) string {
	talk := routes.Provider(bot, world.CueTalk)
	var others []string
	for route := range routes {
		if kind := route.Kind; kind != "" && routes.Provider(bot, kind) != talk && (route.Who == world.Nobody || route.Who == bot) {
			others = append(others, fmt.Sprintf("%s:%s", kind, routes.Provider(bot, kind)))
		}
	}
	slices.Sort(others)
	return strings.Join(append([]string{talk}, slices.Compact(others)...), " ")
}
