package offline

import (
	"slices"

	"grokbox/world"
)

// Meetings fall between the gatherings, where they cost something to keep.
const (
	morningMeeting   = 9
	afternoonMeeting = 16
	eveningMeeting   = 21
)

// meetingLasts is how long after its hour two can still speak of a meeting as if it were going on.
const meetingLasts = world.TicksPerHour

var promiseTags = []world.Tag{world.TagKept, world.TagStoodUp, world.TagBroke}

func (m *moment) raisePromise() utterance {
	if promise, ok := m.Promise(m.Subject.ID); ok {
		sources := m.owe(promise)
		return m.say(m.pick(m.pool("promise"), m.sayable), "promise", world.Claim).about(m.Subject, sources...)
	}
	if m.facts.has("bond", "new") && m.town.onStage > smallCast {
		return utterance{} // it is too soon
	}
	subject := world.Subject{
		Topic: world.AboutPromise, Stance: world.For, Hour: m.meetingHour(), Place: m.pack.Meetings[m.dice.IntN(len(m.pack.Meetings))],
	}
	m.takeUp(subject)
	return m.say(m.pick(m.pool("invite"), nil), "invite", world.Propose).about(subject)
}

func (m *moment) meetingHour() int {
	switch hour := m.Tick.Hour(); {
	case hour < afternoonMeeting-2 && m.percent(60):
		return afternoonMeeting
	case hour < eveningMeeting-2 && m.percent(60), afternoonMeeting-2 <= hour && hour < afternoonMeeting: // too near for today
		return eveningMeeting
	case hour > morningMeeting && !m.onARoundAt(morningMeeting) && m.percent(40):
		return morningMeeting
	}
	return afternoonMeeting
}

func (m *moment) onARoundAt(hour world.Tick) bool {
	c := m.pack.Character(m.Who)
	return c != nil && c.SlotAt(hour*world.TicksPerHour).Doing == world.Patrol
}

// owe adds the facts and slots of a promise, and returns the memory of how it went.
func (m *moment) owe(promise world.Promise) []world.ID {
	other := promise.Other(m.Who)
	m.facts.add("promise", string(promise.Outcome))
	if m.Tick < promise.Due+meetingLasts {
		m.facts.add("promise", "now")
	}
	m.slots.add("who", m.called(other))
	m.slots.add("when", m.when(promise.Due))
	m.locate(promise.Place)
	switch absent := promise.Absent; {
	case len(absent) > 1:
		m.facts.add("about", "both")
	case absent.Has(m.Who):
		m.facts.add("about", "me")
	case absent.Has(other):
		m.facts.add("about", "you")
	}
	return m.sources(func(memory world.Memory) bool {
		return memory.About == other && memory.Place == promise.Place &&
			slices.Contains(promiseTags, memory.Tag)
	})
}

// answerPromise takes or refuses an invitation, or answers for a meeting that is past.
func (m *moment) answerPromise(heard world.Heard) utterance {
	if promise, ok := m.Promise(heard.Subject.ID); ok {
		sources := m.owe(promise)
		return m.say(m.pick(m.repliesTo(heard), nil), "promise", replyMove(heard)).about(heard.Subject, sources...)
	}
	if heard.Subject.ID != 0 || heard.Subject.Place == "" {
		return utterance{}
	}
	return m.say(m.pick(m.pool("invited"), taking(m.obliges())), "invited", world.Answer)
}

// weighPromise decides, when the plan is made, whether to turn up after all.
func (m *moment) weighPromise(promise world.Promise) utterance {
	m.owe(promise)
	stance := world.For
	if m.leaning().Duty+m.sway(promise.Other(m.Who))+m.whim(50) < 0 {
		stance = world.Against
	}
	return m.decide(m.pick(m.pool("plan promise"), taking(stance))).about(m.Subject)
}
