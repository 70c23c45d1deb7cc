package minds_test

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"grokbox/minds/budget"
	"grokbox/minds/provider/providertest"
	"grokbox/world"
	"grokbox/world/worldtest"
)

// trial is a rig whose governor's clock moves only when told to.
type trial struct {
	*rig
	t       *testing.T
	elapsed atomic.Int64
	cues    int
}

func newTrial(t *testing.T, model providertest.Model) *trial {
	tr := &trial{t: t}
	tr.rig = newRig(t, model, budget.Config{Clock: func() budget.Instant {
		elapsed := time.Duration(tr.elapsed.Load())
		return budget.Instant{Wall: time.Unix(1e9, 0).Add(elapsed), Boot: "test", Uptime: elapsed}
	}})
	return tr
}

func (tr *trial) wait(d time.Duration) { tr.elapsed.Add(int64(d)) }

// ask gives the minds n new cues, each changed by change, and returns the last turn's source.
func (tr *trial) ask(n int, kind world.CueKind, change func(*world.Cue)) (source world.Source) {
	for range n {
		tr.cues++
		cue := cueFor(kind, worldtest.Spark, tr.cues)
		if change != nil {
			change(&cue)
		}
		source = tr.Think(tr.t.Context(), cue).Source
	}
	return source
}

func (tr *trial) requireRefusedBy(breaker budget.Reason, source world.Source) {
	tr.t.Helper()
	if refusals := tr.status(tr.t).Refusals; source != world.FromFallback || refusals[breaker] == 0 {
		tr.t.Fatalf("the turn is from %s; refusals: %v", source, refusals)
	}
}

func sameMoment(cue *world.Cue) { cue.Tick, cue.Seed = 1, 1 }

func TestDuplicateInferenceTrips(t *testing.T) {
	var tr *trial
	twin := make(chan world.Source, 1)
	tr = newTrial(t, func(ctx context.Context, _ providertest.Call) providertest.Answer {
		cue := cueFor(world.CueTalk, worldtest.Spark, 99)
		sameMoment(&cue)
		twin <- tr.Think(ctx, cue).Source
		return providertest.Answer{}
	})
	tr.ask(1, world.CueTalk, sameMoment)
	tr.requireRefusedBy(budget.DuplicateInference, <-twin)
}

func TestSameCueRecursionTrips(t *testing.T) {
	tr := newTrial(t, nil)
	cue := cueFor(world.CueTalk, worldtest.Spark, 1)
	tr.requireRefusedBy(budget.CueRecursion, tr.ThinkInCircles(t.Context(), cue).Source)
}

func TestCueExplosionTrips(t *testing.T) {
	tr := newTrial(t, nil)
	tr.route(t, "all", "ollama")
	tr.requireRefusedBy(budget.CueExplosion, tr.ask(250, world.CuePlan, nil))
}

func TestExcessiveRetriesTrips(t *testing.T) {
	var calls atomic.Int64
	tr := newTrial(t, func(context.Context, providertest.Call) providertest.Answer {
		if calls.Add(1)%2 == 1 {
			return providertest.Answer{Text: "Zzz."}
		}
		return providertest.Answer{}
	})
	tr.requireRefusedBy(budget.ExcessiveRetries, tr.ask(9, world.CueReflect, nil))
}

func TestProviderFailureStopsProbesAndRecovers(t *testing.T) {
	down := providertest.Down
	tr := newTrial(t, inTurn(down, down, down, down, providertest.Answer{}))
	tr.requireRefusedBy(budget.ProviderFailure, tr.ask(10, world.CueTalk, nil))
	if health := tr.Health(worldtest.Spark); !strings.Contains(health.LastError, "server down") || health.Refused {
		t.Errorf("the first cause is hidden: %+v", health)
	}
	tr.wait(time.Minute)
	if source := tr.ask(2, world.CueTalk, nil); source != world.FromModel || len(tr.server.Calls()) != 6 {
		t.Errorf("after a rest: %s, %d calls", source, len(tr.server.Calls()))
	}
}

func TestSpeakerFanOutTrips(t *testing.T) {
	tr := newTrial(t, nil)
	tr.requireRefusedBy(budget.SpeakerFanOut, tr.ask(1, world.CueScene, func(cue *world.Cue) { cue.Present = worldtest.Four.Without(cue.Who) }))
}

func TestCacheThrashTrips(t *testing.T) {
	tr := newTrial(t, nil)
	_ = tr.config.Cache.Close() // from now on it loses every reply
	var source world.Source
	for range 6 {
		tr.wait(61 * time.Second)
		source = tr.ask(1, world.CueTalk, sameMoment)
	}
	tr.requireRefusedBy(budget.CacheThrash, source)
}

func TestContextExplosionBlocksUntilReset(t *testing.T) {
	tr := newTrial(t, nil)
	tr.ask(1, world.CueInterview, func(cue *world.Cue) { cue.Question = strings.Repeat("Why? ", 10_000) })
	tr.requireBlockedUntilReset(budget.ContextExplosion)
}

func TestPremiumEscalationBlocksUntilReset(t *testing.T) {
	tr := newTrial(t, nil)
	tr.route(t, "reflect", "deep")
	tr.ask(3, world.CueReflect, nil)
	tr.requireBlockedUntilReset(budget.PremiumEscalation)
}

func (tr *trial) requireBlockedUntilReset(breaker budget.Reason) {
	tr.t.Helper()
	tr.wait(time.Hour)
	tr.requireRefusedBy(breaker, tr.ask(1, world.CueTalk, nil))
	err := tr.governor.Reset("test", breaker)
	if source := tr.ask(1, world.CueTalk, nil); err != nil || source != world.FromModel || len(tr.server.Calls()) != 1 {
		tr.t.Errorf("after a reset: %s, %v, %d calls", source, err, len(tr.server.Calls()))
	}
}
