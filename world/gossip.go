package world

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const (
	tellingsKept      = 20 // a rumor that has been told this often has settled
	overhearPercent   = 35
	overheardFirmness = 35
)

var mishearings = mustLoad[struct{ Mishear map[string]string }]("mishearings.toml").Mishear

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
		telling.Firmness = hearsayFirmness(told, trust, line.Subject.Stance)
		switch {
		case !line.Hearers.Has(hearer):
			if !holds && repeated && t.dice.percent(overhearPercent) {
				telling.Words, telling.Firmness, telling.Overheard = mishear(told.Words, &t.dice), overheardFirmness, true
				t.tell(telling)
			}
		case !holds || repeated && gist(held.Words) != gist(told.Words) && telling.Firmness > held.Firmness:
			t.tell(telling) // versions compete, and the better backed one wins
		default:
			held.Firmness += int(line.Subject.Stance) * sway(trust)
			held.Aired = t.state.Now
			t.hold(hearer, held)
		}
	}
	t.share(told.Rumor, line.Hearers.With(bot))
}

// hearsayFirmness is how firmly a rumor is held on first hearing: barely, but for the teller's
// conviction, the trust put in the teller, and the stance that the line took.
func hearsayFirmness(told Belief, trust int, stance Stance) int {
	return doubtedAt + told.Firmness/6 + trust/35 + 10*int(stance)
}

// sway is how far a speaker moves one who holds the rumor already. The distrusted move nobody.
func sway(trust int) int { return max(2+trust/200, 0) }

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
	telling.Tick, telling.Place, telling.Firmness = now, t.where(hearer), min(max(telling.Firmness, 1), maxFirmness)
	telling.Changed = telling.Parent >= 0 &&
		!slices.ContainsFunc(rumor.Tellings, func(old Telling) bool { return gist(old.Words) == gist(telling.Words) })
	held, holds := t.mind(hearer).Belief(rumor.ID)
	belief := Belief{
		Rumor: rumor.ID, Telling: len(rumor.Tellings), Theme: rumor.Theme, Place: rumor.Place, Words: telling.Words,
		Firmness: telling.Firmness, From: telling.From, Since: now, Aired: now, Ritual: held.Ritual, With: held.With,
	}
	if len(rumor.Tellings) >= tellingsKept && rumor.Reached().Has(hearer) { // a first hearing always counts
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
		t.chronicle(Event{Beat: BeatEveryone, Ref: rumor.ID, Quotes: rumor.quoted(), Text: "All four have now heard that " + rumor.Words() + "."})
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
