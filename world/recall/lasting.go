package recall

import (
	"slices"

	"grokbox/world"
)

// reminded returns the one lasting memory that a cue calls up, if it calls up any: its subject, the
// person's own memory of a day that another is telling, or for a reflection one that today was like.
func reminded(mind *world.Mind, cue *world.Cue) (world.Memory, bool) {
	if cue.Subject.Then != 0 {
		return mind.LastingFrom(cue.Subject.Then)
	}
	if cue.Kind != world.CueReflect || len(cue.Memories) == 0 {
		return world.Memory{}, false
	}
	today := &cue.Memories[0]
	return world.Find(mind.Lasting, func(m world.Memory) bool {
		return m.Tag == today.Tag && m.About == today.About && m.Tag != world.TagTalk && cue.Tick-m.Tick > world.RealDay/4
	})
}

// remind puts that memory in a cue in place of another, so that it takes no more room.
func remind(mind *world.Mind, cue *world.Cue) {
	memory, ok := reminded(mind, cue)
	if !ok || !memory.ReadableBy(cue.Voiced()) {
		return
	}
	room, at := max(len(cue.Memories), 2), 0
	cue.Memories = slices.DeleteFunc(cue.Memories, func(m world.Memory) bool { return m.ID == memory.ID })
	if cue.Subject.Then == 0 {
		at = min(len(cue.Memories), 1)
	} else {
		cue.Subject = memory.Subject()
	}
	cue.Memories = slices.Insert(cue.Memories, at, memory)
	cue.Memories = cue.Memories[:min(len(cue.Memories), room)]
}
