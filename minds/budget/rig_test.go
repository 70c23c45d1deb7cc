package budget_test

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"grokbox/minds/budget"
	"grokbox/minds/money"
)

func TestMain(m *testing.M) {
	if dir := os.Getenv(crashEnv); dir != "" {
		spendUntilKilled(dir)
	}
	goleak.VerifyTestMain(m)
}

const cent = money.Cent

// rig is a governor on a real ledger, with clocks that the test moves.
type rig struct {
	*budget.Governor
	t      testing.TB
	dir    string
	config budget.Config

	mu      sync.Mutex
	instant budget.Instant
	notices []budget.Notice
	cues    int
}

func newRig(t testing.TB, config budget.Config) *rig {
	t.Helper()
	r := &rig{t: t, dir: t.TempDir(), config: config}
	r.instant = budget.Instant{Wall: time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC), Boot: "first", Uptime: time.Hour}
	r.config.TierGate = max(config.TierGate, money.Standard)
	r.config.Clock = func() budget.Instant {
		r.mu.Lock()
		defer r.mu.Unlock()
		return r.instant
	}
	r.config.Notify = func(n budget.Notice) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.notices = append(r.notices, n)
	}
	r.open()
	t.Cleanup(func() { _ = r.Close() })
	return r
}

func hourCap(limit money.Amount) budget.Config {
	return budget.Config{Caps: budget.Caps{Hour: &limit, Day: new(money.Max)}}
}

func (r *rig) open() {
	r.t.Helper()
	g, err := budget.Open(r.dir, r.config)
	r.must(err)
	r.must(g.SkipSyncs())
	r.Governor = g
}

func (r *rig) restart() {
	r.t.Helper()
	r.must(r.Close())
	r.open()
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) pass(d time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.instant.Wall, r.instant.Uptime = r.instant.Wall.Add(d), r.instant.Uptime+d
}

// request returns a new cue whose token limits let it cost exactly limit.
func (r *rig) request(limit money.Amount) budget.Request {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cues++
	return numbered(r.cues, limit)
}

func numbered(n int, limit money.Amount) budget.Request {
	return budget.Request{
		Cue: fmt.Sprint("cue-", n), Key: fmt.Sprint("key-", n), Bot: "spark", Kind: "talk", Provider: "grok",
		Priority: budget.High, Tier: money.Standard, Price: money.Prices{Output: limit * 10_000}, InputTokens: 1000, OutputTokens: 100,
	}
}

func (r *rig) free() budget.Request {
	req := r.request(0)
	req.Provider, req.Tier = "ollama", money.Free
	return req
}

func (r *rig) admit(req budget.Request) *budget.Call {
	r.t.Helper()
	call, err := r.Reserve(r.t.Context(), req)
	r.must(err)
	return call
}

func answered(cost money.Amount) budget.Outcome {
	return budget.Outcome{Result: budget.Answered, Cost: &cost}
}

func (r *rig) spend(cost money.Amount) {
	r.t.Helper()
	r.admit(r.request(cost)).Settle(answered(cost))
}

func (r *rig) refuses(req budget.Request, want budget.Reason) {
	r.t.Helper()
	_, err := r.Reserve(r.t.Context(), req)
	if got := reasonOf(err); got != want {
		r.t.Fatalf("refused for %q (%v), want %q", got, err, want)
	}
}

func reasonOf(err error) budget.Reason {
	if refusal, ok := errors.AsType[*budget.Refusal](err); ok {
		return refusal.Reason
	}
	return ""
}

func (r *rig) status() budget.Status {
	r.t.Helper()
	s, err := r.Status()
	r.must(err)
	return s
}

// trail returns the audit, oldest first, as "actor action xCount".
func (r *rig) trail() (lines []string) {
	r.t.Helper()
	rows, err := r.Audit(100)
	r.must(err)
	for _, row := range rows {
		lines = append([]string{fmt.Sprintf("%s %s x%d", row.Actor, row.Action, row.Count)}, lines...)
	}
	return lines
}

func (r *rig) told(kind budget.NoticeKind) (count int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, n := range r.notices {
		if n.Kind == kind {
			count++
		}
	}
	return count
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

var grok = money.Prices{Input: 125 * cent, Cached: 20 * cent, Output: 250 * cent}
