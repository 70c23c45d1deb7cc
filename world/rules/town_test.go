package rules_test

import (
	"fmt"
	"slices"
	"testing"

	"grokbox/world"
	"grokbox/world/rules"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

func TestANewTownOpensWithATalk(t *testing.T) {
	for seed := range uint64(20) {
		r := newRun(seed, agreeable)
		for r.Now() < world.Opening+100 {
			r.step()
		}
		if !slices.ContainsFunc(r.events, func(e world.Event) bool { return e.Line != nil && e.Line.Opens }) {
			t.Errorf("seed %d: no talk in the first ten seconds", seed)
		}
	}
}

func TestEveryPlaceCanBeWalkedTo(t *testing.T) {
	for _, site := range towns.Grokbox().Map.Sites {
		r := newRun(1, func(world.Cue) world.Turn { return world.Turn{Go: site.Key} })
		var reached world.Group
		for r.Now() < world.DayStart(3) {
			r.step()
			for _, bot := range worldtest.Four {
				books := r.State()
				if body := books.Person(bot).Body; body.Place == site.Key && (books.Where(&body, r.Now()).Key == site.Key || site.Key == "loop") {
					reached = reached.With(bot)
				}
			}
		}
		if len(reached) < 4 {
			t.Errorf("only %s reached %s", reached, site.Name)
		}
	}
}

func TestBodiesKeepTheirDayWhenNoMindAnswers(t *testing.T) {
	r := newRun(1, nil)
	for r.Now() < world.DayStart(2)+2*world.TicksPerHour {
		r.step()
	}
	books := r.State()
	for _, bot := range []world.Key{worldtest.Spark, worldtest.Bolt, worldtest.Root} {
		if body := books.Person(bot).Body; !body.Asleep(r.Now()) || body.Walk.Tile(r.Now()) != towns.Grokbox().Character(bot).Bed {
			t.Errorf("at 02:00 %s is %s", bot, body.Intent)
		}
	}
	if r.Answer(r.cues[0].ID, agreeable(r.cues[0])) {
		t.Error("a turn was taken half a day late")
	}
}

func TestSleepersAreAskedOnlyToReflectAndAllFourDo(t *testing.T) {
	r := newRun(2, agreeable).throughDay(4)
	reflections := 0
	for _, cue := range r.cues {
		if cue.Kind == world.CueReflect {
			reflections++
		} else if cue.Doing == world.Sleeping {
			t.Errorf("%s got a %s cue in its sleep", cue.Who, cue.Kind)
		}
		if len(cue.Present) > 2 {
			t.Errorf("a talk has %d speakers", len(cue.Present)+1)
		}
	}
	if reflections != 16 {
		t.Errorf("%d reflections in four days, want 16", reflections)
	}
}

func TestALineThatComesAfterBedtimeGoesUnsaid(t *testing.T) {
	r := newRun(2, nil)
	late := 0
	for r.Now() < world.DayStart(4) {
		r.step()
		books := r.State()
		for _, cue := range r.Pending() {
			if cue.Kind != world.CueReflect && books.Person(cue.Who).Body.Asleep(r.Now()) {
				r.Answer(cue.ID, world.Turn{Say: "Goodnight."})
				late++
			}
		}
	}
	if late == 0 || slices.ContainsFunc(r.events, func(e world.Event) bool { return e.Line != nil }) {
		t.Errorf("of %d lines that found a body asleep, one was said", late)
	}
}

func TestAReflectionKeepsOnlyTheSourcesThatTheMindHas(t *testing.T) {
	r := newRun(2, func(cue world.Cue) world.Turn {
		turn := agreeable(cue)
		if cue.Kind == world.CueReflect {
			turn.Sources = []world.ID{cue.Memories[0].ID, 999999}
		}
		return turn
	}).throughDay(1)
	books := r.State()
	if got := books.Person(worldtest.Root).Mind.Reflection.RestsOn; len(got) != 1 {
		t.Errorf("the reflection rests on %q, want the one memory that Root has", got)
	}
}

func TestTheNextLineIsAskedForWhileTheBubbleIsUp(t *testing.T) {
	r := newRun(4, agreeable).throughDay(1)
	replies := 0
	for _, cue := range r.cues {
		if len(cue.Heard) == 0 {
			continue
		}
		replies++
		if !slices.ContainsFunc(r.events, func(e world.Event) bool { return e.Line != nil && e.Line.Talk == cue.Talk && e.Tick == cue.Tick }) {
			t.Errorf("cue %d came later than the line that it answers", cue.ID)
		}
	}
	if replies == 0 {
		t.Fatal("nobody replied all day")
	}
}

func TestARumorForksAsItIsRetoldAndCanBecomeARitual(t *testing.T) {
	var towns run // a town's own temper decides whether it takes to rituals
	for seed := range uint64(4) {
		towns.events = append(towns.events, newRun(seed, func(cue world.Cue) world.Turn {
			turn := agreeable(cue)
			if turn.Subject.Topic == world.AboutRumor && cue.Kind == world.CueTalk {
				turn.Subject.Words = fmt.Sprintf("rumor %d is as %s says", cue.Subject.ID, cue.Who.Titled())
			}
			return turn
		}).throughDay(20).events...)
	}
	if !slices.ContainsFunc(towns.events, func(e world.Event) bool { return e.Telling != nil && e.Telling.Changed && !e.Telling.Overheard }) {
		t.Error("no retelling changed a rumor")
	}
	for _, beat := range []world.Beat{world.BeatEveryone, world.BeatRitual, world.BeatRumorDied} {
		if len(towns.beats(beat)) == 0 {
			t.Errorf("no %s in four towns", beat)
		}
	}
}

func TestAMuchToldRumorReachesTheLastOfThemOnce(t *testing.T) {
	r := newRun(1, agreeable)
	r.step()
	const id, words = 1, "the well has no bottom"
	books := r.State()
	books.Rumors = []world.Rumor{{ID: id, Place: "square"}}
	for i := range 30 {
		holder := worldtest.Four[i%3]
		books.Rumors[0].Tellings = append(books.Rumors[0].Tellings, world.Telling{Rumor: id, To: holder, Words: words})
		books.Person(holder).Mind.Beliefs = []world.Belief{{Rumor: id, Place: "square", Words: words, Firmness: 90}}
	}
	r.Town = resumed(t, books, r.Checkpoint(), rules.Settings{})
	books = r.throughDay(1).State()
	if rumor, _ := books.Rumor(id); len(rumor.Reached()) < 4 || len(rumor.Tellings) != 31 {
		t.Errorf("after %d tellings it is known to have reached %s", len(rumor.Tellings), rumor.Reached())
	}
}

func TestNothingIsBelievedPromisedOrNamedUnlessAMindSaysSo(t *testing.T) {
	r := newRun(5, func(world.Cue) world.Turn { return world.Turn{Say: "Hm."} }).throughDay(6)
	books := r.State()
	if n := len(books.Rumors) + len(books.Promises) + len(books.Proposals) + books.Marks.Collected; n != 0 {
		t.Errorf("%d stories began by themselves", n)
	}
	if bond := books.Person(worldtest.Bolt).Mind.Bond(worldtest.Root); bond.Trust != 0 || bond.Affection != 0 || bond.Familiarity == 0 {
		t.Errorf("talk with no feeling left the bond %+v", bond)
	}
}

func TestAPromiseIsKeptUnlessAMindDecidesOtherwise(t *testing.T) {
	for stance, want := range map[world.Stance]world.Beat{world.For: world.BeatKept, world.Against: world.BeatBroken} {
		r := newRun(6, func(cue world.Cue) world.Turn {
			switch {
			case cue.Kind == world.CuePlan:
				return world.Turn{Subject: world.Subject{Topic: cue.Subject.Topic, ID: cue.Subject.ID, Stance: stance}}
			case cue.Talk == 0 || cue.Tick > world.Opening+100:
				return world.Turn{}
			case len(cue.Heard) == 0:
				return world.Turn{Say: "The brook, at nine?", Move: world.Offer, Subject: world.Subject{Topic: world.AboutPromise, Place: "brook", Hour: 21}}
			}
			return world.Turn{Say: "Yes.", Move: world.Accept}
		}).throughDay(1)
		if got := r.beats(want); len(got) != 1 || got[0].Place != "brook" {
			t.Errorf("stance %d: %s happened %d times, want once at the brook", stance, want, len(got))
		}
	}
}

func TestNoTalkMakesAnyoneMissAMeeting(t *testing.T) {
	for seed := range uint64(6) {
		r := newRun(seed, func(cue world.Cue) world.Turn {
			turn := agreeable(cue)
			switch turn.Subject = (world.Subject{}); {
			case cue.Tick > world.Opening+100 || cue.Talk == 0:
				turn.Move = world.Ask // so that every talk runs as long as it can
			case len(cue.Heard) == 0:
				turn.Move, turn.Subject = world.Offer, world.Subject{Topic: world.AboutPromise, Place: "bridge", Hour: 19, Words: "to watch the sky"}
			default:
				turn.Move = world.Accept
			}
			return turn
		}).throughDay(1)
		if books := r.State(); len(r.beats(world.BeatKept)) != 1 || len(books.Promises) > 0 && books.Promises[0].Why != "to watch the sky" {
			t.Fatalf("seed %d: the meeting at supper time came to %+v", seed, books.Promises)
		}
		kept := r.beats(world.BeatKept)[0]
		if !slices.ContainsFunc(r.events, func(e world.Event) bool {
			return e.Line != nil && e.ID > kept.ID && e.Tick < kept.Tick+world.TicksPerHour && (world.Group{e.Who, e.To}).Same(kept.Who, kept.To)
		}) {
			t.Errorf("seed %d: the two met and did not speak", seed)
		}
	}
}

func TestANameSettlesWhenAllFourBackIt(t *testing.T) {
	r := newRun(6, func(cue world.Cue) world.Turn {
		turn := agreeable(cue)
		turn.Subject = world.Subject{Topic: world.AboutName, Words: "Here", Stance: world.For}
		return turn
	}).throughDay(2)
	books := r.State()
	if name, _ := books.TownName(); name.Words != "Here" || !name.Settled || len(r.beats(world.BeatNameSettled)) != 1 {
		t.Errorf("the name is %+v", name)
	}
}

func TestCornIsHarvestedIfTendedAndLostIfNot(t *testing.T) {
	if tended := newRun(9, agreeable).throughDay(15); len(tended.beats(world.BeatHarvest)) == 0 {
		t.Error("no harvest in 15 days of tending")
	}
	neglected := newRun(9, func(world.Cue) world.Turn { return world.Turn{Go: "brook"} }).throughDay(15)
	if len(neglected.beats(world.BeatBlight)) == 0 {
		t.Error("no blight in 15 days of neglect")
	}
}

func TestMissedDaysAreRecordedAndNothingIsForgotten(t *testing.T) {
	r := newRun(1, agreeable).throughDay(2)
	before := r.State()
	r.events = r.SkipTo(7204)
	if missed := r.beats(world.BeatMissed); len(missed) != 1 || missed[0].Count != 7200 {
		t.Fatalf("recorded %+v, want 7,200 missed days", missed)
	}
	r.step()
	after := r.State()
	if r.Now() != world.DayStart(7204) || len(after.Stage[0].Mind.Beliefs) == 0 || after.Stage[0].Mind.Memories[0].ID != before.Stage[0].Mind.Memories[0].ID {
		t.Errorf("at tick %d Spark has %d beliefs and first recalls %q", r.Now(), len(after.Stage[0].Mind.Beliefs), after.Stage[0].Mind.Memories[0].Text)
	}
	if r.SkipTo(5) != nil || r.Now() != world.DayStart(7204) {
		t.Error("the clock ran backwards")
	}
}

func TestALowerCapTakesHoldWithTheNextMemory(t *testing.T) {
	r := newRun(1, agreeable).throughDay(6)
	r.Town = resumed(t, r.State(), r.Checkpoint(), rules.Settings{StreamCap: world.LeastStreamCap})
	for _, p := range r.throughDay(7).State().Stage {
		mind := &p.Mind
		if len(mind.Memories) != world.LeastStreamCap {
			t.Errorf("a mind holds %d memories", len(mind.Memories))
		}
	}
}

func BenchmarkRulesForADay(b *testing.B) {
	r := newRun(1, agreeable)
	for day := 1; b.Loop(); day++ {
		r.events, r.cues = nil, nil
		r.throughDay(day)
	}
}
