package operator

import (
	"cmp"
	"slices"
	"strings"

	"grokbox/world"
)

// Finding is a public text that an operator could strike.
type Finding struct {
	ID   world.ID  `json:"id"`
	Day  int       `json:"day"`
	Time string    `json:"time"`
	Who  world.Key `json:"who,omitempty"`
	Kind string    `json:"kind"` // an entry's kind, "memory", "thought" and so on
	Text string    `json:"text"`

	tick world.Tick
}

// Strike is one that stands.
type Strike struct {
	ID      world.ID `json:"id"`
	Phrases []string `json:"phrases"` // what was struck, and then what the town made of it
}

// FindWords returns the texts of a snapshot that hold words in any letter case, newest first.
func FindWords(log []world.Entry, state *world.State, words string) []Finding {
	words = strings.ToLower(world.Clean(words))
	var found []world.Excerpt
	read := world.Reader(func(x world.Excerpt) {
		if x.Text != world.Struck && strings.Contains(strings.ToLower(x.Text), words) {
			found = append(found, x)
		}
	})
	for _, e := range log {
		read.Entry(e)
	}
	read.State(*state)
	return Findings(found)
}

// Findings lists excerpts, newest first: one for each ID, and no copy of a text that is listed anyway.
func Findings(excerpts []world.Excerpt) (found []Finding) {
	listed, texts := map[world.ID]bool{}, map[string]bool{}
	for _, copies := range []bool{false, true} {
		for _, x := range excerpts {
			if copies != (x.ID == 0 || x.Kind == "belief") || copies && texts[x.Text] {
				continue
			}
			if texts[x.Text] = true; !listed[x.Handle()] {
				listed[x.Handle()] = true
				found = append(found, Finding{x.Handle(), x.Tick.Day(), x.Tick.Clock(), x.Who, x.Kind, x.Text, x.Tick})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Finding) int { return cmp.Or(cmp.Compare(b.tick, a.tick), cmp.Compare(b.ID, a.ID)) })
	return found
}
