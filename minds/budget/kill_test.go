package budget_test

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"grokbox/minds/budget"
	"grokbox/minds/money"
)

func TestKillCancelsCallsAndOutlastsARestart(t *testing.T) {
	r := newRig(t, budget.Config{})
	var calls []*budget.Call
	for range 4 {
		calls = append(calls, r.admit(r.request(cent)))
	}
	r.must(r.Kill("ann"))
	for _, call := range calls {
		equal(t, "cause", context.Cause(call.Context()), error(budget.ErrKilled))
		equal(t, "a cancelled call may be billed", call.Settle(budget.Outcome{}), cent)
	}
	equal(t, "the provider is not blamed", breaker(r, budget.ProviderFailure).State, budget.Ready)

	r.restart()
	r.refuses(r.request(cent), budget.KillSwitch)
	equal(t, "killed by", r.status().KilledBy, "ann")
	r.must(r.Unkill("bob"))
	r.restart()
	r.spend(cent)
}

func awaitKill(t *testing.T, call *budget.Call) {
	t.Helper()
	select {
	case <-call.Context().Done():
		equal(t, "cause", context.Cause(call.Context()), error(budget.ErrKilled))
	case <-time.After(time.Minute):
		t.Fatal("the call was not cancelled")
	}
}

func TestAnotherHandleOnTheLedgerCanKill(t *testing.T) {
	r := newRig(t, budget.Config{})
	call := r.admit(r.request(cent))
	other, err := budget.Attach(r.dir)
	r.must(err)
	r.must(other.Kill("host"))
	r.must(other.Close())
	awaitKill(t, call)
	equal(t, "still in flight, not charged as a crash", r.status().InFlight, 1)
}

func TestAServedTownWithoutItsLedgerStartsKilled(t *testing.T) {
	for name, lose := range map[string]func(path string) error{
		"deleted": os.Remove,
		"emptied": func(path string) error { return os.Truncate(path, 0) },
		"made and never begun": func(path string) error {
			db, err := sql.Open("sqlite3", path)
			if err == nil {
				_, err = db.Exec(`DELETE FROM caps`)
			}
			return errors.Join(err, db.Close())
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, budget.Config{})
			r.config.Served = true
			r.restart()
			r.spend(cent)
			r.must(r.Close())
			r.must(lose(filepath.Join(r.dir, budget.FileName)))

			_, err := budget.Attach(r.dir)
			equal(t, "a command finds no ledger, and makes none", errors.Is(err, budget.ErrNoLedger), true)
			r.open()
			r.restart()
			r.refuses(r.request(cent), budget.KillSwitch)
			equal(t, "killed by", r.status().KilledBy, budget.LostLedger)
			equal(t, "notices", r.told(budget.NoticeLost), 1)
			r.must(r.Unkill("ann"))
			r.restart()
			r.spend(cent)
		})
	}
}

func TestALabRunHasItsOwnLimitAndTheHostsSwitch(t *testing.T) {
	host := newRig(t, hourCap(0))
	lab, err := budget.OpenLab(host.dir, 301*cent, budget.Config{TierGate: money.Standard, FreeUnwatched: true})
	host.must(err)
	run := &rig{Governor: lab, t: t}
	for range 299 { // faster than any live town may ask, and unpaced
		run.spend(cent)
	}
	equal(t, "stopped", lab.Stopped(), nil)
	call := run.admit(run.request(cent))
	run.refuses(run.request(2*cent), budget.CapReached)
	equal(t, "stopped by", reasonOf(lab.Stopped()), budget.CapReached)

	host.must(host.Kill("ann"))
	awaitKill(t, call)
	run.refuses(run.free(), budget.KillSwitch)
	equal(t, "stopped by", reasonOf(lab.Stopped()), budget.KillSwitch)
	host.must(lab.Close())
	equal(t, "the host's calls", host.status().Calls, 0)
}

func TestALabRunSeesASwitchThatOnlyTheLedgerHolds(t *testing.T) {
	host := newRig(t, budget.Config{})
	host.must(host.Kill("ann"))
	restored := t.TempDir()
	host.must(budget.Backup(t.Context(), host.dir, filepath.Join(restored, budget.FileName)))
	for dir, want := range map[string]error{restored: budget.ErrKilled, filepath.Join(restored, "no-town"): nil} {
		lab, err := budget.OpenLab(dir, cent, budget.Config{})
		host.must(err)
		equal(t, "stopped", lab.Stopped(), want)
		host.must(lab.Close())
	}
	left, _ := os.ReadDir(restored)
	equal(t, "files in the host's folder", len(left), 1)
}
