package offline

import (
	"cmp"
	"slices"

	"grokbox/world"
)

// consider fills the slots for one memory.
func (m *mind) consider(memory world.Memory) {
	m.slots.add("memory", memory.Text)
	m.slots.add("detail", spelled(memory.Detail))
	m.slots.add("when", when(memory.Tick, m.Tick))
	m.locate(memory.Place)
	m.involve("who", memory.About)
}

// recount brings up something that happened.
func (m *mind) recount() utterance {
	memory, ok := m.Memory(m.Subject.ID)
	if !ok {
		return utterance{}
	}
	m.consider(memory)
	subject := world.Subject{Topic: world.AboutMemory, ID: memory.ID, Words: m.slots.get("detail"), Place: memory.Place}
	return m.say(m.pickFresh(m.pool("memory "+string(memory.Tag)), m.sayable), "memory", world.Claim).about(subject, memory.ID)
}

// reflect boils the day down to whatever weighed most that the bot has something new to say about.
func (m *mind) reflect() world.Turn {
	today := slices.DeleteFunc(slices.Clone(m.Memories), func(memory world.Memory) bool { return m.Tick-memory.Tick > world.TicksPerDay })
	for i := range today {
		today[i].Importance += m.whim(2)
	}
	slices.SortStableFunc(today, func(a, b world.Memory) int { return cmp.Compare(b.Importance, a.Importance) })
	for _, memory := range today {
		each := *m
		each.consider(memory)
		if l := each.pickFresh(m.pool("reflect "+string(memory.Tag)), nil); l != nil {
			return each.say(l, "reflect", "").about(world.Subject{}, memory.ID).Turn
		}
	}
	return m.say(m.pick(m.pool("reflect"), nil), "reflect blank", "").about(world.Subject{}, m.sources(anyMemory)...).Turn
}

func anyMemory(world.Memory) bool { return true }

// collect adds an unfinished sentence to Spark's collection, with a line from a pool.
func (m *mind) collect(sentence, heading string, wanted filter) utterance {
	sources := m.sources(func(memory world.Memory) bool { return memory.Detail == sentence })
	for _, id := range sources {
		memory, _ := m.Memory(id)
		m.consider(memory)
	}
	m.slots.add("words", sentence)
	subject := world.Subject{Topic: world.AboutKeepsake, Words: sentence}
	return m.say(m.pick(m.pool(heading), wanted), "keep", world.Claim).about(subject, sources...)
}
