package daemon

import (
	"time"

	"grokbox/world"
)

// The clock counts in Unix milliseconds and not in Durations. Those would follow the monotonic
// clock, which stops while a laptop sleeps, and would overflow on a wildly wrong date.
const tickMillis = int64(world.TickLength / time.Millisecond)

// clock turns the wall clock into town time.
type clock struct {
	epoch  time.Time // when tick 0 was
	former time.Time // the epoch before the wall clock was first set back, if it has been
}

// read returns the tick that a town standing at reached should go to, and whether the epoch had
// to move so that the town neither runs backwards nor waits for the wall clock to come round again.
func (c *clock) read(now time.Time, reached world.Tick) (target world.Tick, moved bool) {
	target = tickAt(c.epoch, now)
	switch {
	case target < reached-slack:
		if c.former.IsZero() {
			c.former = c.epoch
		}
		c.set(now, reached+1)
		return reached + 1, true
	case !c.former.IsZero() && target > reached+slack && tickAt(c.former, now) >= reached-slack:
		// The wall clock is right again. A machine that boots in 1970 has not missed the years since.
		c.epoch, c.former = c.former, time.Time{}
		return tickAt(c.epoch, now), true
	}
	return target, false
}

// set moves the epoch so that a tick begins now.
func (c *clock) set(now time.Time, tick world.Tick) {
	c.epoch = time.UnixMilli(now.UnixMilli() - int64(tick)*tickMillis)
}

// untilNextTick is never more than a tick, so a jump of the wall clock is seen at once.
func (c *clock) untilNextTick(now time.Time) time.Duration {
	into := max(now.UnixMilli()-c.epoch.UnixMilli(), 0) % tickMillis
	return time.Duration(tickMillis-into) * time.Millisecond
}

func tickAt(epoch, now time.Time) world.Tick {
	return world.Tick((now.UnixMilli() - epoch.UnixMilli()) / tickMillis)
}
