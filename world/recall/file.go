package recall

import (
	"cmp"
	"context"
	"slices"

	"grokbox/world"
)

// Index is more memories than can be read through, by their stems.
type Index interface {
	// Holding returns the IDs of the newest few that have all of some stems, and about how many have them.
	Holding(ctx context.Context, few int, stems ...world.Stem) (ids []world.ID, count int, err error)
	// Read returns whichever of some IDs are those of its memories, in order.
	Read(ctx context.Context, ids []world.ID) ([]world.Memory, error)
}

// What a search reads is bounded by these, however many memories there are.
const (
	idsRead     = 6000 // for all of a text's stems together
	spareRead   = 24   // memories beside those asked for, since their length and neighbours may reorder them
	jointlyRead = 8
	mostJoined  = 4
)

// Search returns the memories in an index of some size that best match a query's text.
func (l *Lexicon) Search(ctx context.Context, index Index, size int, q world.FileQuery) (world.Filed, error) {
	stems := l.ask(q.Text)
	filed, lists := world.Filed{Size: size, Holding: map[world.Stem]int{}}, make([][]world.ID, len(stems))
	cutShort := false
	for i, stem := range stems {
		var err error
		if lists[i], filed.Holding[stem], err = index.Holding(ctx, idsRead/max(len(stems), mostJoined), stem); err != nil {
			return world.Filed{}, err
		}
		cutShort = cutShort || len(lists[i]) < filed.Holding[stem]
	}
	a := weigh(stems, size, func(stem world.Stem) int { return filed.Holding[stem] })
	likely := a.likeliest(lists, q.Limit+spareRead)
	if cutShort { // an old memory may match clearly by having several common words at once
		rarest := world.Only(stems, func(stem world.Stem) bool { return filed.Holding[stem] > 0 })
		slices.SortStableFunc(rarest, func(a, b world.Stem) int { return filed.Holding[a] - filed.Holding[b] })
		for n, found := min(len(rarest), mostJoined), 0; n > 1 && found == 0; n-- {
			ids, _, err := index.Holding(ctx, jointlyRead, rarest[:n]...)
			if err != nil {
				return world.Filed{}, err
			}
			likely, found = append(likely, ids...), len(ids)
		}
	}
	var around []world.ID
	for _, id := range likely {
		for next := id - together; next <= id+together; next++ {
			around = append(around, next)
		}
	}
	slices.Sort(around)
	memories, err := index.Read(ctx, slices.Compact(around))
	memories = readable(memories, q)
	filed.Matches = a.best(memories, l.stemsOf(memories), q.Limit)
	return filed, err
}

// Among is [Lexicon.Search] for memories that are at hand.
func (l *Lexicon) Among(memories []world.Memory, q world.FileQuery) world.Filed {
	filed := world.Filed{Size: len(memories), Holding: map[world.Stem]int{}}
	memories = readable(memories, q)
	stems, texts := l.ask(q.Text), l.stemsOf(memories)
	for _, stem := range stems {
		filed.Holding[stem] = holding(texts, stem)
	}
	filed.Matches = weigh(stems, filed.Size, func(stem world.Stem) int { return filed.Holding[stem] }).best(memories, texts, q.Limit)
	return filed
}

func readable(memories []world.Memory, q world.FileQuery) []world.Memory {
	return world.Only(memories, func(m world.Memory) bool { return m.ReadableBy(q.Readers) })
}

func (l *Lexicon) stemsOf(memories []world.Memory) [][]world.Stem {
	return world.Mapped(memories, func(m world.Memory) []world.Stem { return l.Stems(m.Text) })
}

// likeliest returns the few IDs that are on the most telling of the stems' lists.
func (a asked) likeliest(lists [][]world.ID, few int) []world.ID {
	sums := make(map[world.ID]float64, idsRead/4)
	for i, list := range lists {
		for _, id := range list {
			sums[id] += a.rarity[i]
		}
	}
	type sum struct {
		id  world.ID
		sum float64
	}
	ranking := make([]sum, 0, len(sums))
	for id, total := range sums {
		ranking = append(ranking, sum{id, total})
	}
	slices.SortFunc(ranking, func(a, b sum) int { return cmp.Or(cmp.Compare(b.sum, a.sum), cmp.Compare(b.id, a.id)) })
	return world.Mapped(ranking[:min(len(ranking), few)], func(s sum) world.ID { return s.id })
}

func merit(m world.Match) float64 {
	return m.Relevance + float64(importanceScore*m.Importance)/answerScore
}

// best returns the few that are most relevant, with the newest of any that read alike.
func (a asked) best(memories []world.Memory, texts [][]world.Stem, few int) []world.Match {
	var matches []world.Match
	for i, relevance := range slices.Backward(a.relevances(memories, texts)) {
		if relevance > 0 {
			matches = append(matches, world.Match{Memory: memories[i], Relevance: relevance})
		}
	}
	slices.SortStableFunc(matches, func(a, b world.Match) int { return cmp.Compare(merit(b), merit(a)) })
	seen := map[string]bool{}
	matches = slices.DeleteFunc(matches, func(m world.Match) bool {
		repeated := seen[m.Text]
		seen[m.Text] = true
		return repeated
	})
	return matches[:min(len(matches), few)]
}
