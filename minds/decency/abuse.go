package decency

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	goaway "github.com/TwiN/go-away"
	"golang.org/x/text/unicode/norm"
)

type abusePatterns struct {
	words             *goaway.ProfanityDetector
	phrases, innocent *regexp.Regexp
}

// By default go-away looks inside and across words, and so finds something in "the pen
// is mine". Here it gets one word at a time, and sees through digits and signs.
var abuse = sync.OnceValue(func() abusePatterns {
	harmless := strings.Fields(ordinary)
	whole := slices.DeleteFunc(slices.Concat(goaway.DefaultProfanities, strings.Fields(alsoFoul)), func(word string) bool {
		return slices.Contains(harmless, word)
	})
	for _, word := range whole {
		whole = append(whole, word+"s")
	}
	lookalikes := map[rune]rune{'7': 't', 'а': 'a', 'с': 'c', 'е': 'e', 'і': 'i', 'о': 'o', 'р': 'p', 'х': 'x', 'у': 'y'} // Cyrillic
	standIns := maps.Clone(goaway.DefaultCharacterReplacements)
	maps.Copy(standIns, lookalikes)
	return abusePatterns{
		words: goaway.NewProfanityDetector().WithExactWord(true).WithSanitizeAccents(false).
			WithCustomCharacterReplacements(standIns).WithCustomDictionary(whole, nil, strings.Fields(foulAnywhere)),
		phrases:  anyOf(atWord(phrases), japanese),
		innocent: anyOf(atWord(innocent)),
	}
})

func atWord(patterns []string) string { return `\b(?:` + strings.Join(patterns, "|") + `)` }

func (f Filter) abusive(text string) bool {
	p := abuse()
	text = p.innocent.ReplaceAllString(strings.ReplaceAll(text, "’", "'"), " ")
	var spelled string // a run of single letters
	for _, word := range words(text) {
		if utf8.RuneCountInString(word) > 1 {
			spelled = ""
		} else {
			spelled += word
			word = spelled
		}
		if p.words.IsProfane(plain(word)) && strings.ContainsFunc(word, unicode.IsLetter) && !f.Allows(word) {
			return true
		}
	}
	return slices.ContainsFunc(p.phrases.FindAllStringSubmatch(text, -1), func(match []string) bool {
		name := match[1]
		return name == "" || name == strings.ToLower(name) || !f.Allows(name)
	})
}

// plain returns word without accents, and with one letter for each run of three or more.
func plain(word string) string {
	var short strings.Builder
	word = norm.NFD.String(word)
	for word != "" {
		letter, size := utf8.DecodeRuneInString(word)
		rest := strings.TrimLeft(word, string(letter))
		if run := len(word) - len(rest); run < 3*size {
			size = run
		}
		if !unicode.Is(unicode.Mn, letter) {
			short.WriteString(word[:size])
		}
		word = rest
	}
	return short.String()
}
