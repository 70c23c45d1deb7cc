package main

import (
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"grokbox/sshd/sshdtest"
	"grokbox/world"
)

func TestKillNineLosesAndDoublesNothing(t *testing.T) {
	crashes := 5
	if os.Getenv("GROKBOX_SOAK") == "1" {
		crashes = 200
	}
	p, random := newPaidTown(t, ""), rand.New(rand.NewPCG(9, 9))
	upTo := func(d time.Duration) { time.Sleep(time.Duration(random.Int64N(int64(d)))) }
	await := func(signal <-chan struct{}) {
		if !signalled(signal, sshdtest.Patience) {
			t.Fatal("the minds have fallen silent")
		}
	}
	busyHours := []world.Tick{23, 12} // the reflections, and the talk at noon
	audit := &crashAudit{paidTown: p}

	var startTakes time.Duration
	for n := range crashes {
		if n > 0 && n%5 != 2 {
			p.stayDown(busyHours[n/5%2])
		}
		began := time.Now()
		p.start()
		switch n % 5 {
		case 0: // as a line is shown
			p.watch()
			startTakes = time.Since(began)
			await(p.spoke)
			upTo(time.Millisecond)
		case 1: // in a call, or while it is settled
			await(p.called)
			upTo(20 * time.Millisecond)
		case 2: // just after the operator's kill
			p.watch()
			upTo(time.Second)
			p.run("kill")
		case 3: // as the switch is let go, once it has held
			p.watch()
			p.wantKillHeld(audit.calls)
			p.run("unkill")
			upTo(time.Second)
		case 4: // while it starts and catches up
			upTo(startTakes)
		}
		p.crash()
		audit.check()
	}
	audit.checkFromTheStart()
	t.Logf("%d crashes, %d days, %d lines seen, %d calls, %d of them cut off", crashes, audit.day, len(p.seen), audit.calls, audit.cutOff)
}

// wantKillHeld waits until the town has wanted a call, and checks that none went out.
func (p *paidTown) wantKillHeld(callsBefore int) {
	p.Helper()
	before := p.status()
	if !before.Killed || !eventually(func() bool { return p.status().BlockedCalls > before.BlockedCalls }) {
		p.Fatalf("after a crash the status is %+v, want calls blocked by the kill switch", p.status())
	}
	if calls := len(p.service.Calls()); calls > callsBefore {
		p.Fatalf("the service has had %d calls, and there were %d before the kill", calls, callsBefore)
	}
}
