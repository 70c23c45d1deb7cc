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
	viewers, entered int
	at               time.Time
}

func (a *audience) set(c count, now time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.relays == nil {
		a.relays = map[uint64]report{}
	}
	if _, known := a.relays[c.Relay]; known || len(a.relays) < maxRelays {
		viewers := min(max(c.Viewers, 0), maxRelayViewers)
		a.relays[c.Relay] = report{viewers, viewers - min(max(c.AtTitle, 0), viewers), now}
	}
}

func (a *audience) total(now time.Time) (total report) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for relay, r := range a.relays {
		if now.Sub(r.at) > countLasts {
			delete(a.relays, relay)
			continue
		}
		total.viewers, total.entered = total.viewers+r.viewers, total.entered+r.entered
	}
	return total
}
