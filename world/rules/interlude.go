package rules

import (
	"cmp"
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
)

// interlude is one person on their way to another, for the talk that ends a long lull.
type interlude struct {
	world.Interlude
	Who   world.Key     `json:"who"`
	With  world.Key     `json:"with"`
	Host  goal          `json:"host"` // what With does meanwhile, and where
	Cause world.Subject `json:"cause,omitzero"`
	Until world.Tick    `json:"until"`
}

// A lull must end within 100 real seconds, which is six hours and forty minutes, the walk included.
const (
	shortestLull = world.TicksPerHour * 13 / 4
	longestLull  = world.TicksPerHour * 19 / 4
	bearableLull = 6 * world.TicksPerHour // if company is due by then anyway

	interludeWaits = 2 * world.TicksPerHour
	interludeLines = 2 // fewer than any other talk, since it adds to what a model costs
	interludesKept = 4 // so many rest before they come round again
	stillSpeaks    = 3 * world.TicksPerDay
	causeKeeps     = world.TicksPerDay / 2

	interludeWhim = 100
	causeScore    = 10
	amendsScore   = 50
	againScore    = -60
)

// keepInterlude arranges one when the town has been too long without a talk, and opens it when the two have met.
func (t *Town) keepInterlude() {
	switch i := &t.progress.Interlude; {
	case i.Who == world.Nobody:
		if t.lulled() {
			t.arrangeInterlude()
		}
	case t.now >= i.Until || len(t.company(world.Group{i.Who, i.With})) < 2:
		*i = interlude{}
	default:
		p, host := t.actor(i.Who), t.actor(i.With)
		ready := func(p *actor) bool { return t.free(p) && p.Goal.Place == i.Host.Place && !p.abed() && t.arrived(p) }
		if ready(p) && ready(host) && t.near(p, host, earshot) {
			in := talk{Members: t.together(p, host), Length: interludeLines, Awaits: p.Key, Interlude: i.Interlude, Cause: i.Cause}
			*i = interlude{}
			t.beginTalk(in)
		}
	}
}

func (t *Town) lulled() bool {
	began := max(t.progress.Lull, t.progress.Resumed, world.Opening)
	if len(t.talks) > 0 || t.now-began < shortestLull || t.now-began < shortestLull+world.Tick(t.drawn(lullTemper, int(began), int(longestLull-shortestLull))) {
		return false
	}
	for soon := began + bearableLull; soon > t.now; soon -= world.TicksPerHour {
		places := world.Mapped(t.stage.residents(), func(p *actor) world.Place { return p.character.SlotAt(soon).Place })
		for n, place := range places {
			if t.site(place).Busy() && slices.Contains(places[:n], place) {
				return false
			}
		}
	}
	return true
}

func (t *Town) arrangeInterlude() {
	able := company(world.Only(t.stage.residents(), func(p *actor) bool {
		_, promised := t.promiseToKeep(p)
		said := p.Mind.LastLine()                                                                                           // one whose mind is gone is left to their day
		return said != nil && t.since(said.Tick) < stillSpeaks && !promised && !t.called(p) && p.Goal.Doing != world.Patrol // a round that is left is begun again
	}))
	var chosen interlude
	highest := 0
	for n := range t.pack.Interludes {
		kind := &t.pack.Interludes[n]
		if !kind.DueAt(t.now) || len(kind.Weather) > 0 && !slices.Contains(kind.Weather, t.state.Sky.Weather) {
			continue
		}
		whim := t.dice.Roll(interludeWhim)
		if slices.Contains(t.progress.Interludes, kind.Tag) {
			whim += againScore
		}
		for _, p := range able.cast(kind.Who, kind.Rises) {
			for _, host := range able.cast(kind.With, kind.Rouses).without(p) {
				if i, score, ok := t.interludeFor(kind, p, host); ok && (chosen.Who == world.Nobody || score+whim > highest) {
					chosen, highest = i, score+whim
				}
			}
		}
	}
	if chosen.Who != world.Nobody {
		t.progress.Interlude, t.progress.Interludes = chosen, world.Newest(world.Appended(t.progress.Interludes, chosen.Tag), interludesKept)
		t.note(world.Event{Beat: world.BeatInterlude, Who: chosen.Who, To: chosen.With, Place: chosen.Host.Place, Text: chosen.Text})
	}
}

// cast returns those who can play a part.
func (c company) cast(part world.Group, abed bool) company {
	return world.Only(c, func(p *actor) bool { return p.abed() == abed && (len(part) == 0 || part.Has(p.Key)) })
}

// interludeFor returns how two would play a kind of interlude, and how well it suits them.
func (t *Town) interludeFor(kind *pack.Interlude, p, host *actor) (i interlude, score int, ok bool) {
	place := t.standable(cmp.Or(kind.Place, host.Goal.Place))
	i = interlude{Who: p.Key, With: host.Key, Host: goal{Place: place, Doing: world.Waiting, With: p.Key}, Until: t.now + interludeWaits}
	if own := host.Goal; own.Place == place && own.With == world.Nobody && own.Doing != world.Sleeping && own.Doing != world.Resting {
		i.Host = own
	}
	i.Tag, i.Text = kind.Tag, kind.Text.Fill(slots{Who: p.Name, Other: host.Name, Site: t.site(place)})
	score = t.dice.Roll(interludeWhim/4) + t.rapport(p, host)/4
	if len(kind.Weather) > 0 {
		score += causeScore
	}
	if len(kind.After) == 0 {
		return i, score, place != ""
	}
	i.Caused = true
	if rift, open := t.openRift(p, host); open && slices.Contains(kind.After, world.TagRift) {
		i.Cause = rift.Subject()
		return i, score + amendsScore, place != ""
	}
	cause, caused := world.Find(p.Mind.Memories, func(m world.Memory) bool {
		return t.now-m.Tick < causeKeeps && m.Tag != world.TagRift && slices.Contains(kind.After, m.Tag) && !slices.Contains(p.Told, m.ID)
	})
	i.Cause = cause.Subject()
	if belief, held := world.Find(p.Mind.Beliefs, func(b world.Belief) bool { return b.Words == cause.Detail }); held {
		i.Cause = belief.Subject()
	}
	return i, score + causeScore, caused && place != ""
}

// interludeGoal returns an actor's part in the interlude, if they have one.
func (t *Town) interludeGoal(p *actor) (goal, bool) {
	i := &t.progress.Interlude
	if p.Key == i.Who {
		return goal{Place: i.Host.Place, Doing: world.Waiting, With: i.With}, true
	}
	return i.Host, p.Key == i.With
}
