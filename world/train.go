package world

// Train is what brings people to a town and takes them away. Where it is follows from the tick, so
// it needs no events. It runs from left to right.
type Train struct {
	Art      string  `json:"art" toml:"art"`           // the name of its drawing
	Hours    []Hour  `json:"hours" toml:"hours"`       // when it stops
	Platform Place   `json:"platform" toml:"platform"` // where people wait for it
	At       Point   `json:"at" toml:"at"`             // the bottom left tile of where it stands
	Doors    []Point `json:"doors" toml:"doors"`       // the tiles on which people step on and off
}

// How long a train takes to come in or go out, and how long it stands.
const (
	TrainPulls  Tick = 40
	TrainStands Tick = 70
)

// Call returns when the train stopped, if it has yet to go out of sight, or else when it next will.
func (t *Train) Call(now Tick) Tick {
	first := now + 2*TicksPerDay
	for _, hour := range t.Hours {
		stop := hour.Last(now)
		if now-stop >= TrainStands+TrainPulls {
			stop += TicksPerDay
		}
		first = min(first, stop)
	}
	return first
}

// Standing reports whether the train is at the platform with its doors open.
func (t *Train) Standing(now Tick) bool {
	since := now - t.Call(now)
	return 0 <= since && since < TrainStands
}

// Shift returns how many pixels the train is to the right of where it stands, on a map that is so
// many tiles wide, and whether it can be seen at all. It slows and gathers speed evenly.
func (t *Train) Shift(now Tick, width int) (pixels int, seen bool) {
	since := now - t.Call(now)
	moved := func(ticks Tick) int { return width * TilePixels * int(ticks*ticks) / int(TrainPulls*TrainPulls) }
	if since < 0 {
		return -moved(since), since > -TrainPulls
	}
	return moved(max(since-TrainStands, 0)), true
}
