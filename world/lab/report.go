// Package lab studies a town from its record. It reads events and never runs the rules or a mind,
// so it changes nothing, costs nothing, and reads old days the same after the rules change.
package lab

import (
	"cmp"
	"context"
	"fmt"

	"grokbox/world"
	"grokbox/world/store"
)

// Report is what happened in a range of days. Its JSON form is what `report --json` prints.
type Report struct {
	Seed     uint64   `json:"seed"`
	FirstDay int      `json:"first_day"`
	LastDay  int      `json:"last_day"`
	People   []string `json:"people"` // those on stage on the first day
	// Population is set where people come and go. People are then those who stayed.
	Population int      `json:"population,omitempty"`
	Pairs      []string `json:"pairs"` // of those
	Questions  []Answer `json:"questions"`
	Rumors     []Spread `json:"rumors"`
	Talk       Talk     `json:"talk"`
	Days       []Day    `json:"days"` // those that were lived; missed days have no row
	CostUSD    float64  `json:"cost_usd"`
}

// Day is one day's figures.
type Day struct {
	Day     int     `json:"day"`
	Lines   int     `json:"lines"`
	Repeats int     `json:"repeats"`
	Turns   Turns   `json:"turns"`
	CostUSD float64 `json:"cost_usd"`
	// Warmth is each pair's bond at the day's end, both ways averaged, in the order of the report's Pairs.
	Warmth []int `json:"warmth"`
}

// pair is two people, the lesser key first.
type pair [2]world.Key

func pairOf(a, b world.Key) pair { return pair{min(a, b), max(a, b)} }

// studied are the kinds of event that a report reads. The rest, most of a day, are never decoded.
var studied = []world.Kind{
	world.KindSay, world.KindReflect, world.KindThink, world.KindTell, world.KindNote, world.KindStory,
	world.KindRumor, world.KindBonds,
}

// Study reports on the days from first to last. Zero stands for that end of the record.
func Study(ctx context.Context, view *store.View, first, last int) (*Report, error) {
	about, err := view.About(ctx)
	if err != nil {
		return nil, err
	}
	first, last = cmp.Or(first, about.FirstDay), cmp.Or(last, about.Tick.Day())
	if err := checkRange(ctx, view, about, first, last); err != nil {
		return nil, err
	}
	var s *study
	for day, err := range view.Days(ctx, first, last, studied...) {
		if err == nil && s == nil {
			s, err = newStudy(ctx, view, day.Number)
		}
		if err != nil {
			return nil, err
		}
		s.readDay(day)
	}
	if s == nil { // every one of them was missed
		_, err := view.Day(ctx, first)
		return nil, err
	}
	return s.finish(about.Seed, first, last), nil
}

// checkRange refuses a range that reaches past the record, in the store's own words for why.
func checkRange(ctx context.Context, view *store.View, about store.About, first, last int) error {
	for _, day := range []int{first, last} {
		if !about.Opened() || day < about.FirstDay || day > about.Tick.Day() {
			_, err := view.Day(ctx, day)
			return err
		}
	}
	if first > last {
		return fmt.Errorf("the range runs backwards, from day %d to day %d", first, last)
	}
	return nil
}

// study is a report in the making.
type study struct {
	days       []Day
	cast       []*world.Person
	population int
	warmth     map[[2]world.Key]int // of the first toward the second
	talk       talkTally
	rumors     rumorTally
	questions  []question
}

// newStudy begins from the town as it stood at the start of a day, since stories outlast days.
func newStudy(ctx context.Context, view *store.View, day int) (*study, error) {
	opening, err := view.Snapshot(ctx, world.DayStart(day))
	if err != nil {
		return nil, err
	}
	s := &study{cast: opening.Stage, population: opening.Population, warmth: map[[2]world.Key]int{}, talk: newTalkTally(), rumors: newRumorTally(opening)}
	if s.population > 0 {
		latest, err := view.Latest(ctx)
		if err != nil {
			return nil, err
		}
		s.cast = world.Only(s.cast, func(p *world.Person) bool { return latest.Person(p.Key) != nil && p.Home != "" })
	}
	for _, p := range s.cast {
		s.readBonds(p.Key, p.Mind.Bonds)
	}
	s.questions = questions(opening)
	return s, nil
}

func (s *study) readBonds(who world.Key, bonds []world.Bond) {
	for _, bond := range bonds {
		s.warmth[[2]world.Key{who, bond.With}] = bond.Warmth()
	}
}

func (s *study) pairs(yield func(a, b *world.Person) bool) {
	for i, a := range s.cast {
		for _, b := range s.cast[i+1:] {
			if !yield(a, b) {
				return
			}
		}
	}
}

func (s *study) readDay(recorded store.Day) {
	day := Day{Day: recorded.Number, CostUSD: recorded.Cost}
	for i := range recorded.Events {
		e := &recorded.Events[i]
		if e.Kind == world.KindBonds {
			s.readBonds(e.Who, e.Bonds)
			continue
		}
		s.talk.read(e, &day)
		s.rumors.read(e)
		for _, q := range s.questions {
			q.read(e)
		}
	}
	for a, b := range s.pairs {
		day.Warmth = append(day.Warmth, (s.warmth[[2]world.Key{a.Key, b.Key}]+s.warmth[[2]world.Key{b.Key, a.Key}])/2)
	}
	s.days = append(s.days, day)
}

func (s *study) finish(seed uint64, first, last int) *Report {
	r := &Report{
		Seed: seed, Population: s.population, FirstDay: first, LastDay: last, Days: s.days,
		Talk: s.talk.sum(s.days), Rumors: s.rumors.spreads(s.days[len(s.days)-1].Day),
	}
	for _, p := range s.cast {
		r.People, r.Talk.Speakers = append(r.People, p.Name), append(r.Talk.Speakers, Tally{p.Name, s.talk.speakers[p.Key]})
	}
	if r.Population > 0 {
		others := Tally{Counted(len(s.talk.speakers)-len(s.cast), "visitor"), r.Talk.Lines}
		for _, regular := range r.Talk.Speakers {
			others.Count -= regular.Count
		}
		r.Talk.Speakers = append(r.Talk.Speakers, others)
	}
	for a, b := range s.pairs {
		names := a.Name + " and " + b.Name
		r.Pairs, r.Talk.Pairs = append(r.Pairs, names), append(r.Talk.Pairs, Tally{names, s.talk.pairs[pairOf(a.Key, b.Key)]})
	}
	for _, day := range s.days {
		r.CostUSD += day.CostUSD
	}
	for _, q := range s.questions {
		r.Questions = append(r.Questions, q.answer(r))
	}
	return r
}
