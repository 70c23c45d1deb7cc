package tomlfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"grokbox/world"
)

// Problem is something written that cannot be used: where, what is wrong, and the fix.
type Problem struct {
	Where  string // a file and line, a variable or a flag
	Advice string
}

// maxAdvice keeps a problem readable when it quotes something huge.
const maxAdvice = 600

func (p Problem) Error() string { return world.Clean(p.Where + ": " + world.Clip(p.Advice, maxAdvice)) }

// maxProblems is enough to mend a file in one go, and keeps a wrong file from filling the screen.
const maxProblems = 20

// Problems gathers the first few errors.
type Problems []error

// Add notes an error, or each that is joined in it, unless it is nil or has been noted.
func (p *Problems) Add(err error) {
	if joined, several := err.(interface{ Unwrap() []error }); several {
		for _, err := range joined.Unwrap() {
			p.Add(err)
		}
	} else if err != nil && !p.Full() && !slices.ContainsFunc(*p, func(noted error) bool { return noted.Error() == err.Error() }) {
		*p = append(*p, err)
	}
}

// Addf notes a problem at a spot.
func (p *Problems) Addf(at Spot, format string, args ...any) {
	if !p.Full() {
		p.Add(at.Problem(format, args...))
	}
}

// Full reports whether further problems would go unsaid.
func (p Problems) Full() bool { return len(p) >= maxProblems }

// Err returns the problems as one error, or nil.
func (p Problems) Err() error { return errors.Join(p...) }

// Suggest says what to write in place of a word that is none of the choices.
func Suggest[T ~string](word T, choices []T) string {
	const listed = 30
	if near, found := Nearest(word, choices); found {
		return fmt.Sprintf("did you mean %s?", near)
	}
	names := slices.Sorted(slices.Values(world.Mapped(choices, func(choice T) string { return string(choice) })))
	if len(names) > listed {
		names = append(names[:listed], "...")
	}
	return "use one of " + strings.Join(names, ", ")
}

// Nearest returns the choice that word is most likely a slip for.
func Nearest[T ~string](word T, choices []T) (best T, found bool) {
	least := min(utf8.RuneCountInString(string(word))/2, 3) + 1
	for _, choice := range choices {
		if max(len(word)-len(choice), len(choice)-len(word)) > utf8.UTFMax*least { // spares comparing long texts
			continue
		}
		if d := Distance(strings.ToLower(string(word)), strings.ToLower(string(choice))); d < least || d == least && choice < best {
			best, least = choice, d
		}
	}
	return best, best != ""
}

// Distance counts the letters to add, drop, change or swap to turn one word into another.
func Distance(from, to string) int {
	a, b := []rune(from), []rune(to)
	before, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		before, last, row = last, row, before
		row[0] = i + 1
		for j := range b {
			row[j+1] = min(last[j], last[j+1], row[j]) + 1
			if a[i] == b[j] {
				row[j+1] = last[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], before[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
