package pack

import (
	"maps"
	"slices"

	"grokbox/world"
	"grokbox/world/tomlfile"
)

// Climate is a town's seasons and weather. With no seasons it has neither.
type Climate struct {
	Seasons    []world.Season `toml:"seasons"` // a town opens in the first or second
	SeasonDays int            `toml:"season_days"`
	FairDays   int            `toml:"fair_days"`  // before the first weather
	UnheardOf  bool           `toml:"unheard_of"` // nobody has known any, so each first is an event
	// Odds is the percent chance, in any two days of a season, of a spell of each weather.
	Odds map[world.Season]map[world.Weather]int `toml:"odds"`

	Shelter world.Place `toml:"-"` // a roof that is anyone's, if there is one
}

const longestSeason = 10_000

func (l *loader) climate() {
	l.Climate = l.doc.Climate
	c := &l.Climate
	if inns := sitesThat(l.Map, func(s *world.Site) bool { return s.Indoors && s.Busy() }); len(inns) > 0 {
		c.Shelter = inns[0].Key
	}
	if c.SeasonDays < 1 || c.SeasonDays > longestSeason {
		l.Addf(l.entryAt("climate", "season_days"), "a season lasts from 1 to %d days", longestSeason)
	}
	if c.FairDays < 0 {
		l.Addf(l.entryAt("climate", "fair_days"), "fair_days cannot be less than 0")
	}
	for _, season := range c.Seasons {
		checkOneOf(l, l.entryAt("climate", "seasons"), "season", season, world.Seasons)
	}
	for _, season := range slices.Sorted(maps.Keys(c.Odds)) {
		at, sum := l.entryAt("climate", "odds").In(string(season)), 0
		checkOneOf(l, at, "season", season, world.Seasons)
		for _, weather := range slices.Sorted(maps.Keys(c.Odds[season])) {
			checkOneOf(l, at, "weather", weather, world.Weathers)
			if odds := c.Odds[season][weather]; odds < 0 || odds > 100-sum {
				l.Addf(at, "the odds for %s are percents, and may add up to 100 at most", season)
				break
			}
			sum += c.Odds[season][weather]
		}
	}
}

func checkOneOf[T ~string](l *loader, at tomlfile.Spot, kind string, value T, known []T) {
	if !slices.Contains(known, value) {
		l.Addf(at, "there is no %s %q: %s", kind, value, tomlfile.Suggest(value, known))
	}
}

// Coming returns the words for the coming of a season or a weather.
func (s *Sentences) Coming(sky world.Tag) string {
	return map[world.Tag]Sentence{
		"spring": s.Spring, "summer": s.Summer, "autumn": s.Autumn, "winter": s.Winter,
		"wind": s.Wind, "rain": s.Rain, "storm": s.Storm, "fog": s.Fog, "snow": s.Snow,
	}[sky].Fill(Slots{})
}
