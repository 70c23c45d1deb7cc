package minds

import (
	"context"
	"errors"
	"fmt"
	"time"

	"grokbox/minds/money"
	"grokbox/minds/provider"
	"grokbox/world"
)

const (
	// The pause doubles with each try, so a fault has a minute to pass.
	firstPause = 250 * time.Millisecond
	maxTries   = 9
	// longestPause is the most that a service may ask for and have someone sit through.
	longestPause = 10 * time.Minute
	// maxMisses is the run of unusable replies at which a live town would rest the provider.
	maxMisses = 12
)

// Lab is the minds of a lab run. Its clock waits for them, so it has no need to fall back when a
// service fails: it asks again, or stops. It is for one goroutine.
type Lab struct {
	*Minds
	// Pause waits for a fault to pass. An error stops the run.
	Pause func(ctx context.Context, d time.Duration, fault error) error
	// Called, if set, hears of each request that went out, or that the cache answered.
	Called func(Call)

	misses map[string]int // each provider's fallbacks in a row
}

// Call is one request of a lab run, and what came of it. Neither holds a key.
type Call struct {
	Kind, Provider, Model string
	Outcome               string // answered, cached, unusable or failed
	Request               provider.Request
	Reply                 provider.Reply
	Cost                  money.Amount
}

func (l *Lab) tell(q *question, outcome string) {
	if l.Called != nil {
		l.Called(Call{q.asked.Kind, q.client.Name, q.client.Model, outcome, q.request, q.reply, q.cost})
	}
}

// once is one call, told of if it went out.
func (l *Lab) once(ctx context.Context, q question) error {
	err := l.call(ctx, &q)
	switch _, unusable := errors.AsType[*unusableError](err); {
	case !q.sent:
	case err == nil:
		l.tell(&q, "answered")
	case unusable:
		l.tell(&q, "unusable")
	default:
		l.tell(&q, "failed")
	}
	return err
}

// Ask returns a turn, which is a fallback only if a model's reply could not be used. On an
// error the run must stop, and may ask the same cue again when it goes on.
func (l *Lab) Ask(ctx context.Context, cue world.Cue) (world.Turn, error) {
	began := time.Now()
	turn, name, err := l.think(ctx, &cue, l.insist)
	if l.misses == nil {
		l.misses = map[string]int{}
	}
	if err == nil {
		l.misses[name] = 0
	} else if stop := l.miss(ctx, name, err); stop != nil {
		return turn, stop
	}
	l.note(Thought{l.account(cue.Who), cue.Kind, name, turn.Source, time.Since(began), err})
	return turn, nil
}

// miss counts a fallback, and returns why the run must stop rather than take it.
func (l *Lab) miss(ctx context.Context, name string, err error) error {
	if stop := errors.Join(context.Cause(ctx), l.governor.Stopped()); stop != nil {
		return stop
	}
	if gaveUp, lasting := errors.AsType[lastingError](err); lasting {
		return gaveUp.error
	}
	if l.misses[name]++; l.misses[name] == maxMisses {
		return fmt.Errorf("%d of %s's turns in a row could not be used, the last because of this: %w", maxMisses, name, err)
	}
	return nil
}

// lastingError is a fault that asking again has not cured, or cannot. It hides its cause from the pipeline's own retry.
type lastingError struct{ error }

// insist is a call that is made again until the service answers.
func (l *Lab) insist(ctx context.Context, q *question) error {
	if l.cached(q) {
		l.tell(q, "cached")
		return nil
	}
	again := *q
	for try := 1; ; try++ {
		err := l.once(ctx, again)
		failure, failed := errors.AsType[*provider.Error](err)
		if !failed || failure.Cause == provider.Empty || failure.Cause == provider.Blocked {
			return err
		}
		pause := max(firstPause<<(try-1), failure.RetryAfter)
		switch {
		case failure.Cause != provider.RateLimited && !worthRetrying(err), try == maxTries:
			return lastingError{err}
		case pause > longestPause:
			return lastingError{fmt.Errorf("%w; it asks for a rest of %s", err, pause.Round(time.Second))}
		}
		if err := l.Pause(ctx, pause, err); err != nil {
			return lastingError{err}
		}
		again.asked.Cue = fmt.Sprintf("%s-try-%d", q.asked.Cue, try+1)
	}
}
