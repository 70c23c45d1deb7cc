package recall

import (
	"cmp"
	"slices"

	"grokbox/world"
)

// sharedInMind is how many of their circles' memories go into a cue, beside one that is its subject.
const sharedInMind = 2

// Shared returns the memories of every circle that all of the readers are in now, as theirs to read.
// A circle's memory names no readers of its own, so there is no other way for one to pass a check of scope.
func Shared(s *world.State, readers world.Group, of func(circle string) []world.Memory) (shared []world.Memory) {
	for _, circle := range s.Person(readers[0]).Circles {
		if slices.ContainsFunc(readers, func(who world.Key) bool { return !slices.Contains(s.Person(who).Circles, circle) }) {
			continue
		}
		for _, memory := range of(circle) {
			memory.Circle = readers
			shared = append(shared, memory)
		}
	}
	return shared
}

// Company adds to a briefed cue what its people's circles remember and, for a talk, a card for each.
func Company(s *world.State, cue *world.Cue, of func(circle string) []world.Memory, errand func(world.Key) world.Errand) {
	everyone := world.Group{cue.Who}.With(cue.Present...)
	shared := Shared(s, everyone, of)
	// Each point of importance is worth a week, which is how often a circle may meet.
	worth := func(m world.Memory) world.Tick { return m.Tick + world.Tick(m.Importance)*7*world.TicksPerDay }
	slices.SortStableFunc(shared, func(a, b world.Memory) int { return cmp.Compare(worth(b), worth(a)) })
	for n, memory := range shared {
		if cue.Subject.Topic == world.AboutMemory && cue.Subject.ID == memory.ID {
			cue.Memories = slices.Insert(cue.Memories, 0, memory)
		} else if n < sharedInMind {
			cue.Memories = slices.Insert(cue.Memories, min(len(cue.Memories), 1+n), memory)
		}
	}
	if cue.Kind != world.CueScene && (s.Population == 0 || len(cue.Present) == 0) {
		return
	}
	for i, who := range everyone {
		p := s.Person(who)
		card := world.Card{Profile: p.Profile, Errand: errand(who), Manners: world.Mapped(p.Mind.Traits, func(t world.Trait) world.Manner { return t.Manner })}
		for _, other := range everyone[:i] {
			card.Terms = append(card.Terms, p.Mind.Bond(other).Mutual(s.Person(other).Mind.Bond(who)))
		}
		cue.Cards = append(cue.Cards, card)
	}
}
