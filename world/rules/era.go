package rules

import "grokbox/world"

const (
	// The times are first named after so many turning points, and again after each so many more.
	firstEra, eraTurns = 2, 5
	eraNames           = 3 // that a mind is offered
	eraWeight          = 70
)

// askForEra has one of the cast name the times, in company, once a turning point has sunk in.
func (t *Town) askForEra(p *actor) bool {
	now, turned := &t.progress.Turning, t.state.Turned
	due := now.Named + eraTurns
	if now.Named == 0 {
		due = firstEra
	}
	if len(turned) < due || now.Rested < 2 || p.character != t.pack.People[t.drawn(eraNamer, now.Named, len(t.pack.People))] ||
		!t.arrived(p) || len(t.around(p, talkReach)) == 0 {
		return false
	}
	var names []world.Option
	for _, since := range turned[now.Named:] {
		if o := t.pack.Outcome(since.Key); o != nil && o.Era != "" {
			names = append(names, world.Option{Key: o.Key, Words: o.Era})
		}
	}
	if now.Named = len(turned); len(names) > 0 {
		t.ask(p, world.Cue{Kind: world.CueChoose, Choice: &world.Choice{Question: t.words.EraQuestion.Fill(slots{}), Options: world.Newest(names, eraNames)}})
	}
	return len(names) > 0
}

func (t *Town) nameEra(p *actor, name string) {
	if name != "" {
		t.chronicle(world.Event{Beat: world.BeatEra, Who: p.Key, Era: name, Weight: eraWeight,
			Quotes: world.Subject{Topic: world.AboutName, Words: name}, Text: t.words.Era.Fill(slots{Who: p.Name, Words: name})})
	}
}
