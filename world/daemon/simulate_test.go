package daemon_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"grokbox/minds/offline/offlinetest"
	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/towns"
)

func TestASimulationShowsWhatItRecordsByTheDay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, m := open(t, t.TempDir()), &minds{}
		var shown []world.Event
		var commits []world.Tick
		check(t, daemon.Simulate(t.Context(), daemon.Simulation{
			Pack: towns.Grokbox(), Store: s, Minds: m, Days: 3,
			Spent: func() float64 { return 100 + float64(len(m.calls())) },
			Recorded: func(now world.Tick, events []world.Event) error {
				shown, commits = append(shown, events...), append(commits, now)
				return nil
			},
		}))
		same(t, "commits", commits, []world.Tick{world.DayStart(2) - 1, world.DayStart(3) - 1, world.DayStart(4) - 1})
		same(t, "events", shown, recorded(t, s))

		costs := map[int]float64{}
		for _, cue := range m.calls() {
			costs[cue.Tick.Day()]++
		}
		for day, err := range s.Days(t.Context(), 1, 3) {
			check(t, err)
			same(t, "cost", day.Cost, costs[day.Number])
		}
	})
}

func TestASimulationOnSlowMindsIsRecordedAsItGoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		enough := errors.New("seen enough")
		m := &minds{think: func(_ context.Context, cue world.Cue) world.Turn {
			time.Sleep(2 * time.Second)
			return offlinetest.Think(cue)
		}}
		err := daemon.Simulate(t.Context(), daemon.Simulation{
			Pack: towns.Grokbox(), Store: open(t, t.TempDir()), Minds: m, Days: 1,
			Recorded: func(world.Tick, []world.Event) error { return enough },
		})
		if calls := len(m.calls()); !errors.Is(err, enough) || calls > mostCallsAtOnce {
			t.Errorf("the run ended with %v after %d calls", err, calls)
		}
	})
}

func TestAnInterruptedSimulationGoesOnToTheSameTown(t *testing.T) {
	days := rounds(4, 100)
	whole := open(t, t.TempDir())
	simulate(t, whole, days)

	dir, random, limit := t.TempDir(), rand.New(rand.NewPCG(5, 6)), errors.New("the limit is reached")
	for stops := 0; ; stops++ {
		s := open(t, dir)
		about, err := s.About(t.Context())
		check(t, err)
		ctx, cancel := context.WithCancelCause(t.Context())
		calls := random.IntN(60)
		err = daemon.Simulate(ctx, daemon.Simulation{
			Pack: towns.Grokbox(), Store: s, Days: days - (about.Tick + 1).Day() + 1,
			Minds: &minds{think: func(_ context.Context, cue world.Cue) world.Turn {
				if calls--; calls < 0 {
					cancel(limit)
					return world.Turn{Source: world.FromFallback, Say: "A fallback."}
				}
				return offlinetest.Think(cue)
			}},
		})
		cancel(nil)
		if err == nil && stops > 2 {
			same(t, "events", recorded(t, s), recorded(t, whole))
			return
		}
		if !errors.Is(err, limit) {
			t.Fatalf("run %d ended with %v", stops, err)
		}
		check(t, s.Close())
	}
}

func TestASimulationRefusesALiveTownButNotItsFork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, &minds{}).start().wait(hour)
		fork := t.TempDir()
		check(t, r.store.Fork(t.Context(), fork))
		check(t, r.stop())

		live := open(t, r.dir)
		before := recorded(t, live)
		if err := daemon.Simulate(t.Context(), daemon.Simulation{Pack: towns.Grokbox(), Store: live, Minds: r.minds, Days: 1}); !errors.Is(err, daemon.ErrLive) {
			t.Errorf("got %v, want ErrLive", err)
		}
		same(t, "the live town's events", recorded(t, live), before)

		lab := open(t, fork)
		if err := daemon.Simulate(t.Context(), daemon.Simulation{Pack: towns.Grokbox(), Store: lab, Minds: r.minds}); err == nil {
			t.Error("a run of no days was taken")
		}
		simulate(t, lab, 2)
		events := recorded(t, lab)
		same(t, "the fork's past", events[:len(before)], before)
		same(t, "the fork's last day", events[len(events)-1].Tick.Day(), 2)
	})
}
