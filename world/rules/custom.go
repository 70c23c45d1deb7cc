package rules

import (
	"slices"

	"grokbox/world"
)

// A ritual that is kept up may take root. It is then a weekly matter, and wears out only with age.
const (
	rootsAfter  = 7 // vigils
	rootPercent = 35
	week        = 7
	vigilGain   = 12 // to the firmness of those who keep it

	// A week takes a point more for every so many days of its age. Each ritual has its own figure.
	wearsSoonest, wearsLatest = 8, 40

	leavesCustom = 100 // days that it must have lasted
	customEvery  = 4 * week
)

// takeRoot lets a ritual abide, if it is the kind that does, the town has no other, and its place has no custom.
func (t *Town) takeRoot(rumor *world.Rumor, beat *world.Event, all slots) bool {
	if rumor.Abides || rumor.Ritual == 0 || rumor.Vigils < rootsAfter || t.drawn(rootTemper, int(rumor.ID), 100) >= rootPercent ||
		slices.ContainsFunc(t.state.Rumors, func(r world.Rumor) bool { return r.Abides }) ||
		slices.ContainsFunc(t.state.Customs, func(c world.Custom) bool { return c.Place == rumor.Place }) {
		return false
	}
	rumor.Abides, beat.Beat, beat.Text = true, world.BeatAbiding, t.words.Abides.Fill(all)
	return true
}

// abides reports whether a belief is in such a ritual, and whether tonight is its night.
func (t *Town) abides(belief *world.Belief) (abides, tonight bool) {
	if !belief.Ritual {
		return false, false
	}
	rumor, _ := t.state.Rumor(belief.Rumor)
	return rumor.Abides, rumor.Abides && (t.now.Day()-rumor.Ritual.Day())%week == 0
}

// abidingFade is what a night takes from such a belief: all of a week's, on the night before it is kept.
func (t *Town) abidingFade(rumor *world.Rumor) int {
	if (t.now.Day()-rumor.Ritual.Day())%week != 0 {
		return 0
	}
	wearsEvery := wearsSoonest + t.drawn(wearTemper, int(rumor.ID), wearsLatest-wearsSoonest)
	return 2 + (t.now.Day()-rumor.Ritual.Day())/wearsEvery
}

// leaveCustom has those who kept a long ritual go on doing something at its place.
func (t *Town) leaveCustom(rumor *world.Rumor) {
	unused := world.Only(t.pack.Customs, func(deed string) bool {
		return len(t.pack.Customs) <= world.CustomsKept || !slices.ContainsFunc(t.state.Customs, func(c world.Custom) bool { return c.Deed == deed })
	})
	keepers := t.company(rumor.Reached()).residents().keys()
	if len(unused) == 0 || len(keepers) < 2 {
		return
	}
	custom := world.Custom{Deed: world.Pick(&t.dice, unused), Place: rumor.Place, Words: rumor.Words(), Since: t.now, Keepers: keepers[:min(len(keepers), smallCast)]}
	t.emit(world.Event{Kind: world.KindCustom, Custom: &custom})
	t.chronicle(world.Event{Beat: world.BeatCustom, Place: custom.Place, Ref: rumor.ID, Text: t.words.LeftCustom.Fill(slots{Words: custom.Deed, Site: t.site(custom.Place)})})
}

func (t *Town) tonightsCustom() (world.Custom, bool) {
	return world.Find(t.state.Customs, func(c world.Custom) bool {
		return (t.now.Day()-c.Since.Day())%customEvery == 1 && t.standable(c.Place) != ""
	})
}

// callToCustom sends its keepers there for the evening, whatever they had planned.
func (t *Town) callToCustom() {
	custom, _ := t.tonightsCustom()
	for _, p := range t.company(custom.Keepers) {
		if !world.Grown(p.Mind.Traits, world.Restless) {
			p.Errands = world.Appended(p.Errands, errand{goal{Place: custom.Place, Doing: world.Gathering}, t.now, t.now + (walkEnds - walkBegins).Ticks()})
		}
	}
}

func (t *Town) keepCustom() {
	custom, _ := t.tonightsCustom()
	present := company(world.Only(t.company(custom.Keepers), func(p *actor) bool { return p.Body.Place == custom.Place && !p.abed() }))
	if len(present) == 0 {
		return
	}
	all := slots{Who: t.names(present.keys()), Words: custom.Deed, Other: custom.Words, Site: t.site(custom.Place)}
	t.note(world.Event{Beat: world.BeatObserved, Who: present[0].Key, Place: custom.Place, Count: len(present), Text: t.words.Observed.Fill(all)})
	for _, p := range present {
		t.remember(p, world.Memory{Tag: world.TagCustom, Importance: 5, Circle: present.keys(), Place: custom.Place, Detail: custom.Deed, Text: t.words.KeptCustom.Fill(all)})
	}
}
