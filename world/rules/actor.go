package rules

import (
	"grokbox/world"
	"grokbox/world/pack"
)

// actor is somebody on stage, as the rules know them.
type actor struct {
	*world.Person // as of the last event, so take no pointer into it across one
	life
	character *pack.Character

	// Everyone looks at everyone at each glance, so where a body is gets worked out once a tick.
	placed world.Tick
	at     world.Point
	room   world.Place
}

// life is the rules' own record of one actor. Like the state, it never writes through a slice.
type life struct {
	Cue  *world.Cue  `json:"cue,omitempty"`  // the one question that is open
	Turn *world.Turn `json:"turn,omitempty"` // its answer, held until it is due

	Visit   visit       `json:"visit,omitzero"`
	Goal    goal        `json:"goal"`
	Stand   world.Point `json:"stand,omitzero"` // the tile that it has taken at its goal's place
	Arrives world.Tick  `json:"arrives"`
	Errands []errand    `json:"errands,omitempty"`
	Stops   int         `json:"stops,omitempty"` // how far it is on a round
	Spent   bool        `json:"spent,omitempty"` // it ran out of energy and has not yet recovered
	Pull    world.ID    `json:"pull,omitempty"`  // the rumor that draws it this evening
	Skips   world.ID    `json:"skips,omitempty"` // a promise that it has chosen not to keep
	Trails  world.Key   `json:"trails,omitempty"`
	Since   world.Tick  `json:"since,omitempty"` // when it began to trail

	Stirred      world.Mood `json:"stirred,omitempty"`
	StirredUntil world.Tick `json:"stirred_until,omitempty"`

	// When it last did each of these, for the cooldowns.
	Planned   world.Tick `json:"planned"`
	Reflected world.Tick `json:"reflected"`
	Reached   world.Tick `json:"reached"`
	Talked    world.Tick `json:"talked"`
	Noticed   world.Tick `json:"noticed"`
	Sightings []sighting `json:"sightings,omitempty"`

	Growth growth `json:"growth,omitzero"`

	Asked int        `json:"asked,omitempty"` // cues since midnight
	Told  []world.ID `json:"told,omitempty"`  // memories that it has already brought up
}

// company is some actors, in the stage's order.
type company []*actor

func (c company) keys() world.Group {
	return world.Mapped(c, func(p *actor) world.Key { return p.Key })
}

func (c company) without(p *actor) company {
	return world.Only(c, func(other *actor) bool { return other != p })
}

// residents returns those who are not only visiting.
func (c company) residents() company {
	return world.Only(c, func(p *actor) bool { return !p.visiting() })
}

// best returns the one with the highest score, or nil from nobody.
func (c company) best(score func(*actor) int) (winner *actor) {
	var highest int
	for _, p := range c {
		if s := score(p); winner == nil || s > highest {
			winner, highest = p, s
		}
	}
	return winner
}

// actor returns one who is on stage, or nil.
func (t *Town) actor(who world.Key) *actor {
	p, _ := world.Find(t.stage, func(p *actor) bool { return p.Key == who })
	return p
}

// company returns those of a group who are on stage.
func (t *Town) company(group world.Group) company {
	return world.Only(t.stage, func(p *actor) bool { return group.Has(p.Key) })
}

// together returns actors as a group, in the stage's order.
func (t *Town) together(some ...*actor) world.Group { return t.company(company(some).keys()).keys() }

// key is Nobody for nil.
func (p *actor) key() world.Key {
	if p == nil {
		return world.Nobody
	}
	return p.Key
}

func (t *Town) tile(p *actor) world.Point {
	if p.placed != t.now {
		p.placed, p.at = t.now, p.Body.Walk.Tile(t.now)
		p.room = t.pack.Map.RoomAt(p.at)
	}
	return p.at
}

func (t *Town) where(p *actor) *world.Site { return t.pack.Map.SiteAt(t.tile(p)) }
func (t *Town) awake(p *actor) bool        { return !p.Body.Asleep(t.now) }

// abed reports whether a body is asleep or on its way there.
func (p *actor) abed() bool { return p.Body.Doing == world.Sleeping }
