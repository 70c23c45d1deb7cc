package rules

import (
	"slices"

	"grokbox/world"
)

// followUp is two who got on, and will find a reason to meet again. No mind is asked, and neither
// has promised. It is how a friendship can grow among thousands.
type followUp struct {
	Pair   world.Group `json:"pair"`
	Due    world.Tick  `json:"due"`
	Warmth int         `json:"warmth"`
}

const (
	followUpsKept   = 8 // then the coolest goes
	followUpPercent = 25
	// One is due on one of so many days, sooner the warmer the two are, and in the daytime.
	followUpDays               = 8
	followUpFrom, followUpSpan = 9, 10
)

// expect may have two who have just talked meet again.
func (t *Town) expect(a, b *actor, in *talk) {
	_, tied := a.Tie(b.Key)
	bond, liked := a.Mind.Bond(b.Key), min(in.feeling(a.Key, b.Key), in.feeling(b.Key, a.Key)) >= 0
	warmth := min(bond.Warmth(), b.Mind.Bond(a.Key).Warmth())
	courting := t.mayCourt(a, b)
	if !a.visiting() && !b.visiting() || !liked || tied && !courting {
		return
	}
	// Once two are as close as they will get, chance can see to it, and others get a turn.
	if settled := bond.Rung >= world.CloseFriend && !courting; settled || !t.dice.Percent(followUpPercent+warmth/2) {
		return
	}
	days := 1 + t.dice.Roll(max(followUpDays*(rungAt[world.BestFriend]-warmth)/rungAt[world.BestFriend], 2))
	due := world.DayStart(t.now.Day()+days) + followUpFrom*world.TicksPerHour + world.Tick(t.dice.Roll(followUpSpan*int(world.TicksPerHour)))
	all := append(world.Only(t.progress.FollowUps, func(f followUp) bool { return !f.Pair.Same(a.Key, b.Key) }), followUp{world.Group{a.Key, b.Key}, due, warmth})
	slices.SortStableFunc(all, func(a, b followUp) int { return b.Warmth - a.Warmth })
	t.progress.FollowUps = all[:min(len(all), followUpsKept)]
}

// callExpected brings together the two of a follow-up that has fallen due. One that cannot be managed
// just now is put off, a little cooler, until it is dropped.
func (t *Town) callExpected() {
	i := slices.IndexFunc(t.progress.FollowUps, func(f followUp) bool { return t.now >= f.Due })
	if i < 0 {
		return
	}
	const patience = 40 // warmth
	f := &t.progress.FollowUps[i]
	t.reunite(f.Pair)
	if f.Due, f.Warmth = f.Due+2*world.TicksPerDay, f.Warmth-patience; f.Warmth < 0 || t.now >= f.Due {
		t.progress.FollowUps = slices.Delete(t.progress.FollowUps, i, i+1)
	}
}

func (t *Town) reunite(pair world.Group) {
	switch here := t.company(pair); {
	case len(here) == 1 && len(here.hosts()) == 1:
		if r := t.away(t.offstage.Resident(pair.Besides(here[0].Key))); r != nil {
			t.callOn(r, here[0])
		}
	case len(here) == 0 && len(t.stage) < world.MaxStage-1:
		if r, friend := t.away(t.offstage.Resident(pair[0])), t.away(t.offstage.Resident(pair[1])); r != nil && friend != nil {
			gate := t.gate()
			p := t.arrive(r, t.visitFor(r, t.errand(world.Along, friend.Name)), gate)
			t.announce(p, t.bring(p, friend, gate).Key, t.words.Brings)
		}
	}
}
