package offline

import (
	"cmp"
	"slices"
	"strings"

	"grokbox/world"
)

// interview answers a question in free text: about another person, from a memory that shares its words,
// from the script's own answers, or else by owning up to not knowing.
func (m *moment) interview() world.Turn {
	m.room = world.MaxLine
	asked := world.Words(m.Question)
	for _, word := range asked {
		m.facts.add("asks", word)
	}
	if other := m.named(asked); other != world.Nobody {
		m.regard(other)
		return m.answer("interview other", m.sources(func(memory world.Memory) bool { return memory.About == other }))
	}
	if memory, ok := m.closest(asked); ok {
		return m.answer("interview memory", []world.ID{memory.ID})
	}
	if len(m.Beliefs) > 0 {
		firmest := slices.MaxFunc(m.Beliefs, func(a, b world.Belief) int { return cmp.Compare(a.Firmness, b.Firmness) })
		sources := m.hold(firmest)
		m.slots.add("rumor", firmest.Words)
		if turn := m.answer("interview rumor", sources); turn.Say != "" {
			return turn
		}
	}
	latest := m.sources(func(memory world.Memory) bool { return memory.Kind != world.Reflected })
	if turn := m.answer("interview", latest); turn.Say != "" {
		return turn
	}
	return m.answer("interview blank", latest)
}

// answer says a line from a pool, and cites the memory at hand if the line draws on it.
func (m *moment) answer(heading string, sources []world.ID) world.Turn {
	for _, id := range sources {
		memory, _ := m.Memory(id)
		m.consider(memory)
	}
	pool := m.pool(heading)
	l := cmp.Or(m.pick(pool, func(l *line) bool { return !slices.Contains(m.Recent, l.fill(m.slots)) }), m.pick(pool, nil))
	if l != nil && !slices.Contains(l.parts, "memory") && !slices.Contains(l.parts, "rumor") {
		sources = nil
	}
	return m.say(l, "interview", world.Answer).about(world.Subject{}, sources...).Turn
}

// named returns the first of the others that a question mentions or, if it asks after friends, the dearest.
func (m *moment) named(asked []string) world.Key {
	for _, word := range asked {
		if other, ok := world.Find(m.Others, func(c world.Contact) bool { return slices.Contains(world.Words(c.Name), word) }); ok {
			return other.With
		}
	}
	if len(m.Others) > 0 && (slices.Contains(asked, "friend") || slices.Contains(asked, "friends") || slices.Contains(asked, "trust")) {
		return slices.MaxFunc(m.Others, func(a, b world.Contact) int { return a.Warmth() - b.Warmth() }).With
	}
	return world.Nobody
}

// closest returns the memory that shares the most telling words with a question. What others said
// in passing is left out, since it shares words with anything.
func (m *moment) closest(asked []string) (closest world.Memory, ok bool) {
	asked = slices.DeleteFunc(slices.Clone(asked), func(word string) bool { return len(word) < 3 || slices.Contains(idleWords, word) })
	most := 0
	for _, memory := range m.Memories {
		text, _, _ := strings.Cut(memory.Text, `. "`)
		shared := 0
		if slices.Contains(promiseTags, memory.Tag) {
			text += " promise"
		}
		for _, word := range world.Words(text) {
			if slices.ContainsFunc(asked, func(other string) bool { return stem(other) == stem(word) }) {
				shared++
			}
		}
		if shared > most {
			closest, most = memory, shared
		}
	}
	return closest, most > 0
}

// stem is crude, but lets "doors" find "door" and "promised" find "promise".
func stem(word string) string { return strings.TrimRight(word, "sde") }

var idleWords = strings.Fields(`about all and any anything are been believe but can could did does ever for from had has have
	heard here how into its know like made not now one out place real really remember said see some something tell than that the
	them then there they thing think this today told town called name was were what when where which who why will with would you your`)
