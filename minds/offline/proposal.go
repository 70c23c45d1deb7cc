package offline

import (
	"slices"
	"strings"
	"unicode"

	"grokbox/world"
)

// propose puts forward a new rule or name, or presses one that the bot already backs.
func (m *mind) propose() utterance {
	kind := string(m.Subject.Topic)
	subject := world.Subject{Topic: m.Subject.Topic, Stance: world.For}
	if notion, ok := m.Notion(m.Subject.ID); ok {
		m.entertain(notion)
		subject.ID = notion.ID
		heading := kind + " again"
		if notion.Settled && notion.Kind == world.AboutName {
			heading = "name settled"
		}
		return m.say(m.pickFresh(m.pool(heading), nil), kind, world.Propose).about(subject)
	}
	l := m.pickFresh(m.pool(kind), func(l *line) bool {
		return (m.To != world.Nobody || !l.pointed) && !slices.ContainsFunc(m.Notions, func(n world.Notion) bool { return strings.EqualFold(n.Words, l.words) })
	})
	if l == nil {
		return utterance{}
	}
	if subject.Words = l.words; subject.Topic == world.AboutRule {
		subject.Words = withFirst(l.words, unicode.ToLower) // a clause, wherever it stood in the line
	}
	m.slots.add("words", subject.Words)
	m.facts.add("notion", "new")
	return m.say(l, kind, world.Propose).about(subject)
}

func (m *mind) entertain(notion world.Notion) {
	m.slots.add("words", notion.Words)
	if notion.Stance != world.Unsure {
		m.facts.add("notion", "known")
	}
	if notion.Settled {
		m.facts.add("notion", "settled")
	}
	if notion.By == m.Who {
		m.facts.add("notion", "own")
	} else {
		m.involve("by", notion.By)
	}
}

// judge takes a stance on a rule or a name. A mind that is made up is slow to change.
func (m *mind) judge(heard world.Heard) utterance {
	notion, ok := m.Notion(heard.Subject.ID)
	if !ok {
		return utterance{}
	}
	m.entertain(notion)
	bent := m.temperament().rule
	if notion.Kind == world.AboutName {
		bent = m.temperament().name
	}
	stance := stanceOf(bent + m.taste(notion.ID, 30) + m.sway(heard.Who) + 25*int(notion.Stance) + m.whim(15))

	l := m.pick(m.repliesTo(heard), near(stance))
	if coined := m.script.coining[world.Fingerprint(notion.Words)]; l == nil && coined != nil && notion.Stance == world.Unsure {
		l = m.pickFresh(coined.replies, func(l *line) bool { return near(stance)(l) && (m.To == notion.By || !l.pointed) })
	}
	if l == nil {
		l = m.pick(m.pool("judge "+string(notion.Kind)), taking(stance))
	}
	u := m.say(l, "judge", world.Answer).about(world.Subject{Topic: notion.Kind, ID: notion.ID, Stance: stance})
	if u.Move == world.Answer {
		u.Move = [...]world.Move{world.Refuse, world.Doubt, world.Accept}[u.Subject.Stance-world.Against]
	}
	return u
}
