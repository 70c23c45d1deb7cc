package prompt

import (
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
)

// history says what the times are called, and how a turning point last left the place where the person is.
func (s *draft) history() {
	c := s.cue
	if s.replying() {
		return
	}
	for _, turned := range slices.Backward(c.Turned) {
		o := s.pack.Outcome(turned.Key)
		if o == nil || o.Point.Place != c.Place {
			continue
		}
		if !slices.ContainsFunc(c.Memories, func(m world.Memory) bool { return m.Tag == o.Key }) {
			s.add(beliefRank, "Here, %s: %s", when(turned.Tick, c.Tick), o.Memory.Fill(pack.Slots{Who: s.pack.Sentences.Somebody.Fill(pack.Slots{})}))
		}
		break
	}
	if c.Era != "" {
		s.add(landmarkRank, "These times are called %s.", c.Era)
	}
}

func (s *draft) choice() {
	choice := s.cue.Choice
	s.add(vital, "%s", choice.Question)
	for i, option := range choice.Options {
		if o := s.pack.Outcome(option.Key); choice.Naming() && o != nil {
			s.add(vital, "%s So it might be: %s.", o.Memory.Fill(pack.Slots{Who: s.pack.Sentences.Somebody.Fill(pack.Slots{})}), option.Words)
		} else {
			s.add(vital, "%d. %s", i+1, option.Words)
		}
	}
}

// chosen returns the option that a reply gives by its number or its words, from 1, or 0.
func chosen(choice *world.Choice, r reply) int {
	given := r.text("choice")
	if n := number(append(world.Words(given), "")[0]); 1 <= n && n <= len(choice.Options) {
		return n
	}
	return 1 + slices.IndexFunc(choice.Options, func(option world.Option) bool { return world.Gist(option.Words) == world.Gist(given) })
}
