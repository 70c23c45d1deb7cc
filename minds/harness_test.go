package minds_test

import (
	"path/filepath"
	"testing"

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/minds/cache"
	"grokbox/minds/money"
	"grokbox/minds/provider"
	"grokbox/minds/provider/providertest"
	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/rules"
	"grokbox/world/store"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

// rig is the real pipeline in front of a loopback service. Every cue is routed to "grok";
// "deep" and "ollama" are there to be routed to.
type rig struct {
	*minds.Minds
	server   *providertest.Server
	governor *budget.Governor
	config   minds.Config
}

// newRig has a live town's governor.
func newRig(t testing.TB, model providertest.Model, limits budget.Config) *rig {
	t.Helper()
	limits.TierGate = max(limits.TierGate, money.Standard)
	return wire(t, model, must[*budget.Governor](t)(budget.Open(t.TempDir(), limits)))
}

// newLabRig has a lab's governor, which lets a town run at full speed.
func newLabRig(t testing.TB, model providertest.Model) *rig {
	t.Helper()
	return wire(t, model, labGovernor(t))
}

func labGovernor(t testing.TB) *budget.Governor {
	return must[*budget.Governor](t)(budget.OpenLab(t.TempDir(), 100*money.Dollar, budget.Config{TierGate: money.Deep}))
}

func wire(t testing.TB, model providertest.Model, governor *budget.Governor) *rig {
	r := &rig{server: providertest.New(model), governor: governor}
	replies := must[*cache.Cache](t)(cache.Open(filepath.Join(t.TempDir(), cache.FileName), cache.DefaultSize))
	t.Cleanup(func() {
		r.server.Close()
		_, _ = governor.Close(), replies.Close()
	})
	r.config = minds.Config{
		Pack: towns.Grokbox(), Providers: []*provider.Client{
			r.server.Client("grok", provider.Settings{}),
			r.server.Client("deep", provider.Settings{Preset: "grok", Model: "grok-4.7"}),
			r.server.Client("ollama", provider.Settings{}),
		},
		Routes: minds.Routes{{}: "grok"}, Governor: governor, Cache: replies,
	}
	r.restart(t)
	return r
}

// restart makes new minds from the rig's config.
func (r *rig) restart(t testing.TB) { r.Minds = must[*minds.Minds](t)(minds.New(r.config)) }

func (r *rig) route(t testing.TB, route, name string) {
	t.Helper()
	if _, err := r.SetRoute("ann", must[minds.Route](t)(minds.ParseRoute(route)), name); err != nil {
		t.Fatal(err)
	}
}

func (r *rig) status(t testing.TB) budget.Status { return must[budget.Status](t)(r.governor.Status()) }

// simulate runs a new town and returns all that happened in it.
func simulate(t testing.TB, m daemon.Minds, seed uint64, days int, settings rules.Settings) []world.Event {
	t.Helper()
	town := must[*store.Store](t)(store.Open(t.Context(), t.TempDir(), seed))
	defer func() { _ = town.Close() }()
	var all []world.Event
	err := daemon.Simulate(t.Context(), daemon.Simulation{
		Pack: towns.Grokbox(), Store: town, Minds: m, Days: days, Settings: settings,
		Recorded: func(_ world.Tick, events []world.Event) error {
			all = append(all, events...)
			return nil
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// cueFor returns a small cue of any kind. Cues with different ids are different moments.
func cueFor(kind world.CueKind, who world.Key, id int) world.Cue {
	cue := world.Cue{
		ID: world.ID(id), Kind: kind, Who: who, Tick: world.Opening + world.Tick(id), Seed: uint64(id),
		Place: "square", Mood: world.Calm,
		Memories: []world.Memory{{ID: 7, Circle: worldtest.Four, Text: "The well was dry at noon."}},
	}
	if kind == world.CueTalk || kind == world.CueScene {
		cue.To = worldtest.Four.Without(who).First()
		cue.Talk, cue.Present = 1, world.Group{cue.To}
	}
	return worldtest.Introduce(cue, world.Bond{})
}

func must[T any](t testing.TB) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

var everyKind = []world.CueKind{
	world.CueTalk, world.CueScene, world.CueMutter, world.CuePlan,
	world.CueReach, world.CueSeed, world.CueReflect, world.CueInterview,
}
