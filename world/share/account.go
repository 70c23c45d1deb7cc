package share

import (
	"context"
	"sync"
	"time"
)

// line lets one through at a time, in order of arrival.
type line chan struct{}

func newLine() line { return make(line, 1) }

func (l line) enter(ctx context.Context) error {
	select {
	case l <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (l line) leave() { <-l }

// account is work that is owed, and the line of those who wait for it to be paid off. Unlike a
// rate.Limiter it is charged afterwards, when the cost is known.
type account struct {
	line
	rate float64 // seconds of work paid off each second

	mu   sync.Mutex
	paid time.Time // when nothing will be owed
}

func newAccount(rate float64) *account {
	return &account{line: newLine(), rate: rate}
}

// backlog is how long it will take to pay everything off.
func (a *account) backlog() time.Duration {
	a.mu.Lock()
	defer a.mu.Unlock()
	return max(time.Until(a.paid), 0)
}

func (a *account) timeFor(work time.Duration) time.Duration {
	return time.Duration(float64(work) / a.rate)
}

func (a *account) within(owed time.Duration) bool { return a.backlog() <= a.timeFor(owed) }

func (a *account) charge(work time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.paid = time.Now().Add(max(time.Until(a.paid), 0) + a.timeFor(work))
}

// restore takes back what has been paid off since there was that backlog.
func (a *account) restore(backlog time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.paid = time.Now().Add(max(time.Until(a.paid), backlog))
}

// await enters the line and waits until no more than that is owed. Unless it fails, the caller must leave.
func (a *account) await(ctx context.Context, owed time.Duration) error {
	if err := a.enter(ctx); err != nil {
		return err
	}
	for !a.within(owed) {
		select {
		case <-time.After(a.backlog() - a.timeFor(owed)):
		case <-ctx.Done():
			a.leave()
			return ctx.Err()
		}
	}
	return nil
}
