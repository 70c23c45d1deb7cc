// Package recall fills a cue with what one mind knows. It is the one place where a mind's knowledge
// is read out of the record, and it reads no other mind's.
package recall

import (
	"cmp"
	"slices"

	"grokbox/world"
)

// How much of what a person knows goes into one cue.
const (
	recentKeepsakes = 3
	inMind          = 5 // others who are about, beside those whom the cue refers to
)

// Brief completes a cue that says who is asked, what for, and in what company.
func (b *Briefer) Brief(s *world.State, cue *world.Cue) {
	p, now := s.Person(cue.Who), cue.Tick
	body, mind, readers := &p.Body, &p.Mind, cue.Voiced()
	cue.Self, cue.Place, cue.Doing, cue.Mood = p.Profile, s.Where(body, now).Key, body.Activity(now), body.Mood
	cue.Energy, cue.Social = body.Energy.At(now), body.Social.At(now)
	cue.Sky, cue.Weathered = s.Sky, s.Weathered
	cue.After, cue.Memories = s.Last, b.recollect(s.Setting.Language, p, cue)
	cue.Era, cue.Turned = s.Era, s.Turned
	remind(mind, cue)
	cue.Promises = world.Only(s.Promises, func(p world.Promise) bool { return p.Pair.Covers(readers...) })
	if pair := readers.With(cue.To); len(pair) == 2 {
		cue.Landmarks = world.Only(s.Landmarks, func(l world.Landmark) bool { return l.Pair.Same(pair...) })
	}
	for _, p := range s.Proposals {
		if p.Heard.Covers(readers...) || p.ID == cue.Subject.ID && p.Heard.Has(cue.Who) {
			cue.Opinions = append(cue.Opinions, world.Opinion{
				ID: p.ID, Kind: p.Kind, Words: p.Words, By: p.By, Since: p.Since, Stance: p.Stance(cue.Who), Settled: p.Settled,
			})
		}
	}
	if cue.Kind == world.CueScene {
		// One call voices them all, so it gets nothing private but the rumor that is about to be told.
		cue.Beliefs = world.Only(mind.Beliefs, func(belief world.Belief) bool { return belief.Rumor == cue.Subject.ID })
	} else {
		cue.Beliefs, cue.Reflection, cue.Traits = mind.Beliefs, mind.Reflection.Text, mind.Traits
		cue.Recent = world.Mapped(mind.Lines, func(l world.Line) string { return l.Text })
		if s.Setting.Stories.Keepsakes.Casts(cue.Who) {
			cue.Keepsakes = world.Newest(s.Marks.Keepsakes, recentKeepsakes)
		}
	}
	if cue.Question != "" {
		cue.Subject, cue.Intent = b.rumorAsked(cue), body.Intent
	}
	cue.Others = contacts(s, mind, cue)
}

// rumorAsked returns the cue's rumor that has most words in common with its question, if any has one.
func (b *Briefer) rumorAsked(cue *world.Cue) (subject world.Subject) {
	asked, most := b.lexicon.ask(cue.Question), 0
	for _, belief := range cue.Beliefs {
		if shared := len(world.Only(b.lexicon.Stems(belief.Words), func(s world.Stem) bool { return slices.Contains(asked, s) })); shared > most {
			subject, most = belief.Subject(), shared
		}
	}
	return subject
}

// contacts returns those whom a cue refers to and the dearest of those about: first who is on
// stage, in the stage's order.
func contacts(s *world.State, mind *world.Mind, cue *world.Cue) []world.Contact {
	named := referredTo(cue).With(dearest(s, mind, cue.Who)...).With(askedAfter(s, cue)...).Without(cue.Who)
	others := make([]world.Contact, 0, len(named))
	for _, p := range s.Stage {
		if named.Has(p.Key) {
			other := world.Contact{Bond: mind.Bond(p.Key), Here: true, Trade: p.Trade, Voice: p.Voice, Temperament: p.Temperament, Roles: p.Roles}
			other.Name = p.Name
			others = append(others, other)
		}
	}
	for _, who := range named {
		if s.Person(who) == nil {
			other := world.Contact{Bond: mind.Bond(who)}
			other.Name = cmp.Or(other.Name, s.NameOf(who))
			others = append(others, other)
		}
	}
	return others
}

// askedAfter returns those whom a question names, and the dearest of all whom the person knows.
func askedAfter(s *world.State, cue *world.Cue) (named world.Group) {
	if cue.Question == "" {
		return nil
	}
	words := world.Terms(cue.Question)
	for n, bond := range slices.SortedStableFunc(slices.Values(s.BondsOf(s.Person(cue.Who))), func(a, b world.Bond) int { return b.Warmth() - a.Warmth() }) {
		if n < inMind || len(named) < 2*inMind && slices.ContainsFunc(world.Terms(bond.Name), func(part string) bool { return slices.Contains(words, part) }) {
			named = named.With(bond.With)
		}
	}
	return named
}

func referredTo(cue *world.Cue) world.Group {
	named := cue.Present.With(cue.To)
	for i := range cue.Memories {
		named = named.With(cue.Memories[i].About)
	}
	for i := range cue.Beliefs {
		named = named.With(cue.Beliefs[i].From)
	}
	for i := range cue.Promises {
		named = named.With(cue.Promises[i].Pair...)
	}
	for i := range cue.Opinions {
		named = named.With(cue.Opinions[i].By)
	}
	return named
}

func dearest(s *world.State, mind *world.Mind, self world.Key) world.Group {
	type liking struct {
		who    world.Key
		warmth int
	}
	likings := make([]liking, 0, world.MaxStage)
	for _, p := range s.Stage {
		if p.Key != self {
			likings = append(likings, liking{p.Key, mind.Bond(p.Key).Warmth()})
		}
	}
	slices.SortStableFunc(likings, func(a, b liking) int { return b.warmth - a.warmth })
	return world.Mapped(likings[:min(len(likings), inMind)], func(l liking) world.Key { return l.who })
}

// Interview returns the cue that puts a question to somebody on stage in a state, after the exchange
// so far. Only the lab asks it, of a copy: the rules have no way to take a question.
func Interview(s *world.State, who world.Key, now world.Tick, question string, exchange []world.Heard) world.Cue {
	question = world.Clean(question)
	cue := world.Cue{
		Kind: world.CueInterview, Who: who, Tick: now, Expires: now + world.Patience, Question: question, Heard: exchange,
		Seed: uint64(world.Fingerprint(question))<<16 + uint64(now) + uint64(len(exchange)),
	}
	new(Briefer).Brief(s, &cue)
	for _, heard := range exchange {
		if heard.Who == who {
			cue.Recent, cue.Shapes = append(cue.Recent, heard.Text), cue.Shapes.With(cmp.Or(heard.Shape, world.OwnShape(who, heard.Text)))
		}
	}
	return cue
}
