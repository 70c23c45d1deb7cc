package world

import "fmt"

// How the meters run, in points an hour.
const (
	energyAwake   = -4
	energyWorking = -6
	energyEating  = 5
	energyResting = 13
	socialAwake   = -8
	socialAsleep  = -1

	lowMeter  = 22 // below this a bot is tired, or lonely
	moodLasts = 4 * TicksPerHour
)

const (
	trailGap      = 3            // tiles that a follower hangs back
	trailNoticed  = TicksPerHour // a shorter trail is not worth remembering
	potterPercent = 6            // the chance at each glance that a busy body shifts its ground
	potterReach   = 3
)

// steer keeps a body on its most pressing goal.
func (t *Town) steer(bot Bot) {
	now, life, body := t.state.Now, t.life(bot), *t.body(bot)
	energy := body.Energy.At(now)
	life.Spent = energy < spentBelow || life.Spent && energy < recoveredAbove

	want := t.aimed(bot, t.wanted(bot))
	switch {
	case want != life.Goal:
		body.Walk = t.walkFor(bot, want)
		body.Place, body.Doing, body.With, body.Intent = want.Place, want.Doing, want.With, want.intent()
		life.Goal, life.Arrives = want, body.Walk.Arrives()
		t.trackTrail(bot, want)
	case t.potters(bot):
		body.Walk = t.potter(bot)
	case body.Mood == t.mood(bot):
		return
	}
	t.restate(bot, body, 0)
}

// restate records a body, with its meters running at the rates of what it now does.
func (t *Town) restate(bot Bot, body Body, socialGain int) {
	energy, social := energyAwake, socialAwake
	switch body.Doing {
	case Sleeping:
		energy, social = energyResting, socialAsleep
	case Resting:
		energy = energyResting
	case Eating:
		energy = energyEating
	case Tending, Tinkering, Patrol:
		energy = energyWorking
	}
	now := t.state.Now
	body.Energy, body.Social = body.Energy.from(now, 0, energy), body.Social.from(now, socialGain, social)
	body.Mood = t.mood(bot)
	t.emit(Event{Kind: KindBody, Who: bot, Body: &body})
}

func (t *Town) mood(bot Bot) Mood {
	now, life, body := t.state.Now, t.life(bot), t.body(bot)
	switch {
	case now < life.StirredUntil:
		return life.Stirred
	case body.Energy.At(now) < lowMeter:
		return Tired
	case body.Social.At(now) < lowMeter:
		return Lonely
	}
	return Calm
}

// stir puts a bot in a mood for a few hours.
func (t *Town) stir(bot Bot, mood Mood) {
	life := t.life(bot)
	life.Stirred, life.StirredUntil = mood, t.state.Now+moodLasts
}

// aimed fills in the moving part of a goal: the other body's destination, or the loop's next stop.
func (t *Town) aimed(bot Bot, want goal) goal {
	life := t.life(bot)
	switch {
	case want.Held:
	case want.Place == Loop:
		stops := Loop.Site().route(bot)
		if life.Stops < len(stops) && t.state.Now >= life.Arrives && t.tile(bot) == stops[life.Stops] {
			if life.Stops++; life.Stops == len(stops) {
				t.countDoors(bot)
			}
		}
		want.Near = stops[min(life.Stops, len(stops)-1)]
	case want.Doing == Following || want.Doing == Seeking:
		life.Stops = 0
		want.Near = t.body(want.With).Walk.end()
		want.Place = PlaceAt(want.Near)
	default:
		life.Stops = 0
	}
	return want
}

func (t *Town) walkFor(bot Bot, want goal) Walk {
	walk, who := t.body(bot).Walk.halted(t.state.Now), bot.Character()
	switch {
	case want.Held:
		return walk
	case want.Place == Loop:
		return walk.through(want.Near)
	case want.Near != Point{}:
		way := wayBetween(walk.end(), want.Near)
		walk.Steps += way[:max(len(way)-trailGap, 0)]
		return walk
	case want.Place == who.Home && (want.Doing == Sleeping || want.Doing == Resting):
		return walk.through(who.Bed)
	}
	return walk.through(want.Place.Site().route(bot)...)
}

// arrived reports whether a body has got to where its goal is.
func (t *Town) arrived(bot Bot) bool { return t.state.Now >= t.life(bot).Arrives }

func (t *Town) potters(bot Bot) bool {
	body := t.body(bot)
	switch body.Doing {
	case Tending, Wandering, Prowling, Working, Watching:
		return !t.life(bot).Goal.Held && !body.Walk.Moving(t.state.Now) && t.dice.percent(potterPercent)
	}
	return false
}

// potter returns a few steps about the place, to a tile that nobody else has.
func (t *Town) potter(bot Bot) Walk {
	body := t.body(bot)
	walk, stand := body.Walk.halted(t.state.Now), body.Place.Site().route(bot)[0]
	to := stand.add(Point{t.dice.roll(2*potterReach+1) - potterReach, t.dice.roll(2*potterReach+1) - potterReach})
	free := Walkable(to) && PlaceAt(to) == body.Place && TileAt(to) != "door" && TileAt(to) != "bed"
	for other := range Everyone.Without(bot).All() {
		free = free && !to.within(2, t.body(other).Walk.end())
	}
	if !free || len(wayBetween(walk.From, to)) > 4*potterReach {
		to = stand
	}
	return walk.through(to)
}

// trackTrail notes when a body starts or stops following another. A talk on the way is no break.
func (t *Town) trackTrail(bot Bot, want goal) {
	life, whom := t.life(bot), Nobody
	if want.Doing == Following {
		whom = want.With
	}
	if want.Held || whom == life.Trails {
		return
	}
	if led, lasted := life.Trails, t.state.Now-life.Since; led != Nobody && lasted >= trailNoticed {
		t.note(Event{Beat: BeatFollowed, Who: bot, To: led, Count: int(lasted),
			Text: fmt.Sprintf("%s stops following %s.", bot.Name(), led.Name())})
		t.remember(bot, Memory{Importance: 3, Tag: TagFollowed, About: led, Text: "Followed " + led.Name() + " about."})
		t.remember(led, Memory{Importance: 3, Tag: TagTrailed, About: bot, Text: bot.Name() + " followed me about."})
	}
	life.Trails, life.Since = whom, t.state.Now
}
