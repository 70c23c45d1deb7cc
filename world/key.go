package world

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Key names one person for good, in files, commands and JSON: "old-tom". It outlasts a change of name.
type Key string

// Nobody is the key of no person.
const Nobody Key = ""

// KeyOf returns the key that a name gives, whatever its case, spacing or Unicode form.
func KeyOf(name string) Key { return Key(strings.Join(Words(norm.NFKC.String(name)), "-")) }

// Titled returns the key as a name, for one whose own name is not on record: "Old Tom".
func (k Key) Titled() string {
	words := strings.Split(string(k), "-")
	for i, word := range words {
		words[i] = WithFirst(word, unicode.ToUpper)
	}
	return strings.Join(words, " ")
}

// Group is some people, each once, in the order in which they are spoken of. It is never written
// through, so copies may share it.
type Group []Key

// Has reports whether who is in the group.
func (g Group) Has(who Key) bool { return slices.Contains(g, who) }

// With returns the group and others.
func (g Group) With(others ...Key) Group {
	for _, who := range others {
		if who != Nobody && !g.Has(who) {
			g = append(slices.Clip(g), who)
		}
	}
	return g
}

// Without returns the group less some.
func (g Group) Without(some ...Key) Group {
	return Only(g, func(who Key) bool { return !slices.Contains(some, who) })
}

// Covers reports whether all of others are in the group.
func (g Group) Covers(others ...Key) bool {
	for _, who := range others {
		if !g.Has(who) {
			return false
		}
	}
	return true
}

// Same reports whether the group is exactly these people, in any order.
func (g Group) Same(others ...Key) bool { return len(g) == len(others) && g.Covers(others...) }

// First returns the group's first, or Nobody.
func (g Group) First() Key { return g.Besides(Nobody) }

// Besides returns the first of the group other than who, or Nobody.
func (g Group) Besides(who Key) Key {
	other, _ := Find(g, func(other Key) bool { return other != who })
	return other
}
