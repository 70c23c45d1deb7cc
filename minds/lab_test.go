package minds_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/minds/provider/providertest"
	"grokbox/world"
	"grokbox/world/worldtest"
)

func TestALabRunWaitsOutAFaultOrStops(t *testing.T) {
	type answers = []providertest.Answer
	const cues = 20
	junk := providertest.Answer{Text: "{}"}
	for name, c := range map[string]struct {
		faults                  answers // and then the service is well
		calls, turns, fallbacks int
		waited                  time.Duration
		stop                    string
	}{
		"four 429s":       {slices.Repeat(answers{providertest.RateLimited}, 4), 24, cues, 0, 3750 * time.Millisecond, ""},
		"a rest":          {answers{{Status: 429, RetryAfter: "300"}}, 21, cues, 0, 5 * time.Minute, ""},
		"a day's rest":    {answers{{Status: 429, RetryAfter: "86400"}}, 1, 0, 0, 0, "24h"},
		"a long outage":   {slices.Repeat(answers{providertest.Down}, 50), 9, 0, 0, 63750 * time.Millisecond, "server down"},
		"a bad key":       {answers{providertest.BadKey}, 1, 0, 0, 0, "bad key"},
		"no credit later": {answers{{}, providertest.NoCredit}, 2, 1, 0, 0, "no credit"},
		"some junk":       {slices.Repeat(answers{junk}, 11), 20, cues, 11, 0, ""},
		"only junk":       {slices.Repeat(answers{junk}, 50), 12, 11, 11, 0, "12 of grok's turns in a row"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newLabRig(t, inTurn(append(c.faults, providertest.Answer{})...))
			var waited time.Duration
			lab := minds.Lab{Minds: r.Minds, Pause: func(_ context.Context, d time.Duration, _ error) error {
				waited += d
				return nil
			}}
			var turns, fallbacks int
			var stop string
			for ; turns < cues; turns++ {
				turn, err := lab.Ask(t.Context(), cueFor(world.CueTalk, worldtest.Spark, turns))
				if err != nil {
					stop = err.Error()
					break
				}
				if turn.Source == world.FromFallback {
					fallbacks++
				}
			}
			if calls := len(r.server.Calls()); calls != c.calls || turns != c.turns || fallbacks != c.fallbacks || waited != c.waited || !strings.Contains(stop, c.stop) {
				t.Errorf("%d calls, %d turns, %d fallbacks and %s of waiting; stopped by %q", calls, turns, fallbacks, waited, stop)
			}
		})
	}
}

func TestALiveTownLeavesARateLimitedServiceAloneAndPaysNothing(t *testing.T) {
	now := budget.Instant{Boot: "only"}
	limited := providertest.Answer{Status: 200, Body: `{"error":{"code":429}}`, RetryAfter: "300"}
	r := newRig(t, inTurn(limited, providertest.Answer{}), budget.Config{Clock: func() budget.Instant { return now }})
	for id, uptime := range []time.Duration{0, 2 * time.Second, 299 * time.Second} {
		now.Uptime = uptime
		r.Think(t.Context(), cueFor(world.CueTalk, worldtest.Spark, id))
	}
	if calls, spent := len(r.server.Calls()), r.status(t).Total; calls != 1 || spent != 0 {
		t.Errorf("%d calls cost %s", calls, spent)
	}
	now.Uptime = 300 * time.Second
	if turn := r.Think(t.Context(), cueFor(world.CueTalk, worldtest.Spark, 3)); turn.Source != world.FromModel {
		t.Errorf("after the rest, the turn is from %s", turn.Source)
	}
}
