package world

const (
	// patience is how long a cue stays open. A provider's own deadline usually ends the wait sooner.
	patience Tick = 300

	// thinkTime is the soonest that a turn takes effect. Holding quick turns until then makes a live
	// town the same as a simulated one.
	thinkTime Tick = 4
)

const (
	longestHush   Tick = 200 // then somebody is asked to mutter, so that no silence lasts 25 seconds
	reachWhim          = 150 // how far chance may outweigh warmth in whom a lonely bot looks for
	reachGap           = 10 * TicksPerHour
	planAhead          = 3 * TicksPerHour // a meeting this soon after a stretch bears on the plan for it
	reflectWithin      = 3 * TicksPerHour
	shapesKept         = 300
)

// ask gives a mind a cue. The cue names who, what kind and what about; the rest is filled in.
func (t *Town) ask(cue Cue) {
	t.state.Cues++
	cue.ID, cue.Tick, cue.Seed = t.state.Cues, t.state.Now, t.dice.source.Uint64()
	cue.Expires = cue.Tick + patience
	life := t.life(cue.Who)
	cue.Shapes = life.Shapes
	life.Asked++
	t.books.brief(&cue)
	life.Cue = &cue
	t.cues = append(t.cues, cue)
}

// free reports whether a mind has nothing on: no open cue and no talk.
func (t *Town) free(bot Bot) bool { return t.life(bot).Cue == nil && t.talkOf(bot) == nil }

// prompt gives a free mind whichever cue has come due.
func (t *Town) prompt(bot Bot) {
	if !t.free(bot) {
		return
	}
	now, life := t.state.Now, t.life(bot)
	if due := bot.Character().Reflects.last(now); life.Reflected < due && now-due < reflectWithin {
		life.Reflected = now
		t.ask(Cue{Kind: CueReflect, Who: bot})
		return
	}
	if t.awake(bot) {
		_ = t.askForPlan(bot) || t.askForSeed(bot) || t.askToReach(bot)
	}
}

func (t *Town) askForPlan(bot Bot) bool {
	now, life := t.state.Now, t.life(bot)
	for _, stretch := range bot.Character().Plans {
		due := stretch.Ask.last(now)
		midnight := due - due.InDay()
		plan := Plan{From: max(midnight+stretch.From.ticks(), now), Until: midnight + stretch.Until.ticks()}
		if life.Planned >= due || due < Opening || plan.Until-now < TicksPerHour {
			continue
		}
		life.Planned = now
		cue := Cue{Kind: CuePlan, Who: bot, Plan: plan}
		cue.Plan.Usual = bot.Character().slotAt(plan.From).Place
		if belief, ok := t.pullOn(bot); ok && evening(plan.From) {
			cue.Plan.Usual, cue.Subject = belief.Place, belief.Subject()
		}
		if promise, ok := t.openPromise(bot); ok && promise.Due < plan.Until+planAhead {
			cue.Subject = promise.Subject()
		}
		t.ask(cue)
		return true
	}
	return false
}

// askToReach sends a lonely bot looking for someone, unless company is at hand or due anyway.
func (t *Town) askToReach(bot Bot) bool {
	now, life := t.state.Now, t.life(bot)
	if t.body(bot).Social.At(now) >= lowMeter || now-life.Reached < reachGap || t.around(bot, talkReach) != 0 {
		return false
	}
	var about Group
	for other := range Everyone.Without(bot).All() {
		if t.body(other).Doing != Sleeping {
			about = about.With(other)
		}
	}
	if soon := bot.Character().slotAt(now + TicksPerHour); about == 0 || busy(soon.Place) || soon.Doing == Sleeping {
		return false
	}
	life.Reached = now
	t.ask(Cue{Kind: CueReach, Who: bot, To: best(about, func(other Bot) int {
		return t.mind(bot).Bonds.Of(other).Warmth() + t.dice.roll(reachWhim)
	})})
	return true
}

// breakSilence asks whoever has been quiet longest to say something to nobody.
func (t *Town) breakSilence() {
	if t.state.Now-max(t.state.Hushed, Opening) < longestHush {
		return
	}
	var able Group
	for _, bot := range Bots {
		if t.free(bot) && t.body(bot).Doing != Sleeping {
			able = able.With(bot)
		}
	}
	bot := best(able, func(bot Bot) int {
		if lines := t.mind(bot).Lines; len(lines) > 0 {
			return -int(lines[len(lines)-1].Tick)
		}
		return 0
	})
	if bot != Nobody {
		t.state.Hushed = t.state.Now
		t.ask(Cue{Kind: CueMutter, Who: bot, Subject: t.agenda(bot, Nobody, nil)})
	}
}
