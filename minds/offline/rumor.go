package offline

import (
	"cmp"
	"slices"
	"strings"

	"grokbox/world"
)

const (
	rewordPercent    = 95 // that a teller puts a rumor in its own manner
	embroiderPercent = 35 // and goes through with it for hearsay, if the wording is anyone's
	openMinded       = 50 // the firmness at which a belief neither helps nor hinders
	cornBias         = 8  // the corn feeds them, so they think well of it
	growerBias       = 25 // and its grower will believe nearly anything of it
	freshNews        = world.TicksPerHour
)

// seed forms the day's rumor, from a theme or from something that happened.
func (m *moment) seed() world.Turn {
	theme := m.pack.Theme(m.Subject.Tag)
	subject := world.Subject{Topic: world.AboutRumor, Tag: theme.Key, Words: m.Subject.Words, Place: m.Subject.Place}
	var sources []world.ID
	if memory, ok := m.Memory(m.Subject.ID); ok {
		m.consider(memory)
		if l := m.pick(m.pool("seed "+string(memory.Tag)), nil); l != nil {
			subject.Tag, subject.Words, sources = cmp.Or(l.theme, memory.Tag), l.parts[0], []world.ID{memory.ID}
			subject.Place = cmp.Or(m.pack.Theme(l.theme).Place, memory.Place)
		}
	}
	if themes := m.pack.Themes; subject.Words == "" && len(themes) > 0 {
		theme = themes[m.dice.IntN(len(themes))]
		subject.Tag, subject.Words, subject.Place = theme.Key, theme.Words, theme.Place
	}
	subject.Stance = stanceOf(10 + m.credulity(subject.Place) + m.whim(60))
	if m.Tick.Day() == 1 {
		subject.Stance = world.For // with nothing else to go on, the first idea is believed and passed on
	}
	m.slots.add("rumor", subject.Words)
	m.facts.add("said", stanceName(subject.Stance))
	occasion := "why seed"
	if sources != nil {
		occasion = "why omen"
	}
	return world.Turn{Subject: subject, Sources: sources, Thought: m.muse(occasion)}
}

func (m *moment) credulity(place world.Place) int {
	switch {
	case !m.pack.Stories.Corn.SetAt(place):
		return m.leaning().Rumor
	case m.pack.Stories.Corn.Casts(m.Who):
		return growerBias
	}
	return m.leaning().Rumor + cornBias
}

// hold adds the facts and slots of a belief, and returns the memory of coming by it.
func (m *moment) hold(belief world.Belief) []world.ID {
	m.locate(belief.Place)
	switch belief.From {
	case world.Nobody:
		m.facts.add("rumor", "own")
	case m.To:
		m.facts.add("rumor", "yours")
	default:
		m.slots.add("from", m.called(belief.From))
	}
	if belief.Ritual {
		m.facts.add("rumor", "ritual")
	}
	if belief.Place == m.Place {
		m.facts.add("rumor", "here")
	}
	if strings.Contains(belief.Words, string(belief.Place)) {
		m.facts.add("rumor", "placed")
	}
	if m.Tick-belief.Since < freshNews {
		m.facts.add("rumor", m.novelty(belief))
	}
	return m.sources(func(memory world.Memory) bool { return memory.Detail == belief.Words })
}

// novelty tells a rumor that has just reached the person, which leaves a memory, from one that has only
// changed its words.
func (m *moment) novelty(belief world.Belief) string {
	if slices.ContainsFunc(m.Memories, func(memory world.Memory) bool { return memory.Tick == belief.Since && memory.Detail == belief.Words }) {
		return "new"
	}
	return "swapped"
}

// tell passes a rumor on or, with nobody there, broods on it.
func (m *moment) tell() utterance {
	belief, ok := m.Belief(m.Subject.ID)
	if !ok {
		return utterance{}
	}
	sources := m.hold(belief)
	subject := world.Subject{Topic: world.AboutRumor, ID: belief.Rumor, Words: belief.Words, Stance: belief.Stance()}
	news := m.To != world.Nobody && !belief.With.Covers(m.Present.With(m.To)...)
	if news && m.rewords(belief) {
		version := m.pick(m.pool("version "+string(belief.Theme)), nil)
		if version != nil && version.parts[0] != belief.Words && (!version.spokenBy(anyone) || belief.From == world.Nobody || m.percent(embroiderPercent)) {
			subject.Words = version.parts[0]
			m.facts.add("rumor", "reworded")
		}
	}
	m.quote(subject.Words)
	if !news {
		heading := "retell"
		if m.To == world.Nobody {
			heading = "brood"
		}
		l := cmp.Or(m.dwell(belief), m.pickFresh(m.pool(heading), taking(subject.Stance)))
		return m.ease(m.say(l, heading, world.Claim).about(subject, sources...))
	}
	l := m.pick(m.pool("tell"), taking(subject.Stance))
	if l == nil {
		m.room = world.MaxLine // a model's rumor may be too long for any frame, and must still get about
		l = m.pick(m.pool("tell"), taking(subject.Stance))
	}
	return m.say(l, "tell", world.Claim).about(subject, sources...)
}

// rewords decides whether to tell a rumor in the person's own manner. Words that were misheard, or that
// a model chose, are passed on as they came, and so is the first telling of one that grew from an event.
func (m *moment) rewords(belief world.Belief) bool {
	if belief.From == world.Nobody && len(belief.With) == 0 {
		return belief.Words == m.pack.Theme(belief.Theme).Words && m.percent(rewordPercent*2/3)
	}
	return m.script.authored(belief.Theme, belief.Words) && m.percent(rewordPercent)
}

// dwell returns a line that takes a rumor further, if the person half believes it and has it right.
func (m *moment) dwell(belief world.Belief) *line {
	if belief.Stance() == world.Against || !m.script.authored(belief.Theme, belief.Words) {
		return nil
	}
	return m.pickFresh(m.pool("dwell "+string(belief.Theme)), m.sayable)
}

// hear takes a stance on a rumor that has just been told.
func (m *moment) hear(told world.Heard) utterance {
	belief, ok := m.Belief(told.Subject.ID)
	if !ok {
		return utterance{}
	}
	sources := m.hold(belief)
	stance := stanceOf(belief.Firmness - openMinded + m.credulity(belief.Place) + m.taste(belief.Rumor, 25) + m.sway(told.Who)/2)
	l := m.reaction(told, belief, stance)
	subject := world.Subject{Topic: world.AboutRumor, ID: belief.Rumor, Stance: stance}
	move := world.Claim
	if l != nil && l.sided && l.stance != world.For {
		move = world.Doubt
	}
	if l == nil || near(stance)(l) {
		return m.say(l, "hear", move).about(subject, sources...)
	}
	m.facts.add("said", "quibble")
	u := m.say(l, "hear", move).about(subject, sources...)
	u.Subject.Stance = world.Unsure // a believer who quibbles has not stopped believing
	return u
}

// reaction returns the most particular thing that the person has to say to a rumor.
func (m *moment) reaction(told world.Heard, belief world.Belief, stance world.Stance) *line {
	if replies := m.repliesTo(told); len(replies) > 0 {
		// The remark takes the rumor for granted. A believer may quibble with it; a doubter goes back to the rumor.
		l := m.pick(replies, func(l *line) bool { return stance == world.For || near(stance)(l) })
		return cmp.Or(l, m.pick(m.pool("demur"), nil))
	}
	m.slots.add("odd", m.script.oddWord(belief.Theme, told.Subject.Words))
	if l := m.pickFresh(m.pool("hear misheard"), near(stance)); l != nil {
		return l
	}
	if belief.Words != told.Subject.Words {
		m.slots.add("mine", belief.Words)
	}
	if m.script.authored(belief.Theme, told.Subject.Words) {
		if l := m.pickFresh(m.pool("hear "+string(belief.Theme)), near(stance)); l != nil {
			return l
		}
	}
	return m.pick(m.pool("hear"), taking(stance))
}

// versions returns every wording that the data gives a theme.
func (s *script) versions(theme world.Tag) []string {
	all := append([]string{s.pack.Theme(theme).Words}, s.omens[theme]...)
	for _, l := range s.pools["version "+string(theme)] {
		all = append(all, l.parts[0])
	}
	return all
}

func (s *script) authored(theme world.Tag, words string) bool {
	return slices.Contains(s.versions(theme), words)
}

// oddWord returns the one word by which a rumor differs from a known wording: what was misheard.
func (s *script) oddWord(theme world.Tag, rumor string) string {
	if s.authored(theme, rumor) {
		return ""
	}
	heard := strings.Fields(rumor)
	for _, version := range s.versions(theme) {
		meant, odd := strings.Fields(version), []string(nil)
		for i := range min(len(meant), len(heard)) {
			if meant[i] != heard[i] {
				odd = append(odd, heard[i])
			}
		}
		if len(meant) == len(heard) && len(odd) == 1 {
			return odd[0]
		}
	}
	return ""
}
