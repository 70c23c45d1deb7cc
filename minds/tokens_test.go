package minds_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"grokbox/minds/money"
	"grokbox/minds/provider/providertest"
	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

const benchDays = 20

// appetite is what a town's calls add up to.
type appetite struct {
	callsPerDay     float64
	perPerson       float64 // tokens in a town day: schema, prompt and output
	hungriest       float64
	cachedShare     float64 // of the input
	dollarsAnHour   float64 // a real hour, at the provider's prices
	dollarsUncached float64
}

func appetiteOf(calls []providertest.Call, prices money.Prices, days int) appetite {
	// A new town opens late in its first day.
	lived := float64(world.DayStart(days+1)-world.Opening) / float64(world.TicksPerDay)
	daysAnHour := float64(time.Hour) / float64(time.Duration(world.TicksPerDay)*world.TickLength)
	var sum money.Tokens
	var hungriest int
	byPerson := map[string]int{}
	for _, call := range calls {
		u := call.Usage
		sum.Input, sum.Cached, sum.Output = sum.Input+u.Input, sum.Cached+u.Cached, sum.Output+u.Output
		byPerson[call.CacheKey] += u.Input + u.Output
		hungriest = max(hungriest, byPerson[call.CacheKey])
	}
	return appetite{
		callsPerDay:     float64(len(calls)) / lived,
		perPerson:       float64(sum.Input+sum.Output) / lived / float64(len(byPerson)),
		hungriest:       float64(hungriest) / lived,
		cachedShare:     float64(sum.Cached) / float64(sum.Input),
		dollarsAnHour:   prices.Cost(sum).USD() / lived * daysAnHour,
		dollarsUncached: prices.Cost(money.Tokens{Input: sum.Input, Output: sum.Output}).USD() / lived * daysAnHour,
	}
}

// The targets for tokens.
const (
	mostPerPerson   = 12_000
	mostAnHour      = 0.33
	mostAnHourCold  = 0.62
	leastLinesDaily = 40 // so that they are not met by talking less
)

// sprawl is a pack as an import may make it: 25 people with long stories, among 56 places with long names.
func sprawl(t testing.TB) *pack.Pack {
	var toml, plan strings.Builder
	toml.WriteString(strings.ReplaceAll(worldtest.TOML(world.MaxStage), "Has lived by the water for years.",
		strings.Repeat("Has lived by the water for years, and is writing a long book about it. ", 12)))
	fmt.Fprintf(&plan, "layout = %q\n", strings.Repeat(strings.Repeat(".", 64)+"\n", 56))
	for n := range 56 {
		doing := map[int]string{27: "doing = 'gather'", 28: "doing = 'eat'"}[n]
		fmt.Fprintf(&plan, "[[places]]\nkey = 'old-harbour-supply-store-%d'\narea = [%d, %d, %d, %d]\n%s\n", n, n%8*8, n/8*8, n%8*8+6, n/8*8+6, doing)
	}
	return worldtest.Pack(t, toml.String(), pack.File{Name: "map.toml", Text: plan.String()})
}

// hunger runs a pack with every turn the model's.
func hunger(t testing.TB, p *pack.Pack, days int) (_ appetite, linesPerDay float64) {
	s := newSociety(t, actor)
	events, calls := s.live(t, p, days)
	requireAllFromModel(t, events)
	got := appetiteOf(calls, s.config.Providers[0].Prices, days)
	return got, float64(len(linesOf(events))) * got.callsPerDay / float64(len(calls))
}

func linesOf(events []world.Event) []world.Event {
	return world.Only(events, func(e world.Event) bool { return e.Kind == world.KindSay })
}

func TestALargePackIsNoHungrier(t *testing.T) {
	t.Parallel()
	if got, _ := hunger(t, sprawl(t), 2); got.perPerson > mostPerPerson {
		t.Errorf("%+v", got)
	}
}

// BenchmarkTokens measures what a town on grok-4.3 would use.
func BenchmarkTokens(b *testing.B) {
	for _, p := range []*pack.Pack{towns.Grokbox(), sprawl(b)} {
		b.Run(fmt.Sprint(len(p.Cast()), "-people"), func(b *testing.B) {
			for b.Loop() {
				got, lines := hunger(b, p, benchDays)
				b.ReportMetric(got.callsPerDay, "calls/day")
				b.ReportMetric(lines, "lines/day")
				b.ReportMetric(got.perPerson, "tokens/person/day")
				b.ReportMetric(got.hungriest, "tokens/busiest/day")
				b.ReportMetric(100*got.cachedShare, "%-input-cached")
				b.ReportMetric(got.dollarsAnHour, "USD/real-hour")
				b.ReportMetric(got.dollarsUncached, "USD/uncached-hour")
				original := len(p.Cast()) == 4
				if got.perPerson > mostPerPerson || original && (got.dollarsAnHour > mostAnHour || got.dollarsUncached > mostAnHourCold || lines < leastLinesDaily) {
					b.Errorf("a target is missed: %+v, with %.0f lines a day", got, lines)
				}
			}
			b.ReportMetric(0, "ns/op")
		})
	}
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
