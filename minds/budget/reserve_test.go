package budget_test

import (
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"grokbox/minds/budget"
	"grokbox/minds/money"
)

func TestRulesApplyInOrder(t *testing.T) {
	watching := 1
	config := hourCap(10 * cent)
	config.FreeUnwatched, config.Watched = true, func() bool { return watching > 0 }
	r := newRig(t, config)
	called := r.request(cent)
	r.admit(called).Settle(answered(0))

	// One request breaks every rule, and is mended a rule at a time.
	req := r.request(11 * cent)
	fresh := req.Cue
	req.Cue, req.InputTokens, req.Tier, watching = called.Cue, 4001, money.Deep, 0
	r.must(r.Kill("ann"))
	for _, step := range []struct {
		want budget.Reason
		mend func()
	}{
		{budget.KillSwitch, func() { r.must(r.Unkill("ann")) }},
		{budget.OnePerCue, func() { req.Cue = fresh }},
		{budget.Unwatched, func() { watching = 1 }},
		{budget.TokenCeiling, func() { req.InputTokens, req.OutputTokens = 4000, 301 }},
		{budget.TokenCeiling, func() { req.OutputTokens = 100 }},
		{budget.TierGate, func() { req.Tier = money.Standard }},
		{budget.CapReached, func() { req.Price = r.request(10 * cent).Price }},
	} {
		r.refuses(req, step.want)
		step.mend()
	}
	r.admit(req).Settle(answered(0))

	r.restart()
	s := r.status()
	equal(t, "calls", s.Calls, 2)
	equal(t, "refused", s.Refused, 7)
	equal(t, "over a ceiling", s.Refusals[budget.TokenCeiling], 2)
}

func TestSettling(t *testing.T) {
	usage := &money.Tokens{Input: 1000, Cached: 500, Output: 40}
	const reserved, byUsage = 15_000_000, 8_250_000
	for name, c := range map[string]struct {
		outcome budget.Outcome
		want    money.Amount
	}{
		"reported cost first":    {budget.Outcome{Result: budget.Answered, Cost: new(money.Amount(7)), Usage: usage}, 7},
		"then usage":             {budget.Outcome{Result: budget.Answered, Usage: usage}, byUsage},
		"then the reservation":   {budget.Outcome{Result: budget.Answered}, reserved},
		"empty usage is missing": {budget.Outcome{Result: budget.Answered, Usage: &money.Tokens{}}, reserved},
		"negative is missing":    {budget.Outcome{Result: budget.Answered, Cost: new(money.Amount(-9))}, reserved},
		"lost":                   {budget.Outcome{}, reserved},
		"rejected":               {budget.Outcome{Result: budget.Rejected}, 0},
		"no credit":              {budget.Outcome{Result: budget.NoCredit}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, budget.Config{})
			req := r.request(0)
			req.Price = grok
			call := r.admit(req)
			equal(t, "spent in flight", r.status().Cap(budget.Hour).Spent, reserved)
			equal(t, "cost", call.Settle(c.outcome), c.want)
			call.Settle(answered(money.Dollar))
			equal(t, "spent", r.status().Cap(budget.Hour).Spent, c.want)
			equal(t, "spent since opening", r.Spent(), c.want)
		})
	}
}

func TestCallsAtOnceShareOneCap(t *testing.T) {
	r := newRig(t, hourCap(10*cent))
	calls := make([]*budget.Call, 32)
	var all sync.WaitGroup
	for i := range calls {
		all.Go(func() { calls[i], _ = r.Reserve(t.Context(), r.request(3*cent)) })
	}
	all.Wait()
	calls = slices.DeleteFunc(calls, func(c *budget.Call) bool { return c == nil })
	equal(t, "calls let out", len(calls), 3)
	for _, call := range calls {
		all.Go(func() { call.Settle(budget.Outcome{}) })
	}
	all.Wait()
	equal(t, "spent", r.status().Cap(budget.Hour).Spent, 9*cent)
	equal(t, "notices", r.told(budget.NoticeCap), 1)
}

func TestFreeCallsPassEverythingButTheKillSwitch(t *testing.T) {
	config := hourCap(0)
	config.FreeUnwatched = true
	r := newRig(t, config)
	r.admit(r.free()).Settle(answered(0))
	r.must(r.Kill("ann"))
	r.refuses(r.free(), budget.KillSwitch)
}

func TestACapOfZeroAllowsNoSpending(t *testing.T) {
	r := newRig(t, hourCap(0))
	r.refuses(r.request(1), budget.CapReached)
	r.refuses(r.request(0), budget.CapReached) // a paid tier, though priced at nothing
}

func TestOvershootIsLearnedAndRecorded(t *testing.T) {
	r := newRig(t, hourCap(money.Dollar))
	r.admit(r.request(cent)).Settle(answered(6 * cent)) // a block fee
	r.restart()
	r.pass(2 * time.Hour)

	call := r.admit(r.request(cent))
	equal(t, "reserved", r.status().Cap(budget.Hour).Spent, 6*cent)
	call.Settle(answered(6 * cent))
	equal(t, "overshoot", r.status().Overshoot, 5*cent)
	if diff := cmp.Diff([]string{"governor overshoot x1"}, r.trail()); diff != "" {
		t.Error(diff)
	}

	other := r.request(cent)
	other.Provider = "openai"
	equal(t, "another provider's reservation", r.admit(other).Settle(budget.Outcome{}), cent)
}

func TestBlockFeesCannotCrossACap(t *testing.T) {
	for limit, want := range map[money.Amount]int{money.Dollar: 2, 20 * cent: 12} {
		r := newRig(t, hourCap(limit))
		r.spend(limit - 12*cent)
		r.pass(59 * time.Minute)
		var inFlight int
		for range 20 {
			req := r.request(cent)
			req.Fee = 5 * cent
			if _, err := r.Reserve(t.Context(), req); err == nil {
				inFlight++
			}
		}
		equal(t, "calls let out with $0.12 left of "+limit.String(), inFlight, want)
	}
}

func TestARunOfLikeRefusalsIsOneRow(t *testing.T) {
	r := newRig(t, hourCap(0))
	wordy := func() budget.Request { req := r.request(1); req.OutputTokens = 999; return req }
	for range 50 {
		r.refuses(r.request(1), budget.CapReached)
		r.refuses(wordy(), budget.TokenCeiling)
		r.pass(time.Second)
	}
	r.must(r.Record("ann", "kick", "viewer 3"))
	r.must(r.Record("ann", "kick", "viewer 3"))
	r.refuses(r.request(1), budget.CapReached)
	r.pass(2 * time.Hour)
	r.refuses(r.request(1), budget.CapReached)

	want := []string{
		"governor refused spend-cap x50", "governor refused token-ceiling x50", "ann kick x1", "ann kick x1",
		"governor refused spend-cap x1", "governor refused spend-cap x1",
	}
	if diff := cmp.Diff(want, r.trail()); diff != "" {
		t.Error(diff)
	}
	equal(t, "notices, one before the quiet and one after", r.told(budget.NoticeCap), 2)
}
