package offline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"grokbox/world"
	"grokbox/world/recall"
)

// interview answers a message in free text, from a human or the lab. Of several who hear it, those
// whom it names answer, or else whoever has something of their own to say.
func (m *moment) interview() world.Turn {
	if m.Visit == nil || m.Visit.Party == "" {
		return m.attend()
	}
	named := world.Only(m.Visit.Speakers, func(p *world.Profile) bool { return p.NamedIn(m.Question) })
	if len(named) == 0 {
		named = m.Visit.Speakers
	}
	var lines []world.SceneLine
	for i, speaker := range named {
		cue := *m.Cue
		cue.Who, cue.Self, cue.Others = speaker.Key, speaker, nil
		each := m.moment(&cue)
		if i > 0 && !slices.Contains([]string{"who", "trade", "age", "interest", "home", "hello", "bye"}, each.message().aim) {
			break
		}
		turn := each.attend()
		lines, m.Shapes = append(lines, world.SceneLine{Who: speaker.Key, Turn: turn}), m.Shapes.With(turn.Shape)
	}
	first := lines[0].Turn
	first.Speaker, first.Scene = lines[0].Who, lines[1:]
	return first
}

// attend is one person's answer, with any follow-up that is due after it.
func (m *moment) attend() world.Turn {
	m.room = world.MaxAsked + world.MaxLine/2
	msg := m.message()
	for _, word := range msg.words {
		m.facts.add("asks", word)
	}
	if m.Visit == nil {
		return m.explain(msg)
	}
	m.slots.add("visitor", m.Visit.Called)
	turn := m.takeIn(msg)
	if turn.Say == "" {
		turn = m.explain(msg)
	}
	if m.Visit.Due && m.Visit.FollowUps[0].Who == m.Who {
		m.slots.add("words", strings.TrimRight(m.Visit.FollowUps[0].Text, ".?!"))
		turn.Say = strings.TrimSpace(turn.Say + " " + m.answer("follow-up").Say)
	}
	turn.Say = cmp.Or(turn.Say, "…") // the script has nothing in this language
	return turn
}

// takeIn answers a human who gives their name, asks for a follow-up or tells of something.
func (m *moment) takeIn(msg message) (turn world.Turn) {
	var name string
	if given := introduction().FindStringSubmatch(m.Question); given != nil {
		name = cmp.Or(given[1], given[2])
		m.slots.add("visitor", name)
	}
	switch asked := reminder().FindStringSubmatch(m.Question); {
	case asked != nil && !strings.HasPrefix(asked[1], "anything"):
		words := strings.TrimSpace(turnedRound.Replace(" " + asked[1] + " "))
		m.slots.add("words", words)
		turn = m.answer("promise")
		turn.FollowUp = words
	case msg.aim != "" || msg.question:
		turn = m.explain(msg)
	case name != "":
		turn = m.answer("introduced")
	case msg.has(firstPersons...) && len(msg.words) > 3:
		turn = m.answer("told")
		turn.Remember = m.Question
	default:
		if turn = m.fromKnowledge(msg); turn.Say == "" {
			turn = m.answer("remark")
		}
	}
	turn.Calls = name
	return turn
}

// explain answers a question: as the script does that very one, from what the person knows, from the
// script's looser answers, or else by owning up to not knowing.
func (m *moment) explain(msg message) world.Turn {
	if turn := m.aimed(msg.aim); turn.Say != "" {
		return turn
	}
	if turn := m.fromKnowledge(msg); turn.Say != "" {
		return turn
	}
	if m.Visit != nil && msg.has("my") {
		if turn := m.answer("untold"); turn.Say != "" {
			return turn
		}
	}
	if len(m.Beliefs) > 0 {
		belief, asked := m.Belief(m.Subject.ID)
		if asked {
			m.facts.add("asks", "rumor")
		} else {
			belief = slices.MaxFunc(m.Beliefs, func(a, b world.Belief) int { return cmp.Compare(a.Firmness, b.Firmness) })
		}
		sources := m.hold(belief)
		m.slots.add("rumor", belief.Words)
		if turn := m.answer("rumor", sources...); turn.Say != "" {
			return turn
		}
	}
	if turn := m.answer("", m.latest()...); turn.Say != "" {
		return turn
	}
	return m.answer("blank", m.latest()...)
}

func (m *moment) latest() []world.ID {
	return m.sources(func(memory world.Memory) bool { return memory.Kind != world.Reflected && !memory.Confided() })
}

// aimed fills the slots that the answer to one aim may use, and gives it.
func (m *moment) aimed(aim string) world.Turn {
	self := m.Self
	m.slots.add("bio", world.Clip(strings.Join(world.Only(sentences(self.Bio), func(s string) bool { return !private(s) }), " "), world.MaxLine))
	switch aim {
	case "":
		return world.Turn{}
	case "age":
		m.slots.add("years", m.english(spelled, strings.TrimPrefix(fmt.Sprint(self.Age), "0")))
	case "doing":
		m.slots.add("doing", m.Intent)
	case "plan":
		if promise, ok := world.Find(m.Promises, func(p world.Promise) bool { return p.Outcome == world.Open }); ok {
			m.slots.add("who", m.called(promise.Other(m.Who)))
			m.appoint(promise.Place, promise.Due.Hour())
		} else if c := m.pack.Character(m.Who); c != nil {
			next := c.SlotAfter(m.Tick)
			m.appoint(next.Place, int(next.Hour))
		}
	case "family":
		kin := world.Only(self.Ties, func(t world.Tie) bool { return t.Kind != world.Befriended && t.As != "" })
		m.list(world.Mapped(kin, func(t world.Tie) string { return "my " + t.As + " " + t.Called() }))
	case "people":
		known := slices.SortedStableFunc(slices.Values(world.Only(m.Others, func(c world.Contact) bool { return c.Familiarity > 0 })),
			func(a, b world.Contact) int { return b.Warmth() - a.Warmth() })
		if m.list(world.Mapped(known, func(c world.Contact) string { return c.Name })); len(known) > 0 {
			m.regard(known[0].With)
		}
	case "visitor":
		if told := m.told(); len(told) > 0 {
			m.slots.add("said", told[0].Text)
		}
	case "lately":
		return m.answer(aim, m.latest()...)
	case "hello":
		if m.Visit != nil && !m.Visit.First {
			m.facts.add("bond", "friend")
		}
	}
	return m.answer(aim)
}

func (m *moment) appoint(place world.Place, hour int) {
	m.locate(place)
	m.slots.add("hour", m.oClock(hour))
}

func (m *moment) list(people []string) {
	const most = 4
	if len(people) > 0 {
		m.slots.add("people", m.pack.Sentences.List(people[:min(len(people), most)]...))
	}
}

// told returns what the human has told the person, as far as the cue has it: first what has just been said.
func (m *moment) told() (told []world.Memory) {
	for _, heard := range slices.Backward(m.Heard) {
		if m.Visit != nil && heard.Who == world.Nobody {
			told = append(told, world.Memory{ID: world.FirstMessageID + 1, Tag: world.TagVisitor, Text: heard.Text})
		}
	}
	return world.Only(append(told, m.Memories...), func(memory world.Memory) bool {
		words := world.Words(memory.Text)
		return (memory.Tag == world.TagVisitor || memory.Tag == world.TagLearned) && !strings.HasSuffix(memory.Text, "?") &&
			(len(words) > 3 && !slices.Contains(questionWords, words[0]) || strings.ContainsFunc(memory.Text, world.Unspaced))
	})
}

// fromKnowledge answers from the memory that shares most with a message, or about somebody whom it names.
func (m *moment) fromKnowledge(msg message) world.Turn {
	other, names := world.Find(m.Others, func(c world.Contact) bool { return (&world.Profile{Name: m.called(c.With)}).NamedIn(m.Question) })
	memory, shared := m.closest(msg, other.Name)
	switch {
	case shared && memory.Confided():
		m.slots.add("said", memory.Text)
		return m.answer("recalled")
	case shared:
		return m.answer("memory", memory.ID)
	case names:
		tie, _ := m.Self.Tie(other.With)
		m.slots.add("tie", tie.As)
		m.regard(other.With)
		return m.answer("other", m.sources(func(memory world.Memory) bool { return memory.About == other.With && !memory.Confided() })...)
	}
	return world.Turn{}
}

// closest returns the memory that shares the most telling words with a message, a name aside, if it
// shares a fair part of them. What others said in passing counts for less, since it shares words with anything.
func (m *moment) closest(msg message, name string) (closest world.Memory, ok bool) {
	lexicon := recall.NewLexicon(m.pack.Language)
	idle := lexicon.Stems(askingWords + " " + name)
	asked := world.Only(lexicon.Stems(strings.Join(msg.words, " ")), func(stem world.Stem) bool { return !slices.Contains(idle, stem) })
	most := 0
	for _, memory := range append(m.told(), world.Only(m.Memories, func(memory world.Memory) bool { return !memory.Confided() })...) {
		text := memory.Text
		if slices.Contains(promiseTags, memory.Tag) {
			text += " promise"
		}
		shared := len(world.Only(lexicon.Stems(text), func(stem world.Stem) bool { return slices.Contains(asked, stem) }))
		worth := 2 * shared
		if memory.Tag == world.TagTalk || memory.Tag == world.TagSighting {
			worth--
		}
		// "My dog" is nobody else's.
		if mine := m.Visit != nil && msg.has("my"); worth > most && 3*shared >= len(asked) && (memory.Confided() || !mine) {
			closest, most = memory, worth
		}
	}
	return closest, most > 0
}

// answer says a line from under "interview" and a word, and cites the memory at hand if the line draws on it.
func (m *moment) answer(heading string, sources ...world.ID) world.Turn {
	for _, id := range sources {
		memory, _ := m.Memory(id)
		if m.consider(memory); memory.Tag == world.TagPast {
			m.slots.add("when", m.english(func(string) string { return "a long while ago" }, ""))
		}
	}
	// Whoever asks the same thing twice is owed the fullest answer twice.
	fitting := world.Only(m.pool(strings.TrimSpace("interview "+heading)), func(l *line) bool { return l.spokenBy(m.voice) && l.fits(m.facts, m.slots, m.room) })
	if own := world.Only(fitting, func(l *line) bool { return !l.stock }); len(own) > 0 {
		fitting = own
	}
	if len(fitting) == 0 {
		return world.Turn{}
	}
	heaviest := slices.MaxFunc(fitting, func(a, b *line) int { return a.weight - b.weight }).weight
	l := m.pick(fitting, func(l *line) bool { return 2*l.weight > heaviest })
	if l != nil && !slices.Contains(l.parts, "memory") && !slices.Contains(l.parts, "rumor") {
		sources = nil
	}
	return m.say(l, "interview", world.Answer).about(world.Subject{}, sources...).Turn
}
