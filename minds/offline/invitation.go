package offline

import "grokbox/world"

// prior is what an invitation is up against when it falls in hours of work or sleep.
const prior = 20

// weighInvitation decides whether to go, as for any favour, and the more readily the more it is believed.
func (m *moment) weighInvitation(belief world.Belief) world.Turn {
	score := m.leaning().Favour + belief.Firmness - openMinded + m.whim(40)
	if belief.From != world.Nobody {
		score += m.sway(belief.From)
	}
	if c := m.pack.Character(m.Who); c != nil {
		if habit := c.SlotAt(belief.Due); habit.Place != belief.Place && (habit.Doing == world.Working || habit.Doing == world.Sleeping) {
			score -= prior
		}
	}
	sources, stance := m.hold(belief), world.Against
	if score >= 0 {
		stance = world.For
	}
	turn := m.decide(m.pick(m.pool("plan invitation"), taking(stance))).Turn
	if turn.Sources, turn.Go = sources, ""; stance == world.For {
		turn.Go = belief.Place
	}
	return turn
}
