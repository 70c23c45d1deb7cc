package budget_test

import (
	"context"
	"testing"
	"time"

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/minds/money"
	"grokbox/minds/provider"
	"grokbox/minds/provider/providertest"
	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/store"
	"grokbox/world/towns"
)

// firstHour is the town days in which a town spends what it had saved, and then waits for that to leave the window.
const firstHour = 12

// clocked are real minds whose governor runs on the simulated town's time.
type clocked struct {
	*minds.Minds
	rig  *rig
	tick world.Tick

	modelTurns map[int]int // by day
	asked, got map[string]int
}

func (c *clocked) Think(ctx context.Context, cue world.Cue) world.Turn {
	c.rig.pass(time.Duration(cue.Tick-c.tick) * world.TickLength)
	c.tick = cue.Tick
	turn, sort := c.Minds.Think(ctx, cue), string(cue.Kind)
	if len(cue.Heard) > 0 {
		sort = "reply"
	} else if cue.Kind == world.CueTalk && cue.Subject.Topic == world.AboutRumor {
		sort = "rumor"
	}
	if cue.Tick.Day() <= firstHour {
		return turn
	}
	if c.asked[sort]++; turn.Source == world.FromModel {
		c.got[sort]++
		c.modelTurns[cue.Tick.Day()]++
	}
	return turn
}

func (c *clocked) served(sort string) float64 { return float64(c.got[sort]) / float64(c.asked[sort]) }

func simulate(t *testing.T, config budget.Config, days int) *clocked {
	r, service := newRig(t, config), providertest.New(nil)
	defer service.Close()
	m, err := minds.New(minds.Config{
		Pack: towns.Grokbox(), Providers: []*provider.Client{service.Client("grok", provider.Settings{})}, Routes: minds.Routes{{}: "grok"}, Governor: r.Governor,
	})
	r.must(err)
	town, err := store.Open(t.Context(), t.TempDir(), 1)
	r.must(err)
	c := &clocked{Minds: m, rig: r, modelTurns: map[int]int{}, asked: map[string]int{}, got: map[string]int{}}
	r.must(daemon.Simulate(t.Context(), daemon.Simulation{Pack: towns.Grokbox(), Store: town, Minds: c, Days: days}))
	r.must(town.Close())
	return c
}

func TestARealTownOnHalfOfItsDemand(t *testing.T) {
	const demandDays = 2
	unheld := simulate(t, budget.Config{}, demandDays)
	equal(t, "calls refused under the default caps", unheld.rig.status().Refused, 0)
	hourly := unheld.rig.Spent() * money.Amount(time.Hour/world.TickLength) / money.Amount(unheld.tick-world.Opening)

	days := firstHour + soak(5, 300)
	held := simulate(t, hourCap(hourly/2), days)
	for day := firstHour + 1; day <= days; day++ {
		if held.modelTurns[day] < 4 {
			t.Errorf("day %d had %d model turns", day, held.modelTurns[day])
		}
	}
	reflections, rumor, talk := held.served("reflect"), held.served("rumor"), held.served("talk")
	t.Logf("demand %s an hour; served %.2f of reflections, %.2f of rumor talk, %.2f of other talk", hourly, reflections, rumor, talk)
	if reflections < 0.95 || rumor < 0.8 || talk >= rumor {
		t.Error("reflections and rumor talk were not the last to go")
	}
}
