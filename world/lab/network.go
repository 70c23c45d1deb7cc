package lab

import (
	"cmp"
	"slices"

	"grokbox/world"
)

// Moment is a tick, and how it reads.
type Moment struct {
	Tick world.Tick `json:"tick"`
	Day  int        `json:"day"`
	Time string     `json:"time"`
}

func momentOf(tick world.Tick) Moment { return Moment{tick, tick.Day(), tick.Clock()} }

// Network is who knows whom, from one moment on.
type Network struct {
	Moment
	People     int     `json:"people"`     // those on stage or, in a crowd, all who have been
	Acquainted int     `json:"acquainted"` // the pairs of them who know each other both ways
	Density    float64 `json:"density"`    // as a share of all pairs
}

// Warmth is a pair's bond, both ways averaged.
type Warmth struct {
	A      world.Key `json:"a"`
	B      world.Key `json:"b"`
	Warmth int       `json:"warmth"`
}

// bondTally follows every bond of those who are in the network.
type bondTally struct {
	of         map[world.Key]map[world.Key]world.Bond
	acquainted int
	over       []Network // how it began, and then each hour in which it changed
	changed    func(world.Tick, world.Key, world.Bond)
}

func newBondTally(opening *world.Snapshot, changed func(world.Tick, world.Key, world.Bond)) *bondTally {
	t := &bondTally{of: map[world.Key]map[world.Key]world.Bond{}, changed: changed}
	for _, p := range opening.Stage {
		t.set(opening.Tick, p.Key, p.Mind.Bonds)
	}
	t.over = []Network{t.at(opening.Tick)}
	return t
}

func (t *bondTally) read(e *world.Event) {
	switch {
	case e.Kind == world.KindBonds:
		t.set(e.Tick, e.Who, e.Bonds)
	case e.Kind == world.KindEnter:
		t.set(e.Tick, e.Who, e.Person.Mind.Bonds)
	case e.Beat == world.BeatDeparted:
		for other := range t.of[e.Who] {
			t.acquainted -= t.mutual(e.Who, other)
		}
		delete(t.of, e.Who)
	default:
		return
	}
	now, last := t.at(e.Tick), &t.over[len(t.over)-1]
	switch {
	case now.People == last.People && now.Acquainted == last.Acquainted:
	case len(t.over) > 1 && now.Tick/world.TicksPerHour == last.Tick/world.TicksPerHour:
		*last = now
	default:
		t.over = append(t.over, now)
	}
}

func (t *bondTally) set(now world.Tick, who world.Key, bonds []world.Bond) {
	if t.of[who] == nil {
		t.of[who] = map[world.Key]world.Bond{}
	}
	for _, bond := range bonds {
		if bond.Name, bond.Talked = "", 0; t.changed != nil && t.of[who][bond.With] != bond {
			t.changed(now, who, bond)
		}
		t.acquainted -= t.mutual(who, bond.With)
		t.of[who][bond.With] = bond
		t.acquainted += t.mutual(who, bond.With)
	}
}

// mutual is 1 if two know each other, and otherwise 0.
func (t *bondTally) mutual(a, b world.Key) int {
	return min(t.of[a][b].Familiarity, t.of[b][a].Familiarity, 1)
}

func (t *bondTally) at(tick world.Tick) Network {
	n := len(t.of)
	return Network{momentOf(tick), n, t.acquainted, Share(t.acquainted, n*(n-1)/2)}
}

// warmths returns those among a cast that are not zero.
func (t *bondTally) warmths(cast []*world.Profile) []Warmth {
	all := []Warmth{}
	for a, b := range pairsOf(cast) {
		if warmth := (t.of[a.Key][b.Key].Warmth() + t.of[b.Key][a.Key].Warmth()) / 2; warmth != 0 && t.of[a.Key] != nil && t.of[b.Key] != nil {
			all = append(all, Warmth{a.Key, b.Key, warmth})
		}
	}
	return all
}

// DensityAt returns that of the network at a tick.
func (r *Report) DensityAt(tick world.Tick) float64 {
	after, _ := slices.BinarySearchFunc(r.Network, tick+1, func(n Network, tick world.Tick) int { return cmp.Compare(n.Tick, tick) })
	return r.Network[max(after-1, 0)].Density
}

// Share returns a part of a whole, which may be nothing.
func Share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
