package rules

import (
	"slices"
	"strings"

	"grokbox/world"
)

const (
	tellingsKept      = 20                 // a rumor that has been told this often has settled
	tellingsListed    = 2 * world.MaxStage // more first hearings than a stage can have. Later ones are only counted
	sharersKept       = world.MaxStage
	overhearPercent   = 35
	overheardFirmness = 35
)

// spread passes a spoken rumor to those it was said to, and perhaps to those who stand further off.
func (t *Town) spread(p *actor, line *world.Line, in *talk) {
	told, _ := p.Mind.Belief(line.Subject.ID)
	rumor, known := t.state.Rumor(told.Rumor)
	if !known { // it died while the teller was off stage
		return
	}
	if in != nil && line.Subject.Stance == world.For {
		rumor.Repeats++
		t.setRumor(rumor)
	}
	// A line can be about a rumor without repeating it. A model paraphrases, so its lines always count.
	repeated := line.Source == world.FromModel || strings.Contains(world.Gist(line.Text), world.Gist(told.Words))
	crowd := t.around(p, earshot)
	for _, hearer := range crowd {
		telling := world.Telling{Rumor: told.Rumor, Parent: told.Telling, From: p.Key, Words: told.Words}
		held, holds := hearer.Mind.Belief(told.Rumor)
		trust := hearer.Mind.Bond(p.Key).Trust
		telling.Firmness = hearsayFirmness(told, trust, line.Subject.Stance)
		switch {
		case !line.Hearers.Has(hearer.Key):
			// A crowd's own noise keeps one line from reaching all of it.
			if !holds && repeated && !t.lacks(world.Overhearing) && t.dice.Percent(overhearPercent/(1+len(crowd)/crowdPerTalk)) {
				telling.Words, telling.Firmness, telling.Overheard = t.mishear(told.Words), overheardFirmness, true
				t.tell(hearer, telling)
			}
		case !holds && !repeated && rumor.Planted: // an experiment counts only a telling of the thing itself
		case !holds || repeated && world.Gist(held.Words) != world.Gist(told.Words) && telling.Firmness > held.Firmness:
			t.tell(hearer, telling) // versions compete, and the better backed one wins
		default:
			held.Firmness += int(line.Subject.Stance) * sway(trust)
			held.Aired = t.now
			t.hold(hearer, held)
		}
	}
	t.share(told.Rumor, line.Hearers.With(p.Key))
}

// hearsayFirmness is how firmly a rumor is held on first hearing: barely, but for the teller's
// conviction, the trust put in the teller, and the stance that the line took.
func hearsayFirmness(told world.Belief, trust int, stance world.Stance) int {
	return world.DoubtedAt + told.Firmness/6 + trust/35 + 10*int(stance)
}

// sway is how far a speaker moves one who holds the rumor already. The distrusted move nobody.
func sway(trust int) int { return max(2+trust/200, 0) }

// share notes, in each of a group, that the others know a rumor too.
func (t *Town) share(rumor world.ID, group world.Group) {
	for _, p := range t.company(group) {
		others := group.Without(p.Key)
		if belief, ok := p.Mind.Belief(rumor); ok && !belief.With.Covers(others...) {
			belief.With = world.Newest(belief.With.With(others...), sharersKept)
			t.hold(p, belief)
		}
	}
}

// mishear swaps one word for another that sounds like it, if there is such a word.
func (t *Town) mishear(text string) string {
	words := strings.Fields(text)
	start := t.dice.Roll(len(words))
	for i := range words {
		if at := (start + i) % len(words); t.pack.Mishear[words[at]] != "" {
			words[at] = t.pack.Mishear[words[at]]
			break
		}
	}
	return world.Clip(strings.Join(words, " "), world.MaxLine)
}

// tell puts a version of a rumor into a mind, and into the rumor's history.
func (t *Town) tell(hearer *actor, telling world.Telling, restsOn ...string) {
	rumor, _ := t.state.Rumor(telling.Rumor)
	telling.To, telling.Name, telling.Tick, telling.Place = hearer.Key, hearer.Name, t.now, t.where(hearer).Key
	telling.Firmness = min(max(telling.Firmness, 1), maxFirmness)
	words, first := world.Gist(telling.Words), !rumor.HasReached(hearer.Person)
	telling.Changed = telling.Parent >= 0 && !slices.ContainsFunc(rumor.Tellings, func(old world.Telling) bool { return world.Gist(old.Words) == words })
	held, holds := hearer.Mind.Belief(rumor.ID)
	belief := world.Belief{
		Rumor: rumor.ID, Telling: len(rumor.Tellings), Theme: rumor.Theme, Place: rumor.Place, Words: telling.Words,
		Firmness: telling.Firmness, From: telling.From, Since: t.now, Aired: t.now, Ritual: held.Ritual, With: held.With, Due: rumor.Due,
	}
	if in := t.invitation(rumor.ID); in != nil && t.now < in.Due {
		in.Invited = in.Invited.With(hearer.Key)
	}
	settled := len(rumor.Tellings) >= tellingsKept && !first // a first hearing always counts
	if telling.Unlisted = len(rumor.Tellings) >= tellingsListed; telling.Unlisted {
		telling.Changed = telling.Changed && telling.Overheard // the wordings that went unlisted cannot be compared
	}
	if settled || telling.Unlisted {
		belief.Telling = telling.Parent
	}
	if !settled {
		e := t.headline(&telling, holds)
		e.RestsOn = restsOn
		t.emit(e)
	}
	t.hold(hearer, belief)
	if telling.From != world.Nobody && !holds {
		t.remember(hearer, t.hearsay(&telling))
	}
	if first {
		t.markReach(&rumor, hearer)
	}
}

// milestones are the numbers of hearers that are news in a crowd.
var milestones = []int{25, 50, 100, 250, 500, 1000}

// markReach notes how far a rumor has got with one more hearer.
func (t *Town) markReach(rumor *world.Rumor, hearer *actor) {
	beat := world.Event{Beat: world.BeatEveryone, Ref: rumor.ID, Quotes: rumor.Quoted(), Text: t.words.AllHeard.Fill(slots{Words: rumor.Words()})}
	switch reach := rumor.Reach() + 1; {
	case t.pack.Population == nil && !slices.ContainsFunc(t.stage, func(p *actor) bool { return p != hearer && !rumor.HasReached(p.Person) }), reach == t.state.Population:
		t.chronicle(beat)
	case t.pack.Population != nil && slices.Contains(milestones, reach):
		beat.Beat, beat.Count, beat.Text = world.BeatFarSpread, reach, t.words.FarSpread.Fill(slots{Count: reach, Words: rumor.Words()})
		t.chronicle(beat)
	}
}

func (t *Town) headline(telling *world.Telling, knew bool) world.Event {
	e, sentence := world.Event{Kind: world.KindTell, Who: telling.From, To: telling.To, Place: telling.Place, Telling: telling}, t.words.Hears
	switch {
	case telling.From == world.Nobody:
		e.Who, e.To, sentence = telling.To, world.Nobody, t.words.Occurs
	case telling.Overheard:
		sentence = t.words.Overhears
	case knew:
		sentence = t.words.TakesUp
	}
	e.Text = sentence.Fill(slots{Who: telling.Name, Other: t.state.NameOf(telling.From), Words: telling.Words})
	return e
}

func (t *Town) hearsay(telling *world.Telling) world.Memory {
	said := slots{Other: t.state.NameOf(telling.From), Words: telling.Words}
	if telling.Overheard {
		return world.Memory{Tag: world.TagOverheard, Importance: 4, About: telling.From, Detail: telling.Words, Text: t.words.Overheard.Fill(said)}
	}
	return world.Memory{Kind: world.Chatted, Tag: world.TagHearsay, Importance: 5, About: telling.From, Detail: telling.Words, Circle: world.Group{telling.From},
		Text: t.words.ToldMe.Fill(said)}
}
