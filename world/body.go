package world

// Activity is what a body is doing.
type Activity string

// What bodies do.
const (
	Walking   Activity = "walk"
	Sleeping  Activity = "sleep"
	Resting   Activity = "rest"
	Eating    Activity = "eat"
	Gathering Activity = "gather"
	Wandering Activity = "wander"
	Watching  Activity = "watch"
	Working   Activity = "work"
	Prowling  Activity = "prowl"
	Tending   Activity = "tend"
	Tinkering Activity = "tinker"
	Patrol    Activity = "patrol"
	Following Activity = "follow"
	Seeking   Activity = "seek"  // looking for company
	Waiting   Activity = "wait"  // at a promised meeting
	Vigil     Activity = "vigil" // at the place that a rumor names
	Talking   Activity = "talk"
	Boarding  Activity = "board" // waiting for the train
	Leaving   Activity = "leave" // on the way off stage
)

// Habits lists the activities that a day or a place may name. The rest only the rules bring about.
var Habits = [...]Activity{Sleeping, Resting, Eating, Gathering, Wandering, Watching, Working, Prowling, Tending, Tinkering, Patrol}

// Mood colours what a person says and how readily it speaks.
type Mood string

// The moods.
const (
	Calm   Mood = "calm"
	Glad   Mood = "glad"
	Uneasy Mood = "uneasy"
	Cross  Mood = "cross"
	Lonely Mood = "lonely"
	Tired  Mood = "tired"
)

// Body is what can be seen of a person. Where it is and how its meters stand follow from the tick,
// so a body changes only when it sets out to do something else.
type Body struct {
	Walk   Walk     `json:"walk"`
	Place  Place    `json:"place,omitempty"` // where it is bound, or has arrived
	Doing  Activity `json:"doing"`           // what it does there
	With   Key      `json:"with,omitempty"`  // whom it follows, seeks, waits for or talks to
	Intent string   `json:"intent"`          // the same in words: "tending the rows"
	Mood   Mood     `json:"mood"`
	Energy Meter    `json:"energy"`
	Social Meter    `json:"social"`
	// Thinking is since when its mind has kept the town waiting, or 0.
	Thinking Tick `json:"thinking,omitempty"`
}

// Activity returns what the body is doing at a tick: Walking, until it arrives.
func (b *Body) Activity(now Tick) Activity {
	if b.Walk.Moving(now) {
		return Walking
	}
	return b.Doing
}

// Asleep reports whether the body is in bed and sleeping.
func (b *Body) Asleep(now Tick) bool { return b.Activity(now) == Sleeping }

// Meter is a level from 0 to 100 that changes at a steady rate.
type Meter struct {
	Level   int  `json:"level"` // in hundredths, so that frequent changes of rate lose nothing
	PerHour int  `json:"rate"`
	Since   Tick `json:"since"`
}

// MeterFull is the Level of a full meter.
const MeterFull = 100 * 100

// At returns the level at a tick, from 0 to 100.
func (m Meter) At(now Tick) int { return m.hundredths(now) / 100 }

func (m Meter) hundredths(now Tick) int {
	return min(max(m.Level+int(Tick(m.PerHour*100)*max(now-m.Since, 0)/TicksPerHour), 0), MeterFull)
}

// From returns the meter raised by gain and running at a new rate from now.
func (m Meter) From(now Tick, gain, perHour int) Meter {
	return Meter{Level: min(m.hundredths(now)+gain*100, MeterFull), PerHour: perHour, Since: now}
}
