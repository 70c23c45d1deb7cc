package world

import "slices"

const (
	beliefsKept = 4
	maxFirmness = 100

	affirmGain     = 7 // to the firmness of one who says it and means it
	doubtLoss      = 13
	nightlyFade    = 7
	repeatsPerFade = 4 // every few repeats wear a rumor a point thinner each night, so none lasts for ever
)

// weigh moves a bot's own belief by the stance that it has just taken, and to the words that it used.
func (t *Town) weigh(bot Bot, subject Subject) {
	belief, _ := t.mind(bot).Belief(subject.ID)
	belief.Words, belief.Aired = subject.Words, t.state.Now
	switch subject.Stance {
	case For:
		belief.Firmness += affirmGain
	case Against:
		belief.Firmness -= doubtLoss
	case Unsure:
	}
	t.hold(bot, belief)
}

// hold records a belief. If that is one too many, the weakest of the others goes.
func (t *Town) hold(bot Bot, belief Belief) {
	belief.Firmness = min(max(belief.Firmness, 1), maxFirmness)
	beliefs, weakest := t.mind(bot).Beliefs, ID(0)
	if _, holds := byID(beliefs, belief.Rumor); !holds && len(beliefs) >= beliefsKept {
		weakest = slices.MinFunc(beliefs, func(a, b Belief) int { return a.Firmness - b.Firmness }).Rumor
	}
	t.emit(Event{Kind: KindBeliefs, Who: bot, Beliefs: revised(beliefs, &belief, weakest)})
}

func (t *Town) fadeBeliefs(bot Bot) {
	faded := mapped(t.mind(bot).Beliefs, func(belief Belief) Belief {
		rumor, _ := t.books.Rumor(belief.Rumor)
		belief.Firmness -= nightlyFade + rumor.Repeats/repeatsPerFade
		return belief
	})
	t.emit(Event{Kind: KindBeliefs, Who: bot, Beliefs: only(faded, func(b Belief) bool { return b.Firmness > 0 })})
}

// holders returns who holds a rumor at least so firmly.
func (t *Town) holders(rumor ID, firmness int) Group {
	var group Group
	for _, bot := range Bots {
		if belief, ok := t.mind(bot).Belief(rumor); ok && belief.Firmness >= firmness {
			group = group.With(bot)
		}
	}
	return group
}

func (t *Town) setRumor(rumor Rumor) {
	rumor.Tellings = nil
	t.emit(Event{Kind: KindRumor, Rumor: &rumor})
}

// reviewRumors ends the rituals that too few still believe in, and the rumors that nobody holds.
func (t *Town) reviewRumors() {
	for _, rumor := range t.books.Rumors {
		if rumor.Ritual != 0 && t.holders(rumor.ID, doubtedAt).Len() < 2 {
			rumor = t.endRitual(rumor)
		}
		if rumor.Alive() && t.holders(rumor.ID, 0) == 0 {
			rumor.Ended = t.state.Now
			t.setRumor(rumor)
			t.note(Event{Beat: BeatRumorDied, Ref: rumor.ID, Quotes: rumor.quoted(), Text: "Nobody says any more that " + rumor.Words() + "."})
		}
	}
}
