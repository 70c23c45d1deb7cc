package rules

import (
	"math"
	"slices"

	"grokbox/world"
)

// What makes one tile a worse stand than another, beside its distance from the heart of its place.
const (
	costPerRow    = 3       // times that of a column: a row of people fits a low screen, and hides no face
	costOfNoSeat  = 1 << 10 // to eat with no stool, or to work at nothing
	costOfNoStand = 1 << 11 // the map has stands there, and it is none of them
	costOfNear    = 1 << 12 // somebody is in the way of the face
	costOfTouch   = 1 << 14 // or too close to talk to
	costOfShared  = 1 << 16
)

// takeStand chooses where a body stands at a place: its own tile, if the map has one for everyone,
// and else the best that leaves the others room.
func (t *Town) takeStand(p *actor, site *world.Site, doing world.Activity) {
	if len(site.Stands) >= len(t.pack.People) && t.pack.Population == nil {
		p.Stand = site.Stands[p.Number-1]
		return
	}
	floor := t.pack.Floors[site.Key]
	if len(site.Stands)+len(floor)+len(site.Stops) == 0 { // a belief or a plan can outlive its place
		floor = t.pack.Floors[t.pack.Square()]
	}
	taken := make([]world.Point, 0, world.MaxStage)
	for _, other := range t.stage {
		if other != p && other.Goal.Place == site.Key {
			taken = append(taken, other.Stand)
		}
	}
	lists := [...][]world.Point{site.Stands, floor, site.Stops}
	had := slices.ContainsFunc(lists[:], func(tiles []world.Point) bool { return slices.Contains(tiles, p.Stand) })
	if had && p.Goal.Place == site.Key && p.Goal.Doing == doing && crowding(p.Stand, taken) < costOfTouch {
		return
	}
	heart, least := site.Heart(), math.MaxInt
	for i, tiles := range lists {
		for _, tile := range tiles {
			dx, dy := tile.X-heart.X, costPerRow*(tile.Y-heart.Y)
			cost := min(dx*dx+dy*dy, costOfNoSeat-1) + min(i, len(site.Stands), 1)*costOfNoStand
			if cost < least && !t.suits(tile, doing) {
				cost += costOfNoSeat
			}
			if cost < least {
				if cost += crowding(tile, taken); cost < least {
					p.Stand, least = tile, cost
				}
			}
		}
	}
}

// crowding is what it costs to stand on a tile among others. A body is two tiles wide and a little taller.
func crowding(tile world.Point, taken []world.Point) (cost int) {
	for _, other := range taken {
		switch dx, dy := tile.X-other.X, tile.Y-other.Y; {
		case dx*dx > 1 || dy*dy > 4:
		case tile == other:
			cost += costOfShared
		case dy*dy <= 1:
			cost += costOfTouch
		default:
			cost += costOfNear
		}
	}
	return cost
}

// suits reports whether a tile has what an activity needs: a stool, something at hand to work on, or only bare ground.
func (t *Town) suits(tile world.Point, doing world.Activity) bool {
	m := t.pack.Map
	switch doing {
	case world.Eating, world.Resting:
		return m.TileAt(tile) == world.Stool
	case world.Working, world.Tinkering:
		return !m.Workpiece(tile) && (m.Workpiece(tile.Add(world.East.Offset())) || m.Workpiece(tile.Add(world.West.Offset())))
	}
	return m.TileAt(tile) != world.Stool && !m.Workpiece(tile)
}

const (
	potterPercent = 10 // the chance at each glance that a busy body shifts its ground
	potterReach   = 2
	potterRest    = world.TicksPerHour // so that it is seen at its work more than on its way
)

func (t *Town) potters(p *actor) bool {
	switch p.Body.Doing {
	case world.Tending, world.Wandering, world.Prowling, world.Watching:
		return !p.Goal.Held && t.now-p.Body.Walk.Arrives() >= potterRest && t.dice.Percent(potterPercent)
	}
	return false
}

// potter returns a few steps along the row, to a tile that nobody else has.
func (t *Town) potter(p *actor) world.Walk {
	walk := p.Body.Walk.Halted(t.now)
	to := p.Stand.Add(world.Point{X: t.dice.Roll(2*potterReach+1) - potterReach})
	free := t.pack.Map.Roomy(to) && t.suits(to, p.Body.Doing) && t.pack.Map.SiteAt(to).Key == p.Body.Place &&
		!slices.ContainsFunc(t.stage, func(other *actor) bool { return other != p && to.Within(2, other.Body.Walk.End()) })
	if !free || len(t.ways.between(walk.From, to)) > 3*potterReach {
		to = p.Stand
	}
	return t.ways.through(walk, to)
}
