package rules

import (
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
)

// Among thousands two can seldom meet, so a bond keeps nearly all of itself each night, on stage or
// off. One that has cooled right down still knows the face.
const (
	crowdKeepsPerMille = 995
	bondsKept          = 40 // then the coolest go, until they next meet
)

// mindOf returns the mind that somebody comes on stage with: the one that they left with, as the
// nights since would have worn it, and a bond with each of their family and old friends.
func (t *Town) mindOf(p *world.Profile, marks []world.Landmark) (mind world.Mind) {
	d := t.offstage.Dormant(p.Key)
	if d != nil {
		mind = d.Mind
		if nights := t.progress.Nights - d.Nights; t.pack.Population != nil {
			mind.Beliefs = t.faded(mind.Beliefs, nights)
			mind.Bonds = world.Mapped(mind.Bonds, func(bond world.Bond) world.Bond { return drifted(p, bond, nights) })
		}
	}
	mind.Heard = world.Only(mind.Heard, func(id world.ID) bool { _, known := t.state.Rumor(id); return known })
	mind.Bonds = t.neighbourly(p, tied(p, mind.Bonds))
	if d == nil {
		mind.Bonds = t.acquainted(p.Key, mind.Bonds)
	}
	mind.Bonds = t.vetted(p, append(mind.Bonds, t.faces(p.Key, mind.Bonds, marks)...))
	return mind
}

// tied returns bonds with one for each tie that has none.
func tied(p *world.Profile, bonds []world.Bond) []world.Bond {
	bonds = slices.Clone(bonds)
	for _, tie := range p.Ties {
		if i := slices.IndexFunc(bonds, func(b world.Bond) bool { return b.With == tie.With }); i < 0 {
			bonds = append(bonds, tie.Bond())
		} else if tie.Kind == world.Wed {
			bonds[i].Rung = world.Spouse
		}
	}
	return bonds
}

// neighbourly gives a regular a bond with each of the others: they have lived on one square for years.
func (t *Town) neighbourly(p *world.Profile, bonds []world.Bond) []world.Bond {
	if t.pack.Population == nil || !slices.ContainsFunc(t.pack.People, func(c *pack.Character) bool { return c.Key == p.Key }) {
		return bonds
	}
	for _, c := range t.pack.People {
		if c.Key != p.Key && !slices.ContainsFunc(bonds, func(b world.Bond) bool { return b.With == c.Key }) {
			bonds = append(bonds, world.Bond{With: c.Key, Name: c.Name, Familiarity: 400, Trust: 120, Affection: 100, Rung: world.Acquaintance})
		}
	}
	return bonds
}

// acquainted gives a newcomer a slight bond with each of the others whom the pack has them know.
func (t *Town) acquainted(who world.Key, bonds []world.Bond) []world.Bond {
	if c := t.pack.Character(who); c != nil {
		for _, other := range c.Knows {
			if !slices.ContainsFunc(bonds, func(b world.Bond) bool { return b.With == other }) {
				bonds = append(bonds, world.Bond{With: other, Name: t.pack.Character(other).Name, Familiarity: 250, Trust: 50, Affection: 25, Rung: world.Acquaintance})
			}
		}
	}
	return bonds
}

// faces returns the faintest of bonds with each whom a mind has let go of, but has a landmark with.
func (t *Town) faces(who world.Key, known []world.Bond, marks []world.Landmark) (bonds []world.Bond) {
	for _, mark := range marks {
		other := mark.Pair.Besides(who)
		with := func(b world.Bond) bool { return b.With == other }
		if t.pack.Population != nil && mark.Pair.Has(who) && !slices.ContainsFunc(known, with) && !slices.ContainsFunc(bonds, with) {
			bonds = append(bonds, world.Bond{With: other, Name: t.state.NameOf(other), Familiarity: 1, Talked: mark.Tick})
		}
	}
	return bonds
}

// drifted returns a bond after so many nights among a crowd.
func drifted(p *world.Profile, bond world.Bond, nights int) world.Bond {
	for range nights {
		before := bond
		bond = cooled(p, bond, crowdKeepsPerMille)
		if bond.Familiarity = max(bond.Familiarity, 1); bond == before {
			break
		}
	}
	return ranked(bond)
}

// driftBonds cools an actor's bonds where people come and go, and lets go of those that are too many.
func (t *Town) driftBonds(p *actor, nights int) {
	var changed []world.Bond
	for n, bond := range t.state.BondsOf(p.Person) { // the dearest first
		_, tie := p.Tie(bond.With)
		if n >= bondsKept && !tie && bond.Rung <= world.BestFriend && t.actor(bond.With) == nil {
			changed = append(changed, world.Bond{With: bond.With})
		} else if next := drifted(p.Profile, bond, nights); next != bond {
			changed = append(changed, next)
		}
	}
	if len(changed) > 0 {
		t.setBonds(p, changed)
	}
}

// carryOff notes how long each rumor can live on in a mind that is about to go dormant.
func (t *Town) carryOff(p *actor) {
	t.driftBonds(p, 0)
	for _, belief := range p.Mind.Beliefs {
		rumor, known := t.state.Rumor(belief.Rumor)
		if until := t.progress.Nights + (belief.Firmness-1)/max(t.fadeOf(&rumor), 1) + 1; known && until > rumor.Carried {
			rumor.Carried = until
			t.setRumor(rumor)
		}
	}
}
