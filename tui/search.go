package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"grokbox/tui/cut"
	"grokbox/tui/text"
	"grokbox/world"
)

// mostFound is more than anyone scrolls through before adding a word.
const mostFound = 60

// search is a viewer's way to anyone's mind. While it is open, what they type is only ever its query.
type search struct {
	results  resultsPane
	answered searchKey // what the results are for
	reading  bool      // one question at a time
	opening  bool      // Enter came before the answer
}

type searchKey struct {
	words   string
	edition int64
}

// foundMsg is the directory's answer. It has no people if the reading failed.
type foundMsg struct {
	to    searchKey
	found *world.Found
}

var searchKeys = []action{
	{bind("enter", "open their mind", "enter"), "open", simply(func(c *console) { c.search.opening = true })},
	closeKey,
	{bind("↑ ↓", "choose", "up", "down", "pgup", "pgdown", "home", "end"), "choose", (*console).scrollByKey},
	redrawKey,
}

func (v *view) searching() bool {
	return v.panel == peoplePanel && v.overlay == noOverlay && !v.admin.Open()
}

// typeInto takes a key or a paste as part of the query.
func (s *search) typeInto(key, characters string) {
	if query := strings.TrimLeft(text.Typed(s.results.query, key, characters, world.MaxSearch), " "); query != s.results.query {
		s.results.query, s.results.chosen, s.opening = query, world.Nobody, false
	}
}

func (s *search) move(by motion, rows int, snap *world.Snapshot) {
	if people, at := s.results.people(snap); len(people) > 0 {
		s.results.chosen = people[cut.Clamp(at+by.steps(rows, len(people)), 0, len(people)-1)].Key
	}
}

// keepSearching asks for what has been typed, and once that is answered carries out an Enter.
func (c *console) keepSearching() tea.Cmd {
	s := &c.search
	key := searchKey{strings.Join(world.Terms(s.results.query), " "), c.outline.edition}
	if key.words == "" || key.edition != s.answered.edition {
		s.results.found, s.results.failed, s.answered = nil, false, searchKey{edition: key.edition}
	}
	switch {
	case c.panel != peoplePanel:
	case key != s.answered && !s.reading:
		s.reading = true
		ctx, studio, query := c.ctx, c.studio, world.PeopleQuery{Words: s.results.query, Limit: mostFound}
		return func() tea.Msg {
			if found, err := studio.People(ctx, query); err == nil {
				return foundMsg{key, &found}
			}
			return foundMsg{to: key}
		}
	case key == s.answered && s.opening:
		s.opening = false
		if people, at := s.results.people(c.studio.Snapshot()); len(people) > 0 {
			c.readMind(people[at].Key)
		}
	}
	return nil
}

func (s *search) receive(answer foundMsg) {
	s.results.found, s.results.failed, s.answered, s.reading = answer.found, answer.found == nil, answer.to, false
}

// people lists those on stage whose names begin as typed, then the rest of those found, and the chosen one's place.
func (p resultsPane) people(snap *world.Snapshot) (people []*world.Profile, chosen int) {
	terms := world.Terms(p.query)
	for _, who := range snap.Stage {
		words := world.Terms(who.Name)
		if !slices.ContainsFunc(terms, func(term string) bool {
			return !slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, term) })
		}) {
			people = append(people, who.Profile)
		}
	}
	place := func(who world.Key) int {
		return slices.IndexFunc(people, func(p *world.Profile) bool { return p.Key == who })
	}
	if p.found != nil {
		people = append(people, world.Only(p.found.People, func(p *world.Profile) bool { return place(p.Key) < 0 })...)
	}
	return people, max(place(p.chosen), 0)
}
