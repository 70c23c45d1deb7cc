package offline

import (
	"slices"
	"strings"
	"unicode"

	"grokbox/world"
)

// propose puts forward a new rule or name, or presses one that the person already backs.
func (m *moment) propose() utterance {
	kind := string(m.Subject.Topic)
	subject := world.Subject{Topic: m.Subject.Topic, Stance: world.For}
	if opinion, ok := m.Opinion(m.Subject.ID); ok {
		m.entertain(opinion)
		subject.ID = opinion.ID
		heading := kind + " again"
		if opinion.Settled && opinion.Kind == world.AboutName {
			heading = "name settled"
		}
		return m.say(m.pickFresh(m.pool(heading), nil), kind, world.Propose).about(subject)
	}
	l := m.pickFresh(m.pool(kind), func(l *line) bool {
		return (m.To != world.Nobody || !l.pointed) && !slices.ContainsFunc(m.Opinions, func(n world.Opinion) bool { return strings.EqualFold(n.Words, l.words) })
	})
	if l == nil {
		return utterance{}
	}
	if subject.Words = l.words; subject.Topic == world.AboutRule {
		subject.Words = world.WithFirst(l.words, unicode.ToLower) // a clause, wherever it stood in the line
	}
	m.slots.add("words", subject.Words)
	m.facts.add("notion", "new")
	return m.say(l, kind, world.Propose).about(subject)
}

func (m *moment) entertain(opinion world.Opinion) {
	m.slots.add("words", opinion.Words)
	if opinion.Stance != world.Unsure {
		m.facts.add("notion", "known")
	}
	if opinion.Settled {
		m.facts.add("notion", "settled")
	}
	if opinion.By == m.Who {
		m.facts.add("notion", "own")
	} else {
		m.involve("by", opinion.By)
	}
}

// judge takes a stance on a rule or a name. A mind that is made up is slow to change.
func (m *moment) judge(heard world.Heard) utterance {
	opinion, ok := m.Opinion(heard.Subject.ID)
	if !ok {
		return utterance{}
	}
	m.entertain(opinion)
	bent := m.leaning().Rule
	if opinion.Kind == world.AboutName {
		bent = m.leaning().Name
	}
	stance := stanceOf(bent + m.taste(opinion.ID, 30) + m.sway(heard.Who) + 25*int(opinion.Stance) + m.whim(15))

	l := m.pick(m.repliesTo(heard), near(stance))
	if coined := m.script.coining[world.Fingerprint(opinion.Words)]; l == nil && coined != nil && opinion.Stance == world.Unsure {
		l = m.pickFresh(coined.replies, func(l *line) bool { return near(stance)(l) && (m.To == opinion.By || !l.pointed) })
	}
	if l == nil {
		l = m.pick(m.pool("judge "+string(opinion.Kind)), taking(stance))
	}
	u := m.say(l, "judge", world.Answer).about(world.Subject{Topic: opinion.Kind, ID: opinion.ID, Stance: stance})
	if u.Move == world.Answer {
		u.Move = [...]world.Move{world.Refuse, world.Doubt, world.Accept}[u.Subject.Stance-world.Against]
	}
	return u
}
