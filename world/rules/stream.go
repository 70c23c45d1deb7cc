package rules

import (
	"cmp"

	"grokbox/world"
)

// reflectionsKept stops reflections, which all matter, from crowding out the rest of a stream.
const reflectionsKept = 8

// remember writes to an actor's stream, and drops the faintest memory if it is full. Unless it says
// otherwise, a memory is a private observation of the place where the actor is.
func (t *Town) remember(p *actor, memory world.Memory, restsOn ...string) world.Memory {
	if t.lacks(world.Remembering) {
		return t.stamped(p, memory)
	}
	for len(p.Mind.Memories) > t.settings.StreamCap { // an operator has lowered it
		t.emit(world.Event{Kind: world.KindRemember, Who: p.Key, Drop: t.faintest(p, "")})
	}
	memory = t.stamped(p, memory)
	t.emit(world.Event{Kind: world.KindRemember, Who: p.Key, Memory: &memory, RestsOn: restsOn, Drop: t.faintest(p, memory.Kind)})
	if t.feel(p, memory.Tag); memory.Importance >= lastsUntold {
		t.keepForGood(p, memory, 0)
	}
	return memory
}

// stamped completes a memory that the next event will carry.
func (t *Town) stamped(p *actor, memory world.Memory) world.Memory {
	memory.ID, memory.Tick, memory.Weather = t.nextID(), t.now, t.state.Sky.Weather
	memory.Kind = cmp.Or(memory.Kind, world.Observed)
	memory.Place = cmp.Or(memory.Place, t.where(p).Key)
	memory.Circle = memory.Circle.With(p.Key)
	return memory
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
