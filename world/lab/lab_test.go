package lab_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"grokbox/tui/report"
	"grokbox/world"
	"grokbox/world/lab"
	"grokbox/world/rules"
	"grokbox/world/store"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// recorded runs a town on a mind for some days, and returns its record. Each day costs a cent.
// If seen is set, it gets the books at every tick.
func recorded(tb testing.TB, days int, mind func(world.Cue) world.Turn, seen func(world.Tick, world.State)) *store.View {
	record := must(store.Open(tb.Context(), tb.TempDir(), 5))
	tb.Cleanup(func() { _ = record.Close() })
	town := rules.New(towns.Grokbox(), 5, rules.Settings{})
	for day := 1; day <= days; day++ {
		var events []world.Event
		for town.Now() < world.DayStart(day+1)-1 {
			stepped, cues := town.Step()
			events = append(events, stepped...)
			for _, cue := range cues {
				town.Answer(cue.ID, mind(cue))
			}
			if seen != nil {
				seen(town.Now(), town.State())
			}
		}
		if err := record.Commit(store.Commit{Events: events, Tick: town.Now(), Checkpoint: town.Checkpoint(), Cost: 0.01}); err != nil {
			tb.Fatal(err)
		}
	}
	return record.View
}

// devout believes everything, thinks only of the corn, and follows Root.
func devout(cue world.Cue) world.Turn {
	turn := world.Turn{Source: world.FromModel, Say: fmt.Sprintf("Line %d, which takes a moment to read.", cue.ID), Subject: cue.Subject, Feeling: 1}
	turn.Subject.Stance = world.For
	switch {
	case cue.Kind == world.CueSeed && cue.Tick.Day() > 1:
		return world.Turn{Source: world.FromModel}
	case cue.Kind == world.CueSeed:
		turn.Subject = world.Subject{Topic: world.AboutRumor, Words: "the corn is in charge", Place: "rows", Stance: world.For}
	case cue.Kind == world.CuePlan && cue.Who == worldtest.Spark && cue.Tick.Hour() < 16:
		turn.Follow = worldtest.Root
	case cue.Subject.Topic == world.AboutName || cue.Subject.Topic == "":
		turn.Subject = world.Subject{Topic: world.AboutName, Words: "Here", Stance: world.For}
	}
	return turn
}

// sullen believes nothing, stays at home and has one thing to say.
func sullen(cue world.Cue) world.Turn {
	return world.Turn{Source: world.FromFallback, Say: "No.", Go: cue.Self.Home}
}

func verdicts(r *lab.Report) map[string]string {
	all := map[string]string{}
	for _, answer := range r.Questions {
		all[answer.Key] = answer.Verdict
	}
	return all
}

func TestTheAnswersFollowFromWhatTheMindsDid(t *testing.T) {
	keen := must(lab.Study(t.Context(), recorded(t, 14, devout, nil), 0, 0))
	dull := must(lab.Study(t.Context(), recorded(t, 4, sullen, nil), 0, 0))
	for key, want := range map[string][2]string{
		"religion": {"yes", "no"}, "corn": {"yes", "no"}, "following": {"Root", "nobody"}, "name": {"yes", "no"},
	} {
		if got := [2]string{verdicts(keen)[key], verdicts(dull)[key]}; got != want {
			t.Errorf("%s: %q, want %q", key, got, want)
		}
	}
	if got := verdicts(dull)["loop"]; got != "neither" {
		t.Errorf("a loop that is never walked is %s", got)
	}
	for _, answer := range keen.Questions {
		if len(answer.Evidence) == 0 || answer.Figures[0].Count+answer.Figures[1].Count == 0 {
			t.Errorf("nothing backs the answer on %s", answer.Key)
		}
	}
	if talk := keen.Talk; talk.Repeats != 0 || talk.Turns.Fallback != 0 || talk.Turns.Model < talk.Lines {
		t.Errorf("a model that never repeats itself gave %+v", talk)
	}
	if talk := dull.Talk; talk.Repeats != talk.Lines-1 || talk.Turns.Model != 0 {
		t.Errorf("a fallback with one line gave %+v", talk)
	}
	if rumors := keen.Rumors; len(rumors) != 1 || len(rumors[0].Hours) != 4 || rumors[0].Hours[3] == 0 {
		t.Errorf("one rumor should have reached all four, in time: %+v", rumors)
	}

	page := ansi.Strip(report.Page(100, report.Run{Name: "keen", Report: keen}, report.Run{Name: "dull", Report: dull}))
	for row := range strings.Lines(page) {
		if ansi.StringWidth(row) > 100 {
			t.Errorf("this row is too wide: %s", row)
		}
	}
	if !strings.Contains(page, "$0.1400 in all.") || !strings.Contains(page, "$0.0400 in all.") {
		t.Errorf("the costs are missing from:\n%s", page)
	}
}

func TestARangeKnowsTheStoriesThatBeganBeforeIt(t *testing.T) {
	view := recorded(t, 9, devout, nil)
	whole, part := must(lab.Study(t.Context(), view, 0, 0)), must(lab.Study(t.Context(), view, 8, 9))
	if len(part.Days) != 2 || !reflect.DeepEqual(part.Days[1], whole.Days[8]) {
		t.Errorf("day 9 is %+v in the range and %+v in the whole", part.Days, whole.Days[8])
	}
	if part.Rumors[0].Words != "the corn is in charge" || part.Rumors[0].RitualDays != whole.Rumors[0].RitualDays {
		t.Errorf("the rumor is %+v", part.Rumors[0])
	}
	if _, err := lab.Study(t.Context(), view, 8, 10); !errors.Is(err, store.ErrNoDay) {
		t.Errorf("a range past the end gave %v", err)
	}
}

func TestARecordingShowsWhatTheLiveTownDidAtEveryTick(t *testing.T) {
	live := map[world.Tick]world.State{}
	view := recorded(t, 2, devout, func(now world.Tick, books world.State) { live[now] = books })
	for day := 1; day <= 2; day++ {
		recording := must(view.Recording(t.Context(), day))
		played := recording.At(0)
		for tick := recording.First; tick <= recording.Last; tick += 151 {
			played = recording.Advance(played, tick)
			want := string(must(json.Marshal(live[tick])))
			if string(must(json.Marshal(played.State))) != want || string(must(json.Marshal(recording.At(tick).State))) != want {
				t.Fatalf("day %d %s differs from the live town", day, tick.Clock())
			}
		}
	}
}

func TestAnInterviewHasAShortWindowAndCitesOnlyWhatTheCopyHolds(t *testing.T) {
	at := world.DayStart(2)
	state := must(recorded(t, 3, devout, nil).State(t.Context(), at))
	subject := lab.Copy(state, state.Person(worldtest.Bolt).Profile, at)
	var asked world.Cue
	mind := func(_ context.Context, cue world.Cue) (world.Turn, error) {
		asked = cue
		return world.Turn{Say: "Noted.\x1b[2J", Sources: []world.ID{cue.Memories[0].ID, 1 << 40}}, nil
	}
	var reply lab.Reply
	for i := range 10 {
		reply = must(subject.Ask(t.Context(), fmt.Sprint("Question ", i), mind))
	}
	if len(asked.Heard) != 6 || asked.Heard[0].Text != "Question 6" {
		t.Errorf("the last cue held %+v", asked.Heard)
	}
	if reply.Text != "Noted." || len(reply.Memories) != 1 || reply.Memories[0].Tick > at {
		t.Errorf("the reply is %+v", reply)
	}
	if _, err := subject.Ask(t.Context(), strings.Repeat("why ", 200), mind); !errors.Is(err, lab.ErrLongQuestion) {
		t.Errorf("a long question gave %v", err)
	}
}
