package minds_test

import (
	"context"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"grokbox/minds/budget"
	"grokbox/minds/mindstest"
	"grokbox/minds/provider/providertest"
	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/pack"
	"grokbox/world/store"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

var (
	speakersHere = regexp.MustCompile(`(?m)^Here: (.*)\.$`)
	dayAndTime   = regexp.MustCompile(`(?m)^Day \d+, \d\d:\d\d`)
)

var actor, playwright = mindstest.Actor, mindstest.Playwright

// society is a stored town on the HTTP route.
type society struct {
	*rig
	store *store.Store
}

func newSociety(t testing.TB, model providertest.Model) society {
	s := society{newLabRig(t, model), must[*store.Store](t)(store.Open(t.Context(), t.TempDir(), 1))}
	t.Cleanup(func() { _ = s.store.Close() })
	s.config.Directory = s.store
	return s
}

// live runs a pack for some days, and returns what happened and the calls that it took.
func (s society) live(t testing.TB, p *pack.Pack, days int) (events []world.Event, calls []providertest.Call) {
	t.Helper()
	s.config.Pack = p
	s.restart(t)
	before := len(s.server.Calls())
	err := daemon.Simulate(t.Context(), daemon.Simulation{Pack: p, Store: s.store, Minds: s.rig, Days: days, Recorded: func(_ world.Tick, some []world.Event) error {
		events = append(events, some...)
		return nil
	}})
	if err != nil {
		t.Fatal(err)
	}
	return events, s.server.Calls()[before:]
}

// choirOf1000 is a thrifty pack of 10,000, of whom every tenth sings each day.
func choirOf1000(t *testing.T, adasRoles string) *pack.Pack {
	toml := worldtest.Unpeopled + "[thrift]\nscenes = true\n[circles.choir]\nevery = 1\n[[people]]\nname = 'Ada'\nbio = 'Mends nets.'\n" + adasRoles
	return worldtest.Pack(t, toml, pack.File{Name: pack.PeopleFile, Text: worldtest.CSV(10_000)})
}

func TestACircleOf1000CostsOneCallASceneAndTheDormantNone(t *testing.T) {
	t.Parallel()
	s := newSociety(t, playwright)
	events, calls := s.live(t, choirOf1000(t, ""), 3)
	requireAllFromModel(t, events)

	seen, talks, ofChoir := map[string]bool{}, 0, 0
	for _, e := range events {
		if e.Kind == world.KindEnter {
			seen[e.Person.Name] = true
		} else if e.Line != nil && e.Line.Opens {
			talks++
		}
	}
	someone, scenes := regexp.MustCompile(`\p{Lu}\p{Ll}+ \d+\b`), 0
	for _, call := range calls {
		for _, name := range someone.FindAllString(dayAndTime.ReplaceAllString(call.Prompt, ""), -1) {
			if !seen[name] {
				t.Errorf("%s has never been on stage, and is in this request:\n%s", name, call.Prompt)
			}
		}
		if speakersHere.MatchString(call.Prompt) {
			scenes++
		}
		if strings.Count(call.Prompt, "is here for the choir") > 1 {
			ofChoir++
		}
	}
	// The last scene may have been paid for as the run ended.
	if scenes < talks || scenes > talks+1 || ofChoir == 0 || len(seen) > 150 {
		t.Errorf("%d talks took %d calls, %d of them the choir's, among %d people", talks, scenes, ofChoir, len(seen))
	}
	if used := must[int](t)(s.store.Population(t.Context())); used != 10_001 {
		t.Errorf("the town has %d people", used)
	}
}

func TestSilenceIsAWholeScene(t *testing.T) {
	t.Parallel()
	s := newSociety(t, func(ctx context.Context, call providertest.Call) providertest.Answer {
		if speakersHere.MatchString(call.Prompt) {
			return providertest.Answer{Text: `{"lines": []}`}
		}
		return playwright(ctx, call)
	})
	events, calls := s.live(t, worldtest.Junction(t, 100), 2)
	requireAllFromModel(t, events)
	asked := map[string]bool{}
	for _, call := range world.Only(calls, func(c providertest.Call) bool { return speakersHere.MatchString(c.Prompt) }) {
		if when := dayAndTime.FindString(call.Prompt); asked[when[:len(when)-1]] {
			t.Errorf("a second call follows a silence:\n%s", call.Prompt)
		} else {
			asked[when[:len(when)-1]] = true
		}
	}
	if _, spoke := world.Find(events, func(e world.Event) bool { return e.Line != nil && e.Line.Talk != 0 }); spoke || len(asked) < 10 {
		t.Errorf("%d scenes were asked for, and somebody spoke in one: %v", len(asked), spoke)
	}
}

func TestARoleOrARouteCostsNoCallAndAltersNothingElse(t *testing.T) {
	t.Parallel()
	town := func(roles string) *pack.Pack {
		return worldtest.Pack(t, strings.Replace(worldtest.TOML(12), `name = "Ada"`, `name = "Ada"`+"\n"+roles, 1)+roles+"\n[population]\nstage = 5\n[thrift]\nscenes = true")
	}
	s := newSociety(t, playwright)
	s.live(t, town(""), 2)
	read := func(who world.Key) world.Dossier {
		last := must[*world.Snapshot](t)(s.store.Latest(t.Context()))
		return *must[*world.Dossier](t)(last.Dossier(t.Context(), s.store, who))
	}
	ada, lena, calls := read("ada"), read("lena"), len(s.server.Calls())

	s.route(t, "lena", "deep")
	mentors := town("roles = ['mentor']")
	if err := s.store.Adopt(t.Context(), mentors); err != nil {
		t.Fatal(err)
	}
	lena.Roles = []string{"mentor"}
	if filed := must[*world.Dossier](t)(s.store.Dossier(t.Context(), "lena")); len(s.server.Calls()) != calls || !cmp.Equal(filed.Profile, lena.Profile) || !cmp.Equal(read("lena").Mind, lena.Mind) {
		t.Errorf("%d calls were made, and Lena differs: %s", len(s.server.Calls())-calls, cmp.Diff(lena.Profile, filed.Profile))
	}

	events, later := s.live(t, mentors, 1)
	ada.Roles = []string{"mentor"}
	edits := world.Only(events, func(e world.Event) bool { return e.Kind == world.KindProfile && e.Who == "ada" })
	if len(edits) != 1 || !cmp.Equal(edits[0].Profile, ada.Profile) {
		t.Errorf("Ada was edited so: %+v", edits)
	}
	if _, told := world.Find(later, func(c providertest.Call) bool { return strings.Contains(c.Prompt, "You are a mentor") }); !told {
		t.Error("no scene was told of the role")
	}
}

func TestAnUnwatchedJunctionCallsNoModel(t *testing.T) {
	t.Parallel()
	s, watched := newSociety(t, playwright), false
	s.config.Governor = newRig(t, nil, budget.Config{IdleUnwatched: true, Watched: func() bool { return watched }}).governor
	events, calls := s.live(t, worldtest.Junction(t, 100), 2)
	if _, fell := world.Find(events, func(e world.Event) bool { return sourceOf(e) == world.FromFallback }); fell || len(calls) > 0 {
		t.Errorf("%d calls were made, and a turn was a fallback: %v", len(calls), fell)
	}
	watched = true
	if _, calls = s.live(t, worldtest.Junction(t, 100), 1); len(calls) == 0 {
		t.Error("a watcher brings no calls")
	}
}

// watchedHours returns what Junction costs with every turn a model's, at grok-4.3 prices.
func watchedHours(t testing.TB, p *pack.Pack, days int) (tokensALine, dollarsAnHour, linesAnHour float64) {
	s := newSociety(t, playwright)
	events, calls := s.live(t, p, days)
	requireAllFromModel(t, events)
	tokens, lines := 0, len(world.Only(events, func(e world.Event) bool { return e.Kind == world.KindSay }))
	for _, call := range calls {
		tokens += call.Usage.Input + call.Usage.Output
	}
	got := appetiteOf(calls, s.config.Providers[0].Prices, days)
	return float64(tokens) / float64(lines), got.dollarsAnHour, 10 * float64(lines) * got.callsPerDay / float64(len(calls))
}

func TestAWatchedJunctionIsThrifty(t *testing.T) {
	t.Parallel()
	if tokens, dollars, _ := watchedHours(t, worldtest.Junction(t, 300), 5); tokens > 590 || dollars > 0.40 {
		t.Errorf("a spoken line takes %.0f tokens, and an hour $%.2f", tokens, dollars)
	}
}

// BenchmarkJunctionTokens measures two watched hours.
func BenchmarkJunctionTokens(b *testing.B) {
	for b.Loop() {
		tokens, dollars, lines := watchedHours(b, towns.Junction(), benchDays)
		b.ReportMetric(tokens, "tokens/line")
		b.ReportMetric(dollars, "USD/watched-hour")
		b.ReportMetric(lines, "lines/hour")
	}
	b.ReportMetric(0, "ns/op")
}

func TestASceneMayBeBegunByAnotherOfItsSpeakers(t *testing.T) {
	t.Parallel()
	s := newSociety(t, func(ctx context.Context, call providertest.Call) providertest.Answer {
		call.Prompt = regexp.MustCompile(`(?m)^Here: ([^,]*), (.*)\.$`).ReplaceAllString(call.Prompt, "Here: $2, $1.")
		return playwright(ctx, call)
	})
	events, calls := s.live(t, worldtest.Junction(t, 100), 2)
	requireAllFromModel(t, events)
	scenes := world.Only(calls, func(c providertest.Call) bool { return speakersHere.MatchString(c.Prompt) })
	if lines := world.Only(events, func(e world.Event) bool { return e.Line != nil && e.Line.Talk != 0 }); len(scenes) == 0 || len(lines) < 3*len(scenes) {
		t.Errorf("%d scenes gave %d lines", len(scenes), len(lines))
	}
}
