package rules

import "grokbox/world"

// What a talk proposes, of which only a little lands, so that no one meeting changes much.
const (
	landsPercent        = 15
	familiarityProposed = 200
	trustPerFeeling     = 220
	affectionPerFeeling = 280
)

// A bond cools by its share of coolShared percent each night, since the more people there are the
// less often two can meet, and by twice that if the two have not talked all day.
const (
	coolShared  = 30
	coolPercent = 10 // at most
)

// smallCast is the most people among whom every new acquaintance is news.
const smallCast = 6

// rungAt is the warmth at which each rung begins. A bond keeps its rung until it is slackPercent
// below that, which is more than a night's cooling, or it would flicker.
var rungAt = [...]int{world.Stranger: -world.BondMax, world.Acquaintance: 70, world.Friend: 270, world.CloseFriend: 460, world.BestFriend: 620}

const slackPercent = 16

// shiftBonds moves an actor's bonds by the feelings that their own turns gave in a talk.
func (t *Town) shiftBonds(p *actor, in *talk) {
	t.setBonds(p, world.Mapped(in.Members.Without(p.Key), func(other world.Key) world.Bond {
		feeling := min(max(in.feeling(p.Key, other), -2*world.MaxFeeling), 2*world.MaxFeeling)
		bond := p.Mind.Bond(other)
		bond.Familiarity = landed(bond.Familiarity, familiarityProposed)
		bond.Trust = landed(bond.Trust, feeling*trustPerFeeling)
		bond.Affection = landed(bond.Affection, feeling*affectionPerFeeling)
		bond.Name, bond.Talked = t.state.NameOf(other), t.now
		return bond
	}))
}

// landed returns a level after a proposed change. The nearer an end, the less it moves that way.
func landed(level, proposed int) int {
	room := world.BondMax - level
	if proposed < 0 {
		room = world.BondMax + level
	}
	return level + proposed*landsPercent*min(room, world.BondMax)/(100*world.BondMax)
}

// coolBonds leaves alone a bond with one who has left the pack, in case they are put back.
func (t *Town) coolBonds(p *actor) {
	if t.pack.Population != nil {
		t.driftBonds(p, 1)
		return
	}
	cools := min(max(coolShared/max(len(t.stage)-1, 1), 1), coolPercent)
	var bonds []world.Bond
	for _, other := range t.stage {
		bond, keeps := p.Mind.Bond(other.Key), 100-cools
		if bond.Talked == 0 {
			continue
		}
		if t.since(bond.Talked) > world.TicksPerDay {
			keeps -= cools
		}
		bonds = append(bonds, cooled(p.Profile, bond, 10*keeps))
	}
	t.setBonds(p, bonds)
}

// cooled returns a bond after a night: nearer to nothing or, for family and old friends, to how it began.
func cooled(p *world.Profile, bond world.Bond, keepsPerMille int) world.Bond {
	var rest world.Bond
	if tie, ok := p.Tie(bond.With); ok {
		rest = tie.Bond()
	}
	toward := func(level, rest int) int { return rest + (level-rest)*keepsPerMille/1000 }
	bond.Familiarity, bond.Trust, bond.Affection = toward(bond.Familiarity, rest.Familiarity), toward(bond.Trust, rest.Trust), toward(bond.Affection, rest.Affection)
	return bond
}

// ranked returns a bond on the rung that it has earned. Those past best friend are for courting.go.
func ranked(bond world.Bond) world.Bond {
	for bond.Rung < world.BestFriend && bond.Warmth() >= rungAt[bond.Rung+1] {
		bond.Rung++
	}
	for bond.Rung > world.Stranger && bond.Rung <= world.BestFriend && bond.Warmth() < rungAt[bond.Rung]*(100-slackPercent)/100 {
		bond.Rung--
	}
	return bond
}

// setBonds records changed bonds, each on the rung that it has now earned.
func (t *Town) setBonds(p *actor, bonds []world.Bond) {
	before := p.Mind
	bonds = world.Mapped(bonds, ranked)
	t.emit(world.Event{Kind: world.KindBonds, Who: p.Key, Bonds: bonds})
	for _, bond := range bonds {
		if was := before.Bond(bond.With).Rung; was != bond.Rung {
			t.announceRung(p, bond.With, was, bond.Rung)
		}
	}
}

func (t *Town) announceRung(p *actor, other world.Key, was, now world.Rung) {
	sentence, higher := t.words.RungUp, max(was, now)
	if now < was {
		sentence = t.words.RungDown
	}
	beat := world.Event{Beat: world.BeatRung, Who: p.Key, To: other, Count: int(now)}
	beat.Text = sentence.Fill(slots{Who: p.Name, Other: t.state.NameOf(other), Words: t.words.Rung(higher)})
	if higher >= world.CloseFriend {
		t.chronicle(beat)
	} else if higher >= world.Friend || len(t.stage) <= smallCast {
		t.note(beat)
	}
}
