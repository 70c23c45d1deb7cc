package world

import "fmt"

// What a talk proposes, of which only a little lands, so that no one meeting changes much.
const (
	landsPercent        = 15
	familiarityProposed = 200
	trustPerFeeling     = 220
	affectionPerFeeling = 280

	coolPercent = 10 // each night, and twice that for a pair who have not talked all day
)

// rungAt is the warmth at which each rung begins. A bond keeps its rung until it is slackPercent
// below that, which is more than a night's cooling, or it would flicker.
var rungAt = [...]int{Stranger: -BondMax, Acquaintance: 70, Friend: 270, CloseFriend: 460, BestFriend: 620}

const slackPercent = 16

// shiftBonds moves a bot's bonds by the feelings that its own turns gave in a talk.
func (t *Town) shiftBonds(bot Bot, in *talk) {
	bonds := t.mind(bot).Bonds
	for other := range in.Members.Without(bot).All() {
		feeling := min(max(*in.Feelings.Of(bot).Of(other), -2*MaxFeeling), 2*MaxFeeling)
		bond := bonds.Of(other)
		bond.Familiarity = landed(bond.Familiarity, familiarityProposed)
		bond.Trust = landed(bond.Trust, feeling*trustPerFeeling)
		bond.Affection = landed(bond.Affection, feeling*affectionPerFeeling)
		bond.Talked = t.state.Now
	}
	t.setBonds(bot, bonds)
}

// landed returns a level after a proposed change. The nearer an end, the less it moves that way.
func landed(level, proposed int) int {
	room := BondMax - level
	if proposed < 0 {
		room = BondMax + level
	}
	return level + proposed*landsPercent*min(room, BondMax)/(100*BondMax)
}

func (t *Town) coolBonds(bot Bot) {
	bonds := t.mind(bot).Bonds
	for other := range Everyone.Without(bot).All() {
		bond, keeps := bonds.Of(other), 100-coolPercent
		if t.since(bond.Talked) > TicksPerDay {
			keeps -= coolPercent
		}
		bond.Familiarity, bond.Trust, bond.Affection = bond.Familiarity*keeps/100, bond.Trust*keeps/100, bond.Affection*keeps/100
	}
	t.setBonds(bot, bonds)
}

// setBonds records a bot's bonds, each on the rung that it has now earned.
func (t *Town) setBonds(bot Bot, bonds PerBot[Bond]) {
	before := t.mind(bot).Bonds
	for other := range Everyone.Without(bot).All() {
		bond := bonds.Of(other)
		for bond.Rung < BestFriend && bond.Warmth() >= rungAt[bond.Rung+1] {
			bond.Rung++
		}
		for bond.Rung > Stranger && bond.Warmth() < rungAt[bond.Rung]*(100-slackPercent)/100 {
			bond.Rung--
		}
	}
	t.emit(Event{Kind: KindBonds, Who: bot, Bonds: &bonds})
	for other := range Everyone.Without(bot).All() {
		if was, now := before.Of(other).Rung, bonds.Of(other).Rung; was != now {
			t.announceRung(bot, other, was, now)
		}
	}
}

func (t *Town) announceRung(bot, other Bot, was, now Rung) {
	beat := Event{Beat: BeatRung, Who: bot, To: other, Count: int(now)}
	beat.Text = fmt.Sprintf("%s now counts %s as %s.", bot.Name(), other.Name(), now.withArticle())
	if now < was {
		beat.Text = fmt.Sprintf("%s no longer counts %s as %s.", bot.Name(), other.Name(), was.withArticle())
	}
	if max(was, now) >= CloseFriend {
		t.chronicle(beat)
	} else {
		t.note(beat)
	}
}

func (r Rung) withArticle() string {
	if r == Acquaintance {
		return "an " + r.String()
	}
	return "a " + r.String()
}
