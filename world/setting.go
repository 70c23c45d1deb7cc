package world

import (
	"bytes"
	"encoding/json"
)

// Setting is all of a town's pack that showing the town takes. It is part of the record, so a replay
// or a relay needs no pack, and an old day keeps the map that it had. It never changes once made.
type Setting struct {
	Name     string    `json:"name"`
	Premise  string    `json:"premise"`
	Language string    `json:"language,omitempty"` // empty for English
	Open     bool      `json:"open,omitempty"`     // operators may talk to its people
	About    []Passage `json:"about,omitempty"`
	Map      *Map      `json:"map"`
	Art      string    `json:"art,omitempty"` // the pack's own drawings
	Train    *Train    `json:"train,omitempty"`
	Stories  Stories   `json:"stories,omitzero"`

	Timetable []Fixture `json:"timetable,omitempty"` // in order of their hours

	// MemoryCap is the most that a mind holds. At 0 nothing is forgotten: what leaves the stream stays on file.
	MemoryCap int `json:"memory_cap,omitempty"`
}

// Passage is a paragraph of a town's About page.
type Passage struct {
	Heading string `json:"heading" toml:"heading"`
	Text    string `json:"text" toml:"text"`
}

// Stories are those that a pack has switched on. The rest are nil.
type Stories struct {
	Corn      *Casting `json:"corn,omitempty" toml:"corn"`           // Who grows it at Place
	Bench     *Casting `json:"bench,omitempty" toml:"bench"`         // Who takes it apart at Place
	Doors     *Casting `json:"doors,omitempty" toml:"doors"`         // Who counts them on the round Place
	Rules     *Casting `json:"rules,omitempty" toml:"rules"`         // Who makes them
	Names     *Casting `json:"names,omitempty" toml:"names"`         // anyone may name the town
	Keepsakes *Casting `json:"keepsakes,omitempty" toml:"keepsakes"` // Who keeps unfinished sentences
}

// Casting is who leads a story, and where.
type Casting struct {
	Who   Key   `json:"who,omitempty" toml:"who"`
	Place Place `json:"place,omitempty" toml:"place"`
}

// Casts reports whether the story is on and who leads it.
func (c *Casting) Casts(who Key) bool { return c != nil && c.Who == who }

// SetAt reports whether the story is on and happens at a place.
func (c *Casting) SetAt(place Place) bool { return c != nil && c.Place == place }

// Equal reports whether two settings would be recorded alike.
func (s *Setting) Equal(other *Setting) bool { return sameJSON(s, other) }

func sameJSON[T any](a, b T) bool {
	first, _ := json.Marshal(a) // only plain data is passed
	second, _ := json.Marshal(b)
	return bytes.Equal(first, second)
}

// Allow reports whether a line can be about a topic, since some belong to a story.
func (s *Stories) Allow(topic Topic) bool {
	switch topic {
	case AboutRule:
		return s.Rules != nil
	case AboutName:
		return s.Names != nil
	case AboutKeepsake:
		return s.Keepsakes != nil
	}
	return true
}
