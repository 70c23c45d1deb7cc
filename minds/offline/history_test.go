package offline_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"grokbox/world"
	"grokbox/world/pack"
	"grokbox/world/rules"
	"grokbox/world/towns"
)

const realDay = int(world.RealDay / world.TicksPerDay)

// majorsOf runs a town for some days, and returns its major events.
func majorsOf(town *rules.Town, days int) (majors []world.Entry) {
	live(town, days, watcher{happened: func(e *world.Event) {
		if entry, _ := e.Entry(); entry.Weight >= world.Major {
			majors = append(majors, entry)
		}
	}})
	return majors
}

func onceOnly(majors []world.Entry, days int) []world.Entry {
	return world.Only(majors, func(e world.Entry) bool { return e.Turned != "" && e.Day <= days })
}

// commonest returns the percent of some events that are of the commonest kind. What happens once is a kind of its own.
func commonest(events []world.Entry) float64 {
	kinds := map[string]int{"": 0}
	for _, e := range events {
		kinds[string(e.Beat)+string(e.Turned)]++
	}
	return 100 * float64(slices.Max(slices.Collect(maps.Values(kinds)))) / float64(max(len(events), 1))
}

// shared returns the percent of the shorter history that the longer has too.
func shared(a, b []world.Entry, key func(world.Entry) world.Tag) float64 {
	both := world.Only(a, func(e world.Entry) bool { return slices.Contains(world.Mapped(b, key), key(e)) })
	return 100 * float64(len(both)) / float64(min(len(a), len(b)))
}

func byOutcome(e world.Entry) world.Tag { return e.Turned }

func TestATownHasAHistoryWithinHours(t *testing.T) {
	const days = 70
	var stories [][]world.Entry
	for _, seed := range []uint64{9001, 9002} {
		town := rules.New(towns.Grokbox(), seed, rules.Settings{})
		majors := majorsOf(town, days)
		turned := onceOnly(majors, days)
		if len(turned) < 2 || len(turned) > 4 || turned[0].Day > 2*hourOfDays || town.State().Era == "" || len(majors) > 15 || commonest(majors) > 30 {
			t.Errorf("seed %d has the era %q after %q", seed, town.State().Era, world.Mapped(majors, func(e world.Entry) string { return e.Text }))
		}
		stories = append(stories, turned)
	}
	if shared(stories[0], stories[1], byOutcome) > 50 {
		t.Errorf("two seeds have one story: %+v", stories)
	}
}

func TestEveryOutcomeHasItsLines(t *testing.T) {
	for _, p := range []*pack.Pack{towns.Grokbox(), towns.Junction()} {
		var script strings.Builder
		own, err := p.Script.Own()
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range own {
			script.WriteString(file.Text)
		}
		for _, o := range p.Outcomes() {
			for _, wanted := range []string{"== turning KEY\n", "== memory KEY\n", " since=KEY"} {
				if wanted = strings.ReplaceAll(wanted, "KEY", string(o.Key)); !strings.Contains(script.String(), wanted) {
					t.Errorf("%s has no %q", p.Name, wanted)
				}
			}
		}
	}
	if n := len(towns.Grokbox().TurningPoints); n < 80 {
		t.Errorf("there are only %d turning points", n)
	}
}

// after returns the lines that somebody says in a few hundred talks, given what has turned.
func after(t *testing.T, day int, keys ...world.Tag) string {
	mind, bolt := mindOf(t, towns.Grokbox()), towns.Grokbox().Character("bolt").Profile
	cue := world.Cue{Kind: world.CueTalk, Who: bolt.Key, Self: bolt, To: "root", Present: world.Group{"root"}, Tick: world.DayStart(day), Place: "square"}
	cue.Others = []world.Contact{{Bond: world.Bond{With: "root", Name: "Root", Familiarity: 100}}}
	cue.Turned = world.Mapped(keys, func(key world.Tag) world.Turned { return world.Turned{Key: key, Tick: world.DayStart(10)} })
	var said strings.Builder
	for cue.Seed = range 300 {
		turn := mind.Think(cue)
		cue.Shapes = cue.Shapes.With(turn.Shape)
		said.WriteString(turn.Say + "\n")
	}
	return said.String()
}

func TestWhatHasTurnedOpensAndClosesLines(t *testing.T) {
	const everyday, afterwards = "Does the coat look official", "I still find straw in the coat"
	for _, c := range []struct {
		day        int
		turned     []world.Tag
		usual, new bool
	}{{500, nil, true, false}, {500, []world.Tag{"coat-off"}, false, false}, {20, []world.Tag{"coat-off", "coat-back"}, true, false}, {500, []world.Tag{"coat-off", "coat-back"}, true, true}} {
		if said := after(t, c.day, c.turned...); strings.Contains(said, everyday) != c.usual || strings.Contains(said, afterwards) != c.new {
			t.Errorf("on day %d after %v, want the everyday line: %v, and the later one: %v", c.day, c.turned, c.usual, c.new)
		}
	}
}

func TestAChoiceGoesEitherWayAndIsSwayedByWhatAMindBelieves(t *testing.T) {
	p := towns.Grokbox()
	mind, point := mindOf(t, p), p.TurningPoint("corn-question")
	idols := func(beliefs ...world.Belief) (n int) {
		cue := world.Cue{Kind: world.CueChoose, Who: "root", Self: p.Character("root").Profile, Beliefs: beliefs, Choice: &world.Choice{Of: point.Key,
			Options: world.Mapped(point.Choices, func(o pack.Outcome) world.Option { return world.Option{Key: o.Key, Words: o.Option} })}}
		for cue.Seed = range 200 {
			turn := mind.Think(cue)
			if option, _ := cue.Choice.Picked(&turn); option.Key == "corn-idol" && turn.Say != "" {
				n++
			}
		}
		return n
	}
	if doubter, believer := idols(), idols(world.Belief{Rumor: 1, Theme: "corn-god", Firmness: 90}); doubter < 40 || believer < doubter+30 || believer > 170 {
		t.Errorf("in 200 towns a doubter builds %d idols, and a believer %d", doubter, believer)
	}
}
