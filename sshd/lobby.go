package sshd

import (
	"net/netip"
	"slices"
	"sync"
	"time"
)

// dawdleTime is longer than a handshake takes on a bad link. In a full lobby a newcomer displaces
// whoever has waited longer, so that idle connections cannot shut out an operator.
const dawdleTime = 5 * time.Second

// lobby bounds, in number and in time, the connections that have no visit: those in their
// handshake, those that were refused, and those whose visits are over. The host never waits in it.
type lobby struct {
	limits Limits

	mu      sync.Mutex
	waiting []waiter      // oldest first
	seated  map[*link]int // how many visits each of the other links has
}

type waiter struct {
	link      *link
	household netip.Prefix
	since     time.Time
	timeout   *time.Timer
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
	home := household(l.address)
	if rival, full := b.rival(home); full {
		if time.Since(rival.since) < dawdleTime {
			return false
		}
		b.remove(rival.link)
		rival.link.dismiss(errBusy)
	}
	timeout := time.AfterFunc(b.limits.HandshakeTime, func() { _ = l.Close() })
	b.waiting = append(b.waiting, waiter{l, home, time.Now(), timeout})
	return true
}

// rival returns who would have to make way for a newcomer from that household, if anyone.
func (b *lobby) rival(home netip.Prefix) (oldest waiter, full bool) {
	neighbours := 0
	for _, w := range slices.Backward(b.waiting) {
		if w.household == home {
			oldest = w
			neighbours++
		}
	}
	if neighbours >= b.limits.HandshakesPerAddress {
		return oldest, true
	}
	if len(b.waiting) >= b.limits.Handshakes {
		return b.waiting[0], true
	}
	return waiter{}, false
}

func (b *lobby) remove(l *link) {
	if i := slices.IndexFunc(b.waiting, func(w waiter) bool { return w.link == l }); i >= 0 {
		b.waiting[i].timeout.Stop()
		b.waiting = slices.Delete(b.waiting, i, i+1)
	}
}
