package tomlfile

import (
	"fmt"
	"strings"
)

// Spot is where something is written or, if it is left out, the table that lacks it.
type Spot struct {
	name  string
	line  int
	value *Value // nil if it is left out
}

// Line returns a spot in a file of any kind.
func Line(name string, line int) Spot { return Spot{name: name, line: line} }

// At returns the spot of a key at the top of the file.
func (f *File) At(key string) Spot { return Spot{f.Name, 0, f.Top}.In(key) }

// Has reports whether the file gives a key at its top.
func (f *File) Has(key string) bool { return f.At(key).Given() }

// Given reports whether anything is written at the spot.
func (s Spot) Given() bool { return s.value != nil }

func (s Spot) first(match func(*Value) bool) Spot {
	if s.value != nil {
		for _, item := range s.value.Items {
			if match(item) {
				return Spot{s.name, item.Line, item}
			}
		}
	}
	return Line(s.name, s.line)
}

// In returns the spot of a key in the table at s.
func (s Spot) In(key string) Spot {
	if exact := s.first(func(v *Value) bool { return v.Key == key }); exact.Given() {
		return exact
	}
	return s.first(func(v *Value) bool { return Tidy(v.Key) == key })
}

// Nth returns the spot of an item, from 0, in the list at s.
func (s Spot) Nth(i int) Spot {
	if s.value == nil || i < 0 || i >= len(s.value.Items) {
		return Line(s.name, s.line)
	}
	return Spot{s.name, s.value.Items[i].Line, s.value.Items[i]}
}

// Row returns the spot of a line, from 0, of the long text at s. It counts from the first that is not blank.
func (s Spot) Row(n int) Spot {
	if s.value == nil || s.value.Kind != Text || !strings.Contains(s.value.Written, "\n") {
		return s
	}
	text := s.value.Written[len(`"""`):]
	return Line(s.name, s.line+n+strings.Count(text[:len(text)-len(strings.TrimLeft(text, " \t\n"))], "\n"))
}

func (s Spot) String() string {
	if s.line == 0 {
		return s.name
	}
	return fmt.Sprintf("%s:%d", s.name, s.line)
}

// Problem returns a problem at the spot.
func (s Spot) Problem(format string, args ...any) Problem {
	return Problem{s.String(), fmt.Sprintf(format, args...)}
}

// Tidy forgives letter case and stray spaces in a name.
func Tidy(name string) string { return strings.ToLower(strings.TrimSpace(name)) }
