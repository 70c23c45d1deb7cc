package picture

import (
	"image"
	"slices"

	"grokbox/palettes"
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
type places uint64

func (p places) has(index int) bool { return p>>index&1 == 1 }

func (p *places) add(m *world.Map, place world.Place) {
	if index := slices.IndexFunc(m.Sites, func(site world.Site) bool { return site.Key == place }); index >= 0 {
		*p |= 1 << index
	}
}

// lighting is the sky, and the rooms that somebody has darkened to sleep in.
type lighting struct {
	sky  palettes.Light
	dark places
}

func lightingOf(snap *world.Snapshot) lighting {
	l := lighting{sky: skyByHour[snap.Tick.Hour()]}
	for _, p := range snap.Stage {
		if body := &p.Body; l.lamplit() && body.Asleep(snap.Tick) {
			l.dark.add(snap.Setting.Map, snap.Setting.Map.RoomAt(body.Walk.Tile(snap.Tick)))
		}
	}
	return l
}

func (l lighting) lamplit() bool { return l.sky == palettes.Dawn || l.sky >= palettes.Dusk }

func (l lighting) on(z zone) palettes.Light {
	switch {
	case z == open || !l.lamplit():
		return l.sky
	case z >= rooms && !l.dark.has(int(z-rooms)):
		return palettes.Day
	case z == halo:
		return min(l.sky, palettes.Twilight)
	default:
		return min(l.sky, palettes.Dusk)
	}
}

// The reach of a lamp's pool and halo, in the world's pixels.
const (
	poolReach = 13
	haloReach = 21
)

// shine marks the pools of light around lamps and shrines, and the insides of rooms.
func (s *sheet) shine() {
	for t := range s.tiles {
		if s.TileAt(t) == lamp {
			s.glow(middle(s.tileRect(t, 1, 1)))
		}
	}
	for index, site := range s.Sites {
		if s.marks.rituals.has(index) {
			s.glow(middle(s.tileRect(s.clearingAt(&site), 1, 1)))
		}
		if site.Indoors {
			// The front wall faces the night.
			inside := image.Rect(site.Area[0], site.Area[1], site.Area[2]+1, site.Area[3])
			for at := range pointsOf(image.Rectangle{inside.Min.Mul(int(s.scale)), inside.Max.Mul(int(s.scale))}) {
				s.zones[s.index(at)] = rooms + zone(index)
			}
		}
	}
}

func (s *sheet) glow(from image.Point) {
	toScale := func(reach int) int { return reach * int(s.scale) / world.TilePixels }
	near, far := toScale(poolReach), toScale(haloReach)
	for at := range pointsOf(image.Rectangle{from, from.Add(image.Pt(1, 1))}.Inset(-far).Intersect(s.bounds())) {
		z, d := &s.zones[s.index(at)], at.Sub(from)
		switch squared := d.X*d.X + d.Y*d.Y; {
		case squared <= near*near+near:
			*z = max(*z, pool)
		case squared <= far*far+far:
			*z = max(*z, halo)
		}
	}
}
