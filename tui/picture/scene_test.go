package picture_test

import (
	"sync"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/picture"
	"grokbox/world"
	"grokbox/world/rules"
	"grokbox/world/towns"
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

func (s scene) put(bot world.Key, place world.Place) scene {
	stand := s.Site(place).Stands[s.Person(bot).Number-1]
	s.Person(bot).Body = world.Body{
		Walk: world.Walk{From: stand}, Place: place,
		Doing: world.Gathering, Intent: "standing about", Mood: world.Calm,
	}
	return s
}

func (s scene) sleep(bot world.Key) scene {
	s.Person(bot).Body = world.Body{Walk: world.Walk{From: original.Character(bot).Bed}, Place: original.Character(bot).Home, Doing: world.Sleeping}
	return s
}

func (s scene) walk(bot world.Key, from world.Point, steps string) scene {
	s.Person(bot).Body.Walk = world.Walk{From: from, Start: s.Tick, Steps: steps}
	return s
}

// say has a bot speak for five seconds.
func (s scene) say(bot world.Key, text string, hearers ...world.Key) scene {
	s.Person(bot).Mind.Lines = []world.Line{{Tick: s.Tick, Until: s.Tick + 50, Text: text, Hearers: hearers}}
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
	size     = world.Point{X: original.Map.Width, Y: original.Map.Height}
)

var meadow = palettes.Look{Depth: palettes.TrueColor}

func paint(shot picture.Shot, look palettes.Look, s scene) grid.Grid {
	g := grid.New(shot.Cols, shot.Rows)
	painter.Town(g, shot, look, s.Snapshot)
	return g
}

// painter is shared, as in the product, so that the tests also catch a stale cache.
var painter picture.Painter

func whole(scale int) picture.Shot { return picture.Frame(size, picture.Scale(scale), 999, 999) }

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

// day is every tick of a real town's first 24 hours, with minds that say something of any length when asked.
var day = sync.OnceValue(func() (snaps []*world.Snapshot) {
	const talk = "I looked down the well again and it was about as deep as yesterday, which is a sort of comfort."
	town := rules.New(towns.Grokbox(), 7, rules.Settings{})
	snap := &world.Snapshot{State: new(world.State)}
	for range world.TicksPerDay {
		events, cues := town.Step()
		snap = snap.Next(town.Now(), events)
		snaps = append(snaps, snap)
		for _, cue := range cues {
			turn := world.Turn{Source: world.FromModel, Move: world.Claim, Subject: cue.Subject}
			if cue.Kind != world.CuePlan {
				turn.Say = world.Clip(talk, 20+int(cue.Seed%70))
			}
			town.Answer(cue.ID, turn)
		}
	}
	return snaps
})
