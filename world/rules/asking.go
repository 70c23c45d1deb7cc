package rules

import (
	"slices"

	"grokbox/world"
	"grokbox/world/recall"
)

// thinkTime is the soonest that a turn takes effect. Holding quick turns until then makes a live
// town the same as a simulated one.
const thinkTime world.Tick = 4

const (
	longestHush   world.Tick = 200 // then somebody is asked to mutter, so that no silence lasts 25 seconds
	reachWhim                = 150 // how far chance may outweigh warmth in whom a lonely person looks for
	reachGap                 = 10 * world.TicksPerHour
	planAhead                = 3 * world.TicksPerHour // a meeting this soon after a stretch bears on the plan for it
	reflectWithin            = 3 * world.TicksPerHour
)

// ask gives a mind a cue. The cue says what kind and what about; the rest is filled in.
func (t *Town) ask(p *actor, cue world.Cue) {
	t.progress.Cues++
	cue.Who, cue.ID, cue.Tick, cue.Seed = p.Key, t.progress.Cues, t.now, t.dice.Seed()
	cue.Expires = t.now + max(world.Patience, t.tempo(p, cue.Kind).Patience)
	p.Asked++
	t.briefer.Brief(&t.state, &cue)
	recall.Company(&t.state, &cue, t.offstage.Shared, func(who world.Key) world.Errand { return t.actor(who).Visit.Errand })
	t.withhold(&cue)
	p.Cue = &cue
	t.cues = append(t.cues, cue)
}

// free reports whether a mind has nothing on: no open cue and no talk.
func (t *Town) free(p *actor) bool { return p.Cue == nil && t.talkOf(p) == nil }

// prompt gives a free mind whichever cue has come due.
func (t *Town) prompt(p *actor) {
	if !t.free(p) || t.askWhetherGoing(p) {
		return
	}
	if p.visiting() { // who has no day to plan or sum up
		t.askForSeed(p)
		return
	}
	if due := p.character.Reflects.Last(t.now); p.Reflected < due && !t.lacks(world.Reflecting) && t.mayReflect(p, t.now-due) {
		p.Reflected = t.now
		t.ask(p, t.reflectionFor(p))
		return
	}
	if t.awake(p) {
		_ = !t.lacks(world.Planning) && t.askForPlan(p) || t.askForEra(p) || t.askForSeed(p) || t.askToReach(p)
	}
}

// mayReflect reports whether a reflection that is so late can be asked for now. Slow minds take their turns at it.
func (t *Town) mayReflect(p *actor, late world.Tick) bool {
	if late >= 2*reflectWithin {
		return false
	}
	queue := t.tempo(p, world.CueReflect).Lag * world.Tick(len(t.stage))
	return late < reflectWithin+queue && !t.anyReflecting() && t.hasTime(p, world.CueReflect)
}

// anyReflecting reports whether a reflection has just been asked for. A second would not know its words.
func (t *Town) anyReflecting() bool {
	return slices.ContainsFunc(t.stage, func(p *actor) bool {
		return p.Cue != nil && p.Cue.Kind == world.CueReflect && t.now < p.Cue.Tick+thinkTime
	})
}

func (t *Town) askForPlan(p *actor) bool {
	for _, stretch := range p.character.Plans {
		due := stretch.Ask.Last(t.now)
		midnight := due - due.InDay()
		plan := world.Plan{From: max(midnight+stretch.From.Ticks(), t.now), Until: midnight + stretch.Until.Ticks()}
		if p.Planned >= due || due < world.Opening || plan.Until-t.now < world.TicksPerHour {
			continue
		}
		if !t.mayDwell(p, world.CuePlan) || t.wantedForALine(p) { // the body keeps to its habit meanwhile
			return false
		}
		p.Planned = t.now
		cue := world.Cue{Kind: world.CuePlan, Plan: plan}
		cue.Plan.Usual = p.character.SlotAt(plan.From).Place
		if belief, ok := t.pullOn(p); ok && evening(plan.From) {
			cue.Plan.Usual, cue.Subject = belief.Place, belief.Subject()
		}
		if promise, ok := t.openPromise(p); ok && promise.Due < plan.Until+planAhead {
			cue.Subject = promise.Subject()
		}
		t.ask(p, cue)
		return true
	}
	return false
}

// askToReach sends a lonely person looking for someone, unless company is at hand or due anyway.
func (t *Town) askToReach(p *actor) bool {
	if _, cast := t.interludeGoal(p); cast || p.Body.Social.At(t.now) >= lowMeter || t.now-p.Reached < reachGap {
		return false
	}
	if soon := p.character.SlotAt(t.now + world.TicksPerHour); t.site(soon.Place).Busy() || soon.Doing == world.Sleeping || len(t.around(p, talkReach)) > 0 {
		return false
	}
	about := company(world.Only(t.stage, func(other *actor) bool { return other != p && !other.abed() }))
	if len(about) == 0 || !t.mayDwell(p, world.CueReach) || t.wantedForALine(p) {
		return false
	}
	p.Reached = t.now
	t.ask(p, world.Cue{Kind: world.CueReach, To: about.best(func(other *actor) int {
		return p.Mind.Bond(other.Key).Warmth() + t.dice.Roll(reachWhim)
	}).Key})
	return true
}

// breakSilence asks whoever has been quiet longest to say something to nobody.
func (t *Town) breakSilence() {
	able := company(world.Only(t.stage, t.mayMutter))
	p := able.best(func(p *actor) int {
		if line := p.Mind.LastLine(); line != nil {
			return -int(line.Tick)
		}
		return 0
	})
	if p != nil {
		t.progress.Hushed = t.now
		t.ask(p, world.Cue{Kind: world.CueMutter, Subject: t.agenda(p, nil, nil)})
	}
}
