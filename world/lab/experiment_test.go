package lab_test

import (
	"context"
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/minds/mindstest"
	"grokbox/minds/money"
	"grokbox/minds/provider"
	"grokbox/minds/provider/providertest"
	"grokbox/tui/report"
	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/lab"
	"grokbox/world/pack"
	"grokbox/world/rules"
	"grokbox/world/store"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

// trial is a stored town, with all that its minds were asked and all that happened.
type trial struct {
	*minds.Minds
	store  *store.Store
	cues   []world.Cue
	events []world.Event
}

func newTrial(t *testing.T) *trial {
	tr := &trial{store: must(store.Open(t.Context(), t.TempDir(), 3))}
	t.Cleanup(func() { _ = tr.store.Close() })
	return tr
}

func (tr *trial) Think(ctx context.Context, cue world.Cue) world.Turn {
	tr.cues = append(tr.cues, cue)
	return tr.Minds.Think(ctx, cue)
}

func (tr *trial) live(t *testing.T, config minds.Config, days int, settings rules.Settings) *lab.Report {
	tr.Minds = must(minds.New(config))
	must(0, tr.store.KeepSetup(t.Context(), store.Setup{Plants: settings.Plants}))
	must(0, daemon.Simulate(t.Context(), daemon.Simulation{Store: tr.store, Pack: config.Pack, Minds: tr, Days: days, Settings: settings,
		Recorded: func(_ world.Tick, events []world.Event) error { tr.events = append(tr.events, events...); return nil }}))
	return must(lab.Study(t.Context(), tr.store.View, 0, 0))
}

// feast is longer than the words that a turn may carry.
const feast = "there is to be a feast, with lanterns and a fiddler and more pies than anybody could eat, for all who come"

func invitation(p *pack.Pack, who world.Key, day int) rules.Settings {
	return rules.Settings{Plants: []world.Plant{{Who: who, Words: feast, At: world.Opening, Place: p.Meetings[len(p.Meetings)-1], Due: world.DayStart(day) + 16*world.TicksPerHour}}}
}

func onAModel(t *testing.T, p *pack.Pack) minds.Config {
	service := providertest.New(mindstest.Actor)
	governor := must(budget.OpenLab("", 100*money.Dollar, budget.Config{TierGate: money.Standard}))
	t.Cleanup(func() { service.Close(); _ = governor.Close() })
	return minds.Config{Pack: p, Governor: governor, Routes: minds.Routes{{}: "grok"}, Providers: []*provider.Client{service.Client("grok", provider.Settings{})}}
}

func TestAnInvitationSpreadsByTellingAndIsAnsweredByEachMind(t *testing.T) {
	harbor := worldtest.Pack(t, worldtest.TOML(12))
	configs := map[string]minds.Config{"offline": {Pack: harbor}}
	if os.Getenv("GROKBOX_SOAK") != "" {
		junction, _ := towns.Builtin("junction")
		configs["model"], configs["crowd"] = onAModel(t, harbor), minds.Config{Pack: must(junction.Sized(200))}
	}
	for name, config := range configs {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tr, host := newTrial(t), config.Pack.People[0].Key
			if name == "crowd" { // somebody who has no body when the town opens
				must(0, tr.store.Adopt(t.Context(), config.Pack))
				host = must(tr.store.Member(t.Context(), "", func(members int) int { return members - 1 })).Key
			}
			planted := tr.live(t, config, 3, invitation(config.Pack, host, 3)).Plants[0]
			invited, accepted, _ := planted.Guests()
			if planted.Knew[0].Who != host || accepted == 0 || accepted == invited && name != "crowd" { // where it reaches few
				t.Errorf("of %d invited, %d accepted", invited, accepted)
			}
			for _, k := range planted.Knew[1:] {
				said := slices.ContainsFunc(tr.events, func(e world.Event) bool {
					return e.Line != nil && e.Tick == k.Tick && e.Who == k.From && e.Line.Subject.ID == planted.Rumor && e.Line.Hearers.Has(k.Who) != k.Overheard &&
						(name == "model" || strings.Contains(world.Gist(e.Line.Text), e.Line.Subject.Words))
				})
				if !said || k.Chain[0] != host || k.Chain[len(k.Chain)-1] != k.From || k.Answer == "accepts" && !k.Came {
					t.Errorf("said: %v; %+v", said, k)
				}
			}
			if name != "model" && slices.ContainsFunc(planted.Versions[1:], func(v lab.Version) bool { return !v.Misheard }) {
				t.Errorf("a script reworded it: %+v", planted.Versions)
			}
		})
	}
}

func TestEachFacultyCanBeTakenAway(t *testing.T) {
	harbor := worldtest.Pack(t, strings.ReplaceAll(worldtest.TOML(6), "bio =", "memories = ['The tide stopped.']\nbio ="))
	for _, without := range world.Faculties {
		t.Run(string(without), func(t *testing.T) {
			t.Parallel()
			tr, settings := newTrial(t), invitation(harbor, "ada", 2)
			settings.Without = []world.Faculty{without}
			tr.live(t, minds.Config{Pack: harbor}, 2, settings)
			asked := func(match func(world.Cue) bool) bool { return slices.ContainsFunc(tr.cues, match) }
			for faculty, used := range map[world.Faculty]bool{
				world.Reflecting: asked(func(c world.Cue) bool { return c.Kind == world.CueReflect }),
				world.Planning:   asked(func(c world.Cue) bool { return c.Kind == world.CuePlan }),
				world.Remembering: asked(func(c world.Cue) bool {
					return len(c.Memories) > 0 || c.Talk == 0 && slices.ContainsFunc(c.Beliefs, func(b world.Belief) bool { return b.From != world.Nobody })
				}),
				world.Overhearing: slices.ContainsFunc(tr.events, func(e world.Event) bool { return e.Telling != nil && e.Telling.Overheard }),
			} {
				if used == (faculty == without) {
					t.Errorf("%s was used: %v", faculty, used)
				}
			}
		})
	}
}

func TestAReportFollowsACastThatChanges(t *testing.T) {
	tr := newTrial(t)
	before := strings.Replace(worldtest.TOML(3), `name = "Ada"`, "name = \"Ada\"\nfriends = ['Ben']", 1)
	tr.live(t, minds.Config{Pack: worldtest.Pack(t, before)}, 2, rules.Settings{})
	r := tr.live(t, minds.Config{Pack: worldtest.Pack(t, strings.Replace(worldtest.TOML(4), `"Ben"`, `"花子"`, 1))}, 2, rules.Settings{})
	var lines int
	for _, speaker := range r.Talk.Speakers {
		lines += speaker.Count
	}
	if len(r.People) != 5 || lines != r.Talk.Lines || len(r.Days[0].Warmth) != len(r.Pairs) || r.Days[0].Warmth[0] == 0 || r.Days[3].Warmth[0] != 0 {
		t.Errorf("%v said %d of %d lines, and the days are %+v", r.People, lines, r.Talk.Lines, r.Days)
	}
	mutual, end := 0, must(tr.store.Latest(t.Context()))
	for _, a := range end.Stage {
		mutual += len(world.Only(end.Stage, func(b *world.Person) bool { return a.Mind.Bond(b.Key).Mutual(b.Mind.Bond(a.Key)).Familiarity > 0 }))
	}
	if first, last := r.Network[0], r.Network[len(r.Network)-1]; first.Density != 1.0/3 || last.People != 4 || 2*last.Acquainted != mutual {
		t.Errorf("the network went from %+v to %+v, and the state has %d ends", first, last, mutual)
	}
	for row := range strings.Lines(ansi.Strip(report.Page(80, report.Run{Report: r}))) {
		if strings.Contains(row, "■") && ansi.StringWidth(row) != 80 {
			t.Errorf("this row is out of line: %s", row)
		}
	}
}

func TestTablesAreTidyInertAndHoldNothingStruck(t *testing.T) {
	tr, dir, harbor := newTrial(t), t.TempDir(), worldtest.Pack(t, worldtest.TOML(4))
	settings := invitation(harbor, "ada", 2)
	settings.Plants = append(settings.Plants, world.Plant{Who: "ben", Words: `=1+"two"`, At: world.Opening, Place: harbor.Square()})
	r := tr.live(t, minds.Config{Pack: harbor}, 2, settings)
	end := r.End.Tick
	must(0, tr.store.Commit(store.Commit{Tick: end, Calls: []store.Call{
		{Tick: end, Wording: &store.Wording{Prompt: "Two\nlines\x1b", Reply: " @cmd"}},
		{Tick: end, Wording: &store.Wording{Reply: `{"say":"` + strings.Replace(feast, "f", `\u0066`, 1) + `"}`}},
	}}))
	seed, _ := world.Find(tr.events, func(e world.Event) bool { return e.Telling != nil && e.Telling.Words == feast })
	must(0, tr.store.Strike(t.Context(), seed.ID))
	must(0, lab.WriteTables(dir, func(tables *lab.Tables) error {
		_, err := tables.Study(t.Context(), "-group", tr.store.View, 0, 0)
		if early, _ := filepath.Glob(dir + "/*.csv"); early != nil {
			t.Errorf("a kill would leave %v", early)
		}
		return err
	}))

	rows, cells, formula := map[string]int{}, map[string]bool{}, regexp.MustCompile(`^[-+=@].*[^\d.]`)
	for _, path := range must(filepath.Glob(dir + "/*.csv")) {
		all, err := csv.NewReader(strings.NewReader(string(must(os.ReadFile(path))))).ReadAll() // which holds each row to the header's width
		if rows[filepath.Base(path)] = len(all) - 1; err != nil || len(all) < 2 {
			t.Errorf("%s has %d rows: %v", path, len(all), err)
		}
		for _, cell := range slices.Concat(all...) {
			if cells[cell] = true; strings.Contains(cell, "lanterns and a fiddler") || formula.MatchString(cell) {
				t.Errorf("%s holds %q", path, cell)
			}
		}
	}
	for _, want := range []string{`'=1+"two"`, "'-group", "' @cmd", "Two\nlines ", world.Struck} {
		if !cells[want] {
			t.Errorf("no cell is %q", want)
		}
	}
	if rows["lines.csv"] != r.Talk.Lines || rows["lines.csv"]+rows["thoughts.csv"] != r.Talk.Turns.Total() {
		t.Errorf("the rows are %v, for %+v", rows, r.Talk)
	}
}

// The margins are those of SciPy's t.interval, ttest_rel and ttest_ind with unequal variances.
func TestGroupsAreComparedByStudentsT(t *testing.T) {
	group := func(firstSeed uint64, lines ...int) *lab.Group {
		g := &lab.Group{}
		for i, n := range lines {
			g.Add(&lab.Report{Seed: firstSeed + uint64(i), Talk: lab.Talk{Lines: n}, Network: []lab.Network{{}}})
		}
		return g
	}
	base, paired, apart, two, alone := group(1, 10, 12, 17, 11), group(1, 12, 15, 18, 15), group(9, 20, 31, 25), group(1, 1, 2), group(1, 5)
	lab.Compare(base, paired, apart, two, alone)
	for name, c := range map[string]struct {
		got          lab.Interval
		mean, margin float64
	}{
		"base":   {base.Estimate("lines").Interval, 12.5, 4.9473},
		"two":    {two.Estimate("lines").Interval, 1.5, 6.3531},
		"paired": {paired.Estimate("lines").Versus.Interval, 2.5, 2.0543},
		"apart":  {apart.Estimate("lines").Versus.Interval, 12.8333, 11.3559},
	} {
		if math.Abs(c.got.Mean-c.mean)+math.Abs(*c.got.Margin-c.margin) > 0.001 {
			t.Errorf("%s: %f ± %f", name, c.got.Mean, *c.got.Margin)
		}
	}
	if e := alone.Estimate("lines"); e.Margin != nil || e.Versus.Margin != nil {
		t.Errorf("one run has an interval: %+v", e)
	}
}
