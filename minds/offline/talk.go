package offline

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"grokbox/world"
)

// unfinishedPercent is how often small talk trails off, with one who keeps such sentences.
const unfinishedPercent = 25

// talk gives the next line, and leaves the floor to whoever has an answer to it.
func (m *moment) talk() world.Turn {
	speak := m.raise
	if m.replying() {
		speak = m.reply
	}
	u := speak()
	u.Rests = u.Awaits == world.Nobody
	return u.Turn
}

func (m *moment) replying() bool { return m.To != world.Nobody && len(m.Heard) > 0 && !m.Turning }

// raise brings up the cue's subject or, if the person has no new way to put that, something small.
func (m *moment) raise() utterance {
	var u utterance
	switch topic, hello, excuse := m.Subject.Topic, m.greeting(), m.excuse(); {
	case hello != nil:
		u = m.say(hello, "chat", world.Claim)
	case excuse != nil:
		u = m.say(excuse, "interlude", world.Claim)
		u.Subject.Words = world.WithFirst(excuse.words, unicode.ToLower)
	case topic == "":
		u = m.chat()
	case topic == world.AboutRumor:
		u = m.tell()
	case topic == world.AboutMemory:
		u = m.recount()
	case topic == world.AboutPromise:
		u = m.raisePromise()
	case topic == world.AboutRule || topic == world.AboutName:
		u = m.propose()
	case topic == world.AboutKeepsake:
		u = m.collect(m.Subject.Words, "keepsake", m.sayable)
	}
	if u.line == nil {
		u = m.moment(m.Cue).chat()
	}
	u.Awaits = m.To
	return u
}

// smallCast is the most people who stop to greet each of the others, whatever else is on their minds.
const smallCast = 6

// greeting returns some first words, if they are called for.
func (m *moment) greeting() *line {
	if !m.facts.has("bond", "new") || spoke(m.Heard, m.Who) && spoke(m.Heard, m.To) ||
		m.town.onStage > smallCast && (m.Subject.Topic == world.AboutRumor || len(m.Heard) > 0) || m.facts.has("came", world.ForCircle) && m.Subject.Topic == world.AboutMemory {
		return nil
	}
	return m.pickFresh(m.pool("greet"), m.sayable)
}

// excuse returns the opening of an interlude, unless the person has come about something.
func (m *moment) excuse() *line {
	if m.Interlude.Tag == "" || len(m.Heard) > 0 || m.Interlude.Caused || m.Subject.Then != 0 {
		return nil
	}
	return m.pickFresh(m.pool("interlude "+string(m.Interlude.Tag)), m.sayable)
}

// sayable wants the lines that suit the company: ones that get an answer, or that need no listener.
func (m *moment) sayable(l *line) bool {
	if m.To == world.Nobody {
		return !l.pointed
	}
	return l.answeredBy(m.listener)
}

func (m *moment) chat() utterance {
	switch {
	case m.To == world.Nobody:
		return m.say(m.pick(m.pool("mutter"), nil), "mutter", world.Claim)
	case m.pack.Stories.Keepsakes.Casts(m.To) && m.percent(unfinishedPercent):
		if l := m.pickFresh(m.pool("unfinished"), nil); l != nil {
			return m.say(l, "unfinished", world.Claim)
		}
	}
	l := m.followOn()
	if l == nil {
		l = m.pick(m.pool("chat"), m.sayable)
	}
	u := m.say(l, "chat", world.Claim)
	if u.Move == world.Offer {
		u.Subject.Words = world.WithFirst(l.words, unicode.ToLower)
	}
	return u
}

// thread returns the lines since the subject was raised. A line from outside the script, which is
// a model's, has to be taken as it comes and so starts a thread of its own.
func (m *moment) thread() []world.Heard {
	start := len(m.Heard) - 1
	for start > 0 && !m.Heard[start].Opens && m.script.shapes[m.Heard[start].Shape] != nil {
		start--
	}
	return m.Heard[start:]
}

func spoke(thread []world.Heard, who world.Key) bool {
	return slices.ContainsFunc(thread, func(h world.Heard) bool { return h.Who == who })
}

func (m *moment) reply() utterance {
	thread := m.thread()
	first, last := thread[0], thread[len(thread)-1]
	m.takeUp(first.Subject)
	var u utterance
	if spoke(thread, m.Who) {
		u = m.rejoin(last)
	} else {
		u = m.respond(first)
	}
	if u.line == nil {
		u = m.improvise(last)
	}
	if u.line == nil {
		return utterance{Turn: world.Turn{Thought: m.muse("why silence")}}
	}
	u.Awaits = m.next(thread, u.line)
	return u
}

// takeUp fills the slots for a subject that somebody else may have raised.
func (m *moment) takeUp(subject world.Subject) {
	m.slots.add("detail", subject.Words)
	m.slots.add("words", subject.Words)
	m.slots.add("rumor", subject.Words)
	m.locate(subject.Place)
	if subject.Topic == world.AboutPromise {
		m.slots.add("hour", m.oClock(subject.Hour))
	}
}

// next returns who has something to say after a reply, or Nobody.
func (m *moment) next(thread []world.Heard, reply *line) world.Key {
	third, first := m.Present.Besides(m.To), thread[0]
	chimes := len(thread) == 1 && third != world.Nobody && m.openTo(third, first, reply) && m.percent(m.chimePercent())
	// A question is always answered. A rejoinder must be fresh, and to a stance it matters less than a third's say.
	if reply.move == world.Ask && reply.answeredBy(m.listener) || m.answerAge(reply) > m.staleFor() && (!chimes || !reply.sided) {
		return m.To
	}
	if chimes {
		return third
	}
	return world.Nobody
}

// chimePercent is how often a third has its say on what was put to another. In a crowd there nearly always is one.
func (m *moment) chimePercent() int {
	if m.town.onStage > 2*smallCast {
		return 20
	}
	return 60
}

// openTo reports whether a line that was said to one person is another's to answer as well.
func (m *moment) openTo(third world.Key, first world.Heard, taken *line) bool {
	switch first.Subject.Topic {
	case world.AboutRumor, world.AboutRule, world.AboutName:
		return true
	case world.AboutPromise:
		return false
	}
	l := m.script.shapes[first.Shape]
	if l == nil || l.pointed || slices.ContainsFunc(l.needs, func(n need) bool { return n.key == "bond" || n.key == "shares" }) {
		return false
	}
	voice := m.voiceOf(third)
	return slices.ContainsFunc(l.replies, func(other *line) bool {
		return other != taken && other.spokenBy(voice) && m.age(other) > m.staleFor()
	})
}

func (m *moment) repliesTo(heard world.Heard) []*line {
	if l := m.script.shapes[heard.Shape]; l != nil {
		return l.replies
	}
	return nil
}

// respond gives the person's first word on a subject that another raised.
func (m *moment) respond(first world.Heard) utterance {
	m.listen(first)
	switch topic := first.Subject.Topic; {
	case topic == world.AboutRumor:
		return m.hear(first)
	case topic == world.AboutRule || topic == world.AboutName:
		return m.judge(first)
	case first.Subject.Then != 0:
		return m.recollect(first)
	case topic == world.AboutPromise:
		return m.answerPromise(first)
	case m.pack.Stories.Keepsakes.Casts(m.Who) && strings.HasSuffix(first.Text, "...") && len(m.repliesTo(first)) == 0:
		return m.collect(first.Text, "keep", nil)
	case first.Move == world.Offer:
		replies := m.repliesTo(first)
		l := cmp.Or(m.pick(replies, taking(m.obliges())), m.pick(replies, nil))
		return m.say(l, "reply", world.Answer)
	}
	return m.say(m.pick(m.repliesTo(first), nil), "reply", replyMove(first))
}

// rejoin answers the last line of an exchange that the person is already in.
func (m *moment) rejoin(last world.Heard) utterance {
	m.listen(last)
	first := m.thread()[0]
	if first.Subject.Then != 0 {
		return m.insist(first, last)
	}
	stood := first.Subject.Stance
	m.facts.add("stood", stanceName(stood))
	u := m.say(m.pick(m.repliesTo(last), nil), "reply", replyMove(last))
	if u.line != nil && u.line.feeling == 0 && last.Subject.Topic != "" && stood == world.For {
		u.Feeling = [...]int{-world.MaxFeeling, 0, 1}[last.Subject.Stance-world.Against] // nobody likes to be doubted
	}
	return u
}

func (m *moment) listen(heard world.Heard) {
	m.slots.add("heard", heard.Text)
	m.facts.add("heard", string(heard.Move))
	if heard.Subject.Topic != "" {
		m.facts.add("heard", stanceName(heard.Subject.Stance))
	}
}

func replyMove(to world.Heard) world.Move {
	if to.Move == world.Ask {
		return world.Answer
	}
	return world.Claim
}

// improvise answers a line that the script has nothing for, by the kind of line that it is.
func (m *moment) improvise(last world.Heard) utterance {
	switch {
	case last.Move == world.Offer:
		return m.say(m.pick(m.pool("any offer"), taking(m.obliges())), "reply", world.Answer)
	case last.Move == world.Ask:
		return m.say(m.pick(m.pool("any question"), nil), "dodge", world.Answer)
	case m.Closing:
		return m.say(m.pick(m.pool("parting"), nil), "dodge", world.Part)
	}
	return m.say(m.pick(m.pool("any remark"), nil), "dodge", world.Claim)
}
