package world

import (
	"fmt"
	"time"
)

// Tick counts town time from midnight before day 1.
type Tick int64

// The length of town time. A day is six real minutes.
const (
	TickLength        = 100 * time.Millisecond
	TicksPerHour Tick = 150
	TicksPerDay  Tick = 24 * TicksPerHour

	// Opening is a new town's first tick: 11:40, so that the first thing anyone sees is the noon talk.
	Opening = 11*TicksPerHour + 100
)

// Night is a third of the day.
const (
	duskHour = 22
	dawnHour = 6
)

// DayStart returns the first tick of a day. Days count from 1.
func DayStart(day int) Tick { return Tick(day-1) * TicksPerDay }

// TimeOfDay returns how far into a day a "14:05" falls, as the first tick that shows that time or a later one.
func TimeOfDay(clock string) (Tick, error) {
	at, err := time.Parse("15:04", clock)
	if err != nil {
		return 0, fmt.Errorf("%q is not a time of day: write it as 14:05", clock)
	}
	minutes := Tick(at.Hour()*60 + at.Minute())
	return (minutes*TicksPerHour + 59) / 60, nil
}

// Day returns the day that t falls in, from 1.
func (t Tick) Day() int { return int(t/TicksPerDay) + 1 }

// InDay returns the ticks since midnight.
func (t Tick) InDay() Tick { return t % TicksPerDay }

// Hour returns the hour of the day, 0 to 23.
func (t Tick) Hour() int { return int(t.InDay() / TicksPerHour) }

// Minute returns the minute of the hour.
func (t Tick) Minute() int { return int(t % TicksPerHour * 60 / TicksPerHour) }

// Clock returns the time of day as "14:05".
func (t Tick) Clock() string { return fmt.Sprintf("%02d:%02d", t.Hour(), t.Minute()) }

// Night reports whether t falls between 22:00 and 06:00.
func (t Tick) Night() bool { return t.Hour() >= duskHour || t.Hour() < dawnHour }

// nextHour returns the first tick after t at which the given hour strikes.
func (t Tick) nextHour(hour int) Tick {
	at := t - t.InDay() + Tick(hour)*TicksPerHour
	if at <= t {
		at += TicksPerDay
	}
	return at
}

// Hour is a time of day as a pack writes it: 6.5 is 06:30.
type Hour float64

// Ticks returns how far into a day the hour falls.
func (h Hour) Ticks() Tick { return Tick(float64(h) * float64(TicksPerHour)) }

// Last returns the latest tick, up to now, at which the hour struck.
func (h Hour) Last(now Tick) Tick { return now - (now.InDay()-h.Ticks()+TicksPerDay)%TicksPerDay }
