package picture

import (
	"image"

	"grokbox/palettes"
	"grokbox/tui/picture/figure"
	"grokbox/world"
)

// skyByHour gives the light in each hour of the day.
var skyByHour = func() (sky [24]palettes.Light) {
	starts := map[int]palettes.Light{
		0: palettes.Night, 5: palettes.Dawn, 7: palettes.Day, 17: palettes.Golden,
		19: palettes.Dusk, 21: palettes.Twilight, 22: palettes.Night,
	}
	for hour := range sky {
		light, changes := starts[hour]
		if !changes {
			light = sky[hour-1]
		}
		sky[hour] = light
	}
	return sky
}()

// zone is where a pixel gets its light from.
type zone uint8

const (
	open  zone = iota
	halo       // the edge of a lamp's pool
	pool       // under a lamp
	rooms      // and up: inside the building with that index among the places
)

// places is a set of the map's places, by index.
type places [256 / 64]uint64

func (p *places) has(index int) bool { return index < 64*len(p) && p[index/64]>>(index%64)&1 == 1 }

func (p *places) add(index int) {
	if 0 <= index && index < 64*len(p) {
		p[index/64] |= 1 << (index % 64)
	}
}

// lighting is the sky, and the rooms that somebody has darkened to sleep in.
type lighting struct {
	sky  palettes.Light
	veil palettes.Veil
	dark places
}

func (l *terrain) lightingOf(snap *world.Snapshot) lighting {
	now := lighting{sky: skyByHour[snap.Tick.Hour()], veil: weathers[snap.Sky.Weather].veil}
	for _, p := range snap.Stage {
		if body := &p.Body; now.lamplit() && body.Asleep(snap.Tick) {
			if in := l.plotAt(body.Walk.End()).building; in != nil {
				now.dark.add(in.index)
			}
		}
	}
	return now
}

func (l *lighting) lamplit() bool { return l.sky == palettes.Dawn || l.sky >= palettes.Dusk }

// lights is the colours of the inks in each zone.
type lights [256]*palettes.Colors

func (l *lighting) lightsFor(look palettes.Look) *lights {
	all := new(lights)
	for z := range all {
		switch z := zone(z); {
		case z == open || z < rooms && !l.lamplit():
			all[z] = look.Veiled(l.sky, l.veil)
		case z == halo:
			all[z] = look.Veiled(min(l.sky, palettes.Twilight), l.veil)
		case z == pool:
			all[z] = look.Veiled(min(l.sky, palettes.Dusk), l.veil)
		case !l.lamplit():
			all[z] = look.Colors(l.sky)
		case l.dark.has(int(z - rooms)):
			all[z] = look.Colors(min(l.sky, palettes.Dusk))
		default:
			all[z] = look.Colors(palettes.Day)
		}
	}
	return all
}

// The reach of a lamp's pool and halo, in the world's pixels.
const (
	poolReach = 13
	haloReach = 21
)

// shine marks the pools of light around lamps and shrines, and the insides of rooms.
func (s *sheet) shine(things []thing) {
	for _, t := range things {
		if t.name == string(lamp) || t.name == shrine {
			from := middle(s.scale.tiles(t.foot))
			for at := range pointsOf(s.scale.lit(from).Intersect(s.bounds)) {
				s.at(at).zone = max(s.at(at).zone, s.scale.zoneAt(at.Sub(from)))
			}
		}
	}
	for at := range pointsOf(s.tilesNear(0)) {
		// The front wall faces the night.
		if in := s.plotAt(world.Point(at)).building; in != nil && at.Y < s.Sites[in.index].Area[3] {
			for p := range pointsOf(s.scale.tile(world.Point(at)).Intersect(s.bounds)) {
				s.at(p).zone = rooms + zone(min(in.index, 255-int(rooms)))
			}
		}
	}
}

// lit is the pixels that a lamp may reach.
func (s Scale) lit(from image.Point) image.Rectangle {
	return sized(from, image.Pt(1, 1)).Inset(-haloReach * int(s) / world.TilePixels)
}

// zoneAt is the light at some distance from a lamp.
func (s Scale) zoneAt(d image.Point) zone {
	near, far := poolReach*int(s)/world.TilePixels, haloReach*int(s)/world.TilePixels
	switch squared := d.X*d.X + d.Y*d.Y; {
	case squared <= near*near+near:
		return pool
	case squared <= far*far+far:
		return halo
	}
	return open
}

// glow lights the ground around each who stands with a candle or a lantern. A light on the move
// would change too many cells.
func (b bodies) glow(on *land, s shot) {
	if on.stills.lighting.sky < palettes.Twilight || on.plain() {
		return
	}
	c := on.canvas
	for i := range b {
		if !b[i].pose.Act.Lit() || b[i].pose.Stance == figure.Walking {
			continue
		}
		from := image.Pt(middle(b[i].box).X, b[i].box.Max.Y-int(s.scale)/2)
		for at := range pointsOf(s.scale.lit(from).Intersect(pixelsOf(s.screen()))) {
			if under, z := on.under(at.X, at.Y), s.scale.zoneAt(at.Sub(from)); z > under.zone {
				c.colors = on.lights[z]
				c.plot(at.X, at.Y, under.ink)
			}
		}
	}
}
