package world

import (
	"hash/fnv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// The longest texts that the town keeps, in characters. Longer ones are clipped.
const (
	MaxBubble  = 84  // what a bubble shows of a line
	MaxLine    = 200 // a line, a memory or a reflection
	MaxThought = 300
	MaxWords   = 80 // a rumor, a rule or a keepsake
	MaxName    = 24 // a name for the place
)

// Clean returns text as one line that is safe to print: escape sequences, control codes and
// invisible formatting are gone, and each run of white space is one space.
func Clean(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) && !strings.Contains(text, "  ") { // as most are
		return strings.Trim(text, " ")
	}
	visible := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsGraphic(r) || r == utf8.RuneError:
			return -1
		}
		return r
	}, ansi.Strip(strings.ToValidUTF8(text, "")))
	return strings.Join(strings.Fields(visible), " ")
}

// Clip shortens text to at most limit characters, at a word if it can, and marks the cut with "…".
func Clip(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	if limit < 1 {
		return ""
	}
	kept := string([]rune(text)[:limit-1])
	if space := strings.LastIndexByte(kept, ' '); space > len(kept)/2 {
		kept = kept[:space]
	}
	return strings.TrimRight(kept, " ,;:") + "…"
}

// Fingerprint returns a short hash of a line or a line's shape, for telling what was said before.
func Fingerprint(text string) uint32 {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(Gist(text)))
	return hash.Sum32()
}

// Gist returns text without the case and outer punctuation that make no difference to its meaning.
func Gist(text string) string {
	return strings.ToLower(strings.TrimFunc(text, func(r rune) bool { return unicode.IsPunct(r) || r == ' ' }))
}

func quote(text string) string { return `"` + text + `"` }

// Words splits text into its words, in lower case.
func Words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) })
}

// Unspaced reports whether a letter is of a script that puts no spaces around its words.
func Unspaced(r rune) bool {
	return r == 'ー' || r >= 'ก' && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

// WithFirst returns text with its first letter changed, as by unicode.ToUpper.
func WithFirst(text string, change func(rune) rune) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(change(first)) + text[size:]
}
