package world

import "cmp"

// How much of what a bot knows goes into one cue.
const (
	handful           = 6
	reflectionHandful = 8
	recentKeepsakes   = 3
)

// brief fills in what the cue's bot knows. It is the one place where a mind's knowledge is read out
// of the books, and it reads no other mind's.
func (b *Books) brief(cue *Cue) {
	bot, now := cue.Who, cue.Tick
	body, mind := b.Bodies.Of(bot), b.Minds.Of(bot)
	cue.Place, cue.Doing, cue.Mood = body.Where(now), body.Activity(now), body.Mood
	cue.Energy, cue.Social = body.Energy.At(now), body.Social.At(now)
	cue.Recent = mapped(mind.Lines, func(l Line) string { return l.Text })

	readers := GroupOf(bot)
	if cue.Kind == CueScene {
		readers |= cue.Present
	}
	cue.Memories = b.recollect(cue, readers)
	cue.Promises = only(b.Promises, func(p Promise) bool { return readers&^p.Pair == 0 })
	cue.Landmarks = only(b.Landmarks, func(l Landmark) bool { return l.Pair == readers.With(cue.To) })
	for _, p := range b.Proposals {
		if readers&^p.Heard == 0 || p.ID == cue.Subject.ID && p.Heard.Has(bot) {
			cue.Notions = append(cue.Notions, Notion{
				ID: p.ID, Kind: p.Kind, Words: p.Words, By: p.By, Since: p.Since, Stance: *p.Stances.Of(bot), Settled: p.Settled,
			})
		}
	}
	cue.Bonds = mind.Bonds
	if cue.Kind == CueScene {
		// One call voices them all, so it gets nothing private but the rumor that is about to be told.
		cue.Beliefs = only(mind.Beliefs, func(belief Belief) bool { return belief.Rumor == cue.Subject.ID })
		cue.Recent = nil
		return
	}
	cue.Beliefs, cue.Reflection = mind.Beliefs, mind.Reflection.Text
	if bot == Spark {
		cue.Keepsakes = newest(b.Marks.Keepsakes, recentKeepsakes)
	}
}

func (b *Books) recollect(cue *Cue, readers Group) []Memory {
	f := focus{
		now: cue.Tick, readers: readers, company: cue.Present.With(cue.To), place: cue.Place,
		subject: cue.Subject, words: keywords(cue.Question),
	}
	if n := len(cue.Heard); n > 0 && cue.Question == "" {
		f.words = keywords(cue.Heard[n-1].Text)
	}
	count := handful
	if cue.Kind == CueReflect {
		f.today, count = true, reflectionHandful
	}
	d := diceFor(cue.Seed, 0)
	return retrieve(b.Minds.Of(cue.Who).Memories, f, count, &d)
}

// Interview returns the cue that puts a question to a bot as it was in these books, after the
// exchange so far. Only the lab asks it, of a copy: a Town has no way to take a question.
func (b *Books) Interview(bot Bot, now Tick, question string, exchange []Heard) Cue {
	question = Clean(question)
	cue := Cue{
		Kind: CueInterview, Who: bot, Tick: now, Expires: now + patience, Question: question, Heard: exchange,
		Seed: uint64(Fingerprint(question))<<16 + uint64(now) + uint64(len(exchange)),
	}
	b.brief(&cue)
	for _, heard := range exchange {
		if heard.Who == bot {
			cue.Recent, cue.Shapes = append(cue.Recent, heard.Text), append(cue.Shapes, cmp.Or(heard.Shape, Fingerprint(heard.Text)))
		}
	}
	return cue
}
