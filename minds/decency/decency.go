// Package decency keeps links, slurs and abuse out of what a model says in public.
//
// It goes by whole words and phrases, since a false alarm costs a line that was paid for.
// So it stops what is plain, and what is only implied needs a reviewer. Nothing is built
// until the first check.
package decency

import (
	"errors"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Why a text may not be shown. Neither repeats it.
var (
	ErrLink  = errors.New("the reply holds a link")
	ErrAbuse = errors.New("the reply holds a slur or abuse")
)

// Filter checks texts for one town. It is safe for concurrent use, and the zero
// Filter is that of a town with no words of its own.
type Filter struct{ own map[string]bool }

// Allowing returns a filter that takes every word in texts, such as a town's names, places and
// biographies, for harmless. A word with a capital is allowed only so: Dick is a name, and
// dick is not. No text allows a link.
func Allowing(texts ...string) Filter {
	f := Filter{map[string]bool{}}
	for _, text := range texts {
		for _, word := range words(norm.NFKC.String(text)) {
			f.own[word] = true
		}
	}
	return f
}

// Allows reports whether every word of phrase is one of the town's own.
func (f Filter) Allows(phrase string) bool {
	for _, word := range words(phrase) {
		if !f.own[word] && !f.own[strings.ToLower(word)] {
			return false
		}
	}
	return true
}

// Check returns ErrLink, ErrAbuse or nil. It expects text as it will be shown, without invisible characters.
func (f Filter) Check(text string) error {
	switch text = norm.NFKC.String(text); { // wide, bold and circled letters are letters
	case hasLink(text):
		return ErrLink
	case f.abusive(text):
		return ErrAbuse
	}
	return nil
}

// words splits text at whatever is not a letter or a sign that may stand in for one.
// Japanese has no spaces to go by, and is left to phrases.
func words(text string) []string {
	var all []string
	for _, word := range strings.FieldsFunc(text, func(r rune) bool {
		return !unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Digit, unicode.Mn) && !strings.ContainsRune("$@!", r)
	}) {
		if word = strings.Trim(word, "!"); word != "" {
			all = append(all, word)
		}
	}
	return all
}
