//go:build unix

package daemon_test

import (
	"math/rand/v2"
	"slices"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"grokbox/world"
	"grokbox/world/daemon"
	"grokbox/world/towns"
)

// breakDisk makes the system fail this process's writes to any file, until the returned function
// is called. No test here runs in parallel with another.
func breakDisk(t *testing.T) (mend func()) {
	t.Helper()
	var sound syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &sound))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Max: sound.Max}))
	mend = sync.OnceFunc(func() { check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &sound)) })
	t.Cleanup(mend)
	return mend
}

func (r *rig) told() []error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.faults)
}

func TestAFailingDiskStopsTheTownUntilItIsMended(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(3, 4))
		began := time.Now()
		r := newRig(t, &minds{}).start()
		for round := range rounds(3, 200) {
			r.wait(time.Duration(random.IntN(300)) * world.TickLength)
			before, calls := r.latest(), len(r.minds.calls())
			mend := breakDisk(t)
			for r.latest().Live {
				r.wait(world.TickLength)
			}
			r.wait(time.Duration(random.IntN(3*int(world.TicksPerDay))) * world.TickLength)

			if s := r.latest(); s.Live || s.State != before.State {
				t.Errorf("on a failing disk Live is %v and the books went from event %d to %d", s.Live, before.Last, s.Last)
			}
			same(t, "calls on a failing disk", len(r.minds.calls()), calls)
			if told := r.told(); len(told) != 2*round+1 || told[2*round] == nil {
				t.Fatalf("the operator was told %v", told)
			}

			mend()
			r.wantNoBurst(func() { r.wait(1300 * time.Millisecond) })
			r.wantLiveAt(world.Opening + ticks(time.Since(began)))
			r.wantShownAsRecorded()
			if told := r.told(); len(told) != 2*round+2 || told[2*round+1] != nil {
				t.Fatalf("the operator was told %v", told)
			}
		}
		check(t, r.store.Check(t.Context()))
	})
}

func TestAStopOnAFailingDiskSaysSoAndLosesNothingShown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, &minds{}).start().wait(hour)
		mend := breakDisk(t)
		if err := r.wait(hour).stop(); err == nil {
			t.Error("the stop reported no error")
		}
		mend()
		shown := r.seen(isLine)
		r.start().wantLiveAt(world.Opening + ticks(2*hour))
		kept := slices.DeleteFunc(recorded(t, r.store), func(e world.Event) bool { return !isLine(e) })
		same(t, "lines", kept[:len(shown)], shown)
	})
}

func TestASimulationOnAFailingDiskStopsAndCanGoOn(t *testing.T) {
	whole, broken := open(t, t.TempDir()), open(t, t.TempDir())
	simulate(t, whole, 2)
	simulate(t, broken, 1)
	mend := breakDisk(t)
	err := daemon.Simulate(t.Context(), daemon.Simulation{Pack: towns.Grokbox(), Store: broken, Minds: &minds{}, Days: 1})
	mend()
	if err == nil {
		t.Fatal("the run reported no error")
	}
	simulate(t, broken, 1)
	same(t, "events", recorded(t, broken), recorded(t, whole))
}
