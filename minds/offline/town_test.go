package offline_test

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"grokbox/minds/offline"
	"grokbox/minds/offline/offlinetest"
	"grokbox/world"
	"grokbox/world/rules"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

// watcher is shown a town as it runs. Any part may be nil.
type watcher struct {
	mind     *offline.Mind // the original town's, if nil
	asked    func(world.Cue, world.Turn)
	happened func(*world.Event)
}

// live runs a town on the offline mind to the end of a day.
func live(town *rules.Town, lastDay int, w watcher) {
	think := offlinetest.Think
	if w.mind != nil {
		think = w.mind.Think
	}
	for town.Now() < world.DayStart(lastDay+1)-1 {
		events, cues := town.Step()
		for i := 0; i < len(events) && w.happened != nil; i++ {
			w.happened(&events[i])
		}
		for _, cue := range cues {
			turn := think(cue)
			if w.asked != nil {
				w.asked(cue, turn)
			}
			town.Answer(cue.ID, turn)
		}
	}
}

func transcript(seed uint64, days int) (lines []string) {
	live(rules.New(towns.Grokbox(), seed, rules.Settings{}), days, watcher{happened: func(e *world.Event) {
		if entry, ok := e.Entry(); ok {
			lines = append(lines, entry.Text)
		}
	}})
	return lines
}

func TestASeedAlwaysGivesItsOwnTown(t *testing.T) {
	first, again, other := transcript(1, 3), transcript(1, 3), transcript(2, 3)
	if !slices.Equal(first, again) {
		t.Error("one seed gave two towns")
	}
	shared := slices.DeleteFunc(slices.Clone(first), func(line string) bool { return !slices.Contains(other, line) })
	if len(shared) > len(first)/3 {
		t.Errorf("two seeds share %d of %d lines", len(shared), len(first))
	}
}

func TestTheFirstDayHasAQuickWordARumorAndFourReflections(t *testing.T) {
	const tenSeconds = 100
	untold := 0 // one who doubts their own rumor may let it drop, in about one town of 400
	for seed := range uint64(30) {
		var firstLine world.Tick
		var told bool
		var reflected world.Group
		town := rules.New(towns.Grokbox(), seed, rules.Settings{})
		live(town, 2, watcher{happened: func(e *world.Event) {
			switch {
			case e.Tick > world.Opening+world.TicksPerDay:
			case e.Kind == world.KindSay && firstLine == 0:
				firstLine = e.Tick
			case e.Kind == world.KindTell && e.To != world.Nobody:
				told = true
			case e.Kind == world.KindReflect:
				reflected = reflected.With(e.Who)
			}
		}})
		if !told {
			untold++
		}
		if firstLine-world.Opening > tenSeconds || untold > 1 || !reflected.Same(worldtest.Four...) {
			t.Errorf("seed %d: first line at %s, a rumor told: %v, reflections by %s", seed, firstLine.Clock(), told, reflected)
		}
	}
}

func TestEveryTurnIsReasonedGroundedAndFits(t *testing.T) {
	for _, settings := range []rules.Settings{{}, {Scenes: true}} {
		live(rules.New(towns.Grokbox(), 3, settings), 15, watcher{asked: checkTurns(t, offlinetest.Think)})
	}
}

func checkTurns(t *testing.T, think func(world.Cue) world.Turn) func(world.Cue, world.Turn) {
	return func(cue world.Cue, turn world.Turn) {
		switch {
		case turn.Thought == "" || strings.ContainsAny(turn.Say+turn.Thought, "{}[]"):
			t.Errorf("%s: said %q, thinking %q", cue.Kind, turn.Say, turn.Thought)
		case utf8.RuneCountInString(turn.Say) > world.MaxBubble:
			t.Errorf("too long for the bubble: %s", turn.Say)
		case turn.Say == "" && slices.Contains([]world.CueKind{world.CueTalk, world.CueMutter, world.CueReflect}, cue.Kind):
			t.Errorf("%s had nothing to say to a %s cue", cue.Who, cue.Kind)
		case turn.Subject.Topic == world.AboutMemory && !slices.Contains(turn.Sources, turn.Subject.ID):
			t.Errorf("recalled without citing: %s", turn.Say)
		case !reflect.DeepEqual(turn, think(cue)):
			t.Errorf("the same cue got another turn than %q", turn.Say)
		}
		for _, id := range turn.Sources {
			if _, held := cue.Memory(id); !held {
				t.Errorf("cited a memory that is not in the cue: %s", turn.Say)
			}
		}
	}
}

func TestNoTwoLivingRumorsHaveTheSameWords(t *testing.T) {
	town := rules.New(towns.Grokbox(), 5, rules.Settings{})
	for day := 1; day <= 60; day++ {
		live(town, day, watcher{})
		rumors := map[string]world.ID{}
		for _, p := range town.State().Stage {
			for _, belief := range p.Mind.Beliefs {
				if other, said := rumors[belief.Words]; said && other != belief.Rumor {
					t.Fatalf("day %d: two rumors say that %s", day, belief.Words)
				}
				rumors[belief.Words] = belief.Rumor
			}
		}
	}
}

func TestWhatCallsForAnAnswerGetsOne(t *testing.T) {
	var hanging *world.Event
	asked := 0
	live(rules.New(towns.Grokbox(), 4, rules.Settings{}), 15, watcher{happened: func(e *world.Event) {
		if e.Line == nil || e.Line.Talk == 0 || hanging != nil && e.Line.Talk != hanging.Line.Talk && e.Tick < hanging.Line.Until+10 {
			return
		}
		if hanging != nil && (e.Line.Talk != hanging.Line.Talk || e.Who != hanging.To) {
			t.Errorf("%q was followed by %q", hanging.Line.Text, e.Line.Text)
		}
		if hanging = nil; e.Line.Move == world.Ask || e.Line.Move == world.Offer || e.Line.Move == world.Propose || e.Line.Opens {
			hanging = e
			asked++
		}
	}})
	if asked < 100 {
		t.Errorf("only %d lines called for an answer", asked)
	}
}

// fate is how the questions that people watch for came out in one town.
type fate struct {
	beats    map[world.Beat]int
	followed map[world.Key]int
	nearest  int  // to a label
	cornGod  bool // a rumor about the rows became a ritual
}

func fateOf(seed uint64, days int) *fate {
	f := &fate{followed: map[world.Key]int{}, beats: map[world.Beat]int{}}
	live(rules.New(towns.Grokbox(), seed, rules.Settings{}), days, watcher{happened: func(e *world.Event) {
		switch f.beats[e.Beat]++; {
		case e.Beat == world.BeatFollowed && e.Who == worldtest.Spark:
			f.followed[e.To] += e.Count
		case e.Beat == world.BeatClue:
			f.nearest = max(f.nearest, e.Count)
		case e.Beat == world.BeatRitual && e.Place == "rows":
			f.cornGod = true
		}
	}})
	return f
}

func (f *fate) followsMost(who world.Key) bool {
	return f.followed[who] > 0 && f.followed[who] == slices.Max(slices.Collect(maps.Values(f.followed)))
}

func TestEachQuestionCanGoEitherWay(t *testing.T) {
	t.Parallel()
	const runs, days = 40, 20
	questions := map[string]func(*fate) bool{
		"a rumor hardens into a ritual": func(f *fate) bool { return f.beats[world.BeatRitual] > 0 },
		"the corn becomes a god":        func(f *fate) bool { return f.cornGod },
		"the corn dies":                 func(f *fate) bool { return f.beats[world.BeatBlight] > 0 },
		"Bolt keeps to the loop":        func(f *fate) bool { return f.beats[world.BeatDoors]+f.beats[world.BeatDoorsWrong] > days*3/4 },
		"Glitch gets close to a label":  func(f *fate) bool { return f.nearest >= world.ClueMax-1 },
		"Spark mostly follows Bolt":     func(f *fate) bool { return f.followsMost(worldtest.Bolt) },
		"Spark mostly follows Root":     func(f *fate) bool { return f.followsMost(worldtest.Root) },
		"Spark mostly follows Glitch":   func(f *fate) bool { return f.followsMost(worldtest.Glitch) },
		"the four settle on a name":     func(f *fate) bool { return f.beats[world.BeatNameSettled] > 0 },
		"most promises are kept":        func(f *fate) bool { return f.beats[world.BeatKept] > 2*f.beats[world.BeatBroken] },
	}
	outcomes := map[string]map[bool]bool{}
	for seed := uint64(100); seed < 100+runs && len(questions) > 0; seed++ {
		f := fateOf(seed, days)
		for question, answer := range questions {
			if outcomes[question] == nil {
				outcomes[question] = map[bool]bool{}
			}
			if outcomes[question][answer(f)] = true; len(outcomes[question]) == 2 {
				delete(questions, question)
			}
		}
	}
	for question := range questions {
		t.Errorf("%q came out the same way in all %d towns: %v", question, runs, outcomes[question])
	}
}

func BenchmarkThink(b *testing.B) {
	var cues []world.Cue
	town := rules.New(towns.Grokbox(), 1, rules.Settings{})
	live(town, 30, watcher{})
	live(town, 40, watcher{asked: func(cue world.Cue, _ world.Turn) { cues = append(cues, cue) }})
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		offlinetest.Think(cues[i%len(cues)])
	}
}
