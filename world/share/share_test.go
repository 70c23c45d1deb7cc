package share_test

import (
	"context"
	"crypto/sha256"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"grokbox/world/share"
)

const (
	rate = 0.04
	job  = 20 * time.Millisecond
)

// hogs ask for one job after another until the test ends.
type hogs struct {
	sync.WaitGroup
	done atomic.Int64
}

func (h *hogs) add(t *testing.T, visit func() context.Context, spend func(context.Context, func()) error) {
	h.Go(func() {
		for t.Context().Err() == nil {
			_ = spend(visit(), func() { time.Sleep(job); h.done.Add(1) })
		}
	})
	t.Cleanup(h.Wait)
}

// use is the part of a core that they take, once their bursts are spent.
func (h *hogs) use() float64 {
	const window = 10 * time.Minute
	time.Sleep(window)
	h.done.Store(0)
	time.Sleep(window)
	return float64(h.done.Load()) * float64(job) / float64(window)
}

func always(ctx context.Context) func() context.Context { return func() context.Context { return ctx } }

func paying(ctx context.Context, work func()) error {
	for range job / time.Millisecond {
		_ = share.Pay(ctx, time.Millisecond)
	}
	work()
	return nil
}

// wait is how long a small job has to wait.
func wait(ctx context.Context, spend func(context.Context, func()) error) (waited time.Duration) {
	asked := time.Now()
	_ = spend(ctx, func() { waited = time.Since(asked) })
	return waited
}

func TestHogsGetTheirShareAndDelayNobodyElse(t *testing.T) {
	for name, c := range map[string]struct {
		addresses, visits int
		commands          bool // each job is a new visit
		spend             func(context.Context, func()) error
		want              float64
	}{
		"one console":               {1, 1, false, share.Do, 0.8 * rate},
		"one console, by estimates": {1, 1, false, paying, 0.8 * rate},
		"one command over and over": {1, 1, true, share.Read, rate},
		"commands, by estimates":    {1, 1, true, paying, rate},
		"sixty from one address":    {1, 60, true, share.Read, rate},
		"sixty addresses reading":   {60, 1, true, share.Read, 0.29},
		"sixty addresses drawing":   {60, 1, false, share.Do, 0.29},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var h hogs
				var address *share.Address
				pool := share.NewSleepersPool(rate)
				for range c.addresses {
					home := pool.Address()
					for range c.visits {
						visit := always(home.Console(t.Context()))
						if c.commands {
							visit = func() context.Context { return home.Command(t.Context()) }
						}
						h.add(t, visit, c.spend)
					}
					address = home
				}
				if got := h.use(); got < 0.9*c.want || got > 1.1*c.want {
					t.Errorf("they took %.3f of a core, want %.3f", got, c.want)
				}
				neighbour := address.Console(t.Context())
				if key, page := wait(neighbour, share.Do), wait(neighbour, share.Read); key > 0 || page > job {
					t.Errorf("a neighbour waited %v for a key and %v for a page", key, page)
				}
				if waited := wait(t.Context(), share.Read); waited > 0 {
					t.Errorf("an operator waited %v", waited)
				}
			})
		})
	}
}

func TestCommandsThatComeTogetherDoNotLockTheirAddressOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var h hogs
		address := share.NewSleepersPool(rate).Address()
		for range 60 {
			h.add(t, always(address.Command(t.Context())), share.Read)
		}
		time.Sleep(2 * time.Second)
		if waited := wait(address.Console(t.Context()), share.Do); waited > 0 {
			t.Errorf("a key waited %v", waited)
		}
	})
}

func TestSmallChangeAddsUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		address, began := share.NewSleepersPool(rate).Address(), time.Now()
		for range 10_000 {
			_ = share.Pay(address.Command(t.Context()), time.Millisecond)
		}
		if took := time.Since(began); took < 4*time.Minute {
			t.Errorf("ten seconds of work were allowed in %v", took)
		}
	})
}

func TestAStallIsNotHeldAgainstAVisitForLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		address := share.NewSleepersPool(rate).Address()
		_ = share.Do(address.Console(t.Context()), func() { time.Sleep(time.Hour) })
		if left := time.Until(address.Rested()); left != 25*time.Second {
			t.Errorf("the address needs %v of rest", left)
		}
	})
}

func TestWorkIsChargedAndWaitingForTheProcessorIsNot(t *testing.T) {
	owed := func(work func()) time.Duration {
		address := share.NewPool(0.001).Address() // which pays nothing off meanwhile
		_ = share.Do(address.Console(t.Context()), work)
		return time.Until(address.Rested()) / 1000
	}
	waiting := owed(func() { time.Sleep(300 * time.Millisecond) })
	working := owed(func() {
		for sum, i := [sha256.Size]byte{}, 0; i < 300_000; i++ {
			sum = sha256.Sum256(sum[:])
		}
	})
	if waiting > job || working < time.Millisecond {
		t.Errorf("waiting cost %v, and working %v", waiting, working)
	}
}
