package world

import (
	"slices"
	"strings"
)

// Struck stands in for words that an operator has taken out of public view.
const Struck = "[struck]"

// Strikes holds the phrases that are kept from public view. Words travel: a line is quoted in
// memories, reflections and rumors. So a strike goes by the words and not by the event, and hides
// every text that holds them. The minds themselves are not touched.
type Strikes []string

// Text returns text, or Struck if it holds a struck phrase.
func (s Strikes) Text(text string) string {
	if len(s) == 0 {
		return text
	}
	lower := strings.ToLower(text)
	if slices.ContainsFunc(s, func(phrase string) bool { return holds(lower, phrase) }) {
		return Struck
	}
	return text
}

// Hide returns the editor that leaves what the public may see.
func (s Strikes) Hide() Editor { return func(x Excerpt) string { return s.Text(x.Text) } }

// Entries returns the entries as the public may see them.
func (s Strikes) Entries(entries []Entry) []Entry {
	if len(s) == 0 {
		return entries
	}
	return Mapped(entries, s.Hide().Entry)
}

// Events returns the events as the public may see them.
func (s Strikes) Events(events []Event) []Event {
	if len(s) == 0 {
		return events
	}
	return Mapped(events, s.Hide().Event)
}

// Snapshot returns the snapshot as the public may see it, in the next edition.
func (s Strikes) Snapshot(old *Snapshot) *Snapshot {
	next := *old
	next.Edition++
	if len(s) > 0 {
		next.State = new(s.Hide().State(*old.State))
	}
	next.Log, next.Chronicle, next.Events = s.Entries(old.Log), s.Entries(old.Chronicle), nil
	next.Majors, next.Heaviest = s.Entries(old.Majors), s.Entries(old.Heaviest)
	return &next
}
