package rules

import (
	"slices"

	"grokbox/world"
)

const (
	beliefsKept = 4
	maxFirmness = 100

	affirmGain     = 7 // to the firmness of one who says it and means it
	doubtLoss      = 13
	nightlyFade    = 7
	crowdFade      = 4 // among thousands it may be a week before a hearer is back to pass it on
	repeatsPerFade = 4 // every few repeats wear a rumor a point thinner each night, so none lasts for ever
)

// weigh moves an actor's own belief by the stance that they have just taken, and to the words that they used.
func (t *Town) weigh(p *actor, subject world.Subject) {
	belief, _ := p.Mind.Belief(subject.ID)
	belief.Words, belief.Aired = subject.Words, t.now
	switch subject.Stance {
	case world.For:
		belief.Firmness += affirmGain
	case world.Against:
		belief.Firmness -= doubtLoss
	case world.Unsure:
	}
	t.hold(p, belief)
}

// hold records a belief. If that is one too many, the weakest of the others goes.
func (t *Town) hold(p *actor, belief world.Belief) {
	belief.Firmness = min(max(belief.Firmness, 1), maxFirmness)
	beliefs, weakest := p.Mind.Beliefs, world.ID(0)
	if _, holds := p.Mind.Belief(belief.Rumor); !holds && len(beliefs) >= beliefsKept {
		weakest = slices.MinFunc(beliefs, func(a, b world.Belief) int { return a.Firmness - b.Firmness }).Rumor
	}
	t.emit(world.Event{Kind: world.KindBeliefs, Who: p.Key, Beliefs: world.Revised(beliefs, &belief, weakest)})
}

func (t *Town) fadeBeliefs(p *actor) {
	t.emit(world.Event{Kind: world.KindBeliefs, Who: p.Key, Beliefs: t.faded(p.Mind.Beliefs, 1)})
}

// faded returns what is left of beliefs after so many nights.
func (t *Town) faded(beliefs []world.Belief, nights int) []world.Belief {
	faded := world.Mapped(beliefs, func(belief world.Belief) world.Belief {
		if t.hosts(belief) {
			return belief
		}
		rumor, known := t.state.Rumor(belief.Rumor)
		if belief.Firmness -= nights * t.fadeOf(&rumor); !known || !rumor.Alive() {
			belief.Firmness = 0
		}
		return belief
	})
	return world.Only(faded, func(b world.Belief) bool { return b.Firmness > 0 })
}

// fadeOf is what a night takes from a belief. A larger town repeats a thing more before any one person tires of it.
func (t *Town) fadeOf(rumor *world.Rumor) int {
	if rumor.Abides {
		return t.abidingFade(rumor)
	}
	if t.pack.Population != nil { // whose stage is never the same size for long
		return crowdFade + rumor.Repeats/repeatsPerFade
	}
	return nightlyFade + rumor.Repeats/max(repeatsPerFade, len(t.stage))
}

// holders returns who holds a rumor at least so firmly.
func (t *Town) holders(rumor world.ID, firmness int) company {
	return world.Only(t.stage, func(p *actor) bool {
		belief, ok := p.Mind.Belief(rumor)
		return ok && belief.Firmness >= firmness
	})
}

func (t *Town) setRumor(rumor world.Rumor) {
	rumor.Tellings = nil
	t.emit(world.Event{Kind: world.KindRumor, Rumor: &rumor})
}

// reviewRumors ends the rituals that too few still believe in, and the rumors that nobody holds.
func (t *Town) reviewRumors() {
	for _, rumor := range t.state.Rumors {
		if rumor.Ritual != 0 && len(t.holders(rumor.ID, world.DoubtedAt)) < 2 {
			rumor = t.endRitual(rumor)
		}
		if rumor.Alive() && rumor.Carried <= t.progress.Nights && len(t.holders(rumor.ID, 0)) == 0 {
			rumor.Ended = t.now
			t.setRumor(rumor)
			t.note(world.Event{Beat: world.BeatRumorDied, Ref: rumor.ID, Quotes: rumor.Quoted(), Text: t.words.RumorDied.Fill(slots{Words: rumor.Words()})})
		}
	}
}
