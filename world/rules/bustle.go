package rules

import (
	"cmp"
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
)

// busy is how much of the room for visitors is taken up at each hour, in percent.
var busy = [24]int{30, 20, 15, 15, 15, 30, 55, 80, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 90, 80, 60, 45}

const (
	squeeze = 3 // how far a circle, a train or an old friend may overfill the stage

	walkInPercent  = 6  // the chance at each glance that somebody comes, if there is room
	invitedPercent = 35 // of those, who come to see somebody
	companyPercent = 30 // of the rest, who bring somebody
	noShowPercent  = 30 // less half of their sense of duty

	// Most of those who are seen in a circle, and many in the square, are from its first few, so that
	// faces come round again however many there are.
	faithful, faithfulPercent = 6, 70
	locals, localPercent      = 120, 35

	awayAtLeast = 14 * world.TicksPerHour
	longAway    = 20 // days, from which a return is news
)

// bustle decides who comes and who goes. Nobody else of the dormant is looked at.
func (t *Town) bustle() {
	if t.pack.Population == nil {
		return
	}
	t.seeOff()
	t.callPromised()
	t.callExpected()
	if train := t.pack.Train; train != nil && t.just(train.Call(t.now)) {
		t.alight(train)
	}
	if t.room() > 0 && t.dice.Percent(walkInPercent) {
		t.walkIn()
	}
}

// just reports whether this is the first glance since a tick.
func (t *Town) just(tick world.Tick) bool { return 0 <= t.now-tick && t.now-tick < glance }

// room returns how many more the stage should have at this hour.
func (t *Town) room() int {
	p := t.pack.Population
	room := p.Regulars + ((p.Stage-p.Regulars)*busy[t.now.Hour()]+50)/100 - len(t.stage)
	if t.progress.Meeting.Circle == "" && slices.ContainsFunc(t.pack.Circles, func(c pack.Circle) bool {
		return c.MeetsOn(t.now.Day()) && c.Hour.Ticks() > t.now.InDay() && c.Hour.Ticks()-t.now.InDay() < shortestStay+t.lead()
	}) {
		return room - 1 // some is kept for the circle
	}
	return room
}

// lead is how long before they are due somebody comes on stage.
func (t *Town) lead() world.Tick { return t.ways.setOut }

// away returns a resident if they are off stage and have been for a while, and else nil.
func (t *Town) away(r *pack.Resident) *pack.Resident {
	if r == nil || t.actor(r.Key) != nil || len(t.stage) >= min(t.pack.Population.Stage+squeeze, world.MaxStage) {
		return nil
	}
	if d := t.offstage.Dormant(r.Key); d != nil && t.now-d.Left < awayAtLeast {
		return nil
	}
	return r
}

// drawFrom returns one of a circle, or for "" of the town, who could come now, or nil.
func (t *Town) drawFrom(circle string, few, fewPercent int) *pack.Resident {
	return t.away(t.offstage.Member(circle, func(members int) int {
		if t.dice.Percent(fewPercent) {
			members = min(members, few)
		}
		return t.dice.Roll(members)
	}))
}

// dearTo returns somebody off stage whom an actor is fond of, the fonder the likelier, or nil.
func (t *Town) dearTo(p *actor) *pack.Resident {
	who, total := world.Nobody, 0
	for _, bond := range p.Mind.Bonds {
		if warmth := bond.Warmth(); bond.Rung > world.Stranger && warmth > 0 && t.actor(bond.With) == nil {
			if total += warmth; t.dice.Roll(total) < warmth {
				who = bond.With
			}
		}
	}
	if who == world.Nobody {
		return nil
	}
	return t.away(t.offstage.Resident(who))
}

func (t *Town) gate() world.Point { return world.Pick(&t.dice, t.pack.Population.Gates) }

// arrive brings a visitor on at a tile, or with the zero Point at the place that they have come for.
func (t *Town) arrive(r *pack.Resident, v visit, tile world.Point) *actor {
	last := t.offstage.Dormant(r.Key)
	p := t.enter(t.pack.Visitor(r), v, tile)
	if last != nil && t.progress.Nights-last.Nights >= longAway {
		t.note(world.Event{Beat: world.BeatBack, Who: p.Key, Count: t.progress.Nights - last.Nights,
			Text: t.words.Back.Fill(slots{Who: p.Name, Words: t.words.Span(t.progress.Nights - last.Nights)})})
	}
	return p
}

func (t *Town) announce(p *actor, other world.Key, sentence pack.Sentence) {
	name := t.state.NameOf(other)
	if tie, _ := p.Tie(other); tie.As != "" {
		name = t.words.Their.Fill(slots{Other: name, Words: tie.As})
	}
	t.note(world.Event{Beat: world.BeatCame, Who: p.Key, To: other, Place: p.Visit.Place, Text: sentence.Fill(slots{Who: t.introduced(p), Other: name})})
}

// introduced returns a name for the log, with a trade to know it by.
func (t *Town) introduced(p *actor) string {
	if p.Trade == "" {
		return p.Name
	}
	return t.words.Introduced.Fill(slots{Who: p.Name, Words: p.Trade})
}

// fill opens a town with its visitors already about.
func (t *Town) fill() {
	for range t.room() {
		if r := t.drawFrom("", locals, localPercent); r != nil {
			t.arrive(r, t.visitFor(r, t.errand(world.Passing, "")), world.Point{})
		}
	}
}

func (t *Town) walkIn() {
	if hosts := t.stage.hosts(); len(hosts) > 0 && t.dice.Percent(invitedPercent) {
		host := world.Pick(&t.dice, hosts)
		if r := t.dearTo(host); r != nil {
			t.callOn(r, host)
			return
		}
	}
	r := t.drawFrom("", locals, localPercent)
	if r == nil {
		return
	}
	gate := t.gate()
	p := t.arrive(r, t.visitFor(r, t.errand(world.Passing, "")), gate)
	if t.dice.Percent(companyPercent) {
		if friend := t.dearTo(p); friend != nil {
			t.announce(p, t.bring(p, friend, gate).Key, t.words.Brings)
			return
		}
	}
	t.announce(p, world.Nobody, t.words.Comes)
}

// hosts returns those whom it would be worth coming to see.
func (c company) hosts() company {
	return world.Only(c, func(p *actor) bool {
		return !p.abed() && p.Goal.Doing != world.Leaving && p.Goal.Doing != world.Boarding && p.Visit.With == world.Nobody
	})
}

// callOn brings somebody on to see one who is on stage, and keeps that one there long enough.
func (t *Town) callOn(r *pack.Resident, host *actor) {
	v := t.visitFor(r, t.errand(world.Calling, host.Name))
	v.With, v.Place, v.Moves = host.Key, cmp.Or(t.standable(host.Goal.Place), host.Visit.Place, v.Place), t.now+world.TicksPerHour
	if host.visiting() {
		host.Visit.Until, host.Visit.Moves = max(host.Visit.Until, t.now+shortestStay), t.now+shortestStay
	}
	t.announce(t.arrive(r, v, t.gate()), host.Key, t.words.CallsOn)
}

// bring has a friend come on beside a visitor, and stay as long.
func (t *Town) bring(p *actor, friend *pack.Resident, tile world.Point) *actor {
	v := p.Visit
	v.Errand, v.With, p.Visit.With = t.errand(world.Along, p.Name), p.Key, friend.Key
	p.Visit.Moves, v.Moves = v.Until, v.Until // or each would wander off alone
	beside := world.Mapped(world.Compass[:], func(d world.Direction) world.Point { return tile.Add(d.Offset()) })
	beside = append(world.Only(beside, t.pack.Map.Walkable), tile)
	return t.arrive(friend, v, beside[0])
}

// alight lets people off the train, which is how those from furthest away come.
func (t *Town) alight(train *world.Train) {
	var off company
	for _, door := range train.Doors[:min(len(train.Doors), max(t.room()+1, 1), 1+t.dice.Roll(squeeze))] {
		if r := t.drawFrom("", 0, 0); r != nil {
			v := t.visitFor(r, t.errand(world.OffTrain, ""))
			// They stay until it is time for a train home.
			v.Train, v.Until = true, max(v.Until-world.TicksPerHour, min(train.Call(v.Until)-t.lead(), v.Until+lingerFor))
			off = append(off, t.arrive(r, v, door))
		}
	}
	if len(off) > 0 {
		t.note(world.Event{Beat: world.BeatTrain, Who: off[0].Key, To: off.keys().Besides(off[0].Key), Place: train.Platform, Count: len(off),
			Text: t.words.TrainIn.Fill(slots{Who: t.words.List(world.Mapped(off, t.introduced)...), Words: train.Call(t.now).Clock()})})
	}
}

// callPromised brings on those who have a promise to keep. Whether they do is no question for a mind.
func (t *Town) callPromised() {
	for _, promise := range t.state.Promises {
		if promise.Outcome != world.Open || !t.just(promise.Due-t.lead()) {
			continue
		}
		for _, who := range slices.DeleteFunc(slices.Clone(promise.Pair), func(who world.Key) bool { return t.actor(who) != nil }) {
			if r := t.offstage.Resident(who); r != nil && len(t.stage) < world.MaxStage && !t.dice.Percent(noShowPercent-t.pack.Temper(r.Profile).Leaning.Duty/2) {
				v := t.visitFor(r, t.errand(world.Calling, t.state.NameOf(promise.Other(who))))
				v.With = promise.Other(who)
				t.arrive(r, v, t.gate())
			}
		}
	}
}
