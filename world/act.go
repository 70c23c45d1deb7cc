package world

import (
	"cmp"
	"slices"
	"strings"
)

const (
	reflectionImportance = 8
	toldKept             = 16
)

// takeTurns applies each turn that has come due, and withdraws each cue that has expired.
// Turns in a talk wait for the talk.
func (t *Town) takeTurns() {
	now := t.state.Now
	for _, bot := range Bots {
		life := t.life(bot)
		cue, turn := life.Cue, life.Turn
		switch {
		case cue == nil:
		case turn == nil && now > cue.Expires:
			life.Cue = nil
		case turn == nil || cue.Talk != 0 || now < cue.Tick+thinkTime:
		case cue.Kind == CueReflect:
			life.Cue, life.Turn = nil, nil
			t.reflect(cue, turn)
		default:
			life.Cue, life.Turn = nil, nil
			if cue.Kind == CueSeed {
				turn = t.seed(cue, *turn)
			}
			t.act(cue, turn, nil)
		}
	}
}

// act carries out a turn, within a talk or alone. It returns the line, if one was said.
func (t *Town) act(cue *Cue, turn *Turn, in *talk) *Line {
	bot := cue.Who
	aloud := turn.Say != "" && t.awake(bot) // a slow mind may find its body in bed
	subject := t.grounded(bot, turn, aloud)
	var line *Line
	if aloud {
		line = t.say(cue, turn, subject, in)
	} else {
		t.think(cue, turn)
	}
	switch subject.Topic {
	case AboutRumor:
		if cue.Kind != CueSeed {
			t.weigh(bot, subject)
		}
		if line != nil {
			t.spread(bot, line, in)
		}
	case AboutRule, AboutName:
		t.takeStance(bot, subject, line)
	case AboutPromise:
		t.reconsider(bot, subject)
	case AboutKeepsake:
		t.collect(bot, subject)
	case AboutMemory:
		t.life(bot).Told = newest(appended(t.life(bot).Told, subject.ID), toldKept)
	}
	if turn.Remember != "" {
		// A mind rates everything highly, so its notes may not outrank its reflections.
		t.remember(bot, Memory{Tag: TagNote, Text: turn.Remember, Importance: min(turn.Importance, reflectionImportance-1)})
	}
	t.useTools(cue, turn)
	return line
}

// grounded returns a turn's subject, completed from the books. One that names something that the bot
// does not know becomes small talk.
func (t *Town) grounded(bot Bot, turn *Turn, aloud bool) Subject {
	subject, known := turn.Subject, true
	switch subject.Topic {
	case AboutRumor:
		var belief Belief
		belief, known = t.mind(bot).Belief(subject.ID)
		subject.Tag, subject.Place = belief.Theme, belief.Place
		subject.Words = cmp.Or(clause(subject.Words), belief.Words)
	case AboutMemory:
		var memory Memory
		if memory, known = byID(t.mind(bot).Memories, subject.ID); known {
			subject.Tag = cmp.Or(subject.Tag, memory.Tag)
		}
	case AboutPromise:
		if subject.ID != 0 { // otherwise it is an invitation
			promise, _ := byID(t.books.Promises, subject.ID)
			known, subject.Place, subject.Hour = promise.Pair.Has(bot), promise.Place, promise.Due.Hour()
		}
	case AboutRule, AboutName:
		subject, known = t.groundedProposal(bot, subject, aloud)
	case AboutKeepsake:
		subject.ID = 0
	}
	if !known {
		return Subject{Tag: turn.Subject.Tag, Stance: subject.Stance}
	}
	return subject
}

// clause returns a rumor's words in the form that reads after "I heard".
func clause(words string) string { return strings.TrimRight(strings.Trim(words, `"“” `), ".!") }

func (t *Town) say(cue *Cue, turn *Turn, subject Subject, in *talk) *Line {
	bot, now := cue.Who, t.state.Now
	line := &Line{
		Tick: now, Until: now + readingTime(turn.Say), Text: turn.Say, Thought: turn.Thought, Source: turn.Source,
		Move: turn.Move, Subject: subject, Feeling: turn.Feeling, RestsOn: cited(cue, turn),
	}
	to := Nobody
	if in != nil {
		to, line.Talk, line.Opens = cue.To, in.ID, len(in.Heard) == 0
		line.Hearers = in.Members.Without(bot)
	}
	t.emit(Event{Kind: KindSay, Who: bot, To: to, Place: t.where(bot), Line: line})
	t.state.Hushed = now
	t.noteShape(bot, turn)
	if bot != Spark && unfinished(line.Text) && t.around(bot, talkReach).Has(Spark) {
		t.remember(Spark, Memory{Importance: 5, Tag: TagUnfinished, About: bot, Detail: line.Text,
			Text: bot.Name() + " never finished " + quote(line.Text)})
	}
	return line
}

func unfinished(text string) bool {
	return len(text) <= MaxWords &&
		slices.ContainsFunc([]string{"...", "…", "—", "-"}, func(end string) bool { return strings.HasSuffix(text, end) })
}

// think records a turn that said nothing, so that the mind panel and the reports still have it.
func (t *Town) think(cue *Cue, turn *Turn) {
	t.emit(Event{Kind: KindThink, Who: cue.Who,
		Thought: &Thought{Tick: t.state.Now, Cue: cue.Kind, Text: turn.Thought, Source: turn.Source}})
}

func (t *Town) noteShape(bot Bot, turn *Turn) {
	life := t.life(bot)
	life.Shapes = newest(appended(life.Shapes, cmp.Or(turn.Shape, Fingerprint(turn.Say))), shapesKept)
}

// cited returns the words of the memories that a turn rests on. Only those in the cue count, so a
// mind cannot cite what it does not have.
func cited(cue *Cue, turn *Turn) []string {
	held := only(cue.Memories, func(m Memory) bool { return slices.Contains(turn.Sources, m.ID) })
	return mapped(held, func(m Memory) string { return m.Text })
}

func (t *Town) reflect(cue *Cue, turn *Turn) {
	if turn.Say == "" {
		t.think(cue, turn)
		return
	}
	bot := cue.Who
	t.emit(Event{Kind: KindReflect, Who: bot, Place: t.where(bot), Reflection: &Reflection{
		Tick: t.state.Now, Text: turn.Say, Thought: turn.Thought, Source: turn.Source, RestsOn: cited(cue, turn),
	}})
	t.noteShape(bot, turn)
	t.remember(bot, Memory{Kind: Reflected, Tag: TagReflection, Importance: reflectionImportance, Text: turn.Say})
}
