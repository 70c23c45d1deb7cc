package world

import "slices"

// Season is a time of the town's year. A town that has no seasons has the zero value, and looks like summer.
type Season string

// The seasons.
const (
	Spring Season = "spring"
	Summer Season = "summer"
	Autumn Season = "autumn"
	Winter Season = "winter"
)

// Seasons lists them in order.
var Seasons = []Season{Spring, Summer, Autumn, Winter}

// Weather is what the sky is doing. The zero value is fair.
type Weather string

// The weathers.
const (
	Fair  Weather = ""
	Wind  Weather = "wind"
	Rain  Weather = "rain"
	Storm Weather = "storm"
	Fog   Weather = "fog"
	Snow  Weather = "snow"
)

// Weathers lists all but fair.
var Weathers = []Weather{Wind, Rain, Storm, Fog, Snow}

// Wet reports whether rain is falling.
func (w Weather) Wet() bool { return w == Rain || w == Storm }

// Sky is the season and the weather.
type Sky struct {
	Season  Season  `json:"season,omitempty"`
	Weather Weather `json:"weather,omitempty"`
}

// FirstOfItsKind is the Detail of a memory of something that had never happened before.
const FirstOfItsKind = "first"

// Tags returns the season and any weather, each as the tag of a memory of its coming.
func (s Sky) Tags() []Tag {
	return Only([]Tag{Tag(s.Season), Tag(s.Weather)}, func(tag Tag) bool { return tag != "" })
}

func (s *State) setSky(sky Sky) {
	s.Sky = sky
	s.Weathered = Appended(s.Weathered, Only(sky.Tags(), func(tag Tag) bool { return !slices.Contains(s.Weathered, tag) })...)
}
