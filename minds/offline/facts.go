package offline

import (
	"cmp"
	"slices"
	"strings"

	"grokbox/world"
)

// noteSubjects are the words that the script looks for in a mind's notes to itself.
var noteSubjects = []string{"loop", "corn"}

// Where a bond starts to show in what a bot says.
const (
	trustedAt = 300
	sourAt    = -40
)

// lately is how long a memory colours what a bot says and plans.
const lately = 2 * world.TicksPerDay

// takeStock turns what any cue holds into facts and slots.
func (m *mind) takeStock() {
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
	m.facts.add("mood", string(m.Mood))
	m.facts.add("to", cmp.Or(m.To.String(), "nobody"))
	m.slots.add("here", m.Place.Site().At)
	m.slots.add("reflection", m.Reflection)
	m.regard(m.To)

	for _, memory := range m.Memories {
		if m.current(memory) {
			m.facts.add("knows", string(memory.Tag))
		}
		for _, subject := range noteSubjects {
			if memory.Tag == world.TagNote && strings.Contains(memory.Text, subject) {
				m.facts.add("noted", subject)
			}
		}
	}
	for _, belief := range m.Beliefs {
		if belief.Stance() == world.For {
			m.facts.add("believes", string(belief.Theme))
		}
	}
	for _, notion := range m.Notions {
		if notion.Kind == world.AboutName && notion.Settled {
			m.slots.add("name", notion.Words)
		}
	}
	if n := len(m.Keepsakes); n > 0 {
		m.slots.add("keepsake", m.Keepsakes[m.dice.IntN(n)])
	}
	if n := len(m.Landmarks); n > 0 {
		m.slots.add("landmark", shared(m.Landmarks[m.dice.IntN(n)], m.Tick))
	}
}

// regard adds how the bot stands toward the one that it speaks to, or of.
func (m *mind) regard(other world.Bot) {
	if other == world.Nobody {
		return
	}
	m.slots.add("you", other.Name())
	bond := m.bond(other)
	switch {
	case bond.Familiarity == 0:
		m.facts.add("bond", "new")
	case bond.Affection <= sourAt || m.recalls(other, world.TagQuarrel, world.TagStoodUp):
		m.facts.add("bond", "sour")
	case bond.Rung >= world.CloseFriend:
		m.facts.add("bond", "close")
	case bond.Rung == world.Friend:
		m.facts.add("bond", "friend")
	}
	if bond.Trust >= trustedAt {
		m.facts.add("bond", "trusted")
	}
}

// current reports whether a memory is recent, and still how things stand.
func (m *mind) current(memory world.Memory) bool {
	return m.Tick-memory.Tick < lately && !m.overtaken(memory)
}

func (m *mind) bond(other world.Bot) world.Bond {
	if other == world.Nobody {
		return world.Bond{}
	}
	return *m.Bonds.Of(other)
}

// recalls reports whether something of one of these kinds passed with another in the last day.
func (m *mind) recalls(other world.Bot, tags ...world.Tag) bool {
	return slices.ContainsFunc(m.Memories, func(memory world.Memory) bool {
		return slices.Contains(tags, memory.Tag) && memory.About == other && m.Tick-memory.Tick < world.TicksPerDay
	})
}

// sources returns the first of the cue's memories that matches, as a turn cites it.
func (m *mind) sources(match func(world.Memory) bool) []world.ID {
	for _, memory := range m.Memories {
		if match(memory) {
			return []world.ID{memory.ID}
		}
	}
	return nil
}

// locate fills the slots for the place that a subject names.
func (m *mind) locate(place world.Place) {
	if place != "" {
		m.slots.add("place", place.Site().Name)
		m.slots.add("at", place.Site().At)
	}
}

// quote fills the slots for a rumor's words. Only a clause in one part reads after "if" or "whether".
func (m *mind) quote(rumor string) {
	if m.slots.add("rumor", rumor); !strings.Contains(rumor, ",") {
		m.slots.add("plain", rumor)
	}
}

// involve notes whom a subject concerns: the listener is "you", and anyone else has a name.
func (m *mind) involve(slot string, bot world.Bot) {
	if bot != world.Nobody && bot == m.To {
		m.facts.add("about", "you")
	} else {
		m.slots.add(slot, bot.Name())
	}
}
