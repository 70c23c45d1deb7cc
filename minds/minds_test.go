package minds_test

import (
	"bytes"
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"grokbox/minds"
	"grokbox/minds/budget"
	"grokbox/minds/money"
	"grokbox/minds/offline/offlinetest"
	"grokbox/minds/provider"
	"grokbox/minds/provider/providertest"
	"grokbox/world"
	"grokbox/world/towns"
	"grokbox/world/worldtest"
)

// inTurn gives the answers one after another, and then the last one for ever.
func inTurn(answers ...providertest.Answer) providertest.Model {
	var calls atomic.Int64
	return func(context.Context, providertest.Call) providertest.Answer {
		return answers[min(int(calls.Add(1)), len(answers))-1]
	}
}

// holding tells of each call and never answers it.
func holding(arrived chan<- struct{}) providertest.Model {
	return func(ctx context.Context, _ providertest.Call) providertest.Answer {
		arrived <- struct{}{}
		<-ctx.Done()
		return providertest.Answer{}
	}
}

func TestWithNoConfigTheMindsAreOffline(t *testing.T) {
	m, cue := must[*minds.Minds](t)(minds.New(minds.Config{Pack: towns.Grokbox()})), cueFor(world.CueTalk, worldtest.Root, 1)
	if diff := cmp.Diff(offlinetest.Think(cue), m.Think(t.Context(), cue)); diff != "" || m.Source() != world.FromOffline {
		t.Error(diff, m.Source())
	}
}

func TestEveryKindOfCueTakesOneCallToGrok(t *testing.T) {
	r := newRig(t, nil, budget.Config{})
	var want money.Amount
	for i, kind := range everyKind {
		turn := r.Think(t.Context(), cueFor(kind, worldtest.Bolt, i))
		calls := r.server.Calls()
		if turn.Source != world.FromModel || !strings.HasPrefix(turn.Say, providertest.Line) || len(calls) != i+1 {
			t.Fatalf("%s: got %+v after %d calls", kind, turn, len(calls))
		}
		call := calls[i]
		if call.API != provider.Responses || call.Model != "grok-4.3" || call.MaxOutput != 300 || call.CacheKey != "BOLT-01" {
			t.Errorf("%s: %s", kind, call.Body)
		}
		want += r.config.Providers[0].Prices.Cost(call.Usage)
	}
	if spent := r.status(t).Total; spent != want || r.Source() != world.FromModel {
		t.Errorf("spent %d, want %d; source %s", spent, want, r.Source())
	}
}

func TestAFailedCallIsAFallbackWithACauseAndTheRightCharge(t *testing.T) {
	const reservation = 4000*12500 + 300*25000
	for cause, c := range map[string]struct {
		answer providertest.Answer
		charge money.Amount
	}{
		"put a valid key":    {providertest.BadKey, 0},
		"add credit":         {providertest.NoCredit, 0},
		"set model":          {providertest.UnknownModel, 0},
		"server down":        {providertest.Overloaded, reservation},
		"more capable model": {providertest.Answer{Text: "I am Grok.", Cost: 77}, 77},
		"content blocked":    {providertest.Answer{Status: 403, Body: `{"error":"Content violates usage guidelines"}`}, 5 * money.Cent},
	} {
		r, cue := newRig(t, inTurn(c.answer), budget.Config{}), cueFor(world.CueTalk, worldtest.Root, 1)
		want := offlinetest.Think(cue)
		want.Source = world.FromFallback
		if diff := cmp.Diff(want, r.Think(t.Context(), cue)); diff != "" || len(r.server.Calls()) != 1 {
			t.Errorf("%s: %d calls %s", cause, len(r.server.Calls()), diff)
		}
		if got := r.Health(worldtest.Root); !strings.Contains(got.LastError, cause) || got.FallbackShare != 1 || r.status(t).Total != c.charge {
			t.Errorf("%s: %+v, charged %d", cause, got, r.status(t).Total)
		}
	}
}

func TestASlowCallEndsAtTheProvidersDeadline(t *testing.T) {
	r := newRig(t, holding(make(chan struct{}, 1)), budget.Config{})
	r.config.Providers[0].Deadline = 50 * time.Millisecond
	if turn := r.Think(t.Context(), cueFor(world.CueTalk, worldtest.Root, 1)); turn.Source != world.FromFallback || r.status(t).InFlight != 0 {
		t.Errorf("got %+v", turn)
	}
}

func TestTheKillSwitchEndsACallInFlight(t *testing.T) {
	arrived := make(chan struct{})
	r := newRig(t, holding(arrived), budget.Config{})
	r.config.Providers[0].Deadline = time.Hour
	go func() { <-arrived; _ = r.governor.Kill("test") }()
	for id := range 2 {
		turn, health := r.Think(t.Context(), cueFor(world.CueReflect, worldtest.Spark, id)), r.Health(worldtest.Spark)
		if turn.Source != world.FromFallback || len(r.server.Calls()) != 1 || !health.Refused {
			t.Errorf("got %+v after %d calls: %q", turn, len(r.server.Calls()), health.LastError)
		}
	}
}

func TestTheTownSaysWhenItRunsOnFallbacks(t *testing.T) {
	down := providertest.Down
	tr := newTrial(t, inTurn(down, down, down, providertest.Answer{}))
	for i, want := range []world.Source{world.FromModel, world.FromModel, world.FromFallback, world.FromModel} {
		if tr.ask(1, world.CueTalk, nil); tr.Source() != want {
			t.Errorf("after call %d the town runs on %s, want %s", i+1, tr.Source(), want)
		}
	}
}

func TestAReflectionIsNotAskedAgainWithNoTimeLeftToAnswer(t *testing.T) {
	r := newRig(t, holding(make(chan struct{}, 2)), budget.Config{})
	r.config.Providers[0].Deadline = 100 * time.Millisecond // and three times that for a reflection
	ctx, cancel := context.WithTimeout(t.Context(), 550*time.Millisecond)
	defer cancel()
	if r.Think(ctx, cueFor(world.CueReflect, worldtest.Root, 1)); r.status(t).Calls > 1 {
		t.Error("a second call was paid for")
	}
}

func TestARestoredTownMayUseACueNumberAgain(t *testing.T) {
	tr := newTrial(t, nil)
	if source := tr.ask(2, world.CueTalk, func(cue *world.Cue) { cue.ID = 7 }); source != world.FromModel {
		t.Errorf("the turn is from %s: %v", source, tr.status(t).Refusals)
	}
}

func TestOnlyAReflectionIsAskedAgainAndOnlyOnce(t *testing.T) {
	ungrounded := providertest.Answer{Text: `{"say":"All is well.","sources":[5]}`}
	for name, c := range map[string]struct {
		kind    world.CueKind
		answers []providertest.Answer
		calls   int
		source  world.Source
	}{
		"ungrounded, then good": {world.CueReflect, []providertest.Answer{ungrounded, {}}, 2, world.FromModel},
		"down, then good":       {world.CueReflect, []providertest.Answer{providertest.Down, {}}, 2, world.FromModel},
		"never good":            {world.CueReflect, []providertest.Answer{ungrounded}, 2, world.FromFallback},
		"hopeless":              {world.CueReflect, []providertest.Answer{providertest.BadKey, {}}, 1, world.FromFallback},
		"a line":                {world.CueTalk, []providertest.Answer{providertest.Down, {}}, 1, world.FromFallback},
	} {
		r := newRig(t, inTurn(c.answers...), budget.Config{})
		turn := r.Think(t.Context(), cueFor(c.kind, worldtest.Root, 1))
		audited := slices.ContainsFunc(must[[]budget.AuditRow](t)(r.governor.Audit(10)), func(row budget.AuditRow) bool { return row.Action == "retry" })
		if calls := len(r.server.Calls()); turn.Source != c.source || calls != c.calls || audited != (calls == 2) {
			t.Errorf("%s: %s after %d calls, audited %t", name, turn.Source, calls, audited)
		}
	}
}

func TestACueAskedAgainAfterACrashIsNotPaidForTwice(t *testing.T) {
	r, cue := newRig(t, nil, budget.Config{}), cueFor(world.CueTalk, worldtest.Root, 1)
	if turn := r.ThinkFree(cue); turn.Source != world.FromFallback || len(r.server.Calls()) != 0 {
		t.Fatalf("a free turn is %+v", turn)
	}
	first := r.Think(t.Context(), cue)
	r.restart(t)
	if diff := cmp.Diff(first, r.ThinkFree(cue)) + cmp.Diff(first, r.Think(t.Context(), cue)); diff != "" || len(r.server.Calls()) != 1 {
		t.Errorf("%d calls %s", len(r.server.Calls()), diff)
	}
}

func TestTheCacheNeverAnswersAnotherMoment(t *testing.T) {
	r, cue := newRig(t, nil, budget.Config{}), cueFor(world.CueTalk, worldtest.Root, 0)
	first := r.Think(t.Context(), cue)
	cue.ID, cue.Seed = 2, 300
	second, calls := r.Think(t.Context(), cue), r.server.Calls()
	if len(calls) != 2 || calls[0].Body != calls[1].Body || first.Say == second.Say {
		t.Errorf("%d calls; said %q and %q", len(calls), first.Say, second.Say)
	}
}

func TestTheReviewer(t *testing.T) {
	line := providertest.Answer{Text: `{"thought":"Hm.","say":"Six doors.","do":["remember 4 Doors."]}`}
	for verdict, c := range map[string]struct {
		answer providertest.Answer
		want   world.Source
	}{
		"passes":  {providertest.Answer{Text: `{"passes":true}`}, world.FromModel},
		"fails":   {providertest.Answer{Text: `{"passes":false}`}, world.FromFallback},
		"rambles": {providertest.Answer{Text: "Fine by me."}, world.FromFallback},
		"is down": {providertest.Down, world.FromFallback},
	} {
		r, cue := newRig(t, inTurn(line, c.answer), budget.Config{}), cueFor(world.CueTalk, worldtest.Root, 1)
		r.route(t, "review", "ollama")
		turn, calls := r.Think(t.Context(), cue), r.server.Calls()
		if turn.Source != c.want || r.ThinkFree(cue).Source != c.want {
			t.Errorf("the reviewer %s: got %+v", verdict, turn)
		}
		if r.status(t).Calls != 2 || calls[1].Model != "llama3.2" || calls[1].Prompt != "Six doors.\nHm.\nDoors." {
			t.Errorf("the reviewer %s: was asked %s", verdict, calls[1].Body)
		}
	}
}

func TestAReviewHasItsOwnBudgetCheck(t *testing.T) {
	r := newRig(t, nil, budget.Config{})
	r.route(t, "review", "deep")
	if turn := r.Think(t.Context(), cueFor(world.CueTalk, worldtest.Root, 1)); turn.Source != world.FromFallback || r.status(t).Refusals[budget.TierGate] != 1 {
		t.Errorf("got %+v, %v", turn, r.status(t).Refusals)
	}
}

func TestHealthAndTheLog(t *testing.T) {
	var log bytes.Buffer
	r := newRig(t, inTurn(providertest.Answer{}, providertest.BadKey, providertest.BadKey, providertest.Answer{}), budget.Config{})
	r.config.Log = slog.New(slog.NewTextHandler(&log, nil))
	r.restart(t)
	r.route(t, "bolt", minds.Offline)
	for id := range 4 {
		r.Think(t.Context(), cueFor(world.CueTalk, worldtest.Spark, id))
	}
	if got := r.Health(worldtest.Spark); got.Route != "grok" || got.FallbackShare != 0.5 || got.Latency <= 0 || got.LastErrorAt.IsZero() {
		t.Errorf("Spark: %+v", got)
	}
	if got := r.Health(worldtest.Bolt); got != (minds.Health{Who: worldtest.Bolt, Route: minds.Offline}) {
		t.Errorf("Bolt: %+v", got)
	}
	if got := log.String(); strings.Count(got, "bad key") != 1 || strings.Contains(got, "xa*") {
		t.Errorf("the log has\n%s", got)
	}
}
