package daemon_test

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"grokbox/minds/offline/offlinetest"
	"grokbox/world"
	"grokbox/world/worldtest"
)

func TestALiveTownOnQuickMindsIsTheSimulatedOne(t *testing.T) {
	lab := open(t, t.TempDir())
	simulate(t, lab, 1)
	want := recorded(t, lab)

	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, &minds{}).start()
		r.wantLiveAt(world.Opening)
		if s := r.latest(); s.Viewers != 3 || s.Source != world.FromOffline {
			t.Errorf("the snapshot has %d viewers and source %q", s.Viewers, s.Source)
		}
		if len(r.wait(10*time.Second).seen(isLine)) == 0 {
			t.Error("nobody spoke in the first ten seconds")
		}
		midnight := world.DayStart(2) - 1
		r.wait(time.Duration(midnight-r.latest().Tick) * world.TickLength).wantLiveAt(midnight)
		same(t, "events", recorded(t, r.store), want)
		r.wantShownAsRecorded()
	})
}

func TestARestartLosesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, &minds{}).start().wait(2 * hour)
		check(t, r.stop())
		before := r.latest()
		if before.Live {
			t.Error("the last snapshot is live")
		}

		after := r.start().latest()
		same(t, "books", after.State, before.State)
		same(t, "log", after.Log, before.Log)
		if after.Edition == before.Edition {
			t.Error("the edition is the same after a restart")
		}
		r.wait(hour).wantLiveAt(world.Opening + ticks(3*hour))
		r.wantShownAsRecorded()
	})
}

func TestASimulatedTownGoesLiveWhereItStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, &minds{})
		lab := open(t, r.dir)
		simulate(t, lab, 2)
		check(t, lab.Close())

		r.wait(100 * day).start().wantLiveAt(world.DayStart(3))
		if about, err := r.store.About(t.Context()); err != nil || !about.Live() {
			t.Errorf("the town is %+v (%v), want it live", about, err)
		}
	})
}

func TestASlowMindFallsBackInTimeAndHoldsUpNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var inFlight [4]atomic.Int32
		r := newRig(t, &minds{})
		r.minds.think = func(ctx context.Context, cue world.Cue) world.Turn {
			if inFlight[cue.Self.Number-1].Add(1) > 1 {
				t.Errorf("%s has two calls in flight", cue.Who)
			}
			defer inFlight[cue.Self.Number-1].Add(-1)
			<-ctx.Done()
			if now := r.latest().Tick; t.Context().Err() == nil && (now >= cue.Expires || now < cue.Expires-10) {
				t.Errorf("a call ended at tick %d for a cue that expires at %d", now, cue.Expires)
			}
			turn := offlinetest.Think(cue)
			turn.Source = world.FromFallback
			return turn
		}
		r.start().wait(4 * hour).wantLiveAt(world.Opening + ticks(4*hour))
		if lines := r.seen(isLine); len(lines) == 0 || lines[0].Line.Source != world.FromFallback {
			t.Errorf("the lines are %+v, want fallbacks", lines)
		}
	})
}

func TestAMindThatTakesFifteenSecondsIsStillHeard(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, &minds{think: func(ctx context.Context, cue world.Cue) world.Turn {
			turn := offlinetest.Think(cue)
			select {
			case <-time.After(15 * time.Second):
				turn.Source = world.FromModel
			case <-ctx.Done():
				turn.Source = world.FromFallback
			}
			return turn
		}}).start().wait(day)
		lines := r.seen(isLine)
		replies := r.seen(func(e world.Event) bool { return isLine(e) && e.Line.Talk != 0 && !e.Line.Opens })
		reflections := r.seen(func(e world.Event) bool { return e.Kind == world.KindReflect })
		if len(replies) == 0 || len(reflections) != len(worldtest.Four) || strings.Contains(asJSON(t, lines), "fallback") {
			t.Errorf("%d replies and %d reflections; the lines are %s", len(replies), len(reflections), asJSON(t, lines))
		}
	})
}

func TestAHungMindIsLeftBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		defer close(release)
		r := newRig(t, &minds{think: func(_ context.Context, cue world.Cue) world.Turn {
			if cue.Who == worldtest.Spark {
				<-release
			}
			return offlinetest.Think(cue)
		}}).start()
		r.wait(10 * hour).wantLiveAt(world.Opening + ticks(10*hour))
		if len(r.seen(isLine)) == 0 {
			t.Error("the other three said nothing")
		}
		check(t, r.stop())
	})
}

func TestALateTurnIsDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, &minds{think: func(_ context.Context, cue world.Cue) world.Turn {
			select {
			case <-time.After(time.Duration(cue.Expires-cue.Tick+2) * world.TickLength):
			case <-t.Context().Done():
			}
			return world.Turn{Source: world.FromModel, Say: "Too late."}
		}}).start().wait(4 * hour)
		if len(r.minds.calls()) < 2 || strings.Contains(asJSON(t, recorded(t, r.store)), "Too late") {
			t.Errorf("after %d calls the lines are %+v", len(r.minds.calls()), r.seen(isLine))
		}
	})
}

func TestAPanickingMindNeverStopsTheTown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		think := func(context.Context, world.Cue) world.Turn { panic("a bad thought") }
		r := newRig(t, &minds{think: think}).start().wait(2 * hour)
		if len(r.seen(isLine)) == 0 {
			t.Error("the free mind did not stand in")
		}

		r = newRig(t, &minds{think: think, free: func(world.Cue) world.Turn { panic("another") }}).start()
		r.jump(day).wait(2 * hour).wantLiveAt(world.Opening + ticks(day+2*hour))
	})
}

func TestACallCutShortByAStopIsNotPaidForTwice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, &minds{think: func(ctx context.Context, _ world.Cue) world.Turn {
			<-ctx.Done()
			return world.Turn{Source: world.FromFallback}
		}}).start()
		for !slices.ContainsFunc(r.minds.calls(), func(c world.Cue) bool { return c.Kind == world.CueTalk }) {
			r.wait(world.TickLength)
		}
		check(t, r.stop())
		r.minds.think = nil
		r.start().wait(hour)

		asked := map[world.ID]bool{}
		for _, cue := range r.minds.calls() {
			if asked[cue.ID] {
				t.Errorf("cue %d was asked twice", cue.ID)
			}
			asked[cue.ID] = true
		}
		if len(r.seen(isLine)) == 0 {
			t.Error("the talk did not go on")
		}
	})
}

func TestAStrikeShowsAtOnceAndLasts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const words = "The well has a second bottom"
		r := newRig(t, &minds{think: func(_ context.Context, cue world.Cue) world.Turn {
			turn := offlinetest.Think(cue)
			if cue.Kind == world.CueTalk {
				turn.Say = words + "."
			}
			return turn
		}}).start().wait(hour)
		shows := func() bool {
			log, err := r.store.Log(t.Context(), world.LogQuery{Limit: 100})
			check(t, err)
			return strings.Contains(asJSON(t, r.latest())+asJSON(t, log), words)
		}
		before, id := r.latest(), r.seen(isLine)[0].ID

		check(t, r.Strike(t.Context(), id))
		r.wantLiveAt(before.Tick)
		if shows() || r.latest().Edition == before.Edition {
			t.Error("the strike did not show at once, in a new edition")
		}
		later := r.wait(8 * hour).seen(func(e world.Event) bool { return e.ID > before.Last })
		if text := asJSON(t, later); strings.Contains(text, words) || !strings.Contains(text, world.Struck) {
			t.Error("the words were not struck when said again")
		}
		check(t, r.stop())
		if r.start(); shows() {
			t.Error("the strike did not last through a restart")
		}
		if strings.Contains(asJSON(t, r.minds.calls()), world.Struck) {
			t.Error("the strike reached a mind")
		}
		check(t, r.Unstrike(t.Context(), id))
		if !shows() {
			t.Error("the words did not come back")
		}
	})
}
