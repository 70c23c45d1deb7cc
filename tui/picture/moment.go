package picture

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"sync"

	"grokbox/palettes"
	"grokbox/tui/picture/figure"
	"grokbox/tui/text"
	"grokbox/world"
)

// moment is what every painting of one snapshot needs to know, worked out once. Each layer of it is
// kept from the moment before for as long as it holds.
type moment struct {
	*world.Snapshot
	wardrobe *wardrobe
	stills   *stills
	tags     []tags // in the stage's order

	beds     []world.Point // that somebody is in, or is bound for
	actors   []actor       // from back to front
	speeches []speech      // oldest first
	take     take
	sign     string // what the signpost says
}

func newMoment(snap *world.Snapshot, last *moment) *moment {
	m := &moment{Snapshot: snap, sign: signOf(snap.State)}
	if last != nil && last.Setting == snap.Setting {
		m.wardrobe, m.stills = last.wardrobe, last.stills
	} else {
		album, _ := palettes.AlbumWith(snap.Setting.Art) // Check reports the mistakes
		m.wardrobe = &wardrobe{album: album, outfits: map[*world.Profile]*figure.Outfit{}}
	}
	m.stills = m.stills.broughtUpTo(snap, m.wardrobe.album)
	m.take, m.tags = direct(snap), m.tagsAfter(last)
	for _, who := range snap.Stage {
		if who.Body.Doing == world.Sleeping {
			m.beds = append(m.beds, who.Body.Walk.End())
		}
	}
	m.actors = make([]actor, min(len(snap.Stage), world.MaxStage))
	for i := range m.actors {
		m.actors[i] = m.cast(snap.Stage[i])
		m.actors[i].tags = &m.tags[i]
	}
	slices.SortStableFunc(m.actors, func(a, b actor) int { return cmp.Compare(a.at.Y, b.at.Y) })
	m.speeches = m.gatherSpeeches()
	return m
}

func (m *moment) terrain() *terrain { return m.stills.scenery.terrain }

// actor is somebody on stage, at this tick. Its points are the world's pixels, at the top left of the tile that it is on.
type actor struct {
	*world.Person
	outfit  *figure.Outfit
	tags    *tags
	pose    figure.Pose
	at      image.Point
	swept   image.Rectangle // everywhere that it is, while a bubble keeps its place
	subject bool            // the director is on it
	framed  image.Rectangle // and frames it for these spots
	site    *world.Site     // in this place
}

func (m *moment) cast(who *world.Person) actor {
	a := actor{Person: who, outfit: m.wardrobe.of(who.Profile), subject: m.take.on.Has(who.Key)}
	a.pose = a.outfit.Pose(m.Snapshot, who)
	a.at = m.spot(&who.Body, m.Tick)
	if then, _ := m.BodyAt(who, m.take.since); a.subject {
		a.framed, a.site = m.way(then, m.take.since, m.take.since+walkShown), m.Where(then, m.take.since+walkShown)
	}
	start := m.Tick - m.Tick%steadyTicks
	a.swept = including(m.way(&who.Body, start, start+steadyTicks), a.at)
	return a
}

// seatHeight is how far a seat lifts a body, in the world's pixels.
const seatHeight = 3

// spot is where a body is at a tick.
func (m *moment) spot(body *world.Body, now world.Tick) image.Point {
	land := m.Setting.Map
	at := image.Point(body.Walk.Pixel(now))
	if body.Walk.Moving(now) {
		return at
	}
	tile := body.Walk.End()
	under := land.TileAt(tile)
	if body.Doing != world.Sleeping && body.Doing != world.Resting && under != world.Stool || m.wardrobe.album[ground+string(under)] != nil {
		return at
	}
	// A body climbs to the middle of whatever it is on, unless it has to share.
	at.Y -= seatHeight
	if under == world.Bed && land.TileAt(offset(tile, 0, 1)) == under {
		at.Y += world.TilePixels
	}
	for _, side := range [...]int{-1, 1} {
		shared := func(other world.Point) bool { return other.X == tile.X+side && abs(other.Y-tile.Y) <= 1 }
		if under != world.Stool && land.TileAt(offset(tile, side, 0)) == under && !slices.ContainsFunc(m.beds, shared) {
			at.X += side * world.TilePixels / 2
		}
	}
	return at
}

// way is the corners of all the spots that a body is at between two ticks.
func (m *moment) way(body *world.Body, from, until world.Tick) image.Rectangle {
	at := m.spot(body, from)
	way := image.Rectangle{at, at}
	for t := from; t < until && body.Walk.Moving(t); t += world.UsualPace {
		way = including(way, m.spot(body, t+world.UsualPace))
	}
	return including(way, image.Point(body.Walk.Pixel(until))) // a seat is part of the picture too
}

// including is Union for rectangles that may have no area.
func including(r image.Rectangle, p image.Point) image.Rectangle {
	return image.Rect(min(r.Min.X, p.X), min(r.Min.Y, p.Y), max(r.Max.X, p.X), max(r.Max.Y, p.Y))
}

// wardrobe keeps the outfits of those who have been drawn lately.
type wardrobe struct {
	album palettes.Album

	mu      sync.Mutex
	outfits map[*world.Profile]*figure.Outfit
}

// outfitsKept is enough that those who come and go seldom cost the stage theirs.
const outfitsKept = 4 * world.MaxStage

func (w *wardrobe) of(p *world.Profile) *figure.Outfit {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.outfits[p] == nil {
		if len(w.outfits) >= outfitsKept {
			clear(w.outfits)
		}
		w.outfits[p] = figure.Dress(w.album, p)
	}
	return w.outfits[p]
}

// tagCols is the most that a name takes up on the map.
const tagCols = 10

// tags is a name as the map has it: awake, and asleep at each breath.
type tags [3]string

// tagsAfter returns the tags of those on stage. Each may be cut short to tell it from the rest.
func (m *moment) tagsAfter(last *moment) []tags {
	if last != nil && slices.EqualFunc(last.Stage, m.Stage, func(a, b *world.Person) bool { return a.Name == b.Name }) {
		return last.tags
	}
	return world.Mapped(m.Stage, func(p *world.Person) tags {
		name := strings.ToUpper(text.Short(p.Name, tagCols, m.Stage))
		return tags{name, name + " zZ", name + " Zz"}
	})
}
