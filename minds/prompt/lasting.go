package prompt

import (
	"strings"

	"grokbox/world"
)

func manners(list []world.Manner) string {
	return strings.Join(world.Mapped(list, func(m world.Manner) string { return string(m) }), ", ")
}

// traits costs a few tokens in every request, and a belief about oneself more, so that is left to plans and reflections.
func (s *draft) traits() {
	c := s.cue
	if len(c.Traits) == 0 {
		return
	}
	s.add(vital, "You have grown %s.", manners(world.Mapped(c.Traits, func(t world.Trait) world.Manner { return t.Manner })))
	if trait := c.Traits[c.Tick.Day()%len(c.Traits)]; trait.Belief != "" && c.Kind != world.CueTalk && c.Kind != world.CueMutter {
		s.add(memoryRank, "You believe of yourself: %s", trait.Belief)
	}
}

// lasting asks for what wears a memory, disputes one or mends a rift. It reports whether the cue's subject is such.
func (s *draft) lasting(label string) bool {
	switch c := s.cue; {
	case c.Subject.Then == 0 || label == "":
		return false
	case c.Other(c.To).Rift == c.Subject.Then:
		s.add(vital, "%s is not yet mended: make it up, or refuse to.", label)
	case tabled(c):
		s.add(vital, "The talk is about %s. Be against it if you remember it otherwise.", label)
	default:
		s.add(vital, "%s comes back to mind. Tell it, and put in words the whole memory as it now seems, which may have grown.", label)
	}
	return true
}

// retold returns the new wording of a lasting memory that the cue's person has been asked to tell.
func (rd reader) retold(r reply, who world.Key, subject world.Subject) string {
	cue := rd.cue
	words, _ := rd.own(who, r.text("words"), world.MaxLine)
	if who != cue.Who || tabled(cue) || subject.Then == 0 || cue.Other(cue.To).Rift == subject.Then || len(world.Terms(words)) < shortestRumor {
		return ""
	}
	return words
}
