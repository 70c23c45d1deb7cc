package budget

import "time"

// Without pacing, a town that wants twice its hourly cap would spend it in half
// an hour and then go five town days without a model. So each cap is a leaky
// bucket: every charge puts the town ahead of an even pace, time brings it back,
// and a call is refused when the town is further ahead than its priority allows.

// burst is how far ahead the town may run: for the hour, one town day's share;
// for the day, an hour's; for the month, a day's.
func (c Cap) burst() Money {
	switch c.Window {
	case Hour:
		return c.Limit / 10
	case Day:
		return c.Limit / 24
	default:
		return c.Limit / 30
	}
}

// paced reports whether the cap has a pace. A lab run is meant to hurry.
func (c Cap) paced() bool { return c.Limit != NoCap && c.Window != Total }

// aheadNow returns how far ahead the town is. The bucket drains slowly enough
// that a full burst and a window of draining together fit under the cap.
func (c Cap) aheadNow(now time.Duration) Money {
	windows := min(float64(now-c.aheadAt)/float64(c.Window.Span()), 2)
	drained := Money(float64(c.Limit-c.burst()) * windows)
	return max(min(c.ahead, c.Limit)-drained, 0)
}

// keepsPace reports whether a call of the given priority may go now. Low may
// use half of the burst and Normal two thirds, which keeps the rest for High.
func (c Cap) keepsPace(p Priority, now time.Duration) bool {
	if !c.paced() {
		return true
	}
	room := c.burst()
	switch p {
	case Low:
		room /= 2
	case Normal:
		room = room * 2 / 3
	}
	return c.aheadNow(now) <= room
}

// pace adds a charge to every bucket.
func (t *tx) pace(cost Money) {
	for _, c := range t.limits() {
		if c.paced() {
			t.exec(`UPDATE caps SET ahead = ?, ahead_age = ? WHERE name = ?`, c.aheadNow(t.now)+cost, t.now, c.Window)
		}
	}
}
