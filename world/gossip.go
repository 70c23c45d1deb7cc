package world

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const (
	beliefsKept  = 4
	tellingsKept = 20 // a rumor that has been told this often has settled
	deadKept     = 4  // dead rumors stay on show for a while

	affirmGain     = 7 // to the firmness of one who says it and means it
	doubtLoss      = 13
	nightlyFade    = 7
	repeatsPerFade = 4 // every few repeats wear a rumor a point thinner each night, so none lasts for ever
	overhearChance = 35
)

var mishearings = mustLoad[struct{ Mishear map[string]string }]("mishearings.toml").Mishear

// seed starts the day's rumor from a turn, and returns the turn with its subject naming that rumor.
func (t *Town) seed(cue *Cue, turn Turn) *Turn {
	bot, given := cue.Who, turn.Subject
	words, theme := clause(given.Words), cmp.Or(given.Tag, cue.Subject.Tag)
	living := only(t.books.Rumors, func(r Rumor) bool { return r.Alive() })
	if words == "" || slices.ContainsFunc(living, func(r Rumor) bool { return gist(r.Words()) == gist(words) }) {
		return &turn
	}
	if slices.ContainsFunc(living, func(r Rumor) bool { return r.Theme == theme }) {
		theme = "" // two rumors on one theme could be retold into the same words
	}
	place := cmp.Or(given.Place, cue.Subject.Place)
	if place == "" || place == Loop {
		place = Square
	}
	t.state.Themes = newest(appended(t.state.Themes, slices.Compact([]Tag{cue.Subject.Tag, theme})...), min(recentThemes, len(themes)-1))
	rumor := Rumor{ID: t.nextID(), Theme: theme, Place: place}
	t.emit(Event{Kind: KindRumor, Rumor: &rumor, Drop: t.staleRumor()})
	t.tell(Telling{Rumor: rumor.ID, Parent: -1, To: bot, Words: words, Firmness: 48 + 24*int(given.Stance)})
	turn.Subject = Subject{Topic: AboutRumor, ID: rumor.ID, Stance: given.Stance}
	return &turn
}

// staleRumor returns the dead rumor that should leave the books to make room, if any.
func (t *Town) staleRumor() ID {
	if dead := only(t.books.Rumors, func(r Rumor) bool { return !r.Alive() }); len(dead) >= deadKept {
		return slices.MinFunc(dead, func(a, b Rumor) int { return cmp.Compare(a.Ended, b.Ended) }).ID
	}
	return 0
}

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

// spread passes a spoken rumor to those it was said to, and perhaps to those who stand further off.
func (t *Town) spread(bot Bot, line *Line, in *talk) {
	told, _ := t.mind(bot).Belief(line.Subject.ID)
	if rumor, _ := t.books.Rumor(told.Rumor); in != nil && line.Subject.Stance == For {
		rumor.Repeats++
		t.setRumor(rumor)
	}
	// A line can be about a rumor without repeating it. A model paraphrases, so its lines always count.
	repeated := line.Source == FromModel || strings.Contains(gist(line.Text), gist(told.Words))
	for hearer := range t.around(bot, earshot).All() {
		telling := Telling{Rumor: told.Rumor, Parent: told.Telling, From: bot, To: hearer, Words: told.Words}
		held, holds := t.mind(hearer).Belief(told.Rumor)
		trust := t.mind(hearer).Bonds.Of(bot).Trust
		telling.Firmness = 30 + told.Firmness/6 + trust/35 + 10*int(line.Subject.Stance)
		switch {
		case !line.Hearers.Has(hearer):
			if !holds && repeated && t.dice.percent(overhearChance) {
				telling.Words, telling.Firmness, telling.Overheard = mishear(told.Words, &t.dice), 35, true
				t.tell(telling)
			}
		case !holds || repeated && gist(held.Words) != gist(told.Words) && telling.Firmness > held.Firmness:
			t.tell(telling) // versions compete, and the better backed one wins
		default:
			held.Firmness += int(line.Subject.Stance) * max(2+trust/200, 0)
			held.Aired = t.state.Now
			t.hold(hearer, held)
		}
	}
	t.share(told.Rumor, line.Hearers.With(bot))
}

// share notes, in each of a company, that the others know a rumor too.
func (t *Town) share(rumor ID, company Group) {
	for bot := range company.All() {
		if belief, ok := t.mind(bot).Belief(rumor); ok && company.Without(bot)&^belief.With != 0 {
			belief.With |= company.Without(bot)
			t.hold(bot, belief)
		}
	}
}

// mishear swaps one word for another that sounds like it, if there is such a word.
func mishear(text string, d *dice) string {
	words := strings.Fields(text)
	start := d.roll(len(words))
	for i := range words {
		if at := (start + i) % len(words); mishearings[words[at]] != "" {
			words[at] = mishearings[words[at]]
			break
		}
	}
	return strings.Join(words, " ")
}

// tell puts a version of a rumor into a mind, and into the rumor's history.
func (t *Town) tell(telling Telling) {
	rumor, _ := t.books.Rumor(telling.Rumor)
	hearer, now := telling.To, t.state.Now
	telling.Tick, telling.Place, telling.Firmness = now, t.where(hearer), min(max(telling.Firmness, 1), 100)
	telling.Changed = telling.Parent >= 0 &&
		!slices.ContainsFunc(rumor.Tellings, func(old Telling) bool { return gist(old.Words) == gist(telling.Words) })
	held, holds := t.mind(hearer).Belief(rumor.ID)
	belief := Belief{
		Rumor: rumor.ID, Telling: len(rumor.Tellings), Theme: rumor.Theme, Place: rumor.Place, Words: telling.Words,
		Firmness: telling.Firmness, From: telling.From, Since: now, Aired: now, Ritual: held.Ritual, With: held.With,
	}
	if len(rumor.Tellings) >= tellingsKept {
		belief.Telling = telling.Parent
	} else {
		t.emit(Event{Kind: KindTell, Who: cmp.Or(telling.From, hearer), To: telling.listener(), Place: telling.Place,
			Telling: &telling, Text: telling.headline(holds)})
	}
	t.hold(hearer, belief)
	if telling.From != Nobody && !holds {
		t.remember(hearer, telling.memory())
	}
	if reached := rumor.Reached(); reached != Everyone && reached.With(hearer) == Everyone {
		t.chronicle(Event{Beat: BeatEveryone, Ref: rumor.ID, Text: "All four have now heard that " + rumor.Words() + "."})
	}
}

func (t Telling) listener() Bot {
	if t.From == Nobody {
		return Nobody
	}
	return t.To
}

func (t Telling) headline(knew bool) string {
	switch {
	case t.From == Nobody:
		return fmt.Sprintf("It occurs to %s that %s.", t.To.Name(), t.Words)
	case t.Overheard:
		return fmt.Sprintf("%s overhears that %s.", t.To.Name(), t.Words)
	case knew:
		return fmt.Sprintf("%s takes up %s's version: %s.", t.To.Name(), t.From.Name(), t.Words)
	}
	return fmt.Sprintf("%s hears from %s that %s.", t.To.Name(), t.From.Name(), t.Words)
}

func (t Telling) memory() Memory {
	if t.Overheard {
		return Memory{Tag: TagOverheard, Importance: 4, About: t.From, Detail: t.Words,
			Text: fmt.Sprintf("Overheard %s saying that %s.", t.From.Name(), t.Words)}
	}
	return Memory{Kind: Chatted, Tag: TagHearsay, Importance: 5, About: t.From, Detail: t.Words, Circle: GroupOf(t.From),
		Text: fmt.Sprintf("%s told me that %s.", t.From.Name(), t.Words)}
}

// hold records a belief. If that is one too many, the weakest of the others goes.
func (t *Town) hold(bot Bot, belief Belief) {
	belief.Firmness = min(max(belief.Firmness, 1), 100)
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

func (t *Town) setRumor(rumor Rumor) {
	rumor.Tellings = nil
	t.emit(Event{Kind: KindRumor, Rumor: &rumor})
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

// reviewRumors ends the rituals that too few still believe in, and the rumors that nobody holds.
func (t *Town) reviewRumors() {
	for _, rumor := range t.books.Rumors {
		if rumor.Ritual != 0 && t.holders(rumor.ID, doubtedAt).Len() < 2 {
			rumor = t.endRitual(rumor)
		}
		if rumor.Alive() && t.holders(rumor.ID, 0) == 0 {
			rumor.Ended = t.state.Now
			t.setRumor(rumor)
			t.note(Event{Beat: BeatRumorDied, Ref: rumor.ID, Text: "Nobody says any more that " + rumor.Words() + "."})
		}
	}
}
