package rules_test

import (
	"slices"
	"testing"

	"grokbox/world"
	"grokbox/world/rules"
	"grokbox/world/worldtest"
)

func skies(r *run) []world.Event {
	return world.Only(r.events, func(e world.Event) bool { return e.Kind == world.KindSky })
}

func TestATownOpensFairAndGreenAndItsWeatherComesInSpells(t *testing.T) {
	t.Parallel()
	for seed := range uint64(20) {
		r := newRun(seed, nil)
		if r.step(); !slices.Contains([]world.Sky{{Season: world.Spring}, {Season: world.Summer}}, r.State().Sky) {
			t.Errorf("seed %d opens in %v", seed, r.State().Sky)
		}
	}
	r := newRun(3, nil).throughDay(115)
	changes := skies(r)
	for i, e := range changes[1:] {
		if before := changes[i]; e.Sky.Season == before.Sky.Season && e.Sky.Weather == world.Fair && e.Tick-before.Tick < 7*world.TicksPerHour {
			t.Errorf("day %d: %s lasted from %s to %s", e.Tick.Day(), before.Sky.Weather, before.Tick.Clock(), e.Tick.Clock())
		}
		if e.Sky.Weather == world.Snow && e.Sky.Season != world.Winter {
			t.Errorf("snow in %s", e.Sky.Season)
		}
	}
	first, _ := world.Find(changes, func(e world.Event) bool { return e.Sky.Weather != world.Fair })
	had := r.State().Weathered
	if firsts := r.beats(world.BeatFirstSky); first.Sky.Weather != world.Rain || first.Tick.Day() < 7 || len(had) < 8 || len(firsts) != len(had)-1 {
		t.Errorf("first came %v on day %d; the town has had %v, with %d firsts", first.Sky, first.Tick.Day(), had, len(firsts))
	}
}

func TestAPackSetsItsClimateOrHasNone(t *testing.T) {
	t.Parallel()
	under := func(climate string) *run {
		return (&run{Town: rules.New(worldtest.Pack(t, worldtest.TOML(4)+"\n[climate]\n"+climate), 1, rules.Settings{})}).throughDay(8)
	}
	if changes := skies(under("seasons = []")); len(changes) > 0 {
		t.Errorf("a town with no seasons had %v", changes[0].Sky)
	}
	r := under("seasons = ['autumn']\nfair_days = 0\nodds.autumn = { storm = 100 }")
	var state world.State
	sheltered := 0
	for _, e := range r.events {
		state.Apply(&e)
		if e.Kind == world.KindBody && e.Body.Doing == world.Gathering {
			indoors := state.Site(e.Body.Place).Indoors
			if indoors {
				sheltered++
			}
			if !indoors && state.Sky.Weather == world.Storm && state.Person(e.Who).Body.Walk.Start == e.Tick && e.Body.With == world.Nobody {
				t.Errorf("day %d %s: %s sets out to stand in a storm", e.Tick.Day(), e.Tick.Clock(), e.Who)
			}
		}
	}
	if !slices.Equal(state.Weathered, []world.Tag{"autumn", "storm"}) || sheltered == 0 || len(r.beats(world.BeatFirstSky)) > 0 {
		t.Errorf("had %v, with %d gatherings indoors", state.Weathered, sheltered)
	}
}
