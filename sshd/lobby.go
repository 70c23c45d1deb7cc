package sshd

import (
	"slices"
	"sync"
	"time"
)

// dawdleTime is longer than a handshake takes on a bad link.
const dawdleTime = 5 * time.Second

// lobby bounds, in number and in time, the connections that have no visit: those in their
// handshake, those that were refused, and those whose visits are over. The host never waits in it.
//
// Nobody in it is known to be an operator. So when it is full, a newcomer takes the place of one
// who is silent, has dawdled, or comes from a household that has more than its part.
type lobby struct {
	limits Limits

	mu      sync.Mutex
	waiting []waiter      // oldest first
	seated  map[*link]int // how many visits each of the other links has
}

type waiter struct {
	link    *link
	since   time.Time
	timeout *time.Timer
}

func newLobby(limits Limits) *lobby { return &lobby{limits: limits, seated: map[*link]int{}} }

// enter reports whether there is room for a new link.
func (b *lobby) enter(l *link) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.wait(l)
}

// seat notes that a visit began on l.
func (b *lobby) seat(l *link) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.remove(l)
	b.seated[l]++
}

// unseat notes that a visit on l ended. After its last, the link waits again or must go.
func (b *lobby) unseat(l *link) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.seated[l]--; b.seated[l] == 0 {
		delete(b.seated, l)
		if !b.wait(l) {
			l.dismiss(errBusy)
		}
	}
}

// forget drops a link that has closed.
func (b *lobby) forget(l *link) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.remove(l)
}

func (b *lobby) wait(l *link) bool {
	if l.host || l.welcome.Err() != nil {
		return true // a dismissed link is cut soon in any case
	}
	if l.home.waiting >= b.limits.HandshakesPerAddress || len(b.waiting) >= b.limits.Handshakes {
		rival := b.rival(l.home)
		if rival.link.spoken.Load() && time.Since(rival.since) < dawdleTime && rival.link.home.waiting <= l.home.waiting+1 {
			return false
		}
		b.remove(rival.link)
		rival.link.dismiss(errBusy)
	}
	timeout := time.AfterFunc(b.limits.HandshakeTime, func() { _ = l.Close() })
	b.waiting = append(b.waiting, waiter{l, time.Now(), timeout})
	l.home.waiting++
	return true
}

// rival returns who would have to make way for a newcomer from that household: one from the
// household with most in the lobby, silent if any is, and the oldest.
func (b *lobby) rival(home *household) (rival waiter) {
	worst := 0
	for _, w := range b.waiting {
		if home.waiting >= b.limits.HandshakesPerAddress && w.link.home != home {
			continue
		}
		rank := 2 * w.link.home.waiting
		if !w.link.spoken.Load() {
			rank++
		}
		if rank > worst {
			rival, worst = w, rank
		}
	}
	return rival
}

func (b *lobby) remove(l *link) {
	if i := slices.IndexFunc(b.waiting, func(w waiter) bool { return w.link == l }); i >= 0 {
		b.waiting[i].timeout.Stop()
		b.waiting = slices.Delete(b.waiting, i, i+1)
		l.home.waiting--
	}
}
