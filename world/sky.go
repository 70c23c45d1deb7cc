package world

// Season is a time of the town's year. A town that has no seasons has the zero value, and looks like summer.
type Season string

// The seasons.
const (
	Spring Season = "spring"
	Summer Season = "summer"
	Autumn Season = "autumn"
	Winter Season = "winter"
)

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

// Sky is the season and the weather.
type Sky struct {
	Season  Season  `json:"season,omitempty"`
	Weather Weather `json:"weather,omitempty"`
}
