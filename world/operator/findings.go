package operator

import (
	"cmp"
	"slices"
	"strings"

	"grokbox/world"
)

// Finding is a log entry or a memory that an operator could strike.
type Finding struct {
	ID   world.ID  `json:"id"`
	Day  int       `json:"day"`
	Time string    `json:"time"`
	Who  world.Key `json:"who,omitempty"`
	Kind string    `json:"kind"` // an entry's kind, or "memory"
	Text string    `json:"text"`
}

// FindWords returns the entries and memories that hold words in any letter case, newest first.
func FindWords(log []world.Entry, state *world.State, words string) (found []Finding) {
	words = strings.ToLower(world.Clean(words))
	consider := func(id world.ID, at world.Tick, who world.Key, kind, text string) {
		if text != world.Struck && strings.Contains(strings.ToLower(text), words) {
			found = append(found, Finding{id, at.Day(), at.Clock(), who, kind, text})
		}
	}
	for _, e := range log {
		consider(e.ID, e.Tick, e.Who, string(e.Kind), e.Text)
	}
	for _, p := range state.Stage {
		for _, m := range p.Mind.Memories {
			consider(m.ID, m.Tick, p.Key, "memory", m.Text)
		}
	}
	slices.SortStableFunc(found, func(a, b Finding) int { return cmp.Compare(b.ID, a.ID) })
	return found
}
