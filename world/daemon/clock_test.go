package daemon_test

import (
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"grokbox/world"
)

const (
	month = 30 * 24 * time.Hour
	year  = 365 * 24 * time.Hour

	// mostCallsAtOnce is a call for each bot and one to spare: what a town in step may also ask.
	mostCallsAtOnce = 4 + 1
)

func isMissed(e world.Event) bool { return e.Beat == world.BeatMissed }

// wantNoBurst runs a leap in time and checks that hardly any of it was paid for.
func (r *rig) wantNoBurst(leap func()) {
	r.t.Helper()
	before := len(r.minds.calls())
	leap()
	if calls := len(r.minds.calls()) - before; calls > mostCallsAtOnce {
		r.t.Errorf("%d calls went out at once", calls)
	}
}

func TestTimeAwayIsCaughtUpOrMissed(t *testing.T) {
	for name, c := range map[string]struct {
		away   time.Duration
		missed int
	}{
		"a few hours":     {5 * hour, 0},
		"past midnight":   {day, 0},
		"a whole day":     {2 * day, 1},
		"a month":         {month, int(month/day) - 1},
		"a hundred years": {100 * year, int(100*year/day) - 1},
	} {
		for how, leave := range map[string]func(*rig){
			"asleep":  func(r *rig) { r.jump(c.away).wait(world.TickLength) },
			"stopped": func(r *rig) { check(r.t, r.stop()); r.jump(c.away).wait(world.TickLength).start() },
		} {
			t.Run(how+" for "+name, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					r := newRig(t, &minds{}).start().wait(3 * time.Second)
					r.wantNoBurst(func() { leave(r) })
					now := world.Opening + 31 + ticks(c.away)
					r.wantLiveAt(now)
					r.wantShownAsRecorded()

					missed := 0
					for _, event := range r.seen(isMissed) {
						missed += event.Count
					}
					same(t, "days missed", missed, c.missed)
					if len(r.seen(func(e world.Event) bool { return isLine(e) && e.Tick.Day() == now.Day() && e.Tick > world.Opening+31 })) == 0 {
						t.Error("nothing was said in the part of the day that was caught up")
					}
				})
			})
		}
	}
}

func TestAClockSetBackNeitherFreezesNorReplays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, &minds{}).start().wait(hour)
		r.jump(-time.Hour).wait(hour).wantLiveAt(world.Opening + ticks(2*hour))

		// The new epoch is stored: time passes from it while the daemon is down.
		check(t, r.stop())
		r.wait(hour).start().wantLiveAt(world.Opening + ticks(3*hour))

		check(t, r.stop())
		r.jump(-month).start().wait(hour).wantLiveAt(world.Opening + ticks(4*hour) + 1)
		r.wantShownAsRecorded()
	})
}

func TestASmallStepBackIsWaitedOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, &minds{}).start().wait(hour)
		r.jump(-time.Second).wait(time.Second).wantLiveAt(world.Opening + ticks(hour))
		r.wait(time.Second).wantLiveAt(world.Opening + ticks(hour+time.Second))
	})
}

func TestABootWithTheWrongDateMissesNoDays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, &minds{}).start().wait(hour)
		check(t, r.stop())
		r.wait(hour).jump(-40 * year).start().wait(hour)
		r.jump(40 * year).wait(hour).wantLiveAt(world.Opening + ticks(4*hour))
		same(t, "missed days", len(r.seen(isMissed)), 0)
	})
}

func TestRandomJumpsSleepsAndRestarts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		spans := []time.Duration{time.Second, hour, day, time.Hour, month, year}
		r := newRig(t, &minds{}).start()
		for range rounds(15, 1000) {
			span := spans[random.IntN(len(spans))]
			by := time.Duration(random.Int64N(int64(2*span))) - span
			r.wantNoBurst(func() {
				if random.IntN(3) == 0 {
					check(t, r.stop())
					r.jump(by).start()
				} else {
					r.jump(by).wait(world.TickLength)
				}
			})
			from := r.wait(3 * time.Second).latest().Tick
			r.wait(5 * time.Second).wantLiveAt(from + 50)
		}
		r.wantShownAsRecorded()
		check(t, r.store.Check(t.Context()))
	})
}
