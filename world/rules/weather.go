package rules

import (
	"cmp"
	"slices"

	"grokbox/world"
)

// A change of sky repaints every viewer's map, so weather comes in spells: at most one in two days,
// beginning by daylight and lasting some real minutes.
const (
	spellEvery  = 48 // hours
	spellBegins = 13 // hours after skyTurnsAt, at the latest
	spellLeast  = 7
	spellMost   = 26
)

const skyTurnsAt world.Hour = 6

// What the coming of a season or a weather is worth as a memory.
const (
	skyImportance      = 4
	stormImportance    = 6
	firstSkyImportance = 10
)

// keepSky brings the sky up to date on the hour. The town's first sky begins its calendar, so one
// that is older than its climate also starts fair.
func (t *Town) keepSky() {
	if t.progress.Skies == 0 {
		t.progress.Skies = skyTurnsAt.Last(t.now)
	} else if t.now%world.TicksPerHour != 0 {
		return
	}
	was, known, sky := t.state.Sky, t.state.Weathered, t.forecast()
	if sky == was {
		return
	}
	t.emit(world.Event{Kind: world.KindSky, Sky: &sky})
	for _, tag := range sky.Tags() {
		if was.Season != "" && !slices.Contains(was.Tags(), tag) {
			t.greetSky(tag, t.pack.Climate.UnheardOf && !slices.Contains(known, tag))
		}
	}
}

func (t *Town) forecast() world.Sky {
	c, hours := &t.pack.Climate, int((t.now-t.progress.Skies)/world.TicksPerHour)
	if len(c.Seasons) == 0 {
		return world.Sky{}
	}
	day := hours/24 + t.drawn(yearTemper, 0, c.SeasonDays*3/2)
	sky := world.Sky{Season: c.Seasons[day/c.SeasonDays%len(c.Seasons)]}
	dice := world.DiceFor(t.progress.Seed^weatherTemper<<32, uint64(hours/spellEvery))
	into, lasts := hours%spellEvery-dice.Roll(spellBegins), spellLeast+dice.Roll(spellMost-spellLeast)
	if into < 0 || into >= lasts || (hours-into)/24 < c.FairDays {
		return sky
	}
	if was := t.state.Sky; was.Season == sky.Season && was.Weather != world.Fair {
		return was
	}
	odds, throw := c.Odds[sky.Season], dice.Roll(100)
	for _, weather := range world.Weathers {
		if throw -= odds[weather]; throw < 0 {
			sky.Weather = weather
			break
		}
	}
	if sky.Weather != world.Fair && c.UnheardOf && odds[world.Rain] > 0 && !slices.Contains(t.state.Weathered, world.Tag(world.Rain)) {
		sky.Weather = world.Rain // a storm would spoil the first rain
	}
	return sky
}

// greetSky logs the coming of a season or a weather, and has somebody notice. A first, or a storm, is everyone's.
func (t *Town) greetSky(tag world.Tag, first bool) {
	text, importance := t.words.Coming(tag), skyImportance
	witnesses := company(world.Only(t.stage, func(p *actor) bool { return first || t.awake(p) }))
	if first {
		text, importance = t.words.FirstSky.Fill(slots{Words: text}), firstSkyImportance
		t.chronicle(world.Event{Beat: world.BeatFirstSky, Text: text})
	} else {
		t.note(world.Event{Beat: world.BeatSky, Text: text})
	}
	switch {
	case first:
	case tag == world.Tag(world.Storm):
		importance = stormImportance
	case len(witnesses) > 0:
		witnesses = company{world.Pick(&t.dice, witnesses)}
	}
	for _, p := range witnesses {
		memory := world.Memory{Tag: tag, Importance: importance, Public: true, Text: t.words.CaughtOut.Fill(slots{Words: text, Site: t.where(p)})}
		if first {
			memory.Text, memory.Detail = text, world.FirstOfItsKind
		}
		if t.remember(p, memory); importance == stormImportance {
			t.stir(p, world.Uneasy)
		}
	}
}

// sheltered returns a habit as the weather bends it. Idlers go in out of the wet, and a storm sends in
// the gathering too, unless it is a crowd.
func (t *Town) sheltered(p *actor, habit goal) goal {
	weather := t.state.Sky.Weather
	idle := habit.Doing == world.Wandering || habit.Doing == world.Prowling
	if !weather.Wet() || t.site(habit.Place).Indoors || !idle && (weather != world.Storm || habit.Doing != world.Gathering || t.pack.Population != nil) {
		return habit
	}
	roof := cmp.Or(t.pack.Climate.Shelter, p.Home)
	if !t.site(roof).Indoors || !idle && roof == p.Home {
		return habit
	}
	if idle {
		habit.Doing = world.Resting
	}
	return goal{Place: roof, Doing: habit.Doing}
}
