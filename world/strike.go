package world

import (
	"slices"
	"strings"
)

// Struck stands in for words that an operator has taken out of public view.
const Struck = "[struck]"

// Strikes holds the phrases that are kept from public view. Words travel: a line is quoted in
// memories, reflections and rumors. So a strike goes by the words and not by the event, and hides
// every text that holds them. The minds themselves are not touched.
type Strikes []string

// Text returns text, or Struck if it holds a struck phrase.
func (s Strikes) Text(text string) string {
	if len(s) == 0 {
		return text
	}
	lower := strings.ToLower(text)
	if slices.ContainsFunc(s, func(phrase string) bool { return holds(lower, phrase) }) {
		return Struck
	}
	return text
}

// Entries returns the entries as the public may see them.
func (s Strikes) Entries(entries []Entry) []Entry {
	if len(s) == 0 {
		return entries
	}
	return Mapped(entries, func(e Entry) Entry { e.Text = s.Text(e.Text); return e })
}

// Events returns the events as the public may see them.
func (s Strikes) Events(events []Event) []Event {
	if len(s) == 0 {
		return events
	}
	return Mapped(events, func(e Event) Event {
		e.Text, e.Quotes.Words = s.Text(e.Text), s.Text(e.Quotes.Words)
		e.Person = s.Person(e.Person)
		e.Line = redone(e.Line, s.line)
		e.Reflection = redone(e.Reflection, s.reflection)
		e.Thought = redone(e.Thought, s.thought)
		e.Telling = redone(e.Telling, s.telling)
		e.Memory = redone(e.Memory, s.memory)
		e.Beliefs = Mapped(e.Beliefs, s.belief)
		e.Promise = redone(e.Promise, s.promise)
		e.Proposal = redone(e.Proposal, s.proposal)
		e.Landmark = redone(e.Landmark, s.landmark)
		e.Marks = redone(e.Marks, s.marks)
		return e
	})
}

// Snapshot returns the snapshot as the public may see it, in the next edition.
func (s Strikes) Snapshot(old *Snapshot) *Snapshot {
	next := *old
	next.Edition++
	next.State = redone(old.State, s.state)
	next.Log, next.Chronicle, next.Events = s.Entries(old.Log), s.Entries(old.Chronicle), nil
	return &next
}

// Person returns a person as the public may see them.
func (s Strikes) Person(p *Person) *Person {
	return redone(p, func(p Person) Person {
		m := &p.Mind
		m.Memories = Mapped(m.Memories, s.memory)
		m.Lines = Mapped(m.Lines, s.line)
		m.Beliefs = Mapped(m.Beliefs, s.belief)
		m.Thought, m.Reflection = s.thought(m.Thought), s.reflection(m.Reflection)
		return p
	})
}

// Dossier returns a dossier as the public may see it.
func (s Strikes) Dossier(d *Dossier) *Dossier {
	return redone(d, func(d Dossier) Dossier {
		d.Person, d.Landmarks, d.Shared = s.Person(d.Person), Mapped(d.Landmarks, s.landmark), Mapped(d.Shared, s.memory)
		return d
	})
}

func (s Strikes) state(b State) State {
	b.Stage = Mapped(b.Stage, s.Person)
	b.Rumors = Mapped(b.Rumors, func(r Rumor) Rumor { r.Tellings = Mapped(r.Tellings, s.telling); return r })
	b.Promises = Mapped(b.Promises, s.promise)
	b.Proposals = Mapped(b.Proposals, s.proposal)
	b.Landmarks = Mapped(b.Landmarks, s.landmark)
	b.Marks = s.marks(b.Marks)
	return b
}

func (s Strikes) line(l Line) Line {
	l.Text, l.Thought, l.Subject.Words = s.Text(l.Text), s.Text(l.Thought), s.Text(l.Subject.Words)
	l.RestsOn = Mapped(l.RestsOn, s.Text)
	return l
}

func (s Strikes) reflection(r Reflection) Reflection {
	r.Text, r.Thought, r.RestsOn = s.Text(r.Text), s.Text(r.Thought), Mapped(r.RestsOn, s.Text)
	return r
}

func (s Strikes) memory(m Memory) Memory {
	if s.Text(m.Text) == Struck || s.Text(m.quoted().Words) == Struck {
		m.Text, m.Detail = Struck, ""
	}
	return m
}

func (s Strikes) thought(t Thought) Thought    { t.Text = s.Text(t.Text); return t }
func (s Strikes) telling(t Telling) Telling    { t.Words = s.Text(t.Words); return t }
func (s Strikes) belief(b Belief) Belief       { b.Words = s.Text(b.Words); return b }
func (s Strikes) promise(p Promise) Promise    { p.Why = s.Text(p.Why); return p }
func (s Strikes) proposal(p Proposal) Proposal { p.Words = s.Text(p.Words); return p }
func (s Strikes) landmark(l Landmark) Landmark { l.Text = s.Text(l.Text); return l }
func (s Strikes) marks(m Marks) Marks          { m.Keepsakes = Mapped(m.Keepsakes, s.Text); return m }

// redone returns a changed copy of what p points to, if it points to anything.
func redone[T any](p *T, change func(T) T) *T {
	if p == nil {
		return nil
	}
	return new(change(*p))
}
