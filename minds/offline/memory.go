package offline

import (
	"cmp"
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
)

// consider fills the slots for one memory.
func (m *moment) consider(memory world.Memory) {
	m.slots.add("memory", world.Clip(memory.Text, world.MaxLine))
	m.slots.add("detail", m.english(spelled, memory.Detail))
	m.slots.add("when", m.when(memory.Tick))
	m.slots.add("thing", m.english(definite, memory.Detail))
	if memory.Tag == world.TagPast {
		m.reminisce(memory)
	}
	if memory.Detail == world.FirstOfItsKind {
		m.facts.add("memory", "first")
	}
	m.locate(memory.Place)
	m.involve("who", memory.About)
	if memory.Tag == world.TagHearsay || memory.Tag == world.TagOverheard {
		m.quote(memory.Detail)
	}
	if slices.ContainsFunc(m.Memories, func(other world.Memory) bool {
		return other.Tag == memory.Tag && other.Place == memory.Place && other.Tick < memory.Tick
	}) {
		m.facts.add("memory", "again")
	}
}

// sagas group the memories that tell how one thing stands, so that only the latest is still true.
var sagas = [][]world.Tag{
	{world.TagCorn, world.TagHarvest, world.TagBlight},
	{world.TagBenchApart, world.TagBenchWrong},
	{world.TagClue, world.TagNoLabel},
	{world.TagDoors, world.TagDoorsWrong},
}

// A cue holds only a handful of memories, so routine news is dropped before the next is due.
var routine = []world.Tag{world.TagCorn, world.TagBenchApart, world.TagDoors}

const routineKeeps = 18 * world.TicksPerHour

// overtaken reports whether the person knows that things have moved on since a memory.
func (m *moment) overtaken(memory world.Memory) bool {
	i := slices.IndexFunc(sagas, func(saga []world.Tag) bool { return slices.Contains(saga, memory.Tag) })
	return i >= 0 && slices.ContainsFunc(m.Memories, func(later world.Memory) bool {
		return later.Tick > memory.Tick && slices.Contains(sagas[i], later.Tag)
	})
}

// reminiscePercent keeps people with a long past from speaking of nothing else on their first day.
const reminiscePercent = 45

// recount brings up something that happened.
func (m *moment) recount() utterance {
	memory, ok := m.Memory(m.Subject.ID)
	if ok && memory.Legend != nil {
		return m.hark(memory)
	}
	if !ok || m.overtaken(memory) || slices.Contains(routine, memory.Tag) && m.Tick-memory.Tick > routineKeeps {
		return utterance{}
	}
	if memory.Tag == world.TagPast && !m.percent(reminiscePercent) {
		return utterance{}
	}
	m.consider(memory)
	pool := m.turningPool("memory", memory.Tag)
	if pool == nil && slices.ContainsFunc(m.pack.Happenings, func(h pack.Happening) bool { return h.Tag == memory.Tag }) {
		pool = m.pool("memory")
	}
	subject := world.Subject{Topic: world.AboutMemory, ID: memory.ID, Words: m.slots.get("detail"), Place: memory.Place}
	return m.ease(m.say(m.pickFresh(pool, m.sayable), "memory", world.Claim).about(subject, memory.ID))
}

// reflect boils the day down to whatever weighed most that the person has something new to say about.
func (m *moment) reflect() world.Turn {
	if turn, ok := m.ponder(); ok {
		return turn
	}
	today := slices.DeleteFunc(slices.Clone(m.Memories), func(memory world.Memory) bool {
		return m.Tick-memory.Tick > world.TicksPerDay || m.overtaken(memory)
	})
	for i := range today {
		today[i].Importance += m.whim(2)
	}
	slices.SortStableFunc(today, func(a, b world.Memory) int { return cmp.Compare(b.Importance, a.Importance) })
	var stalest func() world.Turn
	oldest := 0
	for _, memory := range today {
		each := *m
		each.facts, each.slots = slices.Clip(m.facts), slices.Clip(m.slots)
		each.consider(memory)
		l, fresh := each.choose(each.turningPool("reflect", memory.Tag), nil)
		turn := func() world.Turn { return each.say(l, "reflect", "").about(world.Subject{}, memory.ID).Turn }
		if fresh {
			return turn()
		}
		if l != nil && m.Shapes.Ago(l.shape) > oldest {
			stalest, oldest = turn, m.Shapes.Ago(l.shape)
		}
	}
	blank, fresh := m.choose(m.pool("reflect"), nil)
	if !fresh && stalest != nil && (blank == nil || m.Shapes.Ago(blank.shape) < oldest) {
		return stalest()
	}
	return m.say(blank, "reflect blank", "").about(world.Subject{}, m.sources(anyMemory)...).Turn
}

func anyMemory(world.Memory) bool { return true }

// collect adds an unfinished sentence to the keeper's collection, with a line from a pool.
func (m *moment) collect(sentence, heading string, wanted filter) utterance {
	sources := m.sources(func(memory world.Memory) bool { return memory.Detail == sentence })
	for _, id := range sources {
		memory, _ := m.Memory(id)
		m.consider(memory)
	}
	m.slots.add("words", sentence)
	subject := world.Subject{Topic: world.AboutKeepsake, Words: sentence}
	return m.say(m.pick(m.pool(heading), wanted), "keep", world.Claim).about(subject, sources...)
}
