package offline

import "grokbox/world"

// plan chooses what to do with a stretch of the day. In the script a plan's text is its reason.
func (m *moment) plan() world.Turn {
	m.room = world.MaxLine
	if promise, ok := m.Promise(m.Subject.ID); ok {
		return m.weighPromise(promise).Turn
	}
	if belief, ok := m.Belief(m.Subject.ID); ok && m.Plan.Invited {
		return m.weighInvitation(belief)
	} else if ok {
		sources := m.hold(belief)
		m.quote(belief.Words)
		u := m.decide(m.pick(m.pool("plan rumor"), taking(belief.Stance())))
		u.Go, u.Sources = belief.Place, sources
		return u.Turn
	}
	m.facts.add("stretch", stretchOf(m.Plan.From))
	leader := m.surest()
	m.slots.add("sure", m.called(leader))
	u := m.decide(m.pick(m.pool("plan"), nil))
	if u.line != nil && u.line.follows {
		u.Follow = leader
	}
	return u.Turn
}

func stretchOf(from world.Tick) string {
	switch hour := from.Hour(); {
	case hour < 12:
		return "morning"
	case hour < 18:
		return "afternoon"
	}
	return "evening"
}

// decide makes a turn of a plan. A line indented under the plan is said aloud.
func (m *moment) decide(plan *line) utterance {
	if plan == nil {
		return utterance{}
	}
	u := utterance{line: plan, Turn: world.Turn{Thought: plan.fill(m.slots), Go: plan.goes, Sleep: plan.sleeps, Sources: m.grounds(plan)}}
	if plan.recalls {
		u.Remember, u.Importance = u.Thought, noteImportance
	}
	m.room = world.MaxBubble
	if aloud := m.pickFresh(plan.replies, nil); aloud != nil {
		u.Say, u.Shape, u.Move, u.Subject = aloud.fill(m.slots), aloud.shape, world.Claim, aloud.subject()
	}
	return u
}

// noteImportance keeps a broken habit in mind for a few days, so that it can become a habit too.
const noteImportance = 7

// surest returns whoever has lately seemed most sure of things: the trusted, the bringer of firm
// news, and the one who was worth following before.
func (m *moment) surest() world.Key {
	leader, highest := world.Nobody, 0
	for _, contact := range m.about() {
		other, score := contact.With, contact.Trust/15+m.whim(15)
		for _, belief := range m.Beliefs {
			if belief.From == other {
				score += belief.Firmness / 5
			}
		}
		if m.recalls(other, world.TagFollowed) {
			score += 15
		}
		if leader == world.Nobody || score > highest {
			leader, highest = other, score
		}
	}
	return leader
}

// reach sets off to find the likeliest company.
func (m *moment) reach() world.Turn {
	m.room = world.MaxLine
	u := m.decide(m.pick(m.pool("reach"), nil))
	u.Follow = m.To
	return u.Turn
}
