package rules

import "grokbox/world"

// The evening walk, when rumors pull.
const (
	walkBegins world.Hour = 20.6
	vigilAt    world.Hour = 22 // by now everyone who is coming has come
	walkEnds   world.Hour = 22.2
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
	devoutPull  = 15
	noveltyPull = 15 // on its first day
)

func evening(now world.Tick) bool {
	return now.InDay() >= walkBegins.Ticks() && now.InDay() < walkEnds.Ticks()
}

// pullOn returns the rumor that will bend an actor's walk this evening, believed or not.
func (t *Town) pullOn(p *actor) (pull world.Belief, ok bool) {
	strongest := 0
	for _, belief := range p.Mind.Beliefs {
		strength := belief.Firmness
		if abides, tonight := t.abides(&belief); tonight && t.standable(belief.Place) != "" && belief.Stance() != world.Against {
			return belief, true
		} else if abides {
			continue
		}
		if belief.Ritual {
			strength += ritualPull
		}
		if t.now-belief.Since < world.TicksPerDay {
			strength += noveltyPull
		}
		if strength > strongest && belief.Due == 0 && t.standable(belief.Place) != "" {
			pull, strongest = belief, strength
		}
	}
	if strongest > 0 && world.Grown(p.Mind.Traits, world.Devout) {
		strongest += devoutPull
	}
	if t.state.Sky.Weather.Wet() && !pull.Ritual {
		strongest /= 2
	}
	tonight := world.DiceFor(t.progress.Seed+1+uint64(p.Number), uint64(t.now.Day()))
	return pull, strongest > 0 && tonight.Percent((10+strongest*3/4)*t.fervour()/100)
}

// keepVigils sends bodies on their evening walks, and later sees who ended up together.
func (t *Town) keepVigils() {
	struck := func(hour world.Hour) bool { return t.now-hour.Last(t.now) < glance }
	switch {
	case struck(walkBegins):
		for _, p := range t.stage {
			if belief, ok := t.pullOn(p); ok {
				p.Pull = belief.Rumor
			}
		}
		t.callToCustom()
	case struck(vigilAt):
		t.keepCustom()
		for _, rumor := range t.state.Rumors {
			t.attend(rumor)
		}
	case struck(walkEnds):
		for _, p := range t.stage {
			p.Pull = 0
		}
	}
}

// attend records a vigil if two or more believers stand at a rumor's place.
func (t *Town) attend(rumor world.Rumor) {
	present := company(world.Only(t.holders(rumor.ID, world.BelievedAt), func(p *actor) bool { return p.Body.Place == rumor.Place && !p.abed() }))
	if len(present) < 2 || rumor.Due != 0 || rumor.Abides && (t.now.Day()-rumor.Ritual.Day())%week != 0 {
		return
	}
	site := t.site(rumor.Place)
	all := slots{Who: t.names(present.keys()), Site: site, Words: rumor.Words()}
	beat := world.Event{Beat: world.BeatVigil, Who: present[0].Key, Place: rumor.Place, Ref: rumor.ID, Count: len(present), Quotes: rumor.Quoted(), Text: t.words.Vigil.Fill(all)}
	if rumor.Vigils++; rumor.Ritual == 0 && rumor.Vigils >= ritualVigils && rumor.Repeats >= ritualRepeats {
		rumor.Ritual = t.now
		beat.Beat, beat.Text = world.BeatRitual, t.words.Ritual.Fill(all)
		t.chronicle(beat)
		t.markRitual(present.keys(), site)
		for _, p := range present {
			t.commemorate(p, world.Memory{Tag: world.TagRitual, Importance: 6, Circle: present.keys(), Place: rumor.Place, Detail: rumor.Words(), Text: t.words.TookUp.Fill(all)})
		}
	} else if t.takeRoot(&rumor, &beat, all) {
		t.chronicle(beat)
	} else {
		t.note(beat)
	}
	t.setRumor(rumor)
	for _, p := range present {
		belief, _ := p.Mind.Belief(rumor.ID)
		if belief.Ritual = rumor.Ritual != 0; rumor.Abides {
			belief.Firmness += vigilGain
		}
		t.hold(p, belief)
		others := present.without(p).keys()
		t.remember(p, world.Memory{Tag: world.TagVigil, Importance: 4, About: others.First(), Place: rumor.Place, Detail: belief.Words,
			Text: t.words.Stood.Fill(slots{Other: t.names(others[:min(len(others), maxSpeakers)]), Site: site, Words: belief.Words})})
	}
}

func (t *Town) markRitual(keepers world.Group, site *world.Site) {
	for i, a := range keepers {
		for _, b := range keepers[i+1:] {
			pair := world.Group{a, b}
			t.emit(world.Event{Kind: world.KindLandmark, Landmark: &world.Landmark{Pair: pair, Key: "ritual", Tick: t.now,
				Text: t.words.TookTo.Fill(slots{Who: t.names(pair), Site: site})}})
		}
	}
}

func (t *Town) endRitual(rumor world.Rumor) world.Rumor {
	lasted := t.now.Day() - rumor.Ritual.Day()
	rumor.Ritual, rumor.Vigils, rumor.Abides = 0, 0, false
	t.setRumor(rumor)
	for _, p := range t.holders(rumor.ID, 0) {
		belief, _ := p.Mind.Belief(rumor.ID)
		belief.Ritual = false
		t.hold(p, belief)
	}
	t.chronicle(world.Event{Beat: world.BeatRitualEnded, Place: rumor.Place, Ref: rumor.ID, Count: lasted,
		Text: t.words.RitualEnded.Fill(slots{Site: t.site(rumor.Place), Words: t.words.Span(lasted)})})
	if lasted >= leavesCustom {
		t.leaveCustom(&rumor)
	}
	return rumor
}
