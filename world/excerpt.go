package world

import (
	"cmp"
	"hash/fnv"
)

// Excerpt is one public text, and where in the record it stands.
type Excerpt struct {
	Text string
	// ID is that of the event or memory that the text came with. It is zero for a copy, and for what
	// the state holds without one.
	ID    ID
	Tick  Tick
	Who   Key
	Kind  string // what it is to a reader: an entry's kind, "memory", "thought"
	Topic Topic  // if it is a subject's words
}

// firstTextID is past any event's ID.
const firstTextID = 1_000_000_000_000

// TextID returns an ID for words that have no event's. It is exact in any reader of JSON.
func TextID(text string) ID {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text))
	return firstTextID + ID(hash.Sum64()%(9*firstTextID))
}

// OfText reports whether an ID is one of [TextID]'s.
func (id ID) OfText() bool { return id >= firstTextID }

// Handle returns the ID by which the excerpt is struck.
func (x Excerpt) Handle() ID { return cmp.Or(x.ID, TextID(x.Text)) }

func (x Excerpt) as(kind string) Excerpt { x.Kind = kind; return x }
func (x Excerpt) on(topic Topic) Excerpt { x.Topic = topic; return x }
func (x Excerpt) at(tick Tick) Excerpt   { x.Tick = tick; return x }
func (x Excerpt) copied() Excerpt        { x.ID = 0; return x }

// Editor is shown each public text of an event, a state or a person, and returns what is to stand in
// its place in a copy. This is the only walk over those texts: finding and striking are both made of it.
type Editor func(Excerpt) string

// Reader returns an editor that changes nothing.
func Reader(see func(Excerpt)) Editor {
	return func(x Excerpt) string { see(x); return x.Text }
}

// Event returns an edited copy of an event.
func (edit Editor) Event(e Event) Event {
	x := Excerpt{ID: e.ID, Tick: e.Tick, Who: e.Who, Kind: string(e.Kind)}
	e.Text = edit.text(x, e.Text)
	e.Quotes.Words = edit.text(x.on(e.Quotes.Topic), e.Quotes.Words)
	e.Era = edit.text(x.on(AboutName), e.Era)
	e.RestsOn = edit.grounds(x, e.RestsOn)
	e.Person = edit.Person(e.Person)
	e.Profile = edit.Profile(e.Profile)
	e.Line = redone(e.Line, x, edit.line)
	e.Reflection = redone(e.Reflection, x, edit.reflection)
	e.Thought = redone(e.Thought, x, edit.thought)
	e.Telling = redone(e.Telling, x, edit.telling)
	e.Memory = redone(e.Memory, x, edit.memory)
	e.Lasting = redone(e.Lasting, x, edit.memory)
	e.Traits = allRedone(e.Traits, x, edit.trait)
	e.Custom = redone(e.Custom, x, edit.custom)
	e.Past = allRedone(e.Past, x, edit.memory)
	e.Beliefs = allRedone(e.Beliefs, x, edit.belief)
	e.Rumor = redone(e.Rumor, x.copied(), edit.rumor)
	e.Promise = redone(e.Promise, x, edit.promise)
	e.Proposal = redone(e.Proposal, x, edit.proposal)
	e.Landmark = redone(e.Landmark, x, edit.landmark)
	e.Landmarks = allRedone(e.Landmarks, x.copied(), edit.landmark)
	e.Marks = redone(e.Marks, x.copied(), edit.marks)
	return e
}

// State returns an edited copy of a state.
func (edit Editor) State(s State) State {
	var x Excerpt
	s.Stage = Mapped(s.Stage, edit.Person)
	s.Rumors = allRedone(s.Rumors, x, edit.rumor)
	s.Promises = allRedone(s.Promises, x, edit.promise)
	s.Proposals = allRedone(s.Proposals, x, edit.proposal)
	s.Landmarks = allRedone(s.Landmarks, x, edit.landmark)
	s.Customs = allRedone(s.Customs, x, edit.custom)
	s.Marks, s.Era = edit.marks(x, s.Marks), edit.text(x.as("era").on(AboutName), s.Era)
	return s
}

// Dossier returns an edited copy of a dossier.
func (edit Editor) Dossier(d Dossier) Dossier {
	d.Person, d.Landmarks, d.Shared = edit.Person(d.Person), allRedone(d.Landmarks, Excerpt{}, edit.landmark), edit.Memories(Nobody, d.Shared)
	return d
}

// Person returns an edited copy of a person, or nil for nil.
func (edit Editor) Person(p *Person) *Person {
	return redone(p, Excerpt{}, func(x Excerpt, p Person) Person {
		m := &p.Mind
		x.Who = p.Key
		p.Profile = edit.Profile(p.Profile)
		m.Memories = edit.Memories(p.Key, m.Memories)
		m.Lasting, m.Traits = edit.Memories(p.Key, m.Lasting), allRedone(m.Traits, x, edit.trait)
		m.Lines = allRedone(m.Lines, x, edit.line)
		m.Beliefs = allRedone(m.Beliefs, x, edit.belief)
		m.Thought, m.Reflection = edit.thought(x, m.Thought), edit.reflection(x, m.Reflection)
		return p
	})
}

// Profile returns a profile itself, or an edited copy if that would differ.
func (edit Editor) Profile(p *Profile) *Profile {
	if p == nil {
		return nil
	}
	edited := *p
	if edited.Bio = edit.text(Excerpt{Who: p.Key, Kind: "bio"}, p.Bio); edited.Bio == p.Bio {
		return p
	}
	return &edited
}

// Memories returns an edited copy of somebody's memories.
func (edit Editor) Memories(who Key, memories []Memory) []Memory {
	return allRedone(memories, Excerpt{Who: who}, edit.memory)
}

// Entry returns an edited copy of an entry of the log.
func (edit Editor) Entry(e Entry) Entry {
	if text := edit.text(Excerpt{ID: e.ID, Tick: e.Tick, Who: e.Who, Kind: string(e.Kind)}, e.Text); text != e.Text {
		e.Text, e.Version = text, 0
	}
	return e
}

func (edit Editor) text(x Excerpt, text string) string {
	if x.Text = text; text == "" {
		return ""
	}
	return edit(x)
}

func (edit Editor) grounds(x Excerpt, texts []string) []string {
	return allRedone(texts, x.copied().as("memory"), edit.text)
}

func (edit Editor) line(x Excerpt, l Line) Line {
	x = x.at(l.Tick).as(string(KindSay))
	l.Text, l.Thought = edit.text(x, l.Text), edit.text(x.as("thought"), l.Thought)
	l.Subject.Words = edit.text(x.on(l.Subject.Topic).as(cmp.Or(string(l.Subject.Topic), x.Kind)), l.Subject.Words)
	l.RestsOn = edit.grounds(x, l.RestsOn)
	return l
}

func (edit Editor) reflection(x Excerpt, r Reflection) Reflection {
	x = x.at(r.Tick).as(string(KindReflect))
	r.Text, r.Thought, r.RestsOn = edit.text(x, r.Text), edit.text(x.as("thought"), r.Thought), edit.grounds(x, r.RestsOn)
	return r
}

func (edit Editor) thought(x Excerpt, t Thought) Thought {
	t.Text = edit.text(x.at(t.Tick).as("thought"), t.Text)
	return t
}

// memory keeps its text and its detail together, since the one is written around the other.
func (edit Editor) memory(x Excerpt, m Memory) Memory {
	x.ID, x.Tick, x.Kind = max(m.ID, 0), m.Tick, "memory"
	if m.Legend != nil && m.Legend.Was != "" {
		legend := *m.Legend
		if legend.Was = edit.text(x, legend.Was); legend.Was != m.Legend.Was { // and so goes what was made of it
			m.Text, m.Detail, m.Legend = legend.Was, "", &legend
			return m
		}
		x = x.copied()
	}
	quoted := m.quoted()
	if text := edit.text(x, m.Text); text != m.Text {
		m.Text, m.Detail = text, ""
	} else if words := edit.text(x.on(quoted.Topic), quoted.Words); words != quoted.Words {
		m.Text, m.Detail = words, ""
	}
	return m
}

func (edit Editor) trait(x Excerpt, t Trait) Trait {
	x = x.copied().at(t.Formed).as(string(KindReflect))
	t.Belief, t.RestsOn = edit.text(x, t.Belief), edit.grounds(x, t.RestsOn)
	return t
}

func (edit Editor) custom(x Excerpt, c Custom) Custom {
	c.Words = edit.text(x.copied().at(c.Since).as(string(KindCustom)).on(AboutRumor), c.Words)
	return c
}

func (edit Editor) rumor(x Excerpt, r Rumor) Rumor {
	r.Tellings = allRedone(r.Tellings, x, edit.telling)
	return r
}

func (edit Editor) telling(x Excerpt, t Telling) Telling {
	x.Who = cmp.Or(x.Who, t.From, t.To)
	t.Words = edit.text(x.at(t.Tick).as(string(KindTell)).on(AboutRumor), t.Words)
	return t
}

func (edit Editor) belief(x Excerpt, b Belief) Belief {
	if b.Aired != x.Tick { // its event only restates it
		x = x.copied()
	}
	b.Words = edit.text(x.at(b.Aired).as("belief").on(AboutRumor), b.Words)
	return b
}

func (edit Editor) promise(_ Excerpt, p Promise) Promise {
	p.Why = edit.text(Excerpt{ID: p.ID, Tick: p.Due, Who: p.Pair.First(), Kind: string(AboutPromise)}, p.Why)
	return p
}

func (edit Editor) proposal(_ Excerpt, p Proposal) Proposal {
	p.Words = edit.text(Excerpt{ID: p.ID, Tick: p.Since, Who: p.By, Kind: string(p.Kind), Topic: p.Kind}, p.Words)
	return p
}

func (edit Editor) landmark(x Excerpt, l Landmark) Landmark {
	l.Text = edit.text(Excerpt{ID: x.ID, Tick: l.Tick, Who: l.Pair.First(), Kind: string(KindLandmark)}, l.Text)
	return l
}

func (edit Editor) marks(x Excerpt, m Marks) Marks {
	m.Keepsakes = allRedone(m.Keepsakes, x.as(string(AboutKeepsake)), edit.text)
	return m
}

// redone returns a changed copy of what p points to, if it points to anything.
func redone[T any](p *T, x Excerpt, change func(Excerpt, T) T) *T {
	if p == nil {
		return nil
	}
	return new(change(x, *p))
}

func allRedone[T any](list []T, x Excerpt, change func(Excerpt, T) T) []T {
	return Mapped(list, func(item T) T { return change(x, item) })
}
