package world

// goal is what a body is set on. The body changes course exactly when its goal changes.
type goal struct {
	Place Place    `json:"place,omitempty"`
	Doing Activity `json:"doing"`
	With  Bot      `json:"with,omitempty"`
	Near  Point    `json:"near,omitzero"`  // where the one it is after is headed, or the next stop of the loop
	Held  bool     `json:"held,omitempty"` // it stands where it is, to talk
}

// errand is a goal that a mind asked for.
type errand struct {
	Goal  goal `json:"goal"`
	From  Tick `json:"from"`
	Until Tick `json:"until"`
}

const (
	spentBelow     = 10 // the energy at which a body gives up and goes home
	recoveredAbove = 40
	whimLasts      = TicksPerHour * 3 / 2 // how long a tool holds when no plan was asked for
	errandsKept    = 4
)

// wanted returns the body's most pressing goal.
func (t *Town) wanted(bot Bot) goal {
	life, who := t.life(bot), bot.Character()
	if held, ok := t.heldByTalk(bot); ok {
		return held
	}
	slot := who.slotAt(t.state.Now)
	if life.Spent && slot.Doing != Sleeping {
		return goal{Place: who.Home, Doing: Resting}
	}
	if promise, ok := t.promiseToKeep(bot); ok {
		return goal{Place: promise.Place, Doing: Waiting, With: promise.Other(bot)}
	}
	if wish, ok := t.errandNow(bot); ok {
		return wish
	}
	if belief, ok := t.mind(bot).Belief(life.Pull); ok {
		return goal{Place: belief.Place, Doing: Vigil}
	}
	return goal{Place: slot.Place, Doing: slot.Doing}
}

// errandNow returns the newest errand that can be run now.
func (t *Town) errandNow(bot Bot) (wish goal, ok bool) {
	now := t.state.Now
	for _, e := range t.life(bot).Errands {
		if e.From <= now && now < e.Until && (e.Goal.With == Nobody || t.body(e.Goal.With).Doing != Sleeping) {
			wish, ok = e.Goal, true
		}
	}
	return wish, ok
}

// useTools turns a turn's go, follow and sleep into an errand.
func (t *Town) useTools(cue *Cue, turn *Turn) {
	bot, now := cue.Who, t.state.Now
	wish := errand{From: now, Until: now + whimLasts}
	if cue.Kind == CuePlan {
		wish.From, wish.Until = cue.Plan.From, cue.Plan.Until
	}
	switch {
	case cue.Kind == CueReach && turn.Go == "" && !turn.Sleep:
		wish.Goal = goal{Doing: Seeking, With: cue.To}
		if turn.Follow != Nobody {
			wish.Goal.With = turn.Follow
		}
	case turn.Follow != Nobody:
		wish.Goal = goal{Doing: Following, With: turn.Follow}
	case turn.Go != "":
		wish.Goal = goal{Place: turn.Go, Doing: t.doneAt(bot, turn.Go, wish.From)}
	case turn.Sleep:
		wish.Goal = goal{Place: bot.Character().Home, Doing: Sleeping}
	default:
		return
	}
	life := t.life(bot)
	life.Errands = newest(appended(only(life.Errands, func(e errand) bool { return e.Until > now }), wish), errandsKept)
}

// doneAt returns what a bot does at a place that its mind chose.
func (t *Town) doneAt(bot Bot, place Place, when Tick) Activity {
	_, named := find(t.mind(bot).Beliefs, func(b Belief) bool { return b.Place == place })
	usual := bot.Character().slotAt(when)
	switch {
	case named && evening(when):
		return Vigil
	case place == usual.Place && usual.Doing != Sleeping:
		return usual.Doing
	case place == bot.Character().Home:
		return Resting
	case place == Rows:
		return Tending
	case place == Bench && bot == Glitch:
		return Tinkering
	case place == Loop:
		return Patrol
	case place == Inn:
		return Eating
	case place == Square:
		return Gathering
	}
	return Wandering
}

// intent puts a goal in words.
func (g goal) intent() string {
	site := g.Place.Site()
	if g.Held {
		return "talking with " + g.With.Name()
	}
	switch g.Doing {
	case Sleeping:
		return "sleeping"
	case Tending:
		return "tending the rows"
	case Tinkering:
		return "working on the bench"
	case Patrol:
		return "walking the loop"
	case Following:
		return "following " + g.With.Name()
	case Seeking:
		return "looking for " + g.With.Name()
	case Waiting:
		return "meeting " + g.With.Name() + " " + site.At
	case Vigil:
		return "drawn to " + site.Name
	case Gathering:
		return "standing about " + site.At
	case Watching:
		return "keeping watch " + site.At
	case Wandering:
		return "wandering " + site.At
	}
	return string(g.Doing) + "ing " + site.At
}
