package offline

import (
	"slices"

	"grokbox/world"
)

// longParted is how long two must not have talked for it to be worth a remark.
const longParted = 12 * world.TicksPerDay

// situate adds the facts of a town where people come and go: who the speaker is in it, and why both are here.
func (m *moment) situate(listener *world.Profile) {
	m.facts.add("came", m.Card(m.Who).Errand.Kind)
	m.facts.add("you-came", m.Card(m.To).Errand.Kind)
	m.facts.add("trade", string(world.KeyOf(m.Self.Trade)))
	for _, interest := range m.Self.Interests {
		m.facts.add("likes", string(world.KeyOf(interest)))
	}
	for _, circle := range m.Self.Circles {
		if slices.Contains(listener.Circles, circle) {
			m.facts.add("circle", string(world.KeyOf(circle)))
		}
	}
	bond := m.bond(m.To)
	if tie, _ := m.Self.Tie(m.To); tie.Kind == world.Related {
		m.facts.add("bond", "kin")
	}
	if bond.Talked != 0 && m.Tick-bond.Talked >= longParted && bond.Rung <= world.BestFriend {
		m.facts.add("bond", "long-parted")
	}
}
