package recall

import (
	"slices"
	"strings"

	"grokbox/world"
)

// focus is who and what is at hand when a mind reaches for its memories.
type focus struct {
	now     world.Tick
	readers world.Group // everyone who will see the result
	company world.Group
	place   world.Place
	subject world.Subject
	words   []string // what was just said or asked
	today   bool     // the day itself is the subject
}

// What a memory scores when a mind reaches for a handful.
const (
	recencyScore    = 50 // when it is new; half as much after half a day
	importanceScore = 7  // for each point
	subjectScore    = 1000
	todayScore      = 100
	likenessScore   = 40 // it has the subject's tag or words
	keywordScore    = 30
	companyScore    = 20
	placeScore      = 8
	recallWhim      = 15 // the most that chance adds
)

// retrieve returns the few memories that are most recent, important and relevant, best first.
func retrieve(stream []world.Memory, f focus, handful int, d *world.Dice) []world.Memory {
	type ranked struct{ index, score int }
	ranking := make([]ranked, 0, len(stream))
	for i := range stream {
		if m := &stream[i]; m.ReadableBy(f.readers) {
			ranking = append(ranking, ranked{i, f.score(m) + d.Roll(recallWhim)})
		}
	}
	slices.SortStableFunc(ranking, func(a, b ranked) int { return b.score - a.score })

	chosen := make([]world.Memory, 0, handful)
	for _, r := range ranking {
		// Two of a kind are enough: six talks in a row would leave a mind nothing else to say.
		m, alike := stream[r.index], 0
		for i := range chosen {
			if chosen[i].Tag == m.Tag {
				alike++
			}
		}
		if alike < 2 {
			if chosen = append(chosen, m); len(chosen) == handful {
				break
			}
		}
	}
	return chosen
}

func (f *focus) score(m *world.Memory) int {
	age := max(f.now-m.Tick, 0)
	score := int(recencyScore*world.TicksPerDay/(world.TicksPerDay+2*age)) + importanceScore*m.Importance
	if f.subject.Topic == world.AboutMemory && m.ID == f.subject.ID {
		score += subjectScore
	}
	if f.today && age < world.TicksPerDay*3/4 && m.Kind != world.Reflected && m.Tag != world.TagSighting {
		score += todayScore
	}
	if f.subject.Tag != "" && m.Tag == f.subject.Tag || m.Detail != "" && m.Detail == f.subject.Words {
		score += likenessScore
	}
	if f.company.Has(m.About) {
		score += companyScore
	}
	if m.Place == f.place {
		score += placeScore
	}
	for _, word := range f.words {
		if strings.Contains(m.Text, word) {
			score += keywordScore
		}
	}
	return score
}

// keywords returns the words of a text that are likely to say what it is about. Each loses its first
// letter, so that it matches whether or not it begins a sentence.
func keywords(text string) []string {
	var words []string
	for _, word := range world.Words(text) {
		if len(word) >= 4 && !strings.Contains(commonWords, " "+word+" ") && len(words) < 12 {
			words = append(words, strings.TrimSuffix(word[1:], "s"))
		}
	}
	return words
}

const commonWords = " about been come could does down from have here into just know like more only said some than that " +
	"them then there they thing think this very were what when where which will with would your "
