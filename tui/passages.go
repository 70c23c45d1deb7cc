package tui

import (
	"cmp"
	"slices"

	"grokbox/world"
)

// item is one row or so of the log: an entry, with those folded in that would only repeat its rumor.
type item struct {
	*world.Entry
	talk     world.ID // the talk that it is a line of, or came of
	hearers  []string // whom its rumor reached
	everyone bool     // and that was the last of them
	entries  int
	place    int // among the items
	taken    bool
}

// fold makes items of entries, which are oldest first. It goes by their fields, and never reads their sentences.
func fold(entries []world.Entry) []item {
	items := make([]item, 0, len(entries))
	line := 0 // the latest that was said
	for i := range entries {
		e := &entries[i]
		next := item{Entry: e, talk: e.Talk, entries: 1, place: len(items)}
		if e.Kind == world.KindSay {
			line = len(items)
		} else if sequel := items[line:]; len(sequel) > 0 && sequel[0].Tick == e.Tick {
			if absorb(sequel, e) {
				continue
			}
			if said := sequel[0]; e.Who == said.Who || e.To == said.Who {
				next.talk = said.talk
			}
		}
		items = append(items, next)
	}
	return items
}

// absorb folds an entry into a line, or into what has come of the line, if it only repeats its rumor.
func absorb(sequel []item, e *world.Entry) bool {
	for i := range sequel {
		switch it := &sequel[i]; {
		case e.Kind == world.KindTell && e.To != world.Nobody && e.Who == it.Who && e.Rumor == it.Rumor && e.Version == it.Version:
			it.hearers, it.entries = append(it.hearers, e.ToName), it.entries+1
			return true
		case e.Beat == world.BeatEveryone && it.Rumor != 0:
			it.everyone, it.entries = true, it.entries+1
			return true
		}
	}
	return false
}

// passage is the items of one talk that are in view, or one item that is part of none.
type passage struct {
	talk  world.ID
	items []setItem // oldest first
	heed  int       // for a talk that goes on: 1 and up, the one in the picture highest
}

// untangled returns entries with each talk in one piece, where it began, and what came of each line behind it.
func untangled(entries []world.Entry) []world.Entry {
	began, places := map[world.ID]world.ID{}, make(map[world.ID]world.ID, len(entries))
	var line world.Entry
	for _, e := range entries {
		if places[e.ID] = e.ID; e.Kind == world.KindSay {
			line = e
		}
		if line.Talk != 0 && line.Tick == e.Tick {
			began[line.Talk] = cmp.Or(began[line.Talk], line.ID)
			places[e.ID] = began[line.Talk]
		}
	}
	return slices.SortedStableFunc(slices.Values(entries), func(a, b world.Entry) int { return cmp.Compare(places[a.ID], places[b.ID]) })
}
