package minds_test

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"grokbox/minds/provider/providertest"
	"grokbox/world"
	"grokbox/world/rules"
	"grokbox/world/worldtest"
)

func TestATownOnAModelHasEveryStoryWithinItsTokens(t *testing.T) {
	t.Parallel()
	r := newLabRig(t, actor)
	events := simulate(t, r, 1, benchDays, rules.Settings{})
	requireAllFromModel(t, events)

	beats, forks := map[world.Beat]int{}, 0
	for _, e := range events {
		beats[e.Beat]++
		if e.Telling != nil && e.Telling.Changed && !e.Telling.Overheard {
			forks++
		}
	}
	for _, beat := range []world.Beat{
		world.BeatEveryone, world.BeatRumorDied, world.BeatVigil, world.BeatRitual, world.BeatKept, world.BeatBroken,
		world.BeatRule, world.BeatName, world.BeatNameSettled, world.BeatKeepsake, world.BeatHarvest,
		world.BeatBenchWrong, world.BeatFollowed, world.BeatRung,
	} {
		if beats[beat] == 0 {
			t.Errorf("no %s in %v", beat, beats)
		}
	}
	if forks == 0 {
		t.Error("no rumor forked in the retelling")
	}
	got := appetiteOf(r.server.Calls(), r.config.Providers[0].Prices, benchDays)
	if got.perPerson > mostPerPerson || got.dollarsAnHour > mostAnHour || got.dollarsUncached > mostAnHourCold || len(linesOf(events)) < leastLinesDaily*benchDays {
		t.Errorf("the town is too hungry for its %d lines: %+v", len(linesOf(events)), got)
	}
}

// The stories above are the model's doing: one that only chats has none of those that need a choice.
func TestNoScriptChoosesForAModel(t *testing.T) {
	t.Parallel()
	for _, e := range simulate(t, newLabRig(t, nil), 1, 4, rules.Settings{}) {
		switch e.Beat {
		case world.BeatPromised, world.BeatRule, world.BeatName, world.BeatKeepsake, world.BeatFollowed:
			t.Errorf("nobody chose this: %s", e.Text)
		}
	}
}

func TestALabRunRepeatedIsFreeAndTheSame(t *testing.T) {
	t.Parallel()
	r := newLabRig(t, nil)
	first, calls := simulate(t, r, 5, 2, rules.Settings{}), len(r.server.Calls())
	r.config.Governor = labGovernor(t)
	r.restart(t)
	if diff := cmp.Diff(logOf(first), logOf(simulate(t, r, 5, 2, rules.Settings{}))); diff != "" || len(r.server.Calls()) != calls {
		t.Errorf("%d more calls %s", len(r.server.Calls())-calls, diff)
	}
}

func logOf(events []world.Event) (log []world.Entry) {
	for _, e := range events {
		if entry, ok := e.Entry(); ok {
			log = append(log, entry)
		}
	}
	return log
}

var secrets = regexp.MustCompile(`secret of (\w+)`)

// confiding has each person keep a secret in every private place: its thoughts, notes and reflections.
func confiding(_ context.Context, call providertest.Call) providertest.Answer {
	secret := "The secret of " + strings.TrimSuffix(call.CacheKey, "-01")
	fresh := fmt.Sprintf(", number %d.", world.Fingerprint(call.Prompt)) // an echo would fall back
	say := "Fine weather" + fresh
	switch {
	case strings.Contains(call.Prefix, "day is over"):
		say = secret + fresh
	case strings.Contains(string(call.Schema), `"lines"`):
		here := strings.Fields(strings.NewReplacer(",", "", ".", "").Replace(regexp.MustCompile(`Here: .*`).FindString(call.Prompt)))
		first := regexp.MustCompile(`(\w+) speaks first`).FindStringSubmatch(call.Prompt)[1]
		return providertest.Answer{Text: fmt.Sprintf(`{"lines":[{"who":%q,"say":%q},{"who":%q,"say":"Yes."},{"who":%q,"say":"So."}]}`, first, say, here[1], here[len(here)-1])}
	}
	return providertest.Answer{Text: fmt.Sprintf(`{"thought":%q,"say":%q,"words":"it may rain","sources":[1],"do":["remember 10 %[1]s"]}`, secret, say)}
}

func TestNoRequestHoldsAnotherBotsSecret(t *testing.T) {
	t.Parallel()
	for _, settings := range []rules.Settings{{}, {Scenes: true}} {
		r := newLabRig(t, confiding)
		requireAllFromModel(t, simulate(t, r, 2, 4, settings))
		recalled, scenes := map[string]bool{}, 0
		for _, call := range r.server.Calls() {
			scene := strings.Contains(string(call.Schema), `"lines"`)
			if scene {
				scenes++
			}
			for _, match := range secrets.FindAllStringSubmatch(call.Body, -1) {
				if recalled[match[1]] = true; scene || match[1]+"-01" != call.CacheKey {
					t.Fatalf("a request for %s holds the %s:\n%s", call.CacheKey, match[0], call.Prompt)
				}
			}
		}
		if len(recalled) != len(worldtest.Four) || (scenes > 0) != settings.Scenes {
			t.Errorf("%+v proves too little: secrets recalled %v, %d scenes", settings, recalled, scenes)
		}
	}
}
