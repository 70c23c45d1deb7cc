package budget_test

import (
	"bufio"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"testing"
	"time"

	"grokbox/minds/budget"
	"grokbox/minds/money"
)

// delegated runs the test in a process of its own and reports true, unless this
// is that process. A full disk here would break the go command's own files.
func delegated(t *testing.T) bool {
	const alone = "GROKBOX_TEST_ALONE"
	if os.Getenv(alone) != "" {
		return false
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), alone+"=1")
	if out, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
	return true
}

// fillDisk makes every write to a file by this process fail, until free is called.
func fillDisk(t *testing.T) (free func()) {
	var was syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &was); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Max: was.Max}); err != nil {
		t.Fatal(err)
	}
	free = func() { _ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &was) }
	t.Cleanup(free)
	return free
}

func TestAFailingDiskLetsNoCallOutAndLosesNothing(t *testing.T) {
	if delegated(t) {
		return
	}
	r := newRig(t, budget.Config{})
	call := r.admit(r.request(5 * cent))
	free := fillDisk(t)
	call.Settle(answered(2 * cent))
	for range 3 {
		r.refuses(r.request(cent), budget.LedgerFault)
	}
	during := r.status()
	free()
	equal(t, "the fault shows", during.Fault != nil, true)
	equal(t, "still reserved", during.Cap(budget.Hour).Spent, 5*cent)
	equal(t, "notices", r.told(budget.NoticeDisk), 1)

	r.spend(cent)
	r.restart()
	s := r.status()
	equal(t, "total", s.Total, 3*cent)
	equal(t, "refusals", s.Refusals[budget.LedgerFault], 3)
	equal(t, "fault", s.Fault, nil)
}

func TestKillWorksOnAFullDisk(t *testing.T) {
	if delegated(t) {
		return
	}
	r := newRig(t, budget.Config{})
	call := r.admit(r.request(cent))
	free := fillDisk(t)
	killing, unkilling := r.Kill("ann"), r.Unkill("ann")
	_ = r.Close()
	free()
	r.must(killing)
	equal(t, "unkill is refused", unkilling != nil, true)
	equal(t, "cause", context.Cause(call.Context()), error(budget.ErrKilled))

	r.open()
	r.refuses(r.request(cent), budget.KillSwitch)
	equal(t, "the ledger has caught up", r.status().KilledBy != "", true)
}

func TestACallLostInACrashIsChargedAndNotMadeAgain(t *testing.T) {
	r := newRig(t, budget.Config{})
	req := r.request(3 * cent)
	r.admit(req)
	r.restart()
	r.restart()
	equal(t, "total", r.status().Total, 3*cent)

	req = r.request(cent)
	r.admit(req)
	r.restart()
	r.refuses(req, budget.OnePerCue)
}

const (
	crashEnv = "GROKBOX_TEST_SPEND_IN"
	callers  = 4
)

// spendUntilKilled is the child process. It prints a line as each call would go out.
func spendUntilKilled(dir string) {
	g, err := budget.Open(dir, budget.Config{TierGate: money.Standard})
	if err != nil {
		panic(err)
	}
	var all sync.WaitGroup
	for caller := range callers {
		all.Go(func() {
			for n := os.Getpid()<<20 + caller; ; n += callers {
				if call, err := g.Reserve(context.Background(), numbered(n, 1)); err == nil {
					fmt.Println()
					call.Settle(answered(1))
				}
			}
		})
	}
	all.Wait()
}

func TestKillNineDoublesAndLosesNoCharge(t *testing.T) {
	dir, random, sent, crashes := t.TempDir(), rand.New(rand.NewPCG(7, 7)), 0, soak(8, 200)
	for range crashes {
		child := exec.CommandContext(t.Context(), os.Args[0])
		child.Env, child.Stderr = append(os.Environ(), crashEnv+"="+dir), os.Stderr
		out, err := child.StdoutPipe()
		if err != nil || child.Start() != nil {
			t.Fatal("the child did not start", err)
		}
		lines, fatal := bufio.NewScanner(out), sent+1+random.IntN(10)
		for lines.Scan() {
			if sent++; sent == fatal {
				time.Sleep(time.Duration(random.IntN(2000)) * time.Microsecond)
				_ = child.Process.Kill()
			}
		}
		if _ = child.Wait(); sent < fatal {
			t.Fatal("the child died by itself")
		}
		if err := budget.Check(t.Context(), dir); err != nil {
			t.Fatal(err)
		}
	}
	r := &rig{t: t, dir: dir}
	r.open()
	s := r.status()
	r.must(r.Close())
	equal(t, "charges of one unit", int(s.Total), s.Calls)
	if s.Calls < sent || s.Calls > sent+callers*crashes {
		t.Errorf("%d calls went out and the ledger has %d", sent, s.Calls)
	}
}
