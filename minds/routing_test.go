package minds_test

import (
	"errors"
	"strings"
	"testing"

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/world"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

func TestAnOperatorsRouteOutlastsARestart(t *testing.T) {
	onGrok, reflect := minds.Routes{{}: "grok"}, minds.Route{Kind: world.CueReflect}
	for name, c := range map[string]struct {
		orders   string
		file     minds.Routes
		overrule bool
		want     string // for Glitch
	}{
		"offline":                        {"all=offline", onGrok, false, "offline"},
		"a dearer provider":              {"reflect=deep", onGrok, false, "grok reflect:deep"},
		"over routes that the file adds": {"all=offline", minds.Routes{{}: "grok", reflect: "deep"}, false, "offline"},
		"the cheaper after an edit":      {"all=grok", minds.Routes{{}: "deep", reflect: "ollama"}, false, "grok reflect:ollama"},
		"not if the file goes missing":   {"all=deep", nil, false, "offline"},
		"not if overruled":               {"all=deep", onGrok, true, "grok"},
		"a reviewer, whatever is edited": {"review=ollama", minds.Routes{{}: "deep"}, false, "deep review:ollama"},
		"a narrower one set later":       {"all=offline glitch.plan=grok", onGrok, false, "offline plan:grok"},
		"not under a wider one":          {"glitch.plan=deep all=offline", onGrok, false, "offline"},
		"until it is handed back":        {"glitch=offline plan=deep all=file", onGrok, false, "grok"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newLabRig(t, nil)
			for order := range strings.FieldsSeq(c.orders) {
				cues, provider, _ := strings.Cut(order, "=")
				r.route(t, cues, provider)
			}
			r.config.Routes, r.config.Overrule = c.file, c.overrule
			r.restart(t)
			if got := r.Health(worldtest.Glitch).Route; got != c.want {
				t.Errorf("the route is %q, want %q", got, c.want)
			}
			if r.route(t, "all", "deep"); r.InUse()[0] != "deep" {
				t.Errorf("a new order left %v in use", r.InUse())
			}
		})
	}
}

func TestAPartOfAnOperatorsRouteCannotBeHandedBack(t *testing.T) {
	r := newLabRig(t, nil)
	r.route(t, "all", minds.Offline)
	if _, err := r.SetRoute("ann", minds.Route{Who: worldtest.Glitch}, minds.File); !errors.Is(err, minds.ErrRoute) || len(r.InUse()) > 0 {
		t.Errorf("got %v, with %v in use", err, r.InUse())
	}
}

func TestARouteToAProviderThatIsGoneCallsNobody(t *testing.T) {
	for _, cues := range []string{"all", "review"} {
		r := newLabRig(t, nil)
		r.route(t, cues, "ollama")
		r.config.Providers = r.config.Providers[:2]
		r.restart(t)
		turn := r.Think(t.Context(), cueFor(world.CueTalk, worldtest.Spark, 1))
		if why := r.Health(worldtest.Spark).LastError; turn.Source != world.FromFallback || len(r.server.Calls()) > 0 || !strings.Contains(why, "ollama") {
			t.Errorf("%s: a %s turn after %d calls: %s", cues, turn.Source, len(r.server.Calls()), why)
		}
	}
}

func TestARouteSetWhileTheTownWasStartingHolds(t *testing.T) {
	r := newRig(t, nil, budget.Config{})
	command := must[*minds.Minds](t)(minds.New(minds.Config{Pack: towns.Grokbox(), Governor: r.governor}))
	must[string](t)(command.SetRoute("host", minds.Route{}, minds.Offline))
	if turn := r.Think(t.Context(), cueFor(world.CueTalk, worldtest.Spark, 1)); turn.Source != world.FromOffline {
		t.Errorf("the turn is from %s", turn.Source)
	}
}
