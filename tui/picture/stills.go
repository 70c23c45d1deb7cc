package picture

import (
	"image"
	"sync"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/world"
)

// scenery is a terrain as the stories have left it, and the sheets of it that have been seen.
type scenery struct {
	*terrain
	marks   marks
	shrines []thing

	mu     sync.Mutex
	sheets map[sheetKey]*sheet
}

type sheetKey struct {
	scale  Scale
	corner image.Point
}

func (s *scenery) sheetAt(key sheetKey) *sheet {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.sheets[key] == nil {
		s.sheets[key] = newSheet(s, key.scale, key.corner)
	}
	return s.sheets[key]
}

// stills is scenery in one light: its sheets in colour, for each look that has been asked for.
type stills struct {
	scenery  *scenery
	lighting lighting

	mu     sync.Mutex
	stills map[stillKey]still
	colors map[palettes.Look]*lights
}

type stillKey struct {
	sheetKey
	look palettes.Look
}

type still struct {
	*sheet
	cells grid.Grid
}

// maxStills is 32 MiB. The light changes, and lets them all go, long before most audiences see so many.
const maxStills = 1024

// broughtUpTo returns the stills for a snapshot, keeping whatever of s holds. s may be nil.
func (s *stills) broughtUpTo(snap *world.Snapshot, album palettes.Album) *stills {
	var land *terrain
	var now *scenery
	if s != nil && s.scenery.season == snap.Sky.Season {
		land, now = s.scenery.terrain, s.scenery
	} else {
		land = newTerrain(snap.Setting.Map, album, snap.Sky.Season)
	}
	if m := land.marksOf(snap.State); now == nil || now.marks != m {
		now = &scenery{terrain: land, marks: m, shrines: land.shrinesOf(m), sheets: map[sheetKey]*sheet{}}
	}
	if l := land.lightingOf(snap); s == nil || s.scenery != now || s.lighting != l {
		return &stills{scenery: now, lighting: l, stills: map[stillKey]still{}, colors: map[palettes.Look]*lights{}}
	}
	return s
}

func (s *stills) lightsFor(look palettes.Look) *lights {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.colors[look] == nil {
		s.colors[look] = s.lighting.lightsFor(look)
	}
	return s.colors[look]
}

func (s *stills) stillAt(key stillKey, by *lights) still {
	s.mu.Lock()
	defer s.mu.Unlock()
	kept, ok := s.stills[key]
	if !ok {
		if len(s.stills) >= maxStills {
			clear(s.stills)
		}
		kept = still{s.scenery.sheetAt(key.sheetKey), grid.New(sheetSide, sheetSide/2)}
		c := newCanvas(kept.cells, key.look, palettes.Day)
		for i, p := range kept.pixels {
			c.colors = by[p.zone]
			c.plot(i%sheetSide, i/sheetSide, p.ink)
		}
		s.stills[key] = kept
	}
	return kept
}

// land is a canvas that has the town on it, and can say what lies under each pixel.
type land struct {
	canvas
	stills *stills
	lights *lights
	scale  Scale
	origin image.Point
	last   *sheet
}

// under is what lies at a pixel of the canvas.
func (l *land) under(x, y int) pixel {
	at := l.origin.Add(image.Pt(x, y))
	if l.last == nil || !at.In(l.last.bounds) {
		l.last = l.stills.scenery.sheetAt(sheetKey{l.scale, floorDiv(at, sheetSide).Mul(sheetSide)})
	}
	return *l.last.at(at)
}

// paint fills a canvas with the town as a shot sees it, and with its water, fire and smoke.
func (s *stills) paint(c canvas, shot shot, now world.Tick) land {
	view := shot.pixels()
	l := land{canvas: c, stills: s, lights: s.lightsFor(c.look), scale: shot.scale, origin: view.Min}
	first := floorDiv(view.Min, sheetSide).Mul(sheetSide)
	for y := first.Y; y < view.Max.Y; y += sheetSide {
		for x := first.X; x < view.Max.X; x += sheetSide {
			still := s.stillAt(stillKey{sheetKey{shot.scale, image.Pt(x, y)}, c.look}, l.lights)
			c.Draw(x-view.Min.X, (y-view.Min.Y)/2, still.cells)
			l.animate(still.sheet, view.Intersect(still.bounds), now)
		}
	}
	return l
}

// ticksPerFrame is the pace of water, fire and smoke. Each keeps its own
// phase, so that a few cells change on every tick and never many.
const ticksPerFrame = 5

// motion is an animation at a fixed place.
type motion struct {
	art     *palettes.Art
	foot    image.Rectangle
	phase   int
	nightly bool
	dyes    palettes.Dyes
}

func (l *land) animate(s *sheet, seen image.Rectangle, now world.Tick) {
	c := l.canvas
	for i := range s.motions {
		m := &s.motions[i]
		frame := m.art.At(int(s.scale), (int(now)+m.phase)/ticksPerFrame)
		corner := standing(frame, m.foot)
		if m.nightly && l.stills.lighting.sky < palettes.Twilight || !sized(corner, image.Pt(frame.W, frame.H)).Overlaps(seen) {
			continue
		}
		for _, dot := range frame.Dots {
			if at := corner.Add(image.Pt(int(dot.X), int(dot.Y))); at.In(seen) && dot.Ink != palettes.Shadow {
				c.colors = l.lights[s.at(at).zone]
				c.plot(at.X-l.origin.X, at.Y-l.origin.Y, m.dyes.Fill(dot.Ink))
			}
		}
	}
}
