package minds_test

import (
	"testing"
	"time"

	"grokbox/minds/provider"
	"grokbox/minds/provider/providertest"
	"grokbox/world"
	"grokbox/world/rules"
	"grokbox/world/worldtest"
)

const benchDays = 20

// appetite is what a town's calls add up to.
type appetite struct {
	callsPerDay   float64
	perBot        float64 // tokens in a town day: schema, prompt and output
	hungriestBot  float64
	prefixShare   float64 // of the input
	dollarsAnHour float64 // a real hour, at the provider's prices
}

func appetiteOf(calls []providertest.Call, prices provider.Prices, days int) appetite {
	// A new town opens late in its first day.
	lived := float64(world.DayStart(days+1)-world.Opening) / float64(world.TicksPerDay)
	daysAnHour := float64(time.Hour) / float64(time.Duration(world.TicksPerDay)*world.TickLength)
	var sum provider.Usage
	var hungriest int
	byBot := map[string]int{}
	for _, call := range calls {
		u := call.Usage
		sum.Input, sum.Cached, sum.Output = sum.Input+u.Input, sum.Cached+u.Cached, sum.Output+u.Output
		byBot[call.CacheKey] += u.Input + u.Output
		hungriest = max(hungriest, byBot[call.CacheKey])
	}
	return appetite{
		callsPerDay:   float64(len(calls)) / lived,
		perBot:        float64(sum.Input+sum.Output) / lived / float64(len(worldtest.Four)),
		hungriestBot:  float64(hungriest) / lived,
		prefixShare:   float64(sum.Cached) / float64(sum.Input),
		dollarsAnHour: prices.Cost(sum).USD() / lived * daysAnHour,
	}
}

// BenchmarkTokens measures what a town on grok-4.3 would use, with every turn the model's.
func BenchmarkTokens(b *testing.B) {
	var got appetite
	for b.Loop() {
		r := newLabRig(b, actor)
		requireAllFromModel(b, simulate(b, r, 1, benchDays, rules.Settings{}))
		got = appetiteOf(r.server.Calls(), r.config.Providers[0].Prices, benchDays)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(got.callsPerDay, "calls/day")
	b.ReportMetric(got.perBot, "tokens/bot/day")
	b.ReportMetric(got.hungriestBot, "tokens/busiest-bot/day")
	b.ReportMetric(100*got.prefixShare, "%-input-in-prefix")
	b.ReportMetric(got.dollarsAnHour, "USD/real-hour")
}

func requireAllFromModel(t testing.TB, events []world.Event) {
	t.Helper()
	for _, e := range events {
		if source := sourceOf(e); source != "" && source != world.FromModel {
			t.Fatalf("a %s of %s on day %d at %s is from %s", e.Kind, e.Who, e.Tick.Day(), e.Tick.Clock(), source)
		}
	}
}

// sourceOf returns the source of the turn that an event records, or "".
func sourceOf(e world.Event) world.Source {
	switch {
	case e.Line != nil:
		return e.Line.Source
	case e.Thought != nil:
		return e.Thought.Source
	case e.Reflection != nil:
		return e.Reflection.Source
	}
	return ""
}
