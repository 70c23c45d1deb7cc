package rules

import (
	"cmp"
	"slices"
	"strings"

	"grokbox/world"
	"grokbox/world/pack"
)

// A few of the turning points that are open are in the air at a time. Once the town has rested from
// the last, the first of them whose sign comes is set off. Somebody goes to its place, and sees it
// happen or chooses how it comes out. Then the others come to look.

// turning is the rules' record of that.
type turning struct {
	Rested int         `json:"rested,omitempty"` // nights since the last
	Air    []world.Tag `json:"air,omitempty"`

	Head world.Tag `json:"head,omitempty"` // the one that has been set off
	Lead world.Key `json:"lead,omitempty"`

	Unaware world.Group `json:"unaware,omitempty"` // who has yet to see the last
	Named   int         `json:"named,omitempty"`   // how many had turned when an era was last named
}

const (
	inTheAir     = 3
	nightsToMore = 3 // a town that has rested and had no sign gets one more in the air this often

	// The odds of coming into the air, beside 1 for a point that follows from none.
	sequelOdds, nextOdds = 2, 12

	turnedImportance = 10
	omenImportance   = 6
	lookLasts        = 2 * world.TicksPerHour
)

// rest returns the nights between turning points. It grows as a pack's are used up, but leaves room
// for one in every real day.
func (t *Town) rest() int {
	const first, longest = 6, 185
	used := 100 * len(t.state.Turned) / len(t.pack.TurningPoints)
	return max(min(13*used, 70+3*used/2, longest), first)
}

func (t *Town) rested() bool { return t.progress.Turning.Rested >= t.rest() }

// brew is a night's work: it tops up what is in the air.
func (t *Town) brew() {
	if len(t.pack.TurningPoints) == 0 {
		return
	}
	now := &t.progress.Turning
	now.Rested++
	room := inTheAir + max(now.Rested-t.rest(), 0)/nightsToMore
	if len(now.Air) >= room {
		return
	}
	history, latest := t.pack.History(t.state.Turned), t.pack.History(world.Newest(t.state.Turned, 1))
	var lots []*pack.TurningPoint
	for _, point := range t.pack.TurningPoints {
		odds := 1
		if slices.ContainsFunc(point.After, latest.HasAny) {
			odds = nextOdds
		} else if len(point.After) > 0 {
			odds = sequelOdds
		}
		if history.Opens(point) && !slices.Contains(now.Air, point.Key) {
			lots = append(lots, slices.Repeat([]*pack.TurningPoint{point}, odds)...)
		}
	}
	if len(lots) == 0 {
		return
	}
	point := world.Pick(&t.dice, lots)
	now.Air = world.Appended(now.Air, point.Key)
	if p := t.actor(point.Who.First()); p != nil && point.Omen != "" {
		t.remember(p, world.Memory{Tag: world.TagOmen, Importance: omenImportance, Place: point.Place, Text: point.Omen})
	}
}

// heed sets off a turning point, if an event is a sign of one that is in the air.
func (t *Town) heed(e *world.Event) {
	now := &t.progress.Turning
	if len(now.Air) == 0 || now.Head != "" || e.Beat == "" && (e.Memory == nil || e.Memory.Tag == world.TagSighting) || !t.rested() {
		return
	}
	for _, key := range now.Air {
		point := t.pack.TurningPoint(key)
		lead := t.actor(point.Who.First())
		if point.Who.Has(e.Who) {
			lead = t.actor(e.Who)
		}
		so := func(fact, value string) bool { return t.isSo(e, lead, fact, value) }
		if lead != nil && slices.ContainsFunc(point.Signs, func(sign pack.Sign) bool { return sign.Holds(so) }) {
			now.Head, now.Lead = key, lead.Key
			return
		}
	}
}

// isSo reports whether a fact has a value at an event, for the one who would lead.
func (t *Town) isSo(e *world.Event, lead *actor, fact, value string) bool {
	switch fact {
	case "beat":
		return string(e.Beat) == value
	case "notices":
		return e.Memory != nil && string(e.Memory.Tag) == value
	case "at":
		return string(e.Place) == value || e.Memory != nil && string(e.Memory.Place) == value
	case "who":
		return string(e.Who) == value || string(e.To) == value
	case "rumor":
		rumor, _ := t.state.Rumor(e.Ref)
		return string(rumor.Theme) == value
	case "believes":
		return slices.ContainsFunc(lead.Mind.Beliefs, func(b world.Belief) bool { return string(b.Theme) == value && b.Stance() == world.For })
	case "close":
		return lead.Mind.Bond(world.Key(value)).Rung >= world.CloseFriend
	case "mood":
		return string(lead.Body.Mood) == value
	case "season":
		return string(t.state.Sky.Season) == value
	}
	return string(t.state.Sky.Weather) == value
}

// summoned returns the place of the turning point that somebody is to lead, or has yet to see.
func (t *Town) summoned(p *actor) (world.Place, bool) {
	switch now := &t.progress.Turning; {
	case now.Head != "" && now.Lead == p.Key:
		return t.pack.TurningPoint(now.Head).Place, true
	case now.Unaware.Has(p.Key):
		return t.latest().Point.Place, true
	}
	return "", false
}

// latest returns the last outcome, or nil.
func (t *Town) latest() *pack.Outcome {
	if n := len(t.state.Turned); n > 0 {
		return t.pack.Outcome(t.state.Turned[n-1].Key)
	}
	return nil
}

// witness acts for somebody who has come to where they were summoned.
func (t *Town) witness(p *actor) {
	place, summoned := t.summoned(p)
	if !summoned || p.Goal.Place != place || !t.arrived(p) || p.abed() {
		return
	}
	now := &t.progress.Turning
	if now.Unaware.Has(p.Key) && t.latest().Point.Place == place {
		t.see(p)
		return
	}
	if !t.free(p) {
		return
	}
	point := t.pack.TurningPoint(now.Head)
	now.Head, now.Rested = "", t.rest()-1 // so that no other is set off while a mind decides
	if t.linger(p, place); len(point.Choices) > 0 {
		options := world.Mapped(point.Choices, func(o pack.Outcome) world.Option { return world.Option{Key: o.Key, Words: o.Option} })
		t.ask(p, world.Cue{Kind: world.CueChoose, Choice: &world.Choice{Of: point.Key, Question: point.Question, Options: options}})
		return
	}
	memory := t.turn(p, &point.Outcome)
	t.ask(p, world.Cue{Kind: world.CueMutter, Subject: memory.Subject()})
}

func (t *Town) linger(p *actor, place world.Place) {
	p.Errands = world.Newest(world.Appended(p.Errands, errand{Goal: goal{Place: place, Doing: world.Gathering}, From: t.now, Until: t.now + lookLasts}), errandsKept)
}

// see gives somebody the memory of the last outcome.
func (t *Town) see(p *actor) world.Memory {
	now, o := &t.progress.Turning, t.latest()
	now.Unaware = now.Unaware.Without(p.Key)
	t.linger(p, o.Point.Place)
	return t.remember(p, world.Memory{
		Tag: o.Key, Importance: turnedImportance, Public: true, Place: o.Point.Place,
		Detail: o.Detail(), Text: o.Memory.Fill(slots{Who: t.state.NameOf(now.Lead)}),
	})
}

// choose takes a mind's answer. With none, the turning point waits for its next sign.
func (t *Town) choose(p *actor, choice *world.Choice, turn *world.Turn) {
	option, picked := choice.Picked(turn)
	if choice.Naming() {
		t.nameEra(p, cmp.Or(strings.TrimRight(world.Clip(turn.Subject.Words, world.MaxName), "."), option.Words))
	} else if o := t.pack.Outcome(option.Key); picked && o != nil && t.pack.History(t.state.Turned).Opens(o.Point) {
		t.turn(p, o)
	}
}

// turn changes the town for good, and returns the lead's memory of it.
func (t *Town) turn(lead *actor, o *pack.Outcome) (memory world.Memory) {
	now := &t.progress.Turning
	now.Rested, now.Head, now.Lead = 0, "", lead.Key
	t.chronicle(world.Event{Beat: world.BeatTurned, Who: lead.Key, Place: o.Point.Place, Turned: o.Key, Weight: o.Weight, Text: o.Text.Fill(slots{Who: lead.Name})})
	t.reshape()
	now.Air, now.Unaware = now.Air[:min(len(now.Air), 1)], nil
	for _, p := range t.stage.without(lead) {
		if t.senses(lead, p, sightReach) {
			t.see(p)
		} else if !p.visiting() {
			now.Unaware = now.Unaware.With(p.Key)
		}
	}
	return t.see(lead)
}

// known returns what somebody has seen turn.
func (t *Town) known(who world.Key) []world.Turned {
	if turned := t.state.Turned; t.progress.Turning.Unaware.Has(who) {
		return turned[:len(turned)-1]
	}
	return t.state.Turned
}
