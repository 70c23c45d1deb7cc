package tui

import (
	"time"

	uv "github.com/charmbracelet/ultraviolet"

	"grokbox/world"
)

// Zone is a reader's time zone, in seconds east of UTC.
type Zone int

// ZoneOf returns the zone that TZ names in a reader's environment, or else this machine's.
func ZoneOf(env []string) Zone {
	now := time.Now()
	if name := uv.Environ(env).Getenv("TZ"); name != "" {
		if named, err := time.LoadLocation(name); err == nil {
			now = now.In(named)
		}
	}
	_, east := now.Zone()
	return Zone(east)
}

// Location returns the zone as the time package has it.
func (z Zone) Location() *time.Location { return time.FixedZone("", int(z)) }

// realMinuteOf is a snapshot's tick, to the real minute. Real times on a screen change no more often.
func realMinuteOf(snap *world.Snapshot) world.Tick {
	return snap.Tick - snap.Tick%world.Tick(time.Minute/world.TickLength)
}

// Ago says how long before a snapshot a tick was, in real time.
func (z Zone) Ago(snap *world.Snapshot, tick world.Tick) string {
	return z.When(snap.RealTime(tick), snap.RealTime(realMinuteOf(snap)))
}

const (
	// byTheClock is how far back a time is told in hours, which are right in any zone.
	byTheClock = 6 * time.Hour
	// dayBegins is when the night before ends.
	dayBegins = 5 * time.Hour
)

// When says when something was as a person would: "20 minutes ago", "yesterday evening".
func (z Zone) When(then, now time.Time) string {
	const day = 24 * time.Hour
	shift := time.Duration(z)*time.Second - dayBegins
	local := then.UTC().Add(shift)
	days := int(now.Add(shift).Truncate(day).Sub(local.Truncate(day)) / day)
	part := "night"
	switch hour := local.Add(dayBegins).Hour(); {
	case hour < 5:
	case hour < 12:
		part = "morning"
	case hour < 17:
		part = "afternoon"
	case hour < 22:
		part = "evening"
	}
	switch ago := now.Sub(then); {
	case ago < time.Minute:
		return "just now"
	case ago < time.Hour:
		return counted(int(ago/time.Minute), "minute") + " ago"
	case ago < byTheClock, days == 0 && part == "night":
		return counted(int(ago.Round(time.Hour)/time.Hour), "hour") + " ago"
	case days == 0:
		return "this " + part
	case days == 1 && part == "night":
		return "last night"
	case days == 1:
		return "yesterday " + part
	case days < 7:
		return local.Weekday().String() + " " + part
	case days < 14: // "days" would be taken for the town's
		return "a week ago"
	}
	return counted(days/7, "week") + " ago"
}
