package rules

import (
	"cmp"
	"slices"

	"grokbox/world"
	"grokbox/world/pack"
)

// goal is what a body is set on. The body changes course exactly when its goal changes.
type goal struct {
	Place world.Place    `json:"place,omitempty"`
	Doing world.Activity `json:"doing"`
	With  world.Key      `json:"with,omitempty"`
	Near  world.Point    `json:"near,omitzero"`  // where the one it is after is headed, or the next stop of a round
	Held  bool           `json:"held,omitempty"` // it stands where it is, to talk
}

// errand is a goal that a mind asked for.
type errand struct {
	Goal  goal       `json:"goal"`
	From  world.Tick `json:"from"`
	Until world.Tick `json:"until"`
}

const (
	spentBelow     = 10 // the energy at which a body gives up and goes home
	recoveredAbove = 40
	whimLasts      = world.TicksPerHour * 3 / 2 // how long a tool holds when no plan was asked for
	errandsKept    = 4
)

// wanted returns the body's most pressing goal.
func (t *Town) wanted(p *actor) goal {
	if held, ok := t.heldByTalk(p); ok {
		return held
	}
	slot := p.character.SlotAt(t.now)
	part, cast := t.interludeGoal(p)
	if p.Spent && !cast && !p.visiting() && slot.Doing != world.Sleeping {
		return goal{Place: p.Home, Doing: world.Resting}
	}
	if promise, ok := t.promiseToKeep(p); ok {
		return goal{Place: promise.Place, Doing: world.Waiting, With: promise.Other(p.Key)}
	}
	if place, ok := t.attending(p); ok {
		return goal{Place: place, Doing: world.Gathering}
	}
	if place, ok := t.summoned(p); ok && slot.Doing != world.Sleeping {
		return goal{Place: place, Doing: world.Gathering}
	}
	if t.called(p) {
		return goal{Place: t.progress.Meeting.Place, Doing: world.Gathering}
	}
	if cast {
		return part
	}
	if p.visiting() && t.now >= p.Visit.Until {
		return t.visitGoal(p)
	}
	if wish, ok := t.errandNow(p); ok {
		return wish
	}
	if belief, ok := p.Mind.Belief(p.Pull); ok {
		return goal{Place: belief.Place, Doing: world.Vigil}
	}
	if p.visiting() {
		return t.visitGoal(p)
	}
	return t.sheltered(p, goal{Place: slot.Place, Doing: slot.Doing})
}

// errandNow returns the newest errand that can be run now.
func (t *Town) errandNow(p *actor) (wish goal, ok bool) {
	for _, e := range p.Errands {
		if t.now < e.From || t.now >= e.Until {
			continue
		}
		if other := t.actor(e.Goal.With); e.Goal.With == world.Nobody || other != nil && !other.abed() {
			wish, ok = e.Goal, true
		}
	}
	return wish, ok
}

// useTools turns a turn's go, follow and sleep into an errand.
func (t *Town) useTools(p *actor, cue *world.Cue, turn *world.Turn) {
	wish := errand{From: t.now, Until: t.now + whimLasts}
	if cue.Kind == world.CuePlan {
		wish.From, wish.Until = cue.Plan.From, cue.Plan.Until
	}
	switch {
	case cue.Kind == world.CueReach && turn.Go == "" && !turn.Sleep:
		wish.Goal = goal{Doing: world.Seeking, With: cmp.Or(turn.Follow, cue.To)}
	case turn.Follow != world.Nobody:
		wish.Goal = goal{Doing: world.Following, With: turn.Follow}
	case turn.Go != "":
		wish.Goal = goal{Place: turn.Go, Doing: t.doneAt(p, turn.Go, wish.From)}
	case turn.Sleep && p.visiting():
		p.Visit.Until = t.now
		return
	case turn.Sleep:
		wish.Goal = goal{Place: p.Home, Doing: world.Sleeping}
	default:
		return
	}
	p.Errands = world.Newest(world.Appended(world.Only(p.Errands, func(e errand) bool { return e.Until > t.now }), wish), errandsKept)
}

// doneAt returns what an actor does at a place that their mind chose.
func (t *Town) doneAt(p *actor, place world.Place, when world.Tick) world.Activity {
	named := slices.ContainsFunc(p.Mind.Beliefs, func(b world.Belief) bool { return b.Place == place })
	usual := p.character.SlotAt(when)
	switch {
	case named && evening(when):
		return world.Vigil
	case place == usual.Place && usual.Doing != world.Sleeping:
		return usual.Doing
	case place == p.Home:
		return world.Resting
	}
	var doing world.Activity
	for _, story := range t.stories.doing {
		doing = cmp.Or(doing, story(p, place))
	}
	return cmp.Or(doing, t.site(place).Doing, world.Wandering)
}

// intent puts a goal in words.
func (t *Town) intent(g goal) string {
	w := t.words
	if g.Held {
		g.Doing = world.Talking
	}
	return map[world.Activity]pack.Sentence{
		world.Sleeping: w.Sleeping, world.Resting: w.Resting, world.Eating: w.Eating, world.Gathering: w.Gathering, world.Wandering: w.Wandering,
		world.Watching: w.Watching, world.Working: w.Working, world.Prowling: w.Prowling, world.Tending: w.Tending, world.Tinkering: w.Tinkering,
		world.Patrol: w.Patrol, world.Following: w.Following, world.Seeking: w.Seeking, world.Waiting: w.Waiting, world.Vigil: w.Drawn, world.Talking: w.Talking,
		world.Boarding: w.Boarding, world.Leaving: w.Leaving,
	}[g.Doing].Fill(slots{Other: t.state.NameOf(g.With), Site: t.site(g.Place)})
}
