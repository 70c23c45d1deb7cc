package picture_test

import (
	"sync"

	"grokbox/palettes"
	"grokbox/tui/grid"
	"grokbox/tui/picture"
	"grokbox/world"
)

// scene builds a snapshot by hand, so that a test can stage any moment.
type scene struct{ *world.Snapshot }

// at is the town at an hour of day 2, with everyone standing in a place.
func at(hour int, place world.Place) scene {
	s := scene{&world.Snapshot{Tick: world.DayStart(2) + world.Tick(hour)*world.TicksPerHour, Books: new(world.Books)}}
	for _, bot := range world.Bots {
		s.put(bot, place)
	}
	return s
}

func (s scene) put(bot world.Bot, place world.Place) scene {
	stand := place.Site().Stands[bot-1]
	*s.Bodies.Of(bot) = world.Body{
		Walk: world.Walk{From: world.Point{X: stand[0], Y: stand[1]}}, Place: place,
		Doing: world.Gathering, Intent: "standing about", Mood: world.Calm,
	}
	return s
}

func (s scene) sleep(bot world.Bot) scene {
	*s.Bodies.Of(bot) = world.Body{Walk: world.Walk{From: bot.Character().Bed}, Place: bot.Character().Home, Doing: world.Sleeping}
	return s
}

func (s scene) walk(bot world.Bot, from world.Point, steps string) scene {
	s.Bodies.Of(bot).Walk = world.Walk{From: from, Start: s.Tick, Steps: steps}
	return s
}

// say has a bot speak for five seconds.
func (s scene) say(bot world.Bot, text string, hearers ...world.Bot) scene {
	s.Minds.Of(bot).Lines = []world.Line{{Tick: s.Tick, Until: s.Tick + 50, Text: text, Hearers: world.GroupOf(hearers...)}}
	return s
}

// after is a copy of the scene some ticks later.
func (s scene) after(ticks world.Tick) scene {
	snap, books := *s.Snapshot, *s.Books
	snap.Tick, snap.Books = snap.Tick+ticks, &books
	return scene{&snap}
}

var meadow = palettes.Look{Depth: palettes.TrueColor}

func paint(shot picture.Shot, look palettes.Look, s scene) grid.Grid {
	g := grid.New(shot.Cols, shot.Rows)
	painter.Town(g, shot, look, s.Snapshot)
	return g
}

// painter is shared, as in the product, so that the tests also catch a stale cache.
var painter picture.Painter

func whole(scale int) picture.Shot { return picture.Frame(picture.Scale(scale), 999, 999) }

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
	town := world.New(7, world.Settings{})
	snap := &world.Snapshot{Books: new(world.Books)}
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
