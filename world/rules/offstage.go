package rules

import (
	"cmp"
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
)

// Offstage is the record of all that the state leaves out, as of the last commit. Nil is an answer.
type Offstage interface {
	// Population counts everyone, on stage or not.
	Population() int
	Resident(world.Key) *pack.Resident
	// Member returns the one of a circle, or for "" of everyone, that pick chooses from so many.
	Member(circle string, pick func(members int) int) *pack.Resident
	// Dormant returns somebody as they last left the stage.
	Dormant(world.Key) *world.Dossier
	// Past returns the memories that the pack has given somebody so far.
	Past(world.Key) []string
	// Landmarks returns those that somebody has with any of some others.
	Landmarks(who world.Key, with world.Group) []world.Landmark
	// Shared returns the last world.SharedKept of a circle's memories, oldest first.
	Shared(circle string) []world.Memory
}

type nobodyOffstage struct{}

func (nobodyOffstage) Population() int                                   { return 0 }
func (nobodyOffstage) Resident(world.Key) *pack.Resident                 { return nil }
func (nobodyOffstage) Member(string, func(int) int) *pack.Resident       { return nil }
func (nobodyOffstage) Dormant(world.Key) *world.Dossier                  { return nil }
func (nobodyOffstage) Past(world.Key) []string                           { return nil }
func (nobodyOffstage) Landmarks(world.Key, world.Group) []world.Landmark { return nil }
func (nobodyOffstage) Shared(string) []world.Memory                      { return nil }

// wings lays what has left the state since the last commit over the record, so that the rules get
// the same answers whenever commits happen.
type wings struct {
	Offstage
	left   map[world.Key]*world.Dossier
	marks  []world.Landmark
	shared map[string][]world.Memory
}

// Backed gives a new town its record, and returns it. Without one, nobody comes but the pack's cast.
func (t *Town) Backed(record Offstage) *Town {
	t.offstage = wings{Offstage: cmp.Or[Offstage](record, nobodyOffstage{}), left: map[world.Key]*world.Dossier{}, shared: map[string][]world.Memory{}}
	return t
}

// Recorded tells the town that its record now has every event so far.
func (t *Town) Recorded() {
	clear(t.offstage.left)
	clear(t.offstage.shared)
	t.offstage.marks = nil
}

// note keeps what an event is about to take out of the state, or never puts in it.
func (w *wings) note(state *world.State, e *world.Event) {
	switch e.Kind {
	case world.KindLeave:
		d := state.Leaving(e)
		w.left[e.Who], w.marks = d, world.Marked(w.marks, d.Landmarks...)
	case world.KindShare:
		w.shared[e.Memory.Of] = world.Newest(world.Appended(w.Shared(e.Memory.Of), *e.Memory), world.SharedKept)
	}
}

func (w *wings) Dormant(who world.Key) *world.Dossier {
	if d := w.left[who]; d != nil {
		return d
	}
	return w.Offstage.Dormant(who)
}

func (w *wings) Landmarks(who world.Key, with world.Group) []world.Landmark {
	theirs := world.Only(w.marks, func(l world.Landmark) bool { return l.Pair.Has(who) && with.Has(l.Pair.Besides(who)) })
	return slices.SortedFunc(slices.Values(world.Marked(w.Offstage.Landmarks(who, with), theirs...)), func(a, b world.Landmark) int {
		return cmp.Or(cmp.Compare(a.Tick, b.Tick), cmp.Compare(a.Key, b.Key), slices.Compare(a.Pair, b.Pair))
	})
}

func (w *wings) Shared(circle string) []world.Memory {
	if _, read := w.shared[circle]; !read {
		w.shared[circle] = w.Offstage.Shared(circle)
	}
	return w.shared[circle]
}
