package offline

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"grokbox/world"
)

// The ages that a line can ask for.
const (
	youngUntil = 25
	oldFrom    = 60
)

// introduce adds the facts and slots by which a script written for any town speaks of this one.
func (m *moment) introduce() {
	self, listener := m.Self, m.Card(m.To).Profile
	if c := m.pack.Character(m.To); c != nil {
		listener = c.Profile
	}
	m.facts.add("town", m.town.size)
	if self.Age >= oldFrom {
		m.facts.add("age", "old")
	} else if self.Age > 0 && self.Age < youngUntil {
		m.facts.add("age", "young")
	}
	if site := m.site(m.Place); m.facts.get("at") != "" {
		if site.Indoors {
			m.facts.add("place", "indoors")
		} else {
			m.facts.add("place", "outdoors")
		}
		if site.Key == self.Home {
			m.facts.add("place", "home")
		}
	}
	if home := m.site(self.Home); home.Indoors {
		m.slots.add("home", home.Name)
		m.share("home", []string{string(self.Home)}, []string{string(listener.Home)})
	}
	m.situate(listener)
	m.share("trade", []string{self.Trade}, []string{listener.Trade})
	m.slots.add("interest", m.share("interest", self.Interests, listener.Interests))
	m.slots.add("your-interest", oneOf(m, listener.Interests))
	m.slots.add("circle", m.english(definite, m.share("circle", self.Circles, listener.Circles)))
	m.slots.add("your-trade", m.english(withArticle, listener.Trade))
	m.slots.add("me", m.called(m.Who))
	m.slots.add("town", m.pack.Name)
	if m.quotes() {
		m.offer("premise", m.town.premise)
	}
	trade := self.Trade
	if m.pack.Language == "" && m.quotes() {
		deeds, named := readBio(self)
		trade = cmp.Or(trade, named)
		m.offer("oddity", m.town.oddity)
		m.offer("deed", oneOf(m, deeds))
	}
	m.slots.add("trade", m.english(withArticle, trade))
	if place := oneOf(m, m.pack.Meetings); place != m.Place {
		m.slots.add("elsewhere", m.site(place).Name)
	}
	m.mentionOthers()
}

// share returns one of the speaker's own things: one that the listener has too, if there is any.
func (m *moment) share(kind string, own, theirs []string) string {
	for _, thing := range own {
		if thing != "" && slices.ContainsFunc(theirs, func(other string) bool { return strings.EqualFold(thing, other) }) {
			m.facts.add("shares", kind)
			return thing
		}
	}
	return oneOf(m, own)
}

// quotePercent is how often a phrase from the pack is to hand. A new frame does not hide that it is old.
const quotePercent = 30

func (m *moment) quotes() bool {
	return m.facts.has("bond", "new") || m.Question != "" || m.percent(quotePercent)
}

// offer fills a slot unless its words were said lately.
func (m *moment) offer(slot, words string) {
	rest := strings.ToLower(words)
	said := func(text string) bool { return strings.Contains(strings.ToLower(text), rest) }
	if words != "" && !slices.ContainsFunc(m.Recent, said) && !slices.ContainsFunc(m.Heard, func(h world.Heard) bool { return said(h.Text) }) {
		m.slots.add(slot, words)
	}
}

// mentionOthers fills the slots for people whom the speaker knows and who are not in the talk.
func (m *moment) mentionOthers() {
	known := world.Only(m.Others, func(c world.Contact) bool { return c.Familiarity > 0 && c.With != m.To && !m.Present.Has(c.With) })
	other := oneOf(m, known)
	m.slots.add("someone", m.called(other.With))
	switch {
	case other.Affection <= sourAt:
		m.slots.add("rival", m.called(other.With))
	case other.Rung >= world.Friend:
		m.slots.add("friend", m.called(other.With))
	}
}

func oneOf[T any](m *moment, list []T) (one T) {
	if len(list) == 0 {
		return one
	}
	return list[m.dice.IntN(len(list))]
}

// english applies a rule of English grammar. In another language the words stay as the pack gave them.
func (m *moment) english(rule func(string) string, words string) string {
	if m.pack.Language != "" {
		return words
	}
	return rule(words)
}

// called returns the name that somebody goes by in speech.
func (m *moment) called(who world.Key) string {
	name := m.NameOf(who)
	first, _, _ := strings.Cut(name, " ")
	if m.town.surnames && (m.town.firstNames[first] <= 1 || m.pack.Population != nil) && !strings.HasSuffix(first, ".") && !slices.Contains(titles, strings.ToLower(first)) {
		return first
	}
	return name
}

var titles = strings.Fields(`aunt auntie big brother captain chief commander cousin dame doc doctor dr father granny grandma grandpa
	judge king lady lieutenant little lord madam madame master mayor miss mister mother mr mrs ms mx nurse officer old prince princess
	professor queen reverend saint sergeant sir sister the uncle widow young`)

// reminisce fills the slot for a memory that the pack gave, which may be in any grammatical person.
func (m *moment) reminisce(memory world.Memory) {
	if private(memory.Text) {
		return
	}
	sentence := m.english(firstPerson, firstSentence(memory.Text))
	words := world.Words(sentence)
	has := func(some ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(some, word) })
	}
	named := func(who world.Key) bool {
		return has(world.Only(world.Words(m.called(who)), func(word string) bool { return !slices.Contains(titles, word) })...)
	}
	switch {
	case has("i", "me", "my", "we", "our"):
		m.facts.add("memory", "mine")
	case has("you", "your"):
		m.facts.add("memory", "to-me")
	case named(m.Who) || has("he", "she", "his", "her"):
		m.facts.add("memory", "of-me")
	default:
		m.facts.add("memory", "mine")
	}
	if named(m.To) {
		m.facts.add("about", "you")
	}
	if sentence = world.WithFirst(sentence, unicode.ToUpper); strings.TrimRight(sentence, ".?!。") == sentence {
		sentence += "."
	}
	m.slots.add("past", sentence)
}
