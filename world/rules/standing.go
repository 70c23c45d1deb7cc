package rules

import (
	"slices"

	"grokbox/world"
)

const (
	elbowRoom     = 3 // the tiles between two who stand about, where there is room
	potterPercent = 6 // the chance at each glance that a busy body shifts its ground
	potterReach   = 3
)

// takeStand chooses where a body stands at a place: its own tile, if the map has one for everyone,
// and else the nearest to the heart of the place that leaves the others most room.
func (t *Town) takeStand(p *actor, site *world.Site) {
	if len(site.Stands) >= len(t.pack.People) {
		p.Stand = site.Stands[p.Number-1]
		return
	}
	tiles := slices.Concat(site.Stands, t.pack.Floors[site.Key], site.Stops)
	if len(tiles) == 0 { // a belief or a plan can outlive its place
		tiles = t.pack.Floors[t.pack.Square()]
	}
	var taken []world.Point
	for _, other := range t.stage {
		if other != p && other.Goal.Place == site.Key {
			taken = append(taken, other.Stand)
		}
	}
	for room := elbowRoom; room > 0; room-- {
		roomy := func(tile world.Point) bool {
			return !slices.ContainsFunc(taken, func(other world.Point) bool { return tile.Apart(other) < room*room })
		}
		if p.Goal.Place == site.Key && slices.Contains(tiles, p.Stand) && roomy(p.Stand) {
			return
		}
		if tile, ok := world.Find(tiles, roomy); ok {
			p.Stand = tile
			return
		}
	}
	p.Stand = tiles[p.Number%len(tiles)]
}

func (t *Town) potters(p *actor) bool {
	switch p.Body.Doing {
	case world.Tending, world.Wandering, world.Prowling, world.Working, world.Watching:
		return !p.Goal.Held && !p.Body.Walk.Moving(t.now) && t.dice.Percent(potterPercent)
	}
	return false
}

// potter returns a few steps about the place, to a tile that nobody else has.
func (t *Town) potter(p *actor) world.Walk {
	walk := p.Body.Walk.Halted(t.now)
	to := p.Stand.Add(world.Point{X: t.dice.Roll(2*potterReach+1) - potterReach, Y: t.dice.Roll(2*potterReach+1) - potterReach})
	free := t.pack.Map.Roomy(to) && t.pack.Map.SiteAt(to).Key == p.Body.Place &&
		!slices.ContainsFunc(t.stage, func(other *actor) bool { return other != p && to.Within(2, other.Body.Walk.End()) })
	if !free || len(t.ways.between(walk.From, to)) > 4*potterReach {
		to = p.Stand
	}
	return t.ways.through(walk, to)
}
