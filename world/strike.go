package world

import (
	"slices"
	"strings"
)

// Struck stands in for words that an operator has taken out of public view.
const Struck = "[struck]"

// shortPhrase is the length below which a phrase turns up inside other texts by chance.
const shortPhrase = 12

// Strikes holds the phrases that are kept from public view. Words travel: a line is quoted in
// memories, reflections and rumors. So a strike goes by the words and not by the event, and hides
// every text that holds them. The minds themselves are not touched.
type Strikes []string

// Phrases returns what striking the event must hide. It is empty if the event has no words.
func (e *Event) Phrases() Strikes {
	var texts []string
	switch {
	case e.Line != nil:
		texts = append(misheardForms(e.Line.Subject.Words), e.Line.Text, e.Line.Thought)
	case e.Reflection != nil:
		texts = []string{e.Reflection.Text, e.Reflection.Thought}
	case e.Memory != nil:
		texts = []string{e.Memory.Text}
	case e.Telling != nil:
		texts = misheardForms(e.Telling.Words)
	case e.Thought != nil:
		texts = []string{e.Thought.Text}
	default:
		texts = []string{e.Text}
	}
	return only(mapped(texts, gist), func(phrase string) bool { return phrase != "" })
}

// misheardForms returns a rumor's words, and what eavesdroppers may have made of them.
func misheardForms(text string) []string {
	const most = 32
	forms := [][]string{strings.Fields(text)}
	for i, word := range forms[0] {
		if sound := mishearings[word]; sound != "" && len(forms) < most {
			for _, form := range forms {
				forms = append(forms, slices.Replace(slices.Clone(form), i, i+1, sound))
			}
		}
	}
	return mapped(forms, func(words []string) string { return strings.Join(words, " ") })
}

// Text returns text, or Struck if it holds a struck phrase.
func (s Strikes) Text(text string) string {
	if len(s) == 0 {
		return text
	}
	lower := strings.ToLower(text)
	holds := func(phrase string) bool {
		if !strings.Contains(lower, phrase) {
			return false
		}
		return len(phrase) >= shortPhrase ||
			slices.ContainsFunc(strings.Split(text, `"`), func(part string) bool { return gist(part) == phrase })
	}
	if slices.ContainsFunc(s, holds) {
		return Struck
	}
	return text
}

// Entries returns the entries as the public may see them.
func (s Strikes) Entries(entries []Entry) []Entry {
	if len(s) == 0 {
		return entries
	}
	return mapped(entries, func(e Entry) Entry { e.Text = s.Text(e.Text); return e })
}

// Events returns the events as the public may see them.
func (s Strikes) Events(events []Event) []Event {
	if len(s) == 0 {
		return events
	}
	return mapped(events, func(e Event) Event {
		e.Text = s.Text(e.Text)
		e.Line = redone(e.Line, s.line)
		e.Reflection = redone(e.Reflection, s.reflection)
		e.Thought = redone(e.Thought, s.thought)
		e.Telling = redone(e.Telling, s.telling)
		e.Memory = redone(e.Memory, s.memory)
		e.Beliefs = mapped(e.Beliefs, s.belief)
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
	next.Books = redone(old.Books, s.books)
	next.Log, next.Chronicle, next.Events = s.Entries(old.Log), s.Entries(old.Chronicle), nil
	return &next
}

func (s Strikes) books(b Books) Books {
	for i := range b.Minds {
		m := &b.Minds[i]
		m.Memories = mapped(m.Memories, s.memory)
		m.Lines = mapped(m.Lines, s.line)
		m.Beliefs = mapped(m.Beliefs, s.belief)
		m.Thought, m.Reflection = s.thought(m.Thought), s.reflection(m.Reflection)
	}
	b.Rumors = mapped(b.Rumors, func(r Rumor) Rumor { r.Tellings = mapped(r.Tellings, s.telling); return r })
	b.Promises = mapped(b.Promises, s.promise)
	b.Proposals = mapped(b.Proposals, s.proposal)
	b.Landmarks = mapped(b.Landmarks, s.landmark)
	b.Marks = s.marks(b.Marks)
	return b
}

func (s Strikes) line(l Line) Line {
	l.Text, l.Thought, l.Subject.Words = s.Text(l.Text), s.Text(l.Thought), s.Text(l.Subject.Words)
	l.RestsOn = mapped(l.RestsOn, s.Text)
	return l
}

func (s Strikes) reflection(r Reflection) Reflection {
	r.Text, r.Thought, r.RestsOn = s.Text(r.Text), s.Text(r.Thought), mapped(r.RestsOn, s.Text)
	return r
}

func (s Strikes) memory(m Memory) Memory {
	if m.Text = s.Text(m.Text); m.Text == Struck {
		m.Detail = ""
	}
	return m
}

func (s Strikes) thought(t Thought) Thought    { t.Text = s.Text(t.Text); return t }
func (s Strikes) telling(t Telling) Telling    { t.Words = s.Text(t.Words); return t }
func (s Strikes) belief(b Belief) Belief       { b.Words = s.Text(b.Words); return b }
func (s Strikes) promise(p Promise) Promise    { p.Why = s.Text(p.Why); return p }
func (s Strikes) proposal(p Proposal) Proposal { p.Words = s.Text(p.Words); return p }
func (s Strikes) landmark(l Landmark) Landmark { l.Text = s.Text(l.Text); return l }
func (s Strikes) marks(m Marks) Marks          { m.Keepsakes = mapped(m.Keepsakes, s.Text); return m }

// redone returns a changed copy of what p points to, if it points to anything.
func redone[T any](p *T, change func(T) T) *T {
	if p == nil {
		return nil
	}
	return new(change(*p))
}
