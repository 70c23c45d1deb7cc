package world

import "fmt"

// The evening walk, when rumors pull.
const (
	walkBegins Hour = 20.6
	vigilAt    Hour = 22 // by now everyone who is coming has come
	walkEnds   Hour = 22.2
)

// A rumor becomes a ritual when it has been repeated this often and drawn believers together on
// this many evenings.
const (
	ritualRepeats = 7
	ritualVigils  = 4
)

// What adds to a belief's firmness in drawing a walk.
const (
	ritualPull  = 40
	noveltyPull = 15 // on its first day
)

func evening(now Tick) bool {
	return now.InDay() >= walkBegins.ticks() && now.InDay() < walkEnds.ticks()
}

// pullOn returns the rumor that will bend a bot's walk this evening, believed or not.
func (t *Town) pullOn(bot Bot) (pull Belief, ok bool) {
	strongest := 0
	for _, belief := range t.mind(bot).Beliefs {
		strength := belief.Firmness
		if belief.Ritual {
			strength += ritualPull
		}
		if t.state.Now-belief.Since < TicksPerDay {
			strength += noveltyPull
		}
		if strength > strongest {
			pull, strongest = belief, strength
		}
	}
	tonight := diceFor(t.state.Seed+1+uint64(bot), uint64(t.state.Now.Day()))
	return pull, strongest > 0 && tonight.percent((10+strongest*3/4)*t.fervour()/100)
}

// keepVigils sends bodies on their evening walks, and later sees who ended up together.
func (t *Town) keepVigils() {
	struck := func(hour Hour) bool { return t.state.Now-hour.last(t.state.Now) < glance }
	switch {
	case struck(walkBegins):
		for _, bot := range Bots {
			if belief, ok := t.pullOn(bot); ok {
				t.life(bot).Pull = belief.Rumor
			}
		}
	case struck(vigilAt):
		for _, rumor := range t.books.Rumors {
			t.attend(rumor)
		}
	case struck(walkEnds):
		for _, bot := range Bots {
			t.life(bot).Pull = 0
		}
	}
}

// attend records a vigil if two or more believers stand at a rumor's place.
func (t *Town) attend(rumor Rumor) {
	var present Group
	for bot := range t.holders(rumor.ID, believedAt).All() {
		if t.body(bot).Place == rumor.Place && t.body(bot).Doing != Sleeping {
			present = present.With(bot)
		}
	}
	if present.Len() < 2 {
		return
	}
	at := rumor.Place.Site().At
	beat := Event{Beat: BeatVigil, Who: present.First(), Place: rumor.Place, Ref: rumor.ID, Count: present.Len(), Quotes: rumor.quoted()}
	beat.Text = fmt.Sprintf("%s stand %s, in case %s.", present.Names(), at, rumor.Words())
	if rumor.Vigils++; rumor.Ritual == 0 && rumor.Vigils >= ritualVigils && rumor.Repeats >= ritualRepeats {
		rumor.Ritual = t.state.Now
		beat.Beat, beat.Text = BeatRitual, fmt.Sprintf("It is a ritual now: %s meet %s of an evening, because %s.", present.Names(), at, rumor.Words())
		t.chronicle(beat)
		t.markRitual(present, at)
	} else {
		t.note(beat)
	}
	t.setRumor(rumor)
	for bot := range present.All() {
		belief, _ := t.mind(bot).Belief(rumor.ID)
		belief.Ritual = rumor.Ritual != 0
		t.hold(bot, belief)
		t.remember(bot, Memory{Tag: TagVigil, Importance: 4, About: present.Without(bot).First(), Place: rumor.Place, Detail: belief.Words,
			Text: fmt.Sprintf("Stood %s with %s, on account of the rumor: %s.", at, present.Without(bot).Names(), belief.Words)})
	}
}

func (t *Town) markRitual(keepers Group, at string) {
	for a := range keepers.All() {
		for b := range keepers.All() {
			if pair := GroupOf(a, b); a < b {
				t.emit(Event{Kind: KindLandmark, Landmark: &Landmark{Pair: pair, Key: "ritual", Tick: t.state.Now,
					Text: fmt.Sprintf("%s took to meeting %s of an evening.", pair.Names(), at)}})
			}
		}
	}
}

func (t *Town) endRitual(rumor Rumor) Rumor {
	lasted := t.state.Now.Day() - rumor.Ritual.Day()
	rumor.Ritual, rumor.Vigils = 0, 0
	t.setRumor(rumor)
	for bot := range t.holders(rumor.ID, 0).All() {
		belief, _ := t.mind(bot).Belief(rumor.ID)
		belief.Ritual = false
		t.hold(bot, belief)
	}
	t.chronicle(Event{Beat: BeatRitualEnded, Place: rumor.Place, Ref: rumor.ID, Count: lasted,
		Text: fmt.Sprintf("The evenings %s stop, after %s.", rumor.Place.Site().At, days(lasted))})
	return rumor
}
