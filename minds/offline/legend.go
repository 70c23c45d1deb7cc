package offline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"grokbox/world"
)

const (
	wearPercent    = 30 // that a telling changes something
	disputePercent = 85 // that one who remembers it otherwise says so
)

// The facets of a memory, which telling can change.
const (
	detailFacet = iota
	placeFacet
	weatherFacet
	facets
)

// facet returns one in words, or "" if the memory has none.
func (m *moment) facet(n int, told world.Subject) string {
	switch {
	case n == detailFacet:
		return m.english(spelled, told.Words)
	case n == placeFacet:
		return m.site(told.Place).At
	case m.Sky.Season == "" || m.pack.Language != "" || slices.Contains(vocabulary["seen"], string(told.Tag)):
		return ""
	}
	return map[world.Weather]string{
		world.Fair: "in fine weather", world.Wind: "in a gale", world.Rain: "in the rain", world.Storm: "in a storm", world.Fog: "in fog", world.Snow: "in the snow",
	}[told.Weather]
}

// asTold returns a lasting memory as a subject, with all its facets.
func asTold(memory world.Memory) world.Subject {
	subject := memory.Subject()
	if len(memory.Detail) <= world.MaxWords {
		subject.Words = memory.Detail
	}
	return subject
}

// date fills the slots for when something was.
func (m *moment) date(then world.Tick) {
	m.slots.add("ago", m.when(then))
	m.slots.add("day", strconv.Itoa(then.Day()))
	m.slots.add("days", strconv.Itoa(m.Tick.Day()-then.Day()))
}

// look adds the facts and slots of a lasting memory, among them a clause that tells it.
func (m *moment) look(memory world.Memory) {
	m.consider(memory)
	m.date(memory.Tick)
	if memory.Public || len(memory.Circle) > 1 {
		m.slots.add("weather", m.facet(weatherFacet, memory.Subject()))
	}
	if m.To != world.Nobody && (memory.Public && m.pack.Population == nil || memory.Circle.Has(m.To) || memory.About == m.To) {
		m.facts.add("tale", "ours")
	}
	if len(memory.Circle) > 1 {
		m.facts.add("tale", "placed")
	}
	if memory.Legend.Hearers.Has(m.To) {
		m.facts.add("tale", "again")
	}
	if memory.Legend.Was != "" {
		m.facts.add("tale", "worn")
	}
	if memory.Weather == m.Sky.Weather && memory.Weather != world.Fair {
		m.facts.add("tale", "echo")
	}
	if clause := m.pick(m.pool("then "+string(memory.Tag)), nil); clause != nil {
		m.slots.add("then", clause.fillAfter("when ", m.slots))
	} else if memory.Tag != world.TagPast {
		m.slots.add("past", m.personal(firstSentence(memory.Text)))
	}
}

// hark tells a lasting memory, and now and then improves it.
func (m *moment) hark(memory world.Memory) utterance {
	if m.bond(m.To).Rift == memory.Tick {
		m.look(memory)
		return m.say(m.pick(m.pool("rift"), taking(m.obliges())), "rift", world.Claim).about(memory.Subject(), memory.ID)
	}
	was := memory.Text
	if memory.Legend.Told > 0 && m.percent(wearPercent) {
		memory = m.worn(memory)
	}
	m.look(memory)
	heading := "legend"
	if m.To == world.Nobody {
		heading = "legend alone"
	}
	l := cmp.Or(m.pickFresh(m.pool("legend "+string(memory.Tag)), m.sayable), m.pick(m.pool(heading), nil))
	u := m.say(l, "legend", world.Claim).about(asTold(memory), memory.ID)
	if memory.Text != was {
		u.Retold = memory.Text
	}
	return u
}

// worn returns a memory with one facet changed. Only what happened in company has a place and weather to get wrong.
func (m *moment) worn(memory world.Memory) world.Memory {
	told := asTold(memory)
	switch n := m.dice.IntN(facets); {
	case n == detailFacet || !memory.Public && len(memory.Circle) < 2:
		told.Words = cmp.Or(m.grander(memory), told.Words)
	case n == placeFacet && strings.Contains(memory.Text, m.site(memory.Place).At):
		told.Place = oneOf(m, m.pack.Meetings)
	case m.facet(weatherFacet, told) != "":
		told.Weather = oneOf(m, world.Only(world.Weathers, func(w world.Weather) bool { return slices.Contains(m.Weathered, world.Tag(w)) }))
	}
	return m.retold(memory, told)
}

// grander returns another detail for a memory: a taller tale, a larger number, or another thing of the kind.
func (m *moment) grander(memory world.Memory) string {
	if o := m.pack.Outcome(memory.Tag); o != nil && len(o.Grows) > 0 {
		return o.Grows[min(slices.Index(o.Grows, memory.Detail)+1, len(o.Grows)-1)]
	}
	if n, err := strconv.Atoi(memory.Detail); err == nil {
		return strconv.Itoa(min(n+1+m.dice.IntN(max(n/3, 1)), max(n, 999)))
	}
	if memory.Tag == world.TagGift || memory.Tag == world.TagGave || memory.Tag == world.TagRefused {
		offers := world.Only(m.pool("chat"), func(l *line) bool { return l.move == world.Offer && l.words != "" && !strings.Contains(l.words, "{") })
		return oneOf(m, world.Mapped(offers, func(l *line) string { return world.WithFirst(l.words, unicode.ToLower) }))
	}
	details := m.pack.Chores[memory.Tag].Details
	for _, h := range m.pack.Happenings {
		if h.Tag == memory.Tag {
			details = h.Details
		}
	}
	return oneOf(m, details)
}

// retold returns a memory with the facets of a telling.
func (m *moment) retold(memory world.Memory, told world.Subject) world.Memory {
	if text, found := world.Reworded(memory.Text, memory.Detail, told.Words); found && memory.Detail != "" && told.Words != "" {
		memory.Text, memory.Detail = text, told.Words
	}
	if told.Place != memory.Place && told.Place != "" {
		memory.Text, memory.Place = strings.Replace(memory.Text, m.site(memory.Place).At, m.site(told.Place).At, 1), told.Place
	}
	if told.Weather != memory.Weather {
		before, after := m.inWeather(memory.Subject()), m.inWeather(told)
		memory.Text, memory.Weather = strings.TrimSuffix(memory.Text, before)+after, told.Weather
	}
	return memory
}

func (m *moment) inWeather(told world.Subject) string {
	return " That was " + m.facet(weatherFacet, told) + "."
}

// difference returns a facet that a line spoke of and that another telling has otherwise, as each has it.
func (m *moment) difference(heard world.Heard, other world.Subject) (told, instead string) {
	for n := range facets {
		told, instead = m.facet(n, heard.Subject), m.facet(n, other)
		if told != "" && instead != "" && told != instead && strings.Contains(strings.ToLower(heard.Text), strings.ToLower(told)) {
			return told, instead
		}
	}
	return "", ""
}

// recollect answers one who tells of an old day: from the person's own memory of it, if they have one.
func (m *moment) recollect(heard world.Heard) utterance {
	own, held := world.Find(m.Memories, func(memory world.Memory) bool { return memory.Tick == heard.Subject.Then && memory.Legend != nil })
	if m.bond(heard.Who).Rift == heard.Subject.Then {
		replies := m.repliesTo(heard)
		return m.say(cmp.Or(m.pick(replies, taking(m.obliges())), m.pick(replies, nil)), "rift", world.Answer)
	}
	m.slots.add("detail", m.facet(detailFacet, heard.Subject))
	if heard.Concerns == m.Who {
		m.facts.add("about", "you")
	}
	if m.slots.add("was", m.english(spelled, heard.Before)); heard.Before != "" && strings.Contains(heard.Text, `"`+heard.Subject.Words+`"`) {
		m.slots.add("was", `"`+heard.Before+`"`)
		m.slots.add("detail", `"`+heard.Subject.Words+`"`)
	}
	if heard.Again {
		m.facts.add("tale", "again")
	}
	if l := m.script.shapes[heard.Shape]; held || l != nil && slices.ContainsFunc(l.parts, func(part string) bool { return part == "day" || part == "days" || part == "ago" }) {
		m.date(heard.Subject.Then)
	}
	answer := func(l *line, occasion string) utterance {
		u := m.say(l, occasion, replyMove(heard))
		if held {
			return u.about(asTold(own), own.ID)
		}
		return u
	}
	if held {
		m.facts.add("tale", "ours")
		m.slots.add("memory", own.Text)
		if told, instead := m.difference(heard, asTold(own)); told != "" && m.percent(disputePercent) {
			m.slots.add("told", told)
			m.slots.add("instead", instead)
			if l := m.pick(m.pool("dispute"), nil); l != nil {
				u := answer(l, "dispute")
				u.Move, u.Subject.Stance = world.Doubt, world.Against
				return u
			}
		}
	} else if l := m.script.shapes[heard.Shape]; heard.Concerns == m.Who && !slices.Contains(promiseTags, heard.Subject.Tag) || l != nil && l.asks("tale", "ours") && heard.Concerns == world.Nobody {
		m.facts.add("tale", "lost")
	}
	var l *line
	if heard.Before != "" && strings.Contains(heard.Text, m.facet(detailFacet, heard.Subject)) {
		l = m.pick(m.pool("recall changed"), nil)
	}
	if m.facts.has("tale", "lost") {
		l = cmp.Or(l, m.pickFresh(m.pool("recall lost"), nil))
	}
	return answer(cmp.Or(l, m.pick(m.repliesTo(heard), nil), m.pickFresh(m.pool("recall "+string(heard.Subject.Tag)), nil), m.pick(m.pool("recall"), nil)), "recall")
}

// insist is the teller's word after that. One who is contradicted may give way, and then remembers it so.
func (m *moment) insist(first, last world.Heard) utterance {
	told, instead := m.difference(first, last.Subject)
	m.date(first.Subject.Then)
	m.slots.add("detail", m.facet(detailFacet, first.Subject))
	m.slots.add("told", told)
	m.slots.add("instead", instead)
	u := m.say(m.pick(m.repliesTo(last), nil), "reply", replyMove(last))
	if own, held := m.Memory(m.Subject.ID); held && u.Move == world.Accept && told != "" && first.Who == m.Who {
		own = m.retold(own, last.Subject)
		u = u.about(asTold(own), own.ID)
		u.Retold = own.Text
	}
	return u
}

// asks reports whether a line has a condition that wants a value.
func (l *line) asks(key, value string) bool {
	return slices.ContainsFunc(l.needs, func(n need) bool { return n.key == key && !n.denied && slices.Contains(n.values, value) })
}
