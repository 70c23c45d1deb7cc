package recall

import (
	"math"
	"slices"
	"strings"

	"grokbox/world"
)

// Relevance is BM25's, for texts so short that a word counts once.
const (
	usualLength  = 12  // stems
	lengthMatter = 0.2 // how much of a match a text of twice that length loses, roughly
	mostAsked    = 48  // stems of a text

	// What answers a question often stands beside what shares its words, so memories that were
	// laid down together lend each other this much of their relevance.
	lent     = 0.6
	together = 2 // the most by which their IDs differ
	// A question that is remembered is seldom the answer to another.
	questionWorth = 0.75
)

// asked is the stems of a text, each with how much it tells.
type asked struct {
	stems  []world.Stem
	rarity []float64
}

func (l *Lexicon) ask(text string) []world.Stem { return world.Newest(l.Stems(text), mostAsked) }

// weigh rates each stem from 0, if all of some memories hold it, to 1 if only one does.
func weigh(stems []world.Stem, size int, holding func(world.Stem) int) asked {
	rarity := func(n int) float64 { return math.Log1p((float64(max(size-n, 0)) + 0.5) / (float64(n) + 0.5)) }
	return asked{stems, world.Mapped(stems, func(stem world.Stem) float64 { return rarity(max(holding(stem), 1)) / rarity(1) })}
}

// holding counts the texts that have a stem.
func holding(texts [][]world.Stem, stem world.Stem) (n int) {
	for _, text := range texts {
		if slices.Contains(text, stem) {
			n++
		}
	}
	return n
}

// relevances rates some memories, which are in the order that they came, given the stems of each.
func (a asked) relevances(memories []world.Memory, texts [][]world.Stem) []float64 {
	own, all := make([]float64, len(texts)), make([]float64, len(texts))
	for i, text := range texts {
		for j, stem := range a.stems {
			if slices.Contains(text, stem) {
				own[i] += a.rarity[j]
			}
		}
		own[i] /= 1 + lengthMatter*(float64(len(text))/usualLength-1)
	}
	for i := range own {
		if own[i] == 0 {
			continue
		}
		if all[i] = own[i]; strings.HasSuffix(strings.TrimSuffix(memories[i].Text, `"`), "?") {
			all[i] *= questionWorth
		}
		var beside float64
		for j := max(i-together, 0); j <= min(i+together, len(own)-1); j++ {
			if apart := memories[i].ID - memories[j].ID; j != i && max(apart, -apart) <= together {
				beside = max(beside, own[j])
			}
		}
		all[i] += lent * beside
	}
	return all
}
