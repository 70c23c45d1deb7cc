package budget

import (
	"time"

	"grokbox/minds/money"
)

// A town that is always watched would spend a tight cap at once, and then go without a model for
// the rest of the window. So each cap is a leaky bucket: every charge puts the town ahead of an even
// pace, time brings it back, and no talk begins while the bucket is full.

// burst is how far ahead the town may run. A console that is left open must not use up a month.
func (c Cap) burst() money.Amount {
	if c.Window == Month {
		return c.Limit / 3
	}
	return c.Limit
}

// paced reports whether the cap has a pace. A lab run is meant to hurry.
func (c Cap) paced() bool { return c.Limit != NoCap && c.Window != Total }

// evenRate, for an hour, keeps a paced town clear of the cap itself.
func (c Cap) evenRate() float64 { return 0.8 * float64(c.Limit) / c.Window.Span().Hours() }

// aheadNow returns how far ahead the town is.
func (c Cap) aheadNow(now time.Duration) money.Amount {
	drained := c.evenRate() * min(now-c.aheadAt, 2*c.Window.Span()).Hours()
	return max(min(c.ahead, c.burst()*5/4)-money.Amount(drained), 0) // the cap may have been lowered
}

// lead is the last of the burst, which is kept for calls of High priority.
func (c Cap) lead() money.Amount { return money.Amount(c.evenRate() * townDay.Hours()) }

// keepsPace reports whether a call may go now.
func (c Cap) keepsPace(p Priority, now time.Duration) bool {
	if p == High {
		return c.aheadNow(now) <= c.burst()
	}
	return c.aheadNow(now) <= c.burst()-c.lead()
}

// pace adds a charge to every bucket.
func (t *tx) pace(cost money.Amount) {
	for _, c := range t.limits() {
		if c.paced() {
			t.setAhead(c, c.aheadNow(t.now)+cost)
		}
	}
}

func (t *tx) setAhead(c Cap, ahead money.Amount) {
	t.exec(`UPDATE caps SET ahead = ?, ahead_age = ? WHERE name = ?`, ahead, t.now, c.Window)
}
