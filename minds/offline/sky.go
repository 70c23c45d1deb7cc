package offline

import (
	"cmp"

	"grokbox/world"
)

const fair = "fair"

func names[T ~string](list []T) []string {
	return world.Mapped(list, func(item T) string { return string(item) })
}

// lookUp adds the facts of the sky. A town without one has no weather, not even fair.
func (m *moment) lookUp() {
	if m.Sky.Season != "" {
		m.facts.add("season", string(m.Sky.Season))
		m.facts.add("weather", cmp.Or(string(m.Sky.Weather), fair))
	}
	for _, tag := range m.Weathered {
		m.facts.add("seen", string(tag))
	}
}
