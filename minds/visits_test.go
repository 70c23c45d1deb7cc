package minds_test

import (
	"context"
	"math/rand/v2"
	"testing"
	"time"

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/minds/mindstest"
	"grokbox/minds/money"
	"grokbox/minds/provider"
	"grokbox/minds/provider/providertest"
	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/store"
	"grokbox/world/towns"
)

const realDay = 24 * time.Hour

type visit struct{ from, until time.Duration }

// dailyVisits are an hour at a random time of each day.
func dailyVisits(seed uint64, days int) (visits []visit) {
	dice := rand.New(rand.NewPCG(seed, 0))
	for day := range days {
		from := time.Duration(day)*realDay + time.Duration(dice.Int64N(int64(realDay-time.Hour)))
		visits = append(visits, visit{from, from + time.Hour})
	}
	return visits
}

// visited is a town on grok-4.3 whose governor and audience keep the simulation's time.
type visited struct {
	*minds.Minds
	governor *budget.Governor
	visits   []visit
	now      time.Duration

	heard, heardModel int
	upkeep            map[world.CueKind]int // the model's turns that began while nobody watched
	mostSpent         map[budget.Window]money.Amount
}

func sinceOpening(tick world.Tick) time.Duration {
	return time.Duration(tick-world.Opening) * world.TickLength
}

func (v *visited) watchedAt(when time.Duration) bool {
	_, watched := world.Find(v.visits, func(v visit) bool { return v.from <= when && when < v.until })
	return watched
}

func (v *visited) Think(ctx context.Context, cue world.Cue) world.Turn {
	v.now = sinceOpening(cue.Tick)
	turn := v.Minds.Think(ctx, cue)
	if turn.Source == world.FromModel {
		if !v.watchedAt(v.now) && len(cue.Heard) == 0 {
			v.upkeep[cue.Kind]++
		}
		status, _ := v.governor.Status() // a ledger that failed would have no model turns
		for _, c := range status.Caps {
			v.mostSpent[c.Window] = max(v.mostSpent[c.Window], c.Spent)
		}
	}
	return turn
}

func (v *visited) share() float64 { return float64(v.heardModel) / float64(v.heard) }

// visitFor runs a town under some caps, and fails if one is crossed or a talk changes voices.
func visitFor(t testing.TB, span time.Duration, caps budget.Caps, visits []visit) *visited {
	v := &visited{visits: visits, upkeep: map[world.CueKind]int{}, mostSpent: map[budget.Window]money.Amount{}}
	v.governor = must[*budget.Governor](t)(budget.Open(t.TempDir(), budget.Config{
		Caps: caps, TierGate: money.Standard, Watched: func() bool { return v.watchedAt(v.now) },
		Clock: func() budget.Instant { return budget.Instant{Wall: time.Unix(0, 0).Add(v.now), Uptime: v.now} },
	}))
	record := must[*store.Store](t)(store.Open(t.Context(), t.TempDir(), 1))
	t.Cleanup(func() { _, _ = v.governor.Close(), record.Close() })
	v.Minds = must[*minds.Minds](t)(minds.New(minds.Config{
		Pack: towns.Grokbox(), Governor: v.governor, Routes: minds.Routes{{}: "grok"},
		Providers: []*provider.Client{providertest.InMemory(mindstest.Actor).Client("grok", provider.Settings{})},
	}))
	err := daemon.Simulate(t.Context(), daemon.Simulation{
		Pack: towns.Grokbox(), Store: record, Minds: v, Days: int(span / townDay),
		Recorded: func(_ world.Tick, events []world.Event) error {
			requireOneVoice(t, events)
			heard := world.Only(linesOf(events), func(e world.Event) bool { return v.watchedAt(sinceOpening(e.Tick)) })
			v.heard, v.heardModel = v.heard+len(heard), v.heardModel+len(fromModel(heard))
			return nil
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range caps.InForce(nil) {
		if c.Limit != budget.NoCap && v.mostSpent[c.Window] > c.Limit {
			t.Errorf("the %s cap of %s was crossed, at %s", c.Window, c.Limit, v.mostSpent[c.Window])
		}
	}
	return v
}

func TestASmallBudgetIsSavedForAVisit(t *testing.T) {
	soakOnly(t)
	v := visitFor(t, 2*time.Hour, budget.Caps{Day: new(150 * money.Cent)}, []visit{{100 * time.Minute, 2 * time.Hour}})
	if v.share() < 0.95 {
		t.Errorf("the visitor heard the model in %d of %d lines", v.heardModel, v.heard)
	}
	// The first few calls go out before the town's appetite is known.
	if spoken := v.upkeep[world.CueTalk] + v.upkeep[world.CueMutter]; spoken > 5 || v.upkeep[world.CueReflect] < 5 || v.upkeep[world.CuePlan] > 8 {
		t.Errorf("unwatched, the model had %v", v.upkeep)
	}
	used := must[budget.Usage](t)(v.governor.Usage(budget.Day, 1))
	if used.PerDay > 150*money.Cent || used.PerMonth != 30*used.PerDay {
		t.Errorf("the projections are %s a day and %s a month", used.PerDay, used.PerMonth)
	}
}

func TestTheDefaultCapsKeepAnUnwatchedTownThinking(t *testing.T) {
	soakOnly(t)
	v := visitFor(t, 3*townDay, budget.Caps{}, nil)
	if status := must[budget.Status](t)(v.governor.Status()); status.Saving || status.Calls < 130 || v.Source() != world.FromModel {
		t.Errorf("%+v", status)
	}
}

func TestACapThatRunsOutSplitsNoTalk(t *testing.T) {
	soakOnly(t)
	v := visitFor(t, 4*townDay, budget.Caps{Day: new(6 * money.Cent)}, []visit{{0, realDay}})
	if v.heardModel < 50 || v.share() > 0.8 || v.Source() == world.FromModel {
		t.Errorf("viewers heard the model in %d of %d lines, and the header says %s", v.heardModel, v.heard, v.Source())
	}
}

// BenchmarkVisits runs 30 real days on a virtual clock, under one small cap.
func BenchmarkVisits(b *testing.B) {
	const days, evening = 30, 19 * time.Hour
	evenings := []visit{{9*realDay + evening, 9*realDay + evening + 4*time.Hour}, {23*realDay + evening, 23*realDay + evening + 4*time.Hour}}
	for name, run := range map[string]struct {
		caps   budget.Caps
		visits []visit
	}{
		"month=20": {budget.Caps{Month: new(20 * money.Dollar)}, append(dailyVisits(1, days), evenings...)},
		"day=0.66": {budget.Caps{Day: new(66 * money.Cent)}, dailyVisits(2, days)},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				v := visitFor(b, days*realDay, run.caps, run.visits)
				b.ReportMetric(100*v.share(), "%-heard-from-model")
				b.ReportMetric(v.governor.Spent().USD(), "USD")
				b.ReportMetric(v.mostSpent[budget.Day].USD(), "USD/dearest-day")
				b.ReportMetric(float64(v.upkeep[world.CueReflect])/days, "unwatched-reflections/day")
				if v.share() < 0.95 {
					b.Error("the target is 95%")
				}
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}
