package rules

import (
	"cmp"

	"grokbox/world"
)

// reflectionsKept stops reflections, which all matter, from crowding out the rest of a stream.
const reflectionsKept = 8

// remember writes to an actor's stream, and drops the faintest memory if it is full. Unless it says
// otherwise, a memory is a private observation of the place where the actor is.
func (t *Town) remember(p *actor, memory world.Memory, restsOn ...string) {
	if t.lacks(world.Remembering) {
		return
	}
	for len(p.Mind.Memories) > t.settings.StreamCap { // an operator has lowered it
		t.emit(world.Event{Kind: world.KindRemember, Who: p.Key, Drop: t.faintest(p, "")})
	}
	memory.ID, memory.Tick = t.nextID(), t.now
	memory.Kind = cmp.Or(memory.Kind, world.Observed)
	memory.Place = cmp.Or(memory.Place, t.where(p).Key)
	memory.Circle = memory.Circle.With(p.Key)
	t.emit(world.Event{Kind: world.KindRemember, Who: p.Key, Memory: &memory, RestsOn: restsOn, Drop: t.faintest(p, memory.Kind)})
}

// faintest returns the memory that must go if another of a kind is to be kept, if any must.
func (t *Town) faintest(p *actor, coming world.MemoryKind) world.ID {
	stream := p.Mind.Memories
	if coming == world.Reflected {
		if earlier := world.Only(stream, func(m world.Memory) bool { return m.Kind == world.Reflected }); len(earlier) >= reflectionsKept {
			return earlier[0].ID
		}
	}
	if len(stream) < t.settings.StreamCap {
		return 0
	}
	faintest := &stream[0]
	for i := range stream {
		if fadesAt(&stream[i]) < fadesAt(faintest) {
			faintest = &stream[i]
		}
	}
	return faintest.ID
}

// fadesAt orders memories for forgetting: each point of importance buys a day.
func fadesAt(m *world.Memory) world.Tick { return m.Tick + world.Tick(m.Importance)*world.TicksPerDay }
