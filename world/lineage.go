package world

import (
	"maps"
	"slices"
	"strings"
)

// Lineage is one strike: the phrases that were struck, and those that the town has made of them. Each
// has its remove from the first.
type Lineage map[string]int

// furthest is the last remove that a strike follows. A mind draws on something for nearly every line,
// so without an end one strike would in time take the whole town. A rumor's versions are all at one remove.
const furthest = 2

// Strike adds an excerpt's own words.
func (l Lineage) Strike(x Excerpt) {
	if phrase := x.phrase(); phrase != "" {
		l[phrase] = 0
	}
}

// Phrases returns all that the strike hides, the nearest first.
func (l Lineage) Phrases() Strikes {
	phrases := slices.Sorted(maps.Keys(l))
	slices.SortStableFunc(phrases, func(a, b string) int { return l[a] - l[b] })
	return phrases
}

// Follow adds whatever an event makes of the struck words. The state is that before the event.
func (l Lineage) Follow(s *State, e *Event) {
	held := func(who Key, rumor ID) (belief Belief) {
		if p := s.Person(who); p != nil {
			belief, _ = p.Mind.Belief(rumor)
		}
		return belief
	}
	switch {
	case e.Line != nil:
		if subject := e.Line.Subject; subject.Topic == AboutRumor {
			l.version(subject.Words, held(e.Who, subject.ID).Words)
		}
		l.line(e.Line)
	case e.Reflection != nil:
		l.reflection(e.Reflection)
	case e.Thought != nil:
		l.derive(l.remove(e.RestsOn...)+1, "", e.Thought.Text)
	case e.Memory != nil:
		l.derive(l.remove(e.RestsOn...)+1, "", e.Memory.Text)
		l.memory(*e.Memory)
	case e.Lasting != nil:
		l.memory(*e.Lasting)
	case e.Telling != nil:
		l.derive(l.remove(e.RestsOn...)+1, AboutRumor, e.Telling.Words)
		l.version(e.Telling.Words, held(e.Telling.From, e.Telling.Rumor).Words)
	}
	if words := quotedBy(e); words != "" { // short ones are not hidden within a sentence
		l.derive(l.remove(words), "", e.Text)
	}
	for _, belief := range e.Beliefs {
		source := held(e.Who, belief.Rumor)
		if source.Since != belief.Since || source.Telling != belief.Telling { // it has just been heard
			source = held(belief.From, belief.Rumor)
		}
		if source.Words != belief.Words {
			l.version(belief.Words, source.Words)
		}
	}
}

func quotedBy(e *Event) string {
	if e.Telling != nil {
		return e.Telling.Words
	}
	return e.Quotes.Words
}

// Survey adds what a state shows to have been made of the struck words, for when the events are gone.
func (l Lineage) Survey(s *State) {
	for _, rumor := range s.Rumors {
		for i, telling := range rumor.Tellings {
			for j, earlier := range rumor.Tellings[:i] {
				// A teller's own rewording shows only in what they went on to tell.
				if j == telling.Parent || earlier.Parent == telling.Parent && earlier.From == telling.From && !earlier.Overheard {
					l.version(telling.Words, earlier.Words)
				}
			}
		}
	}
	for _, p := range s.Stage {
		for _, belief := range p.Mind.Beliefs {
			if rumor, _ := s.Rumor(belief.Rumor); belief.Telling >= 0 && belief.Telling < len(rumor.Tellings) {
				l.version(belief.Words, rumor.Tellings[belief.Telling].Words)
			}
		}
		for _, memory := range Appended(p.Mind.Memories, p.Mind.Lasting...) {
			l.memory(memory)
		}
		for i := range p.Mind.Lines {
			l.line(&p.Mind.Lines[i])
		}
		l.reflection(&p.Mind.Reflection)
	}
}

func (l Lineage) version(words, source string) { l.derive(l.remove(source), AboutRumor, words) }

// memory takes the whole of one that quotes struck words, since lines keep copies of it.
func (l Lineage) memory(m Memory) {
	if l.derive(l.remove(m.quoted().Words), "", m.Text); m.Legend != nil {
		l.derive(l.remove(m.Legend.Was), "", m.Text)
	}
}

// line takes a model's paraphrase. A script's line serves for many subjects, so it has to name this one.
func (l Lineage) line(line *Line) {
	about := line.Subject.Words
	if line.Source == FromModel {
		l.derive(min(l.remove(about), l.remove(line.RestsOn...))+1, "", line.Text, line.Thought)
	} else if words := Words(about); len(words) > 0 && slices.Contains(Words(line.Text), words[len(words)-1]) {
		l.derive(l.remove(about)+1, "", line.Text)
	}
}

func (l Lineage) reflection(r *Reflection) {
	if r.Source == FromModel {
		l.derive(l.remove(r.RestsOn...)+1, "", r.Text, r.Thought)
	}
}

// remove returns the least remove of the phrases that any of texts holds, or more than furthest.
func (l Lineage) remove(texts ...string) int {
	least := furthest + 1
	for _, text := range texts {
		text = strings.ToLower(text)
		for phrase, remove := range l {
			if remove < least && holds(text, phrase) {
				least = remove
			}
		}
	}
	return least
}

func (l Lineage) derive(remove int, topic Topic, texts ...string) {
	for _, text := range texts {
		if phrase := (Excerpt{Text: text, Topic: topic}).phrase(); phrase != "" && remove <= furthest && remove < l.remove(text) {
			l[phrase] = remove
		}
	}
}
