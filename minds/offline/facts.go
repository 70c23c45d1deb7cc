package offline

import (
	"cmp"
	"slices"
	"strings"

	"grokbox/world"
)

// Where a bond starts to show in what a person says.
const (
	trustedAt = 300
	sourAt    = -40
)

// lately is how long a memory colours what a person says and plans.
const lately = 2 * world.TicksPerDay

// takeStock turns what any cue holds into facts and slots.
func (m *moment) takeStock() {
	if m.Doing != world.Walking || m.To != world.Nobody { // a walker will be gone before the line is out
		m.facts.add("at", string(m.Place))
	}
	m.facts.add("doing", string(m.Doing))
	m.facts.add("time", partOfDay(m.Tick))
	m.facts.add("time", finerTime(m.Tick))
	if m.Tick.Night() {
		m.facts.add("time", "dark")
	}
	if m.Tick.Day() == 1 {
		m.facts.add("time", "first-day")
	}
	m.lookUp()
	for _, trait := range m.Traits {
		m.facts.add("grown", string(trait.Manner))
	}
	m.facts.add("mood", string(m.Mood))
	m.facts.add("to", cmp.Or(string(m.To), "nobody"))
	listener := m.Other(m.To)
	m.facts.add("to", m.script.keyOf(listener.Temperament))
	for _, role := range listener.Roles {
		m.facts.add("to", m.script.keyOf(role))
	}
	m.slots.add("here", m.site(m.Place).At)
	m.slots.add("reflection", m.Reflection)
	m.regard(m.To)

	for _, memory := range m.Memories {
		if m.current(memory) {
			m.facts.add("knows", string(memory.Tag))
		}
		for _, subject := range m.pack.Script.Noted {
			if memory.Tag == world.TagNote && strings.Contains(memory.Text, subject) {
				m.facts.add("noted", subject)
			}
		}
	}
	for _, belief := range m.Beliefs {
		if belief.Stance() == world.For {
			m.facts.add("believes", string(belief.Theme))
			if belief.With.Has(m.To) && !strings.Contains(belief.Words, ",") { // it is no news, so saying it spreads nothing
				m.slots.add("belief", belief.Words)
			}
		}
	}
	for _, opinion := range m.Opinions {
		if opinion.Kind == world.AboutName && opinion.Settled {
			m.slots.add("name", opinion.Words)
		} else if opinion.Kind == world.AboutRule && opinion.Stance == world.For {
			m.slots.add("rule", opinion.Words)
		}
	}
	if n := len(m.Keepsakes); n > 0 {
		m.slots.add("keepsake", m.Keepsakes[m.dice.IntN(n)])
	}
	if n := len(m.Landmarks); n > 0 {
		m.slots.add("landmark", m.shared(m.Landmarks[m.dice.IntN(n)]))
	}
}

// regard adds how the person stands toward the one that it speaks to, or of.
func (m *moment) regard(other world.Key) {
	if other == world.Nobody {
		return
	}
	m.slots.add("you", m.called(other))
	bond := m.bond(other)
	switch {
	case bond.Familiarity == 0:
		m.facts.add("bond", "new")
	case bond.Affection <= sourAt || bond.Rift != 0 || m.recalls(other, world.TagQuarrel, world.TagStoodUp):
		m.facts.add("bond", "sour")
	case bond.Rung >= world.CloseFriend:
		m.facts.add("bond", "close")
	case bond.Rung == world.Friend:
		m.facts.add("bond", "friend")
	}
	if bond.Rift != 0 {
		m.facts.add("bond", "rift")
	}
	if bond.Rung >= world.RomanticInterest {
		m.facts.add("bond", "sweetheart")
	}
	if bond.Trust >= trustedAt {
		m.facts.add("bond", "trusted")
	}
}

// current reports whether a memory is recent, and still how things stand.
func (m *moment) current(memory world.Memory) bool {
	return m.Tick-memory.Tick < lately && !m.overtaken(memory)
}

func (m *moment) bond(other world.Key) world.Bond { return m.Other(other).Bond }

// recalls reports whether something of one of these kinds passed with another in the last day.
func (m *moment) recalls(other world.Key, tags ...world.Tag) bool {
	return slices.ContainsFunc(m.Memories, func(memory world.Memory) bool {
		return slices.Contains(tags, memory.Tag) && memory.About == other && m.Tick-memory.Tick < world.TicksPerDay
	})
}

// sources returns the first of the cue's memories that matches, as a turn cites it.
func (m *moment) sources(match func(world.Memory) bool) []world.ID {
	for _, memory := range m.Memories {
		if match(memory) {
			return []world.ID{memory.ID}
		}
	}
	return nil
}

// locate fills the slots for the place that a subject names.
func (m *moment) locate(place world.Place) {
	if place != "" {
		m.slots.add("place", m.site(place).Name)
		m.slots.add("at", m.site(place).At)
	}
}

// quote fills the slots for a rumor's words. Only a clause in one part reads after "if" or "whether".
func (m *moment) quote(rumor string) {
	if m.slots.add("rumor", rumor); !strings.Contains(rumor, ",") {
		m.slots.add("plain", rumor)
	}
}

// involve notes whom a subject concerns: the listener is "you", and anyone else has a name.
func (m *moment) involve(slot string, who world.Key) {
	if who != world.Nobody && who == m.To {
		m.facts.add("about", "you")
	} else {
		m.slots.add(slot, m.called(who))
	}
}
