package minds_test

import (
	"slices"
	"strings"
	"testing"

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/world"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

func TestTheNarrowestRouteWins(t *testing.T) {
	routes := minds.Routes{}
	for text, name := range map[string]string{
		"all": "a", "reflect": "b", "talk": "c", "Glitch": minds.Offline, "root.reflect": "d", "bolt.review": "e",
	} {
		route := must[minds.Route](t)(minds.ParseRoute(text))
		if routes[route] = name; !strings.EqualFold(route.String(), text) {
			t.Errorf("%q reads back as %q", text, route)
		}
	}
	for text, want := range map[string]string{
		"spark.plan": "a", "spark.reflect": "b", "spark.talk": "c", "spark.scene": "c", "spark.mutter": "c",
		"glitch.reflect": minds.Offline, "root.reflect": "d", "bolt.review": "e", "spark.review": minds.Offline,
	} {
		if route := must[minds.Route](t)(minds.ParseRoute(text)); routes.Provider(route.Who, route.Kind) != want {
			t.Errorf("%s goes to %s, want %s", text, routes.Provider(route.Who, route.Kind), want)
		}
	}
	if got := routes.Providers(); !slices.Equal(got, []string{"a", "b", "c", "d", "e"}) {
		t.Errorf("in use: %v", got)
	}
}

func TestBadRoutesNameTheChoices(t *testing.T) {
	for _, text := range []string{"", "spark.bolt", "talk.plan", "spark."} {
		if _, err := minds.ParseRoute(text); err == nil || !strings.Contains(err.Error(), "NAME.reflect") {
			t.Errorf("%q: %v", text, err)
		}
	}
	if _, err := newLabRig(t, nil).SetRoute("ann", minds.Route{Who: "sparky"}, minds.Offline); err == nil || !strings.Contains(err.Error(), "did you mean spark?") {
		t.Errorf("somebody who is not there: %v", err)
	}
	if _, err := minds.New(minds.Config{Pack: towns.Grokbox(), Routes: minds.Routes{{}: "grok"}}); err == nil || !strings.Contains(err.Error(), "one of offline") {
		t.Errorf("a provider that is not there: %v", err)
	}
}

func TestANewRouteChangesNothingAboutWhoABotIs(t *testing.T) {
	r, cue := newRig(t, nil, budget.Config{}), cueFor(world.CueTalk, worldtest.Spark, 1)
	r.Think(t.Context(), cue)
	r.route(t, "spark", "ollama")
	cue.ID++
	r.Think(t.Context(), cue)
	calls := r.server.Calls()
	a, b := calls[0], calls[1]
	if a.Model == b.Model || a.Prefix != b.Prefix || a.Prompt != b.Prompt || a.Temperature != b.Temperature || b.Header.Get("Authorization") != "" {
		t.Errorf("before: %s\nafter: %s", a.Body, b.Body)
	}
	r.route(t, "all", minds.Offline)
	if turn := r.Think(t.Context(), cue); turn.Source != world.FromOffline || r.Source() != world.FromOffline {
		t.Errorf("routed offline: %+v", turn)
	}
}
