package rules

import "grokbox/world"

// How the meters run, in points an hour.
const (
	energyAwake   = -4
	energyWorking = -6
	energyEating  = 5
	energyResting = 13
	socialAwake   = -8
	socialInCrowd = -3 // talk is rationed there, and passers-by are some company
	socialAsleep  = -1

	lowMeter  = 22 // below this a person is tired, or lonely
	moodLasts = 4 * world.TicksPerHour
)

const (
	trailGap     = 3                  // tiles that a follower hangs back
	trailNoticed = world.TicksPerHour // a shorter trail is not worth remembering
)

// steer keeps a body on its most pressing goal.
func (t *Town) steer(p *actor) {
	energy := p.Body.Energy.At(t.now)
	p.Spent = energy < spentBelow || p.Spent && energy < recoveredAbove

	switch want := t.aimed(p, t.wanted(p)); {
	case want != p.Goal:
		body := p.Body
		body.Walk = t.walkFor(p, want)
		body.Place, body.Doing, body.With, body.Intent = want.Place, want.Doing, want.With, t.intent(want)
		p.Goal, p.Arrives = want, body.Walk.Arrives()
		t.trackTrail(p, want)
		t.restate(p, body, 0)
	case t.potters(p):
		body := p.Body
		body.Walk = t.potter(p)
		t.restate(p, body, 0)
	case p.Body.Mood != t.mood(p):
		t.restate(p, p.Body, 0)
	}
}

// restate records a body, with its meters running at the rates of what it now does.
func (t *Town) restate(p *actor, body world.Body, socialGain int) {
	energy, social := energyAwake, socialAwake
	if t.pack.Population != nil {
		social = socialInCrowd
	}
	switch body.Doing {
	case world.Sleeping:
		energy, social = energyResting, socialAsleep
	case world.Resting:
		energy = energyResting
	case world.Eating:
		energy = energyEating
	case world.Tending, world.Tinkering, world.Patrol:
		energy = energyWorking
	}
	body.Energy, body.Social = body.Energy.From(t.now, 0, energy), body.Social.From(t.now, socialGain, social)
	body.Mood = t.mood(p)
	t.emit(world.Event{Kind: world.KindBody, Who: p.Key, Body: &body})
}

func (t *Town) mood(p *actor) world.Mood {
	switch {
	case t.now < p.StirredUntil:
		return p.Stirred
	case p.Body.Energy.At(t.now) < lowMeter:
		return world.Tired
	case p.Body.Social.At(t.now) < lowMeter:
		return world.Lonely
	}
	return world.Calm
}

// stir puts an actor in a mood for a few hours.
func (t *Town) stir(p *actor, mood world.Mood) { p.Stirred, p.StirredUntil = mood, t.now+moodLasts }

// aimed fills in the moving part of a goal: the other body's destination, or a round's next stop.
func (t *Town) aimed(p *actor, want goal) goal {
	switch {
	case want.Held:
	case want.Doing == world.Following || want.Doing == world.Seeking:
		p.Stops = 0
		want.Near = t.actor(want.With).Body.Walk.End()
		want.Place = t.pack.Map.SiteAt(want.Near).Key
	case want.Doing == world.Patrol:
		stops := t.site(want.Place).Stops
		if p.Stops < len(stops) && t.arrived(p) && t.tile(p) == stops[p.Stops] {
			if p.Stops++; p.Stops == len(stops) {
				for _, finish := range t.stories.rounded {
					finish(p, want.Place)
				}
			}
		}
		want.Near = stops[min(p.Stops, len(stops)-1)]
	default:
		p.Stops = 0
	}
	return want
}

func (t *Town) walkFor(p *actor, want goal) world.Walk {
	walk := p.Body.Walk.Halted(t.now)
	switch {
	case want.Held:
		return walk
	case want.Doing == world.Patrol, want.Doing == world.Leaving:
		return t.ways.through(walk, want.Near)
	case want.Doing == world.Following || want.Doing == world.Seeking:
		way := t.ways.between(walk.End(), want.Near)
		walk.Steps += way[:max(len(way)-trailGap, 0)]
		return walk
	case want.Place == p.Home && !p.visiting() && (want.Doing == world.Sleeping || want.Doing == world.Resting):
		return t.ways.through(walk, p.character.Bed)
	}
	t.takeStand(p, t.site(want.Place), want.Doing)
	return t.ways.through(walk, p.Stand)
}

// arrived reports whether a body has got to where its goal is.
func (t *Town) arrived(p *actor) bool { return t.now >= p.Arrives }

// trackTrail notes when a body starts or stops following another. A talk on the way is no break.
func (t *Town) trackTrail(p *actor, want goal) {
	whom := world.Nobody
	if want.Doing == world.Following {
		whom = want.With
	}
	if want.Held || whom == p.Trails {
		return
	}
	if led, lasted := t.actor(p.Trails), t.now-p.Since; led != nil && lasted >= trailNoticed {
		t.note(world.Event{Beat: world.BeatFollowed, Who: p.Key, To: led.Key, Count: int(lasted), Text: t.words.StopsFollowing.Fill(slots{Who: p.Name, Other: led.Name})})
		t.remember(p, world.Memory{Importance: 3, Tag: world.TagFollowed, About: led.Key, Text: t.words.Followed.Fill(slots{Other: led.Name})})
		t.remember(led, world.Memory{Importance: 3, Tag: world.TagTrailed, About: p.Key, Text: t.words.Trailed.Fill(slots{Other: p.Name})})
	}
	p.Trails, p.Since = whom, t.now
}
