package feed

import (
	"sync"
	"time"
)

const (
	countEvery = time.Second
	// countLasts lets a relay miss two reports before its viewers leave the total.
	countLasts = 3*countEvery + countEvery/2

	// These bound what a broken relay can do to the origin's memory and to the header.
	maxRelays       = 1000
	maxRelayViewers = 100_000
)

// audience adds up the viewers that relays report. The zero value is ready.
type audience struct {
	mu     sync.Mutex
	relays map[uint64]report
}

type report struct {
	viewers int
	at      time.Time
}

func (a *audience) set(c count, now time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.relays == nil {
		a.relays = map[uint64]report{}
	}
	if _, known := a.relays[c.Relay]; known || len(a.relays) < maxRelays {
		a.relays[c.Relay] = report{min(max(c.Viewers, 0), maxRelayViewers), now}
	}
}

func (a *audience) total(now time.Time) int {
	a.mu.Lock()
	defer a.mu.Unlock()
	total := 0
	for relay, r := range a.relays {
		if now.Sub(r.at) > countLasts {
			delete(a.relays, relay)
			continue
		}
		total += r.viewers
	}
	return total
}
