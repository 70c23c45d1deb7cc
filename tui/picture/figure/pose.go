package figure

import (
	"grokbox/world"
)

// Pose is all that decides how a person is drawn at one tick. The zero value stands and faces the viewer.
type Pose struct {
	Stance Stance
	Step   int // 0 or 1, for legs and signs
	Facing world.Direction
	Act    Act
	Frame  int
	Face   Face
	Mouth  bool // it is open
	Sign   Sign
}

// Stance is how a body is held up.
type Stance uint8

// The stances.
const (
	Standing Stance = iota
	Walking
	Sitting
	Lying
	Tucked // under a blanket, with only the head out
)

// Act names what the arms do, as in art/acts.txt.
type Act string

// The acts that code names. A look's work may be any.
const (
	stand   Act = "stand"
	talk    Act = "talk"
	wave    Act = "wave"
	give    Act = "give"
	take    Act = "take"
	hoe     Act = "hoe"
	water   Act = "water"
	harvest Act = "harvest"
	fish    Act = "fish"
	lantern Act = "lantern"
	candle  Act = "candle"
)

// Reaches reports whether the act holds something out, which is then worth seeing.
func (a Act) Reaches() bool { return a != "" && a != stand && a != talk && a != wave }

// Lit reports whether the act gives light.
func (a Act) Lit() bool { return a == lantern || a == candle }

// habit is how an activity is shown.
type habit struct {
	act     Act
	carried bool // on the way there too
	kept    bool // through a talk
	seated  bool
	roves   bool // it looks now one way and now the other
}

var habits = map[world.Activity]habit{
	world.Resting:   {act: "read", kept: true, seated: true},
	world.Eating:    {act: "eat", kept: true, seated: true},
	world.Gathering: {act: wave},
	world.Wandering: {act: "stick", carried: true, roves: true},
	world.Watching:  {act: "spyglass", roves: true},
	world.Working:   {kept: true},
	world.Prowling:  {act: "lens", carried: true, roves: true},
	world.Tending:   {act: hoe, carried: true, kept: true},
	world.Tinkering: {act: "screw", kept: true},
	world.Patrol:    {act: lantern, carried: true, roves: true},
	world.Following: {act: "trail", carried: true},
	world.Seeking:   {act: "seek", carried: true},
	world.Waiting:   {act: "watch"},
	world.Vigil:     {act: candle, carried: true, kept: true},
	world.Talking:   {act: stand},
}

// The rhythms of a body, in ticks.
const (
	strideTicks = 2
	frameTicks  = 7
	mouthTicks  = 3
	breathTicks = 12
	turnTicks   = 70
	choreTicks  = 120 // of hoeing or of watering
	blinkEvery  = 47
	blinkTicks  = 2
)

// Pose works out what the wearer is seen to do.
func (o *Outfit) Pose(snap *world.Snapshot, who *world.Person) Pose {
	body, now := &who.Body, snap.Tick
	own := now + world.Tick(who.Number%world.MaxStage)*11 // so that no two keep step
	if body.Asleep(now) {
		p := Pose{Stance: Lying, Face: shut, Sign: sleep, Step: int(own / breathTicks % 2)}
		if snap.Setting.Map.TileAt(body.Walk.Tile(now)) == world.Bed {
			p.Stance = Tucked
		}
		return p
	}
	h := habits[body.Doing]
	p := Pose{Act: o.act(snap, body, h, own), Frame: int(own / frameTicks), Face: Face(body.Mood)}
	switch {
	case body.Walk.Moving(now):
		p.Stance, p.Step, p.Facing = Walking, int(now/strideTicks%2), body.Walk.Facing(now)
		if !h.carried {
			p.Act = stand
		} else if p.Act == hoe || p.Act == water {
			p.Act, p.Frame = hoe, 0 // on the shoulder
		}
	case h.roves:
		p.Facing = sides[own/turnTicks%2]
	default:
		p.Facing = facing(snap, who, p.Act)
	}
	if p.Stance == Standing && (h.seated || snap.Setting.Map.TileAt(body.Walk.End()) == world.Stool) {
		p.Stance = Sitting
	}
	if o.album["face."+string(p.Face)] == nil {
		p.Face = calm
	}
	if own%blinkEvery < blinkTicks {
		p.Face = shut
	}
	p.converse(snap, who, h.kept)
	return p
}

var sides = [...]world.Direction{world.East, world.West}

func (o *Outfit) act(snap *world.Snapshot, body *world.Body, h habit, own world.Tick) Act {
	switch marks := &snap.Marks; body.Doing {
	case world.Working:
		if work := Act(o.look.Work); work != fish || sideWith(snap.Setting.Map, body.Walk.End(), isWater) != 0 {
			return work
		}
		return "hammer" // there is always a boat to mend
	case world.Tending:
		field := snap.Setting.Stories.Corn.SetAt(body.Place)
		switch {
		case field && marks.Wilted:
			return water
		case field && (marks.Corn == world.CornRipe || marks.Corn == 0 && body.Mood == world.Glad):
			return harvest
		case own/choreTicks%3 == 0:
			return water
		}
	}
	return h.act
}

// facing is toward whomever a body is after, or else its work, or else the middle of its place.
func facing(snap *world.Snapshot, who *world.Person, act Act) world.Direction {
	m, tile := snap.Setting.Map, who.Body.Walk.End()
	if other := snap.Person(who.Body.With); other != nil {
		return toward(tile, other.Body.Walk.Tile(snap.Tick))
	}
	wanted := (*world.Map).Workpiece
	if act == fish {
		wanted = isWater
	}
	if side := sideWith(m, tile, wanted); side != 0 && who.Body.Doing != world.Gathering {
		return side
	}
	if m.SiteAt(tile).Heart().X < tile.X {
		return world.West
	}
	return world.East
}

func isWater(m *world.Map, tile world.Point) bool { return m.TileAt(tile) == world.Water }

// sideWith is the side on which something lies within arm's reach, or 0.
func sideWith(m *world.Map, tile world.Point, wanted func(*world.Map, world.Point) bool) world.Direction {
	for _, near := range [...]world.Point{{X: 1}, {X: 1, Y: 1}, {X: 2}} {
		for _, side := range sides {
			if wanted(m, tile.Add(world.Point{X: near.X * side.Offset().X, Y: near.Y})) {
				return side
			}
		}
	}
	return 0
}

// toward prefers a side, from which the face still shows.
func toward(from, to world.Point) world.Direction {
	switch {
	case to.X > from.X:
		return world.East
	case to.X < from.X:
		return world.West
	case to.Y < from.Y:
		return world.North
	}
	return world.South
}
