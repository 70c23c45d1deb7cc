package tui

import (
	"testing"
	"testing/synctest"
	"time"

	"grokbox/world"
)

func TestACrowdIsWokenInEvenRowsWithinATick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var crowd seating
		seats := make([]*seat, 3*rowCount*rowSeats)
		for i := range seats {
			seats[i] = &seat{woken: make(chan struct{}, 1)}
			crowd.admit(seats[i])
		}
		woken := func() (n int) {
			for _, s := range seats {
				n += len(s.woken)
			}
			return n
		}
		if crowd.wake(); woken() != len(seats)/rowCount {
			t.Errorf("%d of %d were woken at once", woken(), len(seats))
		}
		if time.Sleep(world.TickLength * 3 / 4); woken() != len(seats) {
			t.Errorf("only %d of %d were woken in time for the next tick", woken(), len(seats))
		}
	})
}
