package offline

import (
	"grokbox/world"
	"grokbox/world/pack"
)

// sways is what each manner adds to a person's leaning.
var sways = map[world.Manner]pack.Leaning{
	world.Trusting: {Favour: 12, Rumor: 3}, world.Guarded: {Favour: -12, Rumor: -3},
	world.Devout: {Rumor: 8}, world.Doubting: {Rumor: -8},
	world.Hopeful: {Name: 10, Favour: 5}, world.Gloomy: {Name: -10, Favour: -5},
	world.Restless: {Duty: -12, Rule: -10}, world.Settled: {Duty: 12, Rule: 10},
}

// leaning is what the person adds to the score of each kind of thing that is put to them.
func (m *moment) leaning() pack.Leaning {
	l := m.pack.Temper(m.Self).Leaning
	for _, trait := range m.Traits {
		by := sways[trait.Manner]
		l = pack.Leaning{Rumor: l.Rumor + by.Rumor, Rule: l.Rule + by.Rule, Name: l.Name + by.Name, Favour: l.Favour + by.Favour, Duty: l.Duty + by.Duty}
	}
	return l
}

// ponder gives a reflection on who the person has become, or on an old day that this one was like.
func (m *moment) ponder() (turn world.Turn, ok bool) {
	if m.Ponders != "" {
		u := m.say(m.pick(m.pool("self "+string(m.Ponders)), nil), "self", "")
		return u.about(world.Subject{Tag: world.Tag(m.Ponders)}, m.sources(func(memory world.Memory) bool { return memory.ID == m.Subject.ID })...).Turn, u.line != nil
	}
	old, reminded := world.Find(m.Memories, func(memory world.Memory) bool { return memory.Legend != nil })
	if !reminded || !m.percent(30) {
		return world.Turn{}, false
	}
	then := m.moment(m.Cue)
	then.look(old)
	u := then.say(then.pickFresh(m.pool("legend reflect"), nil), "legend", "")
	return u.about(world.Subject{}, old.ID).Turn, u.line != nil
}
