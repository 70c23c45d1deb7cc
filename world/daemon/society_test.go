package daemon_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/pack"
	"grokbox/world/sqlite"
	"grokbox/world/store"
	"grokbox/world/worldtest"
)

// sociable likes everyone, believes everything and agrees to every meeting.
func sociable(_ context.Context, cue world.Cue) world.Turn {
	turn := world.Turn{Source: world.FromOffline, Say: fmt.Sprintf("Line %d, which takes a moment to read.", cue.ID), Move: world.Claim, Feeling: 2, Subject: cue.Subject}
	turn.Subject.Stance = world.For
	switch {
	case len(cue.Heard) > 0 && cue.Heard[len(cue.Heard)-1].Invites():
		turn.Move = world.Accept
	case cue.Subject.Topic == world.AboutPromise && cue.Subject.ID == 0:
		turn.Move, turn.Subject.Place, turn.Subject.Hour = world.Propose, cue.Place, 9+int(cue.Seed%10)
	case cue.Kind == world.CueSeed:
		turn.Subject.Words = fmt.Sprint("rumor ", cue.ID, " is true")
	}
	return turn
}

func liveFor(tb testing.TB, s *store.Store, p *pack.Pack, days int) *minds {
	tb.Helper()
	m := &minds{think: sociable}
	check(tb, daemon.Simulate(tb.Context(), daemon.Simulation{Pack: p, Store: s, Minds: m, Days: days}))
	return m
}

// replay calls see with each event and the state just before it.
func replay(t *testing.T, s *store.Store, see func(*world.State, *world.Event)) {
	t.Helper()
	var state world.State
	for _, e := range recorded(t, s) {
		see(&state, &e)
		state.Apply(&e)
	}
}

func TestACrowdIsTheSameHoweverItIsStoppedAndWheneverItIsCommitted(t *testing.T) {
	t.Parallel()
	// So few that they leave and come back between two commits.
	days, p := rounds(5, 40), worldtest.Junction(t, 30)
	straight := open(t, t.TempDir())
	liveFor(t, straight, p, days)

	dir, dice, stopped := t.TempDir(), rand.New(rand.NewPCG(1, 1)), errors.New("stopped")
	for left := days; left > 0; {
		s := open(t, dir)
		ctx, stop := context.WithCancelCause(t.Context())
		err := daemon.Simulate(ctx, daemon.Simulation{Pack: p, Store: s, Days: left, Minds: &minds{think: func(ctx context.Context, cue world.Cue) world.Turn {
			if dice.IntN(25) == 0 {
				stop(stopped)
			}
			return sociable(ctx, cue)
		}}})
		if stop(nil); !errors.Is(err, stopped) {
			check(t, err)
		}
		about, err := s.About(t.Context())
		check(t, errors.Join(err, s.Close()))
		left = days + 1 - (about.Tick + 1).Day()
	}
	same(t, "events", recorded(t, open(t, dir)), recorded(t, straight))
}

func TestPeopleComeAndGoOnFootAndTheDormantAreLeftAlone(t *testing.T) {
	t.Parallel()
	dir, p := t.TempDir(), worldtest.Junction(t, 400)
	s := open(t, dir)
	m := liveFor(t, s, p, rounds(16, 200))
	ways := slices.Concat(p.Population.Gates, p.Train.Doors)
	beats, left, asked := map[world.Beat]int{}, map[world.Key]bool{}, m.calls()
	replay(t, s, func(state *world.State, e *world.Event) {
		beats[e.Beat]++
		for ; len(asked) > 0 && asked[0].After < e.ID; asked = asked[1:] {
			if cue := asked[0]; state.Person(cue.Who) == nil || len(cue.Present) > 2 {
				t.Fatalf("%s is asked for a %s with %v, at event %d", cue.Who, cue.Kind, cue.Present, e.ID)
			}
		}
		var tile world.Point
		switch e.Kind {
		case world.KindEnter:
			tile = e.Person.Body.Walk.From
		case world.KindLeave:
			tile, left[e.Who] = state.Person(e.Who).Body.Walk.Tile(e.Tick), true
		case world.KindBody, world.KindSay, world.KindRemember, world.KindBonds, world.KindBeliefs:
			if state.Person(e.Who) == nil {
				t.Fatalf("event %d, a %s, is written for %s, who is dormant", e.ID, e.Kind, e.Who)
			}
			return
		default:
			return
		}
		if e.Tick > world.Opening && !slices.ContainsFunc(ways, func(way world.Point) bool { return way.Within(1, tile) }) {
			t.Errorf("%s has a %s at %v, which is no way in or out", e.Who, e.Kind, tile)
		}
		if slices.Contains(p.Train.Doors, tile) && !p.Train.Standing(e.Tick) {
			t.Errorf("%s has a %s at %s, with no train there", e.Who, e.Kind, e.Tick.Clock())
		}
		if len(state.Stage) > p.Population.Stage+6 || len(state.Rumors) > 20 || slices.ContainsFunc(state.Landmarks, func(l world.Landmark) bool {
			return state.Person(l.Pair[0]) == nil || state.Person(l.Pair[1]) == nil
		}) {
			t.Fatalf("the state holds %d people, %d rumors and these landmarks: %v", len(state.Stage), len(state.Rumors), state.Landmarks)
		}
	})
	for _, beat := range []world.Beat{world.BeatCame, world.BeatTrain, world.BeatMeeting, world.BeatKept, world.BeatFarSpread} {
		if beats[beat] == 0 {
			t.Errorf("no %s in %v", beat, beats)
		}
	}
	var minds, firsts, pairs int
	check(t, direct(t, dir).QueryRow(`SELECT (SELECT count(*) FROM dormant), count(*), count(DISTINCT min(first, second) || max(first, second)) FROM landmarks WHERE key = 'talk'`).Scan(&minds, &firsts, &pairs))
	if minds != len(left) || len(left) < 100 || firsts != pairs || firsts == 0 {
		t.Errorf("%d have left, and %d minds are stored; %d pairs have %d first talks", len(left), minds, pairs, firsts)
	}
}

func direct(t *testing.T, dir string) *sql.DB {
	db := sqlite.Connect(filepath.Join(dir, store.File), "")
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func TestSomebodyBackAfter300DaysRemembersAndHasCooled(t *testing.T) {
	t.Parallel()
	dir, p := t.TempDir(), worldtest.Junction(t, 40)
	s := open(t, dir)
	liveFor(t, s, p, 3)
	// As if the town had gone on without any of those who are away.
	_, err := direct(t, dir).Exec(`UPDATE checkpoint SET json = json_set(json, '$.nights', 300 + (json ->> 'nights')) WHERE part = 'town'`)
	check(t, err)
	liveFor(t, s, p, 3)

	gone, cooled, reunited := map[world.Key]*world.Dossier{}, 0, 0
	replay(t, s, func(state *world.State, e *world.Event) {
		if e.Kind == world.KindLeave {
			gone[e.Who] = state.Leaving(e)
		}
		was := gone[e.Who]
		if e.Beat != world.BeatBack {
			return
		}
		now := state.Person(e.Who)
		same(t, "memories", now.Mind.Memories, was.Mind.Memories)
		for _, bond := range was.Mind.Bonds {
			var rest float64
			if tie, ok := now.Tie(bond.With); ok {
				rest = float64(tie.Bond().Affection)
			}
			// Each night takes a two-hundredth, rounded up.
			most, got := rest+(float64(bond.Affection)-rest)*math.Pow(0.995, 300), now.Mind.Bond(bond.With)
			if cooled++; e.Count < 300 || got.Familiarity < 1 || float64(got.Affection) > most || float64(got.Affection) < rest {
				t.Errorf("after %d days %+v has become %+v", e.Count, bond, got)
			}
		}
		for _, mark := range was.Landmarks {
			if state.Person(mark.Pair.Besides(e.Who)) != nil {
				if reunited++; !slices.ContainsFunc(state.Landmarks, mark.Same) {
					t.Errorf("%q is forgotten", mark.Text)
				}
			}
		}
	})
	if cooled == 0 || reunited == 0 {
		t.Errorf("%d bonds and %d landmarks were looked at", cooled, reunited)
	}
}

func TestOnlyThoseInACircleNowCanReadItsMemories(t *testing.T) {
	t.Parallel()
	s := open(t, t.TempDir())
	town := func(bensCircle string) *pack.Pack {
		toml := strings.NewReplacer(`"Ada"`, `"Ada"`+"\ncircles = ['choir']", `"Ben"`, `"Ben"`+"\ncircles = ['"+bensCircle+"']",
			`"Cleo"`, `"Cleo"`+"\ncircles = ['choir']").Replace(worldtest.TOML(4))
		return worldtest.Pack(t, toml+"[circles.choir]\nevery = 1\n[[happenings]]\ncircle = 'choir'\ntext = 'The tenors came in a bar early.'")
	}
	readers := func(m *minds) (who world.Group) {
		for _, cue := range m.calls() {
			if text, _ := json.Marshal(cue.Memories); strings.Contains(string(text), "tenors") {
				who = who.With(cue.Who).With(cue.Present...)
			}
		}
		return who
	}
	if who := readers(liveFor(t, s, town("choir"), 2)); !who.Same("ada", "ben", "cleo") {
		t.Errorf("%v read the choir's memory", who)
	}
	if who := readers(liveFor(t, s, town("chess club"), 2)); !who.Same("ada", "cleo") {
		t.Errorf("with Ben gone from the choir, %v read its memory", who)
	}
}

func TestRomanceIsMutualExclusiveAndOnlyForAdultsWhoAreNoKin(t *testing.T) {
	t.Parallel()
	toml := "name = 'Harbor'\nromance = true\n"
	for i, about := range []string{"age = 30", "age = 31", "age = 29", "age = 32", "age = 17", "", "age = 30\nfamily = { P0 = 'sister', P1 = 'cousin' }"} {
		toml += fmt.Sprintf("[[people]]\nname = 'P%d'\nbio = 'Is here.'\nroutine = 'usual'\n%s\n", i, about)
	}
	s := open(t, t.TempDir())
	liveFor(t, s, worldtest.Pack(t, toml), rounds(30, 200))
	highest := world.Stranger
	replay(t, s, func(state *world.State, e *world.Event) {
		if e.Beat != world.BeatCourtship {
			return
		}
		if pair := (world.Group{e.Who, e.To}); pair.Has("p4") || pair.Has("p5") || (world.Group{"p0", "p1", "p6"}).Covers(pair...) {
			t.Errorf("day %d: %s", e.Tick.Day(), e.Text)
		}
		for _, p := range state.Stage {
			loves := world.Only(p.Mind.Bonds, func(b world.Bond) bool { return b.Rung > world.BestFriend })
			if len(loves) > 1 || len(loves) == 1 && state.Person(loves[0].With).Mind.Bond(p.Key).Rung != loves[0].Rung {
				t.Errorf("day %d: %s has %+v", e.Tick.Day(), p.Key, loves)
			}
		}
		highest = max(highest, world.Rung(e.Count))
	})
	if want := world.Rung(rounds(int(world.RomanticInterest), int(world.Partner))); highest < want { // a partner takes months
		t.Errorf("nobody got past %s", highest)
	}

	liveFor(t, s, worldtest.Pack(t, strings.Replace(toml, "romance = true", "", 1)), 1)
	last, err := s.Latest(t.Context())
	check(t, err)
	for _, p := range last.Stage {
		if slices.ContainsFunc(p.Mind.Bonds, func(b world.Bond) bool { return b.Rung > world.BestFriend }) {
			t.Errorf("with romance switched off, %s has %+v", p.Key, p.Mind.Bonds)
		}
	}
}

func TestAPackCanOutgrowItsStageAndShrinkAgain(t *testing.T) {
	t.Parallel()
	s := open(t, t.TempDir())
	stage := func(people int) *world.Snapshot {
		t.Helper()
		liveFor(t, s, worldtest.Pack(t, worldtest.Unpeopled, pack.File{Name: pack.PeopleFile, Text: worldtest.CSV(people)}), 2)
		last, err := s.Latest(t.Context())
		check(t, err)
		return last
	}
	first := stage(20).Person("tess-20").Mind
	if crowd := stage(60); len(crowd.Stage) > 15 || crowd.Population != 60 {
		t.Errorf("%d of %d are on stage", len(crowd.Stage), crowd.Population)
	}
	again := stage(20)
	if len(again.Stage) != 20 || again.Population != 0 || again.Person("tess-20").Mind.Bond(first.Bonds[0].With).Familiarity == 0 {
		t.Errorf("%d of %d are on stage, and Tess has %+v", len(again.Stage), again.Population, again.Person("tess-20").Mind.Bonds)
	}
}

func TestEveryCircleOfJunctionMeetsInAWeek(t *testing.T) {
	t.Parallel()
	s, p := open(t, t.TempDir()), worldtest.Junction(t, 300)
	liveFor(t, s, p, 8)
	events := recorded(t, s)
	for _, circle := range p.Circles {
		if !slices.ContainsFunc(events, func(e world.Event) bool { return e.Kind == world.KindShare && e.Memory.Of == circle.Name }) {
			t.Errorf("the %s did not meet", circle.Name)
		}
	}
}
