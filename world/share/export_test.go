package share

import "time"

// NewSleepersPool times work by the wall clock, so that a sleep in a bubble can stand for it.
func NewSleepersPool(rate float64) *Pool {
	p, began := NewPool(rate), time.Now()
	p.meter.clock = func() time.Duration { return time.Since(began) }
	return p
}
