package minds

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"grokbox/world"
)

const (
	timesKept  = 7
	firstTrial = 3   // the calls before a server is first tried with one more at once
	trialEvery = 100 // and between later trials
	convincing = 2   // like findings in a row, since one call may just be short or long
	// mostOverdue lets one call go behind one that is overdue, to tell a lost call from a busy server.
	mostOverdue = 2
)

// speed measures how long a provider takes over a call, and how many it serves at once.
type speed struct {
	mu      sync.Mutex
	times   []time.Duration // of the latest calls that no other held up
	flights []*flight
	overdue int // calls that the town has stopped waiting for, since the last answer

	extra     int // how many more than one it serves at once
	findings  int // in a row: for serving more, or if negative fewer
	answered  int
	lastTrial int // when one last failed, by the count of answers
}

// flight is a call under way.
type flight struct {
	began  time.Time
	behind int       // how many were under way when it began
	freed  time.Time // when the first of those ended
	beside int       // the most others that were under way at any time
}

func (s *speed) begin() *flight {
	s.mu.Lock()
	defer s.mu.Unlock()
	f := &flight{began: time.Now(), behind: len(s.flights)}
	s.flights = append(s.flights, f)
	for _, each := range s.flights {
		each.beside = max(each.beside, f.behind)
	}
	return f
}

func (s *speed) end(f *flight, answered bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	at := slices.Index(s.flights, f)
	s.flights = slices.Delete(s.flights, at, at+1)
	for _, later := range s.flights[at:] {
		if later.freed.IsZero() {
			later.freed = time.Now()
		}
	}
	if !answered {
		return
	}
	s.answered, s.overdue = s.answered+1, 0
	took, lag := time.Since(f.began), s.median()
	overlap := cmp.Or(f.freed, time.Now()).Sub(f.began)
	// Slots that share one processor slow each other down, which is as bad as a queue, and slows the first call too.
	queued := f.behind > 0 && took > lag+min(overlap, lag)/2
	if lag == 0 || !queued && f.beside <= s.extra {
		s.times = world.Newest(append(s.times, took), timesKept)
	}
	if f.behind > 0 && lag > 0 && overlap >= lag/2 { // a shorter wait is lost among calls of all lengths
		s.find(f.behind, queued)
	}
}

// find weighs whether a call had to wait behind so many others.
func (s *speed) find(behind int, queued bool) {
	switch {
	case queued:
		s.findings = min(s.findings, 0) - 1
	case behind > s.extra:
		s.findings = max(s.findings, 0) + 1
	default:
		s.findings = max(s.findings, 0)
	}
	switch s.findings {
	case convincing:
		s.extra, s.findings = s.extra+1, 0
	case -convincing:
		s.extra, s.findings, s.lastTrial = min(s.extra, behind-1), 0, s.answered
	}
}

func (s *speed) median() time.Duration {
	if len(s.times) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(s.times))[(len(s.times)-1)/2] // the lower, since a first call may have loaded the model
}

// measured returns how long a call takes, or 0 before any, how many are served at once, and
// whether it is time to try one more.
func (s *speed) measured() (lag time.Duration, atOnce int, trial bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.median(), 1 + s.extra, s.answered >= firstTrial && (s.lastTrial == 0 || s.answered >= s.lastTrial+trialEvery)
}

// lapse counts a call as overdue, or with -1 as no longer so.
func (s *speed) lapse(change int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.overdue = max(s.overdue+change, 0)
}

func (s *speed) swamped() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.overdue >= mostOverdue
}

// forget drops the times of a provider that has outrun them.
func (s *speed) forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.times = nil
}
