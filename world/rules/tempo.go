package rules

import (
	"slices"

	"grokbox/world"
)

// A slow mind makes a slower town, and not a scripted one: it is asked early and less often, and
// is waited for. What it has time for goes to reflections and rumors, then talks, and then the rest.

const (
	noticeable   world.Tick = 20  // a wait from which a body is seen thinking
	longestTalk  world.Tick = 700 // on a slow mind, so that a talk does not take up the day
	shortestTalk            = 2
	leastHush    world.Tick = 10 // after a line, before anyone is asked to break the silence
)

// Fit has the town follow the tempo of each person's mind. Like the turns, that is part of what decides the town.
func (t *Town) Fit(tempo func(world.Key, world.CueKind) world.Tempo) { t.tempos = tempo }

func (t *Town) tempo(p *actor, kind world.CueKind) world.Tempo {
	if t.tempos == nil {
		return world.Tempo{}
	}
	if kind == world.CueTalk && t.settings.Scenes {
		kind = world.CueScene
	}
	return t.tempos(p.Key, kind)
}

// hasTime reports whether a cue would be taken up at once, and not stand in a queue.
func (t *Town) hasTime(p *actor, kind world.CueKind) bool {
	tempo, open := t.tempo(p, kind), 0
	if tempo.AtOnce == 0 {
		return true
	}
	for _, other := range t.stage {
		if other.Cue != nil && other.Turn == nil && t.tempo(other, other.Cue.Kind).Server == tempo.Server {
			open++
		}
	}
	return open < tempo.AtOnce
}

// mayDwell reports whether a cue that is not part of a talk can be asked without keeping a talk waiting.
func (t *Town) mayDwell(p *actor, kind world.CueKind) bool {
	tempo := t.tempo(p, kind)
	if tempo.AtOnce == 0 {
		return true
	}
	taken := len(t.talks)
	for _, other := range t.stage {
		ended := t.now - other.Talked // another may follow
		if other.Cue != nil && other.Cue.Talk == 0 && other.Turn == nil || other == p && 0 <= ended && ended <= busyGap+glance {
			taken++
		}
	}
	return taken < tempo.AtOnce
}

// mayMutter reports whether it is time to ask a mind to break the silence. A slow one is asked
// early, unless a line is on its way or it would be thinking when it could be talking.
func (t *Town) mayMutter(p *actor) bool {
	lag := t.tempo(p, world.CueMutter).Lag
	if t.hush() < max(longestHush-lag*3/2, leastHush) || !t.free(p) || p.abed() || !t.mayDwell(p, world.CueMutter) {
		return false
	}
	awaited := func(other *actor) bool {
		return other.Cue != nil && (other.Cue.Talk != 0 || other.Cue.Kind == world.CueMutter)
	}
	gathering := t.site(p.character.SlotAt(t.now + lag/2).Place).Busy()
	return lag == 0 || !slices.ContainsFunc(t.stage, awaited) && (!gathering || t.hush() >= longestHush)
}

// hush is how long it has been since anyone spoke.
func (t *Town) hush() world.Tick { return t.now - max(t.progress.Hushed, world.Opening) }

// wantedForALine reports whether anything else that a server began now would draw out the silence.
func (t *Town) wantedForALine(p *actor) bool {
	tempo := t.tempo(p, world.CueMutter)
	return tempo.AtOnce == 1 && t.hush()+2*tempo.Lag > longestHush
}

// talkLag is the longest that any of a talk's members takes over a line.
func (t *Town) talkLag(members world.Group) (lag world.Tick) {
	if t.tempos == nil {
		return 0
	}
	for _, p := range t.company(members) {
		lag = max(lag, t.tempo(p, world.CueTalk).Lag)
	}
	return lag
}

// waited is how long bodies stand for a talk's next line before they walk on.
func (t *Town) waited(in *talk) world.Tick {
	if p := t.actor(in.Next); p != nil {
		if tempo := t.tempo(p, world.CueTalk); tempo.AtOnce > 0 || tempo.Lag > 0 {
			return max(tempo.Patience, world.Patience)
		}
	}
	return waitHeld
}

// showThinking marks a body whose mind is keeping the town waiting.
func (t *Town) showThinking(p *actor) {
	waiting := p.Cue != nil && p.Turn == nil && t.now >= p.Cue.Tick+noticeable && t.awake(p)
	if waiting == (p.Body.Thinking != 0) {
		return
	}
	if in := t.talkOf(p); waiting && in != nil && t.now < in.Floor+overlap { // the last line is still being read
		return
	}
	body := p.Body
	if body.Thinking = 0; waiting {
		body.Thinking = t.now
	}
	t.restate(p, body, 0)
}
