package pack

import (
	"slices"
	"strings"
	"unicode"

	"grokbox/world"
)

// acquaint has each of the cast begin by knowing whoever their bio, story or memories name: in full,
// or by a first name that nobody else has and that no other name follows.
func (l *loader) acquaint() {
	if !l.doc.Acquainted {
		return
	}
	split := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) })
	}
	capital := func(word string) bool { return word != "I" && word != world.WithFirst(word, unicode.ToLower) }
	const most = 500 // each may be looked for in every text
	cast := l.census.held[:min(len(l.census.held), most)]
	byFirst := map[string][]*Character{}
	for _, c := range cast {
		if name := split(c.Name); len(name) > 0 {
			byFirst[name[0]] = append(byFirst[name[0]], c)
		}
	}
	unspaced := world.Only(cast, func(c *Character) bool { return strings.ContainsFunc(c.Name, world.Unspaced) })
	for _, c := range cast {
		for _, text := range slices.Concat([]string{c.Bio, c.Story}, c.Memories) {
			for _, other := range unspaced {
				if strings.Contains(text, other.Name) {
					c.Knows = c.Knows.With(other.Key)
				}
			}
			words := split(text)
			for i, word := range words {
				for _, other := range byFirst[word] {
					name, rest := split(other.Name), words[i:]
					inFull := len(rest) >= len(name) && slices.Equal(rest[:len(name)], name)
					surnamed := len(rest) > 1 && capital(rest[1]) && strings.Contains(text, word+" "+rest[1])
					if inFull || len(byFirst[word]) == 1 && !surnamed && !slices.Contains(titles, word) {
						c.Knows = c.Knows.With(other.Key)
					}
				}
			}
		}
		c.Knows = c.Knows.Without(c.Key)
	}
}

// titles begin names, and are nobody's first name.
var titles = []string{"The", "A", "Old", "Young", "Little", "Mr", "Mrs", "Ms", "Miss", "Dr", "Sir", "Lady", "Lord", "Captain"}
