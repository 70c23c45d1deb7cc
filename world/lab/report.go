// Package lab studies a town from its record. It reads events and never runs the rules or a mind,
// so it changes nothing, costs nothing, and reads old days the same after the rules change.
package lab

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"

	"grokbox/world"
	"grokbox/world/store"
)

// Report is what happened in a range of days. Its JSON form is what `report --json` prints.
type Report struct {
	Seed     uint64   `json:"seed"`
	FirstDay int      `json:"first_day"`
	LastDay  int      `json:"last_day"`
	End      Moment   `json:"end"`
	Town     string   `json:"town"`
	Live     bool     `json:"live"`     // it has been served since any setup
	Breached bool     `json:"breached"` // it is never to be
	Setups   []Setup  `json:"setups"`
	People   []string `json:"people"` // all who lived on stage
	// Population is set where people come and go. People are then the regulars.
	Population int        `json:"population,omitempty"`
	Pairs      []string   `json:"pairs"` // of those
	Questions  []Answer   `json:"questions"`
	Plants     []*Planted `json:"plants"`
	Network    []Network  `json:"network"`
	Rumors     []Spread   `json:"rumors"`
	Talk       Talk       `json:"talk"`
	Days       []Day      `json:"days"` // those that were lived; missed days have no row
	Calls      Calls      `json:"calls"`
	CostUSD    float64    `json:"cost_usd"`

	seen map[world.Key]*world.Profile
}

// Day is one day's figures.
type Day struct {
	Day     int     `json:"day"`
	Lines   int     `json:"lines"`
	Repeats int     `json:"repeats"`
	Turns   Turns   `json:"turns"`
	CostUSD float64 `json:"cost_usd"`
	// Warmth is each pair's bond at the day's end, both ways averaged, in the order of the report's Pairs.
	Warmth  []int    `json:"warmth"`
	Bonds   []Warmth `json:"bonds"` // the same by key, less the zeros
	Density float64  `json:"density"`
}

// pair is two people, the lesser key first.
type pair [2]world.Key

func pairOf(a, b world.Key) pair { return pair{min(a, b), max(a, b)} }

// studied are the kinds of event that a report reads. The rest, most of a day, are never decoded.
var studied = []world.Kind{
	world.KindSay, world.KindReflect, world.KindThink, world.KindTell, world.KindNote, world.KindStory,
	world.KindRumor, world.KindBonds, world.KindEnter, world.KindProfile, world.KindCensus,
}

// Study reports on the days from first to last. Zero stands for that end of the record.
func Study(ctx context.Context, view *store.View, first, last int) (*Report, error) {
	return studyInto(ctx, view, first, last, nil)
}

func studyInto(ctx context.Context, view *store.View, first, last int, tables *Tables) (*Report, error) {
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
			s, err = newStudy(ctx, view, day.Number, tables)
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
	r := s.finish(about.Seed, first, last)
	return r, r.readRun(ctx, view, about, tables)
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
	opening    *world.Snapshot
	days       []Day
	cast       []*world.Profile             // all who lived on stage, in the order that they came
	seen       map[world.Key]*world.Profile // and their visitors too
	population int
	bonds      *bondTally
	talk       talkTally
	rumors     rumorTally
	questions  []question
	tables     *Tables // may be nil
}

// newStudy begins from the town as it stood at the start of a day, since stories outlast days.
func newStudy(ctx context.Context, view *store.View, day int, tables *Tables) (*study, error) {
	opening, err := view.Snapshot(ctx, world.DayStart(day))
	if err != nil {
		return nil, err
	}
	s := &study{
		opening: opening, seen: map[world.Key]*world.Profile{}, population: opening.Population,
		talk: newTalkTally(), rumors: newRumorTally(opening), questions: questions(opening), tables: tables,
	}
	var changed func(world.Tick, world.Key, world.Bond)
	if tables != nil {
		changed = tables.bond
	}
	s.bonds = newBondTally(opening, changed)
	for _, p := range opening.Stage {
		s.meet(p.Profile)
	}
	return s, nil
}

func (s *study) meet(p *world.Profile) {
	s.seen[p.Key] = p
	if i := slices.IndexFunc(s.cast, func(known *world.Profile) bool { return known.Key == p.Key }); i >= 0 {
		s.cast[i] = p
	} else if p.Home != "" {
		s.cast = append(s.cast, p)
	}
}

func pairsOf(cast []*world.Profile) iter.Seq2[*world.Profile, *world.Profile] {
	return func(yield func(a, b *world.Profile) bool) {
		for i, a := range cast {
			for _, b := range cast[i+1:] {
				if !yield(a, b) {
					return
				}
			}
		}
	}
}

func (s *study) readDay(recorded store.Day) {
	day := Day{Day: recorded.Number, CostUSD: recorded.Cost}
	for i := range recorded.Events {
		e := &recorded.Events[i]
		known := e.ID <= s.opening.Last // the opening state has what came of it
		if !known {
			s.bonds.read(e)
		}
		switch e.Kind {
		case world.KindBonds:
			continue
		case world.KindEnter:
			s.meet(e.Person.Profile)
		case world.KindProfile:
			s.meet(e.Profile)
		case world.KindCensus:
			s.population = max(s.population, e.Count)
		}
		s.talk.read(e, &day)
		if !known || e.Telling == nil {
			s.rumors.read(e)
		}
		for _, q := range s.questions {
			q.read(e)
		}
		if s.tables != nil {
			s.tables.event(e)
		}
	}
	day.Bonds, day.Density = s.bonds.warmths(s.cast), s.bonds.at(0).Density
	s.days = append(s.days, day)
}

func (s *study) finish(seed uint64, first, last int) *Report {
	r := &Report{
		Seed: seed, Population: s.population, FirstDay: first, LastDay: last, Days: s.days, Network: s.bonds.over, seen: s.seen,
		Town: s.opening.Setting.Name, Talk: s.talk.sum(s.days), Rumors: s.rumors.spreads(s.days[len(s.days)-1].Day),
	}
	visitors := maps.Clone(s.talk.speakers)
	for _, p := range s.cast {
		r.People, r.Talk.Speakers = append(r.People, p.Name), append(r.Talk.Speakers, Tally{p.Name, visitors[p.Key]})
		delete(visitors, p.Key)
	}
	if r.Population > 0 {
		others := Tally{Name: Counted(len(visitors), "visitor")}
		for _, lines := range visitors {
			others.Count += lines
		}
		r.Talk.Speakers = append(r.Talk.Speakers, others)
	}
	index := map[pair]int{}
	for a, b := range pairsOf(s.cast) {
		names := a.Name + " and " + b.Name
		index[pairOf(a.Key, b.Key)] = len(r.Pairs)
		r.Pairs, r.Talk.Pairs = append(r.Pairs, names), append(r.Talk.Pairs, Tally{names, s.talk.pairs[pairOf(a.Key, b.Key)]})
	}
	for i := range r.Days {
		day := &r.Days[i]
		r.CostUSD, day.Warmth = r.CostUSD+day.CostUSD, make([]int, len(r.Pairs))
		for _, bond := range day.Bonds {
			day.Warmth[index[pairOf(bond.A, bond.B)]] = bond.Warmth
		}
	}
	for _, q := range s.questions {
		r.Questions = append(r.Questions, q.answer(r))
	}
	return r
}

// readRun adds what only a lab run has.
func (r *Report) readRun(ctx context.Context, view *store.View, about store.About, tables *Tables) error {
	setups, err := view.Setups(ctx)
	if err != nil {
		return err
	}
	r.End = momentOf(min(about.Tick, world.DayStart(r.LastDay+1)-1))
	r.Live, r.Breached, r.Setups = about.Live(), about.Breached, setupsUntil(setups, r.End.Tick)
	for call, err := range view.Calls(ctx, r.FirstDay, r.LastDay, tables != nil) {
		if err != nil {
			return err
		}
		if r.Calls.add(call); tables != nil {
			tables.Call(call)
		}
	}
	r.Plants, err = followPlants(ctx, view, setups, about.FirstDay, r.LastDay)
	return err
}
