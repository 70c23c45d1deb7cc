package pack

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

// grammar is a pack's word lists. A list's name may be followed by traits, as in "given.welsh.woman",
// and then serves only those who have them all. An entry may draw on other lists: "Lives {where}."
type grammar struct {
	lists  map[string]*wordList
	traits map[string]trait
}

// trait numbers something that is true of a person, from 1.
type trait int

// wordList is every list of one name, by its first trait. Those with none are under 0.
type wordList map[trait][]variant

type variant struct {
	needs   []trait
	entries []entry
}

// entry is text, then a slot, then text, and so on.
type entry []string

// The slots that name somebody. An entry is passed over for one who has no such person.
var personSlots = []string{"name", "spouse", "parent", "child", "sibling", "friend"}

// maxExpansions bounds the work for one text, however a pack's lists refer to one another.
const maxExpansions = 200

func (l *loader) readGrammar(words map[string][]string, at tomlfile.Spot) *grammar {
	g := &grammar{lists: map[string]*wordList{}, traits: map[string]trait{}}
	keys := slices.Sorted(maps.Keys(words))
	nameOf := func(key string) string { name, _, _ := strings.Cut(key, "."); return tidyName(name) }
	for _, key := range keys {
		g.lists[nameOf(key)] = &wordList{}
	}
	for _, key := range keys {
		var v variant
		for _, name := range strings.Split(key, ".")[1:] {
			if name = tidyName(name); g.traits[name] == 0 {
				g.traits[name] = trait(len(g.traits) + 1)
			}
			v.needs = append(v.needs, g.traits[name])
		}
		for n, text := range words[key] {
			e := parseEntry(text)
			for i := 1; i < len(e); i += 2 {
				if g.lists[e[i]] == nil && !slices.Contains(personSlots, e[i]) {
					l.Addf(at.In(key).Nth(n), "there is no list {%s}: %s", e[i], tomlfile.Suggest(e[i], slices.AppendSeq(slices.Clone(personSlots), maps.Keys(g.lists))))
				}
			}
			v.entries = append(v.entries, e)
		}
		list, first := *g.lists[nameOf(key)], append(v.needs, 0)[0]
		list[first] = append(list[first], v)
	}
	return g
}

func parseEntry(text string) (e entry) {
	for {
		before, rest, found := strings.Cut(text, "{")
		if e = append(e, before); !found {
			return e
		}
		slot, after, _ := strings.Cut(rest, "}")
		e, text = append(e, tidyName(slot)), after
	}
}

// sitter is somebody who is being described.
type sitter struct {
	*grammar
	dice   *world.Dice
	has    []trait           // begins with 0, which everyone has
	people map[string]string // what fills each of personSlots
	used   []*entry          // so that one bio says nothing twice
	lately *lately
	left   int // of maxExpansions
}

// lately is the long entries that the last few dozen people were given, so that neighbours in a list differ.
type lately struct {
	entries [96]*entry
	next    int
}

func (l *lately) add(e *entry) {
	const long = 24 // bytes of its own, beside slots
	own := 0
	for i := 0; i < len(*e); i += 2 {
		own += len((*e)[i])
	}
	if own >= long {
		l.entries[l.next], l.next = e, (l.next+1)%len(l.entries)
	}
}

// is adds traits. One that no list asks for makes no difference.
func (s *sitter) is(names ...string) {
	for _, name := range names {
		if t := s.traits[strings.ToLower(name)]; !slices.Contains(s.has, t) {
			s.has = append(s.has, t)
		}
	}
}

// pick returns any entry that the lists of a name have for the sitter, or nil.
func (s *sitter) pick(name string) *entry {
	list := s.lists[name]
	if list == nil {
		return nil
	}
	var chosen *entry
	total := 0
	for _, first := range s.has {
		for _, v := range (*list)[first] {
			if len(v.entries) == 0 || slices.ContainsFunc(v.needs, func(t trait) bool { return !slices.Contains(s.has, t) }) {
				continue
			}
			total += len(v.entries)
			if n := s.dice.Roll(total); n < len(v.entries) {
				chosen = &v.entries[n]
			}
		}
	}
	return chosen
}

// say returns an entry of a list with its slots filled, or "" if there is none for the sitter.
func (s *sitter) say(name string) string {
	s.left, s.used = maxExpansions, s.used[:0]
	text, _ := s.expand(nil, name)
	return string(text)
}

// fill is say for an entry that has been picked already.
func (s *sitter) fill(e *entry) string {
	s.left = maxExpansions
	text, _ := s.write(nil, e)
	return string(text)
}

func (s *sitter) expand(text []byte, slot string) ([]byte, bool) {
	if s.lists[slot] == nil || slices.Contains(personSlots, slot) {
		return append(text, s.people[slot]...), s.people[slot] != ""
	}
	const tries = 6
	for try := 1; try <= tries && s.left > 0; try++ {
		s.left--
		if e := s.pick(slot); e == nil {
			break
		} else if try == tries || !slices.Contains(s.used, e) && !slices.Contains(s.lately.entries[:], e) {
			if longer, ok := s.write(text, e); ok {
				s.used = append(s.used, e)
				s.lately.add(e)
				return longer, true
			}
		}
	}
	return text, false
}

// write appends an entry. What fills a slot at the start of a sentence gets a capital.
func (s *sitter) write(text []byte, e *entry) ([]byte, bool) {
	if e == nil {
		return text, false
	}
	for i, part := range *e {
		if i%2 == 0 {
			text = append(text, part...)
			continue
		}
		var filled bool
		start := len(text)
		if text, filled = s.expand(text, part); !filled || len(text) > MaxPassage {
			return text, false
		}
		if start >= 2 && text[start-1] == ' ' && strings.IndexByte(".?!", text[start-2]) >= 0 {
			if first, size := utf8.DecodeRune(text[start:]); unicode.IsLower(first) {
				text = slices.Replace(text, start, start+size, []byte(string(unicode.ToUpper(first)))...)
			}
		}
	}
	return text, true
}
