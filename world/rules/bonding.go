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

// smallCast is the most people among whom every new acquaintance is news. Among more, one is only in a quiet time.
const smallCast = 6

// rungAt is the warmth at which each rung begins. A bond keeps its rung until it is slackPercent
// below that, which is more than a night's cooling, or it would flicker.
var rungAt = [...]int{world.Stranger: -world.BondMax, world.Acquaintance: 70, world.Friend: 270, world.CloseFriend: 460, world.BestFriend: 620}

const slackPercent = 16

// ranking is the last change of rung in town.
type ranking struct {
	Who    world.Key  `json:"who"`
	With   world.Key  `json:"with"`
	Tick   world.Tick `json:"tick"`
	Before world.Tick `json:"before"` // the last of any other bond
	Told   world.Tick `json:"told"`   // the last that the log had
}

// quietFor is how long it takes, with no more than one bond changing rung, for a town to be quiet.
const quietFor = 4 * world.TicksPerDay

// tipped returns a bond as a quiet town sees it, where small things are taken to heart: a friendship
// that lives on its slack ends, and one that is nearly there begins.
func (t *Town) tipped(bond world.Bond) world.Bond {
	switch warmth, needs := bond.Warmth(), friendAt(bond); {
	case t.since(t.progress.Ranked.Before) <= quietFor || t.progress.Nights < 2*week:
	case bond.Rung == world.Friend && warmth < needs:
		bond.Rung--
	case bond.Rung == world.Acquaintance && warmth >= needs*(100-slackPercent)/100 && bond.Rift == 0 && t.since(bond.Talked) <= world.TicksPerDay:
		bond.Rung++
	}
	return bond
}

// shiftBonds moves an actor's bonds by the feelings that their own turns gave in a talk.
func (t *Town) shiftBonds(p *actor, in *talk) {
	t.setBonds(p, world.Mapped(in.Members.Without(p.Key), func(other world.Key) world.Bond {
		feeling := min(max(in.feeling(p.Key, other), -2*world.MaxFeeling), 2*world.MaxFeeling)
		bond := p.Mind.Bond(other)
		bond.Familiarity = landed(bond.Familiarity, familiarityProposed)
		bond.Trust = landed(bond.Trust, feeling*trustPerFeeling)
		bond.Affection = landed(bond.Affection, feeling*affectionPerFeeling)
		bond.Name, bond.Talked = t.state.NameOf(other), t.now
		return t.deepened(bond, 0)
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
		nights := 1
		if t.pack.Romance && 100*bond.Warmth() > bond.Depth && bond.Warmth() >= rungAt[world.CloseFriend] && t.mayCourt(p, other) {
			nights = romanceHaste
		}
		bond = cooled(p.Profile, t.deepened(bond, nights), 10*keeps)
		if last := &t.progress.Ranked; last.Who != p.Key || last.With != other.Key { // or it would only go back and forth
			bond = t.tipped(bond)
		}
		bonds = append(bonds, bond)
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

// Closeness goes by depth, which follows warmth over months. A crowd needs none: there warmth is as slow.
const (
	deepensIn    = 100 // nights
	romanceHaste = 25  // two who may fall in love are quicker
)

// depthAt is the depth at which a close rung is won, and below which it is lost.
var depthAt = map[world.Rung]struct{ won, lost int }{world.CloseFriend: {440, 370}, world.BestFriend: {510, 410}}

// deepened returns a bond with the depth that it has after some nights. One that was close before it had any keeps its rung.
func (t *Town) deepened(bond world.Bond, nights int) world.Bond {
	if t.pack.Population != nil {
		bond.Depth = 0
		return bond
	}
	if bond.Depth == 0 {
		bond.Depth = 100 * depthAt[min(bond.Rung, world.BestFriend)].won
	}
	bond.Depth = max(bond.Depth+nights*(100*bond.Warmth()-bond.Depth)/deepensIn, 1)
	return bond
}

// friendAt is the warmth at which a bond is a friendship. Between two who have long known each other,
// it takes as much as they are used to.
func friendAt(bond world.Bond) int {
	const least = 180
	if usual := bond.Depth / 100; usual > least {
		return min(usual, depthAt[world.BestFriend].won)
	}
	return rungAt[world.Friend]
}

// ranked returns a bond on the rung that it has earned. Those past best friend are for courting.go.
func ranked(bond world.Bond) world.Bond {
	bounds := func(rung world.Rung) (level, won, lost int) {
		if depth, slow := depthAt[rung]; slow && bond.Depth > 0 {
			return bond.Depth / 100, depth.won, depth.lost
		}
		if won = rungAt[rung]; rung == world.Friend {
			won = friendAt(bond)
		}
		return bond.Warmth(), won, won * (100 - slackPercent) / 100
	}
	earns := func(rung world.Rung) bool {
		level, won, _ := bounds(rung)
		return level >= won && (bond.Rift == 0 || rung < world.Friend)
	}
	keeps := func(rung world.Rung) bool { level, _, lost := bounds(rung); return level >= lost }
	for bond.Rung < world.BestFriend && earns(bond.Rung+1) {
		bond.Rung++
	}
	for bond.Rung > world.Stranger && bond.Rung <= world.BestFriend && !keeps(bond.Rung) {
		bond.Rung--
	}
	return bond
}

// dearerBy is how much more depth a close rung takes for each other bond that is on it.
const dearerBy = 60

// roomFor returns a bond without a close rung that it has just won, if the mind has too many others there.
func roomFor(mind *world.Mind, bond world.Bond) world.Bond {
	if depth, slow := depthAt[bond.Rung]; slow && bond.Depth > 0 && mind.Bond(bond.With).Rung < bond.Rung {
		if others := world.Only(mind.Bonds, func(b world.Bond) bool { return b.Rung >= bond.Rung }); bond.Depth/100 < depth.won+dearerBy*min(len(others), 3) {
			bond.Rung--
		}
	}
	return bond
}

// setBonds records changed bonds, each on the rung that it has now earned.
func (t *Town) setBonds(p *actor, bonds []world.Bond) {
	before := p.Mind
	bonds = world.Mapped(bonds, func(bond world.Bond) world.Bond { return roomFor(&before, ranked(bond)) })
	t.emit(world.Event{Kind: world.KindBonds, Who: p.Key, Bonds: bonds})
	for _, bond := range bonds {
		if was := before.Bond(bond.With).Rung; was != bond.Rung {
			t.announceRung(p, bond.With, was, bond.Rung)
		}
	}
}

func (t *Town) announceRung(p *actor, other world.Key, was, now world.Rung) {
	last := &t.progress.Ranked
	if last.Who != p.Key || last.With != other {
		last.Before = last.Tick
	}
	last.Who, last.With, last.Tick = p.Key, other, t.now
	sentence, higher := t.words.RungUp, max(was, now)
	if higher < world.Friend && len(t.stage) > smallCast && (now < was || t.since(last.Told) <= quietFor) {
		return
	}
	last.Told = t.now
	if now < was {
		sentence = t.words.RungDown
	}
	beat := world.Event{Beat: world.BeatRung, Who: p.Key, To: other, Count: int(now)}
	beat.Text = sentence.Fill(slots{Who: p.Name, Other: t.state.NameOf(other), Words: t.words.Rung(higher)})
	if higher >= world.CloseFriend {
		t.chronicle(beat)
	} else {
		t.note(beat)
	}
}
