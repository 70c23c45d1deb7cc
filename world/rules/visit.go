package rules

import (
	"cmp"
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
)

// visit is one stay on the stage of somebody who does not live on it.
type visit struct {
	Errand world.Errand `json:"errand"`
	Place  world.Place  `json:"place"`
	Moves  world.Tick   `json:"moves"` // when they move on to another haunt
	Until  world.Tick   `json:"until"`
	With   world.Key    `json:"with,omitempty"`  // whom they came with, or to see
	Train  bool         `json:"train,omitempty"` // they mean to go home by it
	Exit   world.Point  `json:"exit,omitzero"`   // the gate or door that they are making for
}

const (
	shortestStay = 3 * world.TicksPerHour
	staySpread   = 3 * world.TicksPerHour
	hauntHolds   = 3 * world.TicksPerHour
	// lingerFor is the longest that a visitor stays on for a promise or a train.
	lingerFor = 3 * world.TicksPerHour

	workFrom, workUntil = 7, 17
)

func (p *actor) visiting() bool { return p.Visit.Until != 0 }

// errand words a kind of errand, for a circle or for somebody, by name.
func (t *Town) errand(kind, name string) world.Errand {
	w := t.words
	sentence := map[string]pack.Sentence{world.Passing: w.Passing, world.OffTrain: w.OffTrain, world.ForCircle: w.ForCircle, world.Calling: w.ToSee, world.Along: w.Along}[kind]
	return world.Errand{Kind: kind, Words: sentence.Fill(slots{Other: name, Words: name})}
}

// visitFor plans a stay that begins now.
func (t *Town) visitFor(r *pack.Resident, errand world.Errand) visit {
	v := visit{Errand: errand, Place: t.haunt(), Moves: t.now + hauntHolds, Until: t.now + shortestStay + world.Tick(t.dice.Roll(int(staySpread)))}
	if hour := t.now.Hour(); t.standable(r.Work) != "" && hour >= workFrom && hour < workUntil {
		v.Place, v.Moves = r.Work, v.Until
	}
	return v
}

// haunt returns somewhere that visitors go at this hour.
func (t *Town) haunt() world.Place {
	if open := world.Only(t.pack.Population.Haunts, func(h pack.Haunt) bool { return h.Open(t.now + world.TicksPerHour) }); len(open) > 0 {
		return world.Pick(&t.dice, open).Place
	}
	return t.pack.Square()
}

// visitGoal returns what a visitor does who has nothing more pressing.
func (t *Town) visitGoal(p *actor) goal {
	v, train := &p.Visit, t.pack.Train
	switch {
	case v.Exit != (world.Point{}) || t.now >= v.Until && !v.Train:
		return goal{Place: t.pack.Map.SiteAt(v.Exit).Key, Doing: world.Leaving, Near: v.Exit}
	case t.now >= v.Until:
		return goal{Place: train.Platform, Doing: world.Boarding}
	}
	doing := t.site(v.Place).Doing
	if doing == "" || doing == world.Sleeping {
		doing = world.Wandering
	}
	return goal{Place: v.Place, Doing: doing}
}

// seeOff moves each visit along, and takes off stage those who have got to their way out.
func (t *Town) seeOff() {
	for _, p := range t.stage { // leaving makes a new list
		v := &p.Visit
		switch {
		case !p.visiting():
		case t.wantedSoon(p):
			v.Until, v.Exit = max(v.Until, t.now+2*glance), world.Point{}
		case t.now < v.Until && t.now >= v.Moves && v.Until-t.now > world.TicksPerHour:
			v.Place, v.Moves = t.haunt(), t.now+hauntHolds
			if other := t.actor(v.With); other != nil && !other.abed() && other.Goal.Doing != world.Leaving {
				v.Place = cmp.Or(t.standable(other.Goal.Place), v.Place)
			}
		case t.now >= v.Until:
			t.headHome(p)
		}
	}
}

// wantedSoon reports whether a promise or a meeting keeps a visitor from going.
func (t *Town) wantedSoon(p *actor) bool {
	_, keeping := t.promiseToKeep(p)
	promise, promised := t.openPromise(p)
	_, attending := t.attending(p)
	return keeping || attending || promised && promise.Due-t.now <= max(lingerFor, t.lead()+glance) || t.called(p)
}

func (t *Town) headHome(p *actor) {
	v, train := &p.Visit, t.pack.Train
	nearest := func(tiles []world.Point) world.Point {
		return slices.MinFunc(tiles, func(a, b world.Point) int { return a.Apart(t.tile(p)) - b.Apart(t.tile(p)) })
	}
	if v.Train && (train == nil || train.Call(t.now)-t.now > lingerFor) {
		v.Train = false
	}
	switch {
	case !v.Train && !slices.Contains(t.pack.Population.Gates, v.Exit):
		v.Exit = nearest(t.pack.Population.Gates)
	case v.Train && !train.Standing(t.now):
		v.Exit = world.Point{}
	case v.Train && v.Exit == world.Point{}:
		v.Exit = nearest(train.Doors)
	case p.Goal.Doing == world.Leaving && !p.Goal.Held && p.Goal.Near == v.Exit && t.arrived(p) && t.free(p):
		t.leave(p)
	}
}
