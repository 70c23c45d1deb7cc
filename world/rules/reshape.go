package rules

import (
	"reflect"
	"slices"

	"grokbox/world"
)

// derive makes the pack what the state's turning points have left of it, and lets go of whatever
// they, or an edit, have closed.
func (t *Town) derive() {
	t.pack = t.written.After(t.state.Turned)
	t.ways = newWays(t.pack.Map)
	now, history := &t.progress.Turning, t.pack.History(t.state.Turned)
	now.Air = world.Only(now.Air, func(key world.Tag) bool {
		point := t.pack.TurningPoint(key)
		return point != nil && history.Opens(point)
	})
	if !slices.Contains(now.Air, now.Head) {
		now.Head = ""
	}
	if t.latest() == nil {
		now.Unaware = nil
	}
}

// reshape brings the map and the people into line with a turning point that has just turned.
func (t *Town) reshape() {
	if t.derive(); !t.state.Setting.Equal(t.pack.Setting) {
		t.emit(world.Event{Kind: world.KindSetting, Setting: t.pack.Setting})
	}
	for _, p := range t.stage {
		if c := t.pack.Character(p.Key); c != nil {
			if p.character = c; !reflect.DeepEqual(p.Profile, c.Profile) {
				t.emit(world.Event{Kind: world.KindProfile, Who: p.Key, Profile: c.Profile})
			}
		}
		t.makeWay(p)
	}
}

// makeWay moves a body off ground that it can no longer leave, and round what now lies in its way.
func (t *Town) makeWay(p *actor) {
	square := t.pack.Floors[t.pack.Square()][0]
	walk, tile := p.Body.Walk, t.tile(p)
	stuck := !t.ways.Walkable(tile) || tile != square && t.ways.between(tile, square) == ""
	blocked := stuck
	for at := t.now; at <= walk.Arrives(); at++ {
		blocked = blocked || !t.ways.Walkable(walk.Tile(at))
	}
	if !blocked {
		return
	}
	if stuck {
		from := tile
		tile = slices.MinFunc(slices.Concat(t.pack.Floors[t.where(p).Key], []world.Point{square}), func(a, b world.Point) int { return a.Apart(from) - b.Apart(from) })
	}
	body := p.Body
	body.Walk, p.Stand = world.Walk{From: tile, Start: t.now, Pace: walk.Pace}, tile
	t.restate(p, body, 0)
	if p.Arrives = t.now; !p.Goal.Held {
		p.Goal, p.Stand = goal{}, world.Point{} // so that it sets out afresh
		t.steer(p)
	}
}
