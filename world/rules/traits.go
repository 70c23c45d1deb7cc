package rules

import (
	"slices"

	"grokbox/world"
)

// An axis runs between two opposite manners, in the order of world.Manners.
const (
	trustAxis = iota
	faithAxis
	hopeAxis
	habitAxis
	axes
)

// pull is how far something moves a person along each axis, toward the first of its manners.
type pull [axes]int

var pulls = map[world.Tag]pull{
	world.TagGift: {trustAxis: 2, hopeAxis: 1}, world.TagGave: {trustAxis: 1}, world.TagKept: {trustAxis: 2, habitAxis: -1},
	world.TagRefused: {trustAxis: -2, hopeAxis: -1}, world.TagQuarrel: {trustAxis: -2}, world.TagStoodUp: {trustAxis: -3, hopeAxis: -1},
	world.TagRift: {trustAxis: -5, hopeAxis: -2}, world.TagMended: {trustAxis: 4, hopeAxis: 2}, world.TagBroke: {habitAxis: 2},
	world.TagVigil: {faithAxis: 2}, world.TagRitual: {faithAxis: 4, habitAxis: -2}, world.TagCustom: {faithAxis: 1, habitAxis: -2},
	world.TagHarvest: {hopeAxis: 2}, world.TagBlight: {hopeAxis: -5}, world.TagClue: {hopeAxis: 2}, world.TagNoLabel: {hopeAxis: -3, faithAxis: -1},
	world.TagDoors: {habitAxis: -1}, world.TagDoorsWrong: {hopeAxis: -2}, world.TagFollowed: {habitAxis: 1}, world.TagNamed: {hopeAxis: 3, habitAxis: -2},
	world.Tag(world.Spring): {hopeAxis: 3}, world.Tag(world.Winter): {hopeAxis: -3}, world.Tag(world.Storm): {hopeAxis: -2},
}

// growth is where experience has got somebody. A day moves them only by how it differs from their
// usual one, so every pack and every kind of mind can drift either way.
type growth struct {
	Today  pull `json:"today"`
	Usual  pull `json:"usual"`  // in millionths
	Spread pull `json:"spread"` // of days about the usual, likewise
	Level  pull `json:"level"`  // in thousandths of such a spread
	Nights int  `json:"nights"`
}

const (
	usualNights = 200 // that make what is usual
	driftNights = 400 // in which most of a drift wears off
	leastSpread = 500 // thousandths, or one small thing would overturn a quiet life
	mostInADay  = 5000
	growsAt     = 19_000
	outgrownAt  = 4000

	beliefKeeps = 150 * world.TicksPerDay // and then it is thought over again
)

// feel counts something toward who an actor is becoming: when it happens, and each time that they go back to it.
func (t *Town) feel(p *actor, tag world.Tag) {
	for axis, by := range pulls[tag] {
		p.Growth.Today[axis] += by
	}
}

// feelTurn counts what they have just chosen to do.
func (t *Town) feelTurn(p *actor, cue *world.Cue, turn *world.Turn, subject world.Subject) {
	today := &p.Growth.Today
	if today[trustAxis] += turn.Feeling; subject.Topic == world.AboutRumor {
		today[faithAxis] += int(subject.Stance)
	}
	if cue.Kind == world.CuePlan && (turn.Follow != world.Nobody || turn.Go != "" && turn.Go != cue.Plan.Usual) {
		today[habitAxis] += 2
	}
}

// drift settles the day once it has been reflected on.
func (t *Town) drift(p *actor) {
	g, traits, changed := &p.Growth, p.Mind.Traits, false
	g.Nights = min(g.Nights+1, usualNights)
	for axis, today := range g.Today {
		off := 1_000_000*today - g.Usual[axis]
		g.Usual[axis] += off / g.Nights
		g.Spread[axis] += (max(off, -off) - g.Spread[axis]) / g.Nights
		g.Level[axis] += min(max(off/max(g.Spread[axis]/1000, leastSpread), -mostInADay), mostInADay) - g.Level[axis]/driftNights
		for pole, level := range []int{g.Level[axis], -g.Level[axis]} {
			switch manner := world.Manners[2*axis+pole]; {
			case level >= growsAt && !world.Grown(traits, manner):
				traits, changed = world.Appended(traits, world.Trait{Manner: manner, Since: t.now}), true
				t.chronicle(world.Event{Beat: world.BeatTrait, Who: p.Key, Count: 2*axis + pole, Text: t.words.Grown(manner).Fill(slots{Who: p.Name})})
			case level < outgrownAt && world.Grown(traits, manner):
				traits, changed = world.Only(traits, func(trait world.Trait) bool { return trait.Manner != manner }), true
			}
		}
	}
	if g.Today = (pull{}); changed {
		t.emit(world.Event{Kind: world.KindTraits, Who: p.Key, Traits: traits})
	}
}

// believe makes the reflection that an actor has just had what they believe of themselves, for a trait.
func (t *Town) believe(p *actor, manner world.Manner) {
	if i := slices.IndexFunc(p.Mind.Traits, func(trait world.Trait) bool { return trait.Manner == manner }); i >= 0 {
		traits := slices.Clone(p.Mind.Traits)
		traits[i].Belief, traits[i].Formed, traits[i].RestsOn = p.Mind.Reflection.Text, t.now, p.Mind.Reflection.RestsOn
		t.emit(world.Event{Kind: world.KindTraits, Who: p.Key, Traits: traits})
	}
}

// reflectionFor returns the night's cue. With a trait that wants thinking over, it is about that and
// the latest thing to have pulled that way.
func (t *Town) reflectionFor(p *actor) world.Cue {
	cue := world.Cue{Kind: world.CueReflect}
	trait, due := world.Find(p.Mind.Traits, func(trait world.Trait) bool { return trait.Formed == 0 || t.now-trait.Formed > beliefKeeps })
	if !due {
		return cue
	}
	cue.Ponders = trait.Manner
	n := slices.Index(world.Manners, trait.Manner)
	for _, memory := range p.Mind.Held() {
		if by := pulls[memory.Tag][n/2]; by != 0 && (by > 0) == (n%2 == 0) {
			cue.Subject = memory.Subject()
		}
	}
	return cue
}
