package rules

import (
	"cmp"
	"slices"
	"strings"

	"grokbox/world"
)

const (
	reflectionImportance = 8
	toldKept             = 16
)

// takeTurns applies each turn that has come due, and withdraws each cue that has expired.
// Turns in a talk wait for the talk.
func (t *Town) takeTurns() {
	for _, p := range t.stage {
		cue, turn := p.Cue, p.Turn
		switch {
		case cue == nil:
		case turn == nil && t.now > cue.Expires:
			p.Cue = nil
		case turn == nil || cue.Talk != 0 || t.now < cue.Tick+thinkTime:
		case cue.Kind == world.CueReflect:
			p.Cue, p.Turn = nil, nil
			t.reflect(p, cue, turn)
		default:
			p.Cue, p.Turn = nil, nil
			if cue.Kind == world.CueSeed {
				turn = t.seed(p, cue, *turn)
			}
			if t.act(p, cue, turn, nil); cue.Kind == world.CueChoose {
				t.choose(p, cue.Choice, turn)
			}
		}
	}
}

// act carries out a turn, within a talk or alone. It returns the line, if one was said.
func (t *Town) act(p *actor, cue *world.Cue, turn *world.Turn, in *talk) *world.Line {
	aloud := turn.Say != "" && t.awake(p) // a slow mind may find its body in bed
	subject := t.grounded(p, turn, aloud)
	var line *world.Line
	if aloud {
		line = t.say(p, cue, turn, subject, in)
	} else {
		t.think(cue, turn, grounds(cue, turn, subject)...)
	}
	switch subject.Topic {
	case world.AboutRumor:
		if cue.Kind != world.CueSeed {
			t.weigh(p, subject)
		}
		if line != nil {
			t.spread(p, line, in)
		}
	case world.AboutRule, world.AboutName:
		t.takeStance(p, subject, line)
	case world.AboutPromise:
		t.reconsider(p, subject)
	case world.AboutKeepsake:
		t.collect(p, subject)
	case world.AboutMemory:
		if memory, _ := p.Mind.Memory(subject.ID); memory.Tick != cue.Tick || in != nil { // a cry as it happens is no telling
			p.Told = world.Newest(world.Appended(p.Told, subject.ID), toldKept)
		}
		if subject.Then != 0 {
			t.retell(p, subject, turn.Retold, line)
		} else if line != nil {
			t.dwellOn(p, subject.ID, line.Hearers)
		}
	}
	if turn.Remember != "" {
		// A mind rates everything highly, so its notes may not outrank its reflections.
		t.remember(p, world.Memory{Tag: world.TagNote, Text: turn.Remember, Importance: min(turn.Importance, reflectionImportance-1)}, grounds(cue, turn, subject)...)
	}
	if t.feelTurn(p, cue, turn, subject); !t.accepts(p, cue, turn) {
		t.useTools(p, cue, turn)
	}
	return line
}

// grounded returns a turn's subject, completed from the state. One that names something that the
// speaker does not know becomes small talk.
func (t *Town) grounded(p *actor, turn *world.Turn, aloud bool) world.Subject {
	subject, known := turn.Subject, true
	switch subject.Topic {
	case world.AboutRumor:
		var belief world.Belief
		belief, known = p.Mind.Belief(subject.ID)
		subject.Tag, subject.Place = belief.Theme, belief.Place
		if world.Gist(subject.Words) == world.Gist(world.Clip(belief.Words, world.MaxWords)) && strings.HasSuffix(subject.Words, "…") {
			subject.Words = "" // a planted one may be longer than a turn has room for
		}
		subject.Words = cmp.Or(clause(subject.Words), belief.Words)
	case world.AboutMemory:
		var memory world.Memory
		if memory, known = t.recollection(p, subject.ID, world.Group{p.Key}); known {
			subject.Tag, subject.Then = cmp.Or(subject.Tag, memory.Tag), memory.Subject().Then
		}
	case world.AboutPromise:
		if subject.ID != 0 { // otherwise it is an invitation
			promise, _ := t.state.Promise(subject.ID)
			known, subject.Place, subject.Hour = promise.Pair.Has(p.Key), promise.Place, promise.Due.Hour()
		}
	case world.AboutRule, world.AboutName:
		subject, known = t.groundedProposal(p, subject, aloud)
	case world.AboutKeepsake:
		subject.ID = 0
	}
	if !known {
		return world.Subject{Tag: turn.Subject.Tag, Stance: subject.Stance}
	}
	return subject
}

// clause returns a rumor's words in the form that reads after "I heard".
func clause(words string) string {
	const quotes = `"“”`
	if bare := strings.Trim(words, quotes+" "); !strings.ContainsAny(bare, quotes) { // or a quotation inside would lose its end
		words = bare
	}
	return strings.TrimRight(words, ".! ")
}

func (t *Town) say(p *actor, cue *world.Cue, turn *world.Turn, subject world.Subject, in *talk) *world.Line {
	line := &world.Line{
		Tick: t.now, Until: t.now + world.ReadingTime(turn.Say), Text: turn.Say, Thought: turn.Thought, Source: turn.Source,
		Move: turn.Move, Subject: subject, Feeling: turn.Feeling, RestsOn: cited(cue, turn),
	}
	for _, m := range citations(cue, turn) {
		if t.now-m.Tick > ripensAfter && m.Tag != world.TagPast {
			line.Recalls = min(cmp.Or(line.Recalls, m.Tick), m.Tick)
		}
	}
	to := world.Nobody
	if in != nil {
		to, line.Talk, line.Opens = cue.To, in.ID, len(in.Heard) == 0
		line.Hearers = in.Members.Without(p.Key)
	}
	t.emit(world.Event{Kind: world.KindSay, Who: p.Key, To: to, Place: t.where(p).Key, Line: line})
	t.progress.Hushed = t.now
	t.noteShape(p, turn)
	for _, hear := range t.stories.said {
		hear(p, line)
	}
	return line
}

// think records a turn that said nothing, so that the mind panel and the reports still have it.
func (t *Town) think(cue *world.Cue, turn *world.Turn, restsOn ...string) {
	thought := &world.Thought{Tick: t.now, Cue: cue.Kind, Text: turn.Thought, Source: turn.Source}
	t.emit(world.Event{Kind: world.KindThink, Who: cue.Who, Thought: thought, RestsOn: restsOn})
}

// grounds returns the words that a model had in mind for a turn. A script's own words owe them nothing.
func grounds(cue *world.Cue, turn *world.Turn, subject world.Subject) []string {
	if turn.Source != world.FromModel {
		return nil
	}
	return world.Only(append(cited(cue, turn), subject.Words, turn.Say), func(text string) bool { return text != "" })
}

// citations returns the memories that a turn rests on. Only those in the cue count, so a mind cannot
// cite what it does not have.
func citations(cue *world.Cue, turn *world.Turn) []world.Memory {
	if len(turn.Sources) == 0 && turn.Subject.Topic != world.AboutMemory {
		return nil
	}
	return world.Only(world.Appended(cue.Memories, turn.Recalled...), func(m world.Memory) bool {
		return slices.Contains(turn.Sources, m.ID) || turn.Subject.Topic == world.AboutMemory && turn.Subject.ID == m.ID
	})
}

// cited returns their words.
func cited(cue *world.Cue, turn *world.Turn) []string {
	return world.Mapped(citations(cue, turn), func(m world.Memory) string { return m.Text })
}

func (t *Town) reflect(p *actor, cue *world.Cue, turn *world.Turn) {
	if turn.Say == "" {
		t.think(cue, turn)
		return
	}
	t.emit(world.Event{Kind: world.KindReflect, Who: p.Key, Place: t.where(p).Key, Reflection: &world.Reflection{
		Tick: t.now, Text: turn.Say, Thought: turn.Thought, Source: turn.Source, RestsOn: cited(cue, turn),
	}})
	t.noteShape(p, turn)
	t.remember(p, world.Memory{Kind: world.Reflected, Tag: world.TagReflection, Importance: reflectionImportance, Text: turn.Say})
	for _, memory := range citations(cue, turn) {
		if memory.Legend != nil {
			t.feel(p, memory.Tag)
		} else {
			t.dwellOn(p, memory.ID, nil)
		}
	}
	if t.drift(p); turn.Source == world.FromModel || turn.Subject.Tag == world.Tag(cue.Ponders) { // a script may have no words for it
		t.believe(p, cue.Ponders)
	}
}
