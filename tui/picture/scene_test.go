package picture_test

import (
	"image"
	"sync"
	"testing"

	"grokbox/minds/offline/offlinetest"
	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/picture"
	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/rules"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

// scene builds a snapshot by hand, so that a test can stage any moment.
type scene struct{ *world.Snapshot }

// at is the town at an hour of day 2, with everyone standing in a place.
func at(hour int, place world.Place) scene {
	s := scene{&world.Snapshot{Tick: world.DayStart(2) + world.Tick(hour)*world.TicksPerHour, State: &world.State{Setting: original.Setting}}}
	for _, c := range original.People {
		s.Stage = append(s.Stage, &world.Person{Profile: c.Profile})
		s.put(c.Key, place)
	}
	return s
}

func (s scene) put(who world.Key, place world.Place) scene {
	stand := s.Site(place).Stands[s.Person(who).Number-1]
	s.Person(who).Body = world.Body{
		Walk: world.Walk{From: stand}, Place: place,
		Doing: world.Gathering, Intent: "standing about", Mood: world.Calm,
	}
	return s
}

func (s scene) sleep(who world.Key) scene {
	s.Person(who).Body = world.Body{Walk: world.Walk{From: original.Character(who).Bed}, Place: original.Character(who).Home, Doing: world.Sleeping}
	return s
}

func (s scene) walk(who world.Key, from world.Point, steps string) scene {
	s.Person(who).Body.Walk = world.Walk{From: from, Start: s.Tick, Steps: steps}
	return s
}

// say has somebody speak for five seconds.
func (s scene) say(who world.Key, text string, hearers ...world.Key) scene {
	s.Person(who).Mind.Lines = []world.Line{{Tick: s.Tick, Until: s.Tick + 50, Text: text, Hearers: hearers}}
	s.Log = world.Appended(s.Log, world.Entry{Tick: s.Tick, Kind: world.KindSay, Who: who, To: world.Group(hearers).First(), Text: text})
	for _, hearer := range hearers {
		s.Person(hearer).Body.With, s.Person(who).Body.With = who, hearer
	}
	return s
}

// after is a copy of the scene some ticks later.
func (s scene) after(ticks world.Tick) scene {
	snap, books := *s.Snapshot, *s.State
	books.Stage = world.Mapped(books.Stage, func(p *world.Person) *world.Person { return new(*p) })
	snap.Tick, snap.State = snap.Tick+ticks, &books
	return scene{&snap}
}

var (
	original = towns.Grokbox()
	meadow   = palettes.Look{Depth: palettes.TrueColor}
)

// The pictures of windows of 80x24 and 120x30.
var small, medium = image.Pt(80, 14), image.Pt(88, 28)

// view is a camera and the room that it has.
type view struct {
	size   image.Point
	camera picture.Camera
}

// whole is all of the original map at a scale.
func whole(scale int) view {
	return view{image.Pt(original.Map.Width*scale, original.Map.Height*scale/2), picture.Camera{Whole: true}}
}

func directed(size image.Point) view { return view{size: size} }

func paint(v view, look palettes.Look, s scene) grid.Grid {
	g := grid.New(v.size.X, v.size.Y)
	painter.Town(g, v.camera, look, s.Snapshot)
	return g
}

func placement(v view, s scene) map[world.Key]*picture.Placed {
	_, placed := painter.Geometry(v.size, v.camera, s.Snapshot)
	return placed
}

// painter is shared, as in the product, so that the tests also catch a stale cache.
var painter picture.Painter

// changed counts the cells in which two grids differ.
func changed(a, b grid.Grid) (cells int) {
	for y := range a.H {
		for x, cell := range a.Row(y) {
			if cell != b.At(x, y) {
				cells++
			}
		}
	}
	return cells
}

// run is every tick of a town's first days.
func run(p *pack.Pack, seed uint64, days int, think func(world.Cue) world.Turn) (snaps []*world.Snapshot) {
	town, snap := rules.New(p, seed, rules.Settings{}), &world.Snapshot{State: new(world.State)}
	for range days * int(world.TicksPerDay) {
		events, cues := town.Step()
		snap = snap.Next(town.Now(), events)
		snaps = append(snaps, snap)
		for _, cue := range cues {
			town.Answer(cue.ID, think(cue))
		}
	}
	return snaps
}

// chatter says something of any length whenever it is asked.
func chatter(cue world.Cue) world.Turn {
	const talk = "I looked down the well again and it was about as deep as yesterday, which is a sort of comfort."
	turn := world.Turn{Source: world.FromModel, Move: world.Claim, Subject: cue.Subject}
	if cue.Kind != world.CuePlan {
		turn.Say = world.Clip(talk, 20+int(cue.Seed%70))
	}
	return turn
}

// days are the original town's first two, on its offline mind.
var days = sync.OnceValue(func() []*world.Snapshot { return run(original, 7, 2, offlinetest.Think) })

// crowdedDay is the first of a town with a full stage.
func crowdedDay(t testing.TB) []*world.Snapshot {
	crowded.Do(func() { crowded.day = run(worldtest.Pack(t, worldtest.TOML(world.MaxStage)), 7, 1, chatter) })
	return crowded.day
}

var crowded struct {
	sync.Once
	day []*world.Snapshot
}

// under is a snapshot under another sky.
func under(sky world.Sky, snap *world.Snapshot) scene {
	s := scene{snap}.after(0)
	s.Sky = sky
	return s
}
