package lab

import (
	"cmp"
	"fmt"
	"slices"

	"grokbox/world"
)

// Answer settles one of the questions that people watch the town for.
type Answer struct {
	Key      string        `json:"key"`
	Question string        `json:"question"`
	Verdict  string        `json:"verdict"` // a word or two
	Finding  string        `json:"finding"` // the figures behind it, in words
	Figures  []Tally       `json:"figures"` // and as numbers
	Evidence []world.Entry `json:"evidence"`
}

// question gathers what bears on one Answer.
type question interface {
	read(*world.Event)
	answer(*Report) Answer
}

// lead is who a story is about.
type lead struct {
	world.Casting
	name string
}

// questions returns the one that any town raises, and one for each of its stories.
func questions(opening *world.Snapshot) []question {
	all, stories := []question{&religion{}}, opening.Setting.Stories
	led := func(c *world.Casting) lead { return lead{*c, opening.NameOf(c.Who)} }
	if stories.Doors != nil {
		all = append(all, &loop{lead: led(stories.Doors)})
	}
	if stories.Corn != nil {
		all = append(all, &cornGod{})
	}
	if stories.Bench != nil {
		all = append(all, &label{lead: led(stories.Bench), nearest: opening.Marks.Clue})
	}
	if stories.Keepsakes != nil {
		all = append(all, newTrailing(led(stories.Keepsakes), opening))
	}
	if stories.Names != nil {
		all = append(all, newNaming(opening))
	}
	return all
}

// evidenceShown is the most lines that back an answer.
const evidenceShown = 6

// backed returns the answer with the latest of the lines, in the order in which they happened.
func (a Answer) backed(lines ...[]world.Entry) Answer {
	all := slices.Concat(lines...)
	slices.SortFunc(all, func(a, b world.Entry) int { return cmp.Compare(a.ID, b.ID) })
	all = slices.Compact(all)
	a.Evidence = append([]world.Entry{}, all[max(len(all)-evidenceShown, 0):]...)
	return a
}

// latest keeps the last few lines that it is given.
type latest []world.Entry

func (l *latest) add(e *world.Event) {
	const kept = evidenceShown / 2
	*l = append((*l)[max(len(*l)-kept+1, 0):], entryOf(e))
}

// Counted returns a number with its noun: "2 days".
func Counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
