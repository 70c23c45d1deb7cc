package rules

import (
	"slices"

	"grokbox/world"
)

func (t *Town) lacks(faculty world.Faculty) bool { return slices.Contains(t.settings.Without, faculty) }

// withhold takes out of a cue what its mind lacks the faculty for, which a fork may have from before.
func (t *Town) withhold(cue *world.Cue) {
	switch {
	case t.lacks(world.Remembering):
		cue.Memories, cue.Landmarks, cue.Reflection = nil, nil, ""
		if cue.Subject.Topic == world.AboutMemory && cue.Subject.ID != 0 {
			cue.Subject = world.Subject{}
		}
	case t.lacks(world.Reflecting):
		cue.Memories, cue.Reflection = world.Only(cue.Memories, func(m world.Memory) bool { return m.Kind != world.Reflected }), ""
	}
}

// forgetHearsay leaves a mind that has no memory with only its own ideas, once it is out of a talk.
func (t *Town) forgetHearsay(p *actor) {
	if !t.lacks(world.Remembering) || t.talkOf(p) != nil {
		return
	}
	if own := world.Only(p.Mind.Beliefs, func(b world.Belief) bool { return b.From == world.Nobody }); len(own) < len(p.Mind.Beliefs) {
		t.emit(world.Event{Kind: world.KindBeliefs, Who: p.Key, Beliefs: own})
	}
}
