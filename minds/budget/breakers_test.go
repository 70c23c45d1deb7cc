package budget_test

import (
	"slices"
	"testing"
	"time"

	"grokbox/minds/budget"
	"grokbox/minds/money"
)

func breaker(r *rig, name budget.Reason) budget.Breaker {
	all := r.status().Breakers
	return all[slices.IndexFunc(all, func(b budget.Breaker) bool { return b.Name == name })]
}

// with returns a free request, changed.
func (r *rig) with(change func(*budget.Request)) budget.Request {
	req := r.free()
	change(&req)
	return req
}

func (r *rig) call(change func(*budget.Request)) {
	r.t.Helper()
	r.admit(r.with(change)).Settle(answered(0))
}

func TestBreakersThatClearByThemselves(t *testing.T) {
	// Each case does all that is allowed, and returns the change that goes too far.
	type change = func(*budget.Request)
	for name, lead := range map[budget.Reason]func(r *rig) change{
		budget.DuplicateInference: func(r *rig) change {
			same := func(q *budget.Request) { q.Key = "same" }
			r.admit(r.with(same)).Settle(budget.Outcome{}) // no answer, so it may be asked again
			call := r.admit(r.with(same))
			r.refuses(r.with(same), budget.DuplicateInference)
			call.Settle(answered(0))
			return same
		},
		budget.CueRecursion: func(r *rig) change {
			r.call(func(q *budget.Request) { q.Cue = "line" })
			r.call(func(q *budget.Request) { q.Cue, q.Parent = "review", "line" })
			r.refuses(r.with(func(q *budget.Request) { q.Parent = q.Cue }), budget.CueRecursion)
			return func(q *budget.Request) { q.Parent = "review" }
		},
		budget.CueExplosion: func(r *rig) change {
			for range 240 {
				r.call(func(*budget.Request) {})
			}
			return func(*budget.Request) {}
		},
		budget.ExcessiveRetries: func(r *rig) change {
			r.refuses(r.with(func(q *budget.Request) { q.Retry = 3 }), budget.ExcessiveRetries)
			retry := func(q *budget.Request) { q.Retry = 1 }
			for range 8 {
				r.call(retry)
			}
			equal(r.t, "retries are audited", slices.Contains(r.trail(), "governor retry x8"), true)
			return retry
		},
		budget.SpeakerFanOut: func(r *rig) change {
			r.call(func(q *budget.Request) { q.Speakers = 3 })
			return func(q *budget.Request) { q.Speakers = 4 }
		},
		budget.CacheThrash: func(r *rig) change {
			same := func(q *budget.Request) { q.Key = "same" }
			for range 5 {
				r.call(same)
				r.pass(61 * time.Second)
			}
			return same
		},
	} {
		t.Run(string(name), func(t *testing.T) {
			r := newRig(t, budget.Config{})
			r.refuses(r.with(lead(r)), name)
			equal(t, "state", breaker(r, name).State, budget.Tripped)
			equal(t, "counted", breaker(r, name).Refused > 0, true)
			r.pass(10 * time.Minute)
			equal(t, "state later", breaker(r, name).State, budget.Ready)
			r.spend(cent)
		})
	}
}

func TestAFailingProviderIsRestedProbedAndTakenBack(t *testing.T) {
	r := newRig(t, budget.Config{})
	failed := budget.Outcome{Result: budget.Rejected}
	for range 4 {
		r.admit(r.request(cent)).Settle(failed)
	}
	r.refuses(r.request(cent), budget.ProviderFailure)
	r.admit(r.free()).Settle(answered(0))

	r.pass(15 * time.Second)
	probe := r.admit(r.request(cent))
	r.refuses(r.request(cent), budget.ProviderFailure)
	probe.Settle(failed)
	r.pass(29 * time.Second)
	r.refuses(r.request(cent), budget.ProviderFailure)
	equal(t, "state", breaker(r, budget.ProviderFailure).State, budget.Tripped)

	r.pass(time.Second)
	r.spend(cent)
	r.spend(cent)
	equal(t, "state", breaker(r, budget.ProviderFailure).State, budget.Ready)
	equal(t, "notices", r.told(budget.NoticeBreaker), 1)
}

func TestAProviderRestsForAsLongAsItAsks(t *testing.T) {
	r := newRig(t, budget.Config{})
	earlier := r.admit(r.request(cent))
	r.admit(r.request(cent)).Settle(budget.Outcome{Result: budget.Rejected, RetryAfter: 10 * time.Minute})
	earlier.Settle(answered(cent))
	r.pass(10*time.Minute - time.Second)
	r.refuses(r.request(cent), budget.ProviderFailure)
	equal(t, "state", breaker(r, budget.ProviderFailure).State, budget.Tripped)
	r.admit(r.free()).Settle(answered(0))
	r.pass(time.Second)
	equal(t, "state", breaker(r, budget.ProviderFailure).State, budget.Ready)
	r.spend(cent)
}

func TestPayingForNothingButJunkRestsAProviderToo(t *testing.T) {
	r := newRig(t, budget.Config{})
	for range 12 {
		r.admit(r.request(1)).Settle(budget.Outcome{Result: budget.Unusable})
	}
	r.refuses(r.request(1), budget.ProviderFailure)
	r.must(r.Reset("ann", budget.ProviderFailure))
	r.spend(1)
}

func TestCreditRunningOutIsToldOnce(t *testing.T) {
	r := newRig(t, budget.Config{})
	for range 30 {
		r.admit(r.request(cent)).Settle(budget.Outcome{Result: budget.NoCredit})
		r.refuses(r.request(cent), budget.ProviderFailure)
		r.pass(5 * time.Minute)
	}
	equal(t, "notices of credit", r.told(budget.NoticeCredit), 1)
	equal(t, "notices in all", len(r.notices), 1)
}

func TestBreakersThatBlockUntilReset(t *testing.T) {
	thrice := func(r *rig, reason budget.Reason, change func(*budget.Request)) {
		for range 3 {
			r.spend(1)
			r.refuses(r.with(change), reason)
		}
	}
	for title, c := range map[string]struct {
		name budget.Reason
		trip func(*rig)
	}{
		"contexts keep passing the ceiling": {budget.ContextExplosion, func(r *rig) {
			thrice(r, budget.TokenCeiling, func(q *budget.Request) { q.InputTokens = 4001 })
		}},
		"one context is huge": {budget.ContextExplosion, func(r *rig) {
			r.refuses(r.with(func(q *budget.Request) { q.InputTokens = 16001 }), budget.TokenCeiling)
		}},
		"the service counts a huge one": {budget.ContextExplosion, func(r *rig) {
			r.admit(r.free()).Settle(budget.Outcome{Result: budget.Answered, Usage: &money.Tokens{Input: 50_000}})
		}},
		"calls keep passing the gate": {budget.PremiumEscalation, func(r *rig) {
			thrice(r, budget.TierGate, func(q *budget.Request) { q.Tier = money.Deep })
		}},
		"the service bills a dearer model": {budget.PremiumEscalation, func(r *rig) {
			r.admit(r.request(cent)).Settle(answered(2 * money.Dollar))
		}},
	} {
		t.Run(title, func(t *testing.T) {
			r := newRig(t, budget.Config{})
			c.trip(r)
			r.refuses(r.request(cent), c.name)
			equal(t, "notices", r.told(budget.NoticeBreaker), 1)

			r.pass(48 * time.Hour)
			r.restart()
			r.refuses(r.request(cent), c.name)
			equal(t, "state", breaker(r, c.name).State, budget.Blocked)

			r.must(r.Reset("ann", c.name))
			r.spend(cent)
			equal(t, "state", breaker(r, c.name).State, budget.Ready)
		})
	}
}
