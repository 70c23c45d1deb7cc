package budget_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"grokbox/minds/budget"
	"grokbox/minds/money"
)

func (r *rig) usage(w budget.Window, steps int) budget.Usage {
	r.t.Helper()
	u, err := r.Usage(w, steps)
	r.must(err)
	return u
}

func TestUsageDividesTheWindow(t *testing.T) {
	r := newRig(t, budget.Config{})
	spend := func(bot, provider string, cost money.Amount, then time.Duration) {
		req := r.request(cost)
		req.Bot, req.Provider = bot, provider
		r.admit(req).Settle(budget.Outcome{Result: budget.Answered, Cost: &cost, Usage: &money.Tokens{Input: 10, Cached: 6, Output: 1}})
		r.pass(then)
	}
	r.pass(10 * time.Minute)
	spend("root", "grok", 8*cent, 20*time.Minute) // just out of the day, in the same hour as the next
	spend("root", "grok", 4*cent, 13*time.Hour)
	spend("bolt", "deep", 2*cent, 10*time.Hour+20*time.Minute)
	spend("bolt", "grok", cent, 30*time.Minute)

	share := func(name string, calls int, cost money.Amount) budget.Share {
		return budget.Share{Name: name, Calls: calls, Tokens: money.Tokens{Input: 10 * calls, Cached: 6 * calls, Output: calls}, Cost: cost}
	}
	want := budget.Usage{
		Sum:       share("", 3, 7*cent),
		Bots:      []budget.Share{share("root", 1, 4*cent), share("bolt", 2, 3*cent)},
		Providers: []budget.Share{share("grok", 2, 5*cent), share("deep", 1, 2*cent)},
		Kinds:     []budget.Share{share("talk", 3, 7*cent)},
		Series:    []money.Amount{4 * cent, 0, 2 * cent, cent},
		PerDay:    48 * cent, PerMonth: 30 * 48 * cent,
	}
	if diff := cmp.Diff(want, r.usage(budget.Day, 4)); diff != "" {
		t.Error(diff)
	}
	equal(t, "the month", r.usage(budget.Month, 1).Sum, share("", 4, 15*cent))
}

func TestPruneChangesNoFigure(t *testing.T) {
	r := newRig(t, budget.Config{})
	r.must(r.Backfill(40*24*30, 2*time.Minute))
	usage, status := r.usage(budget.Month, 30), r.status()
	deleted, err := r.Prune(t.Context())
	r.must(err)
	equal(t, "deleted", deleted, 10*24*30-1)
	if diff := cmp.Diff(usage, r.usage(budget.Month, 30)); diff != "" {
		t.Error(diff)
	}
	equal(t, "month", r.status().Cap(budget.Month), status.Cap(budget.Month))
	equal(t, "total", r.status().Total, status.Total)
}

// BenchmarkLedger shows that nothing slows down with history, at 1,000 calls an hour.
func BenchmarkLedger(b *testing.B) {
	for _, days := range []int{31, 365} {
		r := newRig(b, budget.Config{})
		r.must(r.Backfill(days*24*1000, time.Hour/1000))
		r.restart()
		info, err := os.Stat(filepath.Join(r.dir, budget.FileName))
		r.must(err)
		run := func(name string, op func()) {
			b.Run(fmt.Sprintf("%ddays/%s", days, name), func(b *testing.B) {
				for b.Loop() {
					op()
				}
				b.ReportMetric(float64(info.Size())/1e6, "disk-MB")
			})
		}
		run("open", r.restart)
		run("status", func() { r.status() })
		run("usage-day", func() { r.usage(budget.Day, 120) })
		run("usage-month", func() { r.usage(budget.Month, 120) })
		run("call-unsynced", func() { r.spend(1); r.pass(time.Second) })
	}
}
