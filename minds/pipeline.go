package minds

import (
	"context"
	"errors"
	"fmt"
	"time"

	"grokbox/minds/budget"
	"grokbox/minds/prompt"
	"grokbox/minds/provider"
	"grokbox/world"
)

var (
	errWithheld = errors.New("the reviewer withheld the line")
	errNoCall   = errors.New("the reply is not cached, and no call may be made")
)

// A caller gets a question's reply from the cache or its provider.
type caller func(context.Context, *question) error

func (m *Minds) askFree(_ context.Context, q *question) error {
	if m.cached(q) {
		return nil
	}
	return errNoCall
}

// turn asks a model for cue's turn. Only a reflection, which comes once a day, gets a second try.
func (m *Minds) turn(ctx context.Context, cue *world.Cue, client *provider.Client, call caller) (turn world.Turn, err error) {
	q := m.question(cue, client, m.prompts.For(cue))
	q.check = func(reply string) (err error) {
		turn, err = m.prompts.Read(cue, reply)
		return err
	}
	began := time.Now()
	err = call(ctx, q)
	if cue.Kind == world.CueReflect && worthRetrying(err) && lasts(ctx, time.Since(began)) {
		err = call(ctx, q.retry())
	}
	return turn, err
}

// review returns nil only if the reviewer has read the turn and passed it.
func (m *Minds) review(ctx context.Context, cue *world.Cue, turn world.Turn, client *provider.Client, call caller) error {
	request := prompt.Review(turn)
	if request.Prompt == "" {
		return nil
	}
	var passes bool
	q := m.question(cue, client, request).asReview()
	q.check = func(reply string) (err error) {
		passes, err = prompt.Passes(reply)
		return err
	}
	if err := call(ctx, q); err != nil {
		return fmt.Errorf("review: %w", err)
	}
	if !passes {
		return errWithheld
	}
	return nil
}

// ask answers a question from the cache, or else with one call.
func (m *Minds) ask(ctx context.Context, q *question) error {
	if m.cached(q) {
		return nil
	}
	return m.call(ctx, q)
}

// cached reports whether the cache has a reply that passes the check.
func (m *Minds) cached(q *question) (found bool) {
	q.reply.Text, found = m.recall(q)
	return found && q.check(q.reply.Text) == nil
}

// call reserves with the governor, makes the call, checks and keeps the reply, and pays.
func (m *Minds) call(ctx context.Context, q *question) error {
	if waitedOut(q.client) {
		return m.callPatiently(ctx, q)
	}
	reserved, err := m.governor.Reserve(ctx, q.asked)
	if err != nil {
		return err
	}
	reply, err := m.timed(reserved, q)
	return m.settle(reserved, q, reply, err)
}

// callPatiently is call for a server that may be slow, or loading its model. If the cue's time runs
// out the call goes on without it, since its end shows how long the town must wait in future.
func (m *Minds) callPatiently(ctx context.Context, q *question) error {
	speed := m.speeds[q.client.Name]
	busy := fmt.Errorf("%s is taking too long: it may be loading its model, and the town goes back to it when it answers", q.client.Name)
	if err := ctx.Err(); err != nil {
		return err
	} else if speed.swamped() {
		return busy
	}
	lasting, hangUp := context.WithCancel(m.open)
	reserved, err := m.governor.Reserve(lasting, q.asked)
	if err != nil {
		hangUp()
		return err
	}
	var reply provider.Reply
	answered := make(chan error, 1)
	context.AfterFunc(reserved.Context(), hangUp) // which ends when it is settled
	go func() {
		var err error
		reply, err = m.timed(reserved, q)
		answered <- err
	}()
	select {
	case err = <-answered:
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			speed.lapse(+1)
			m.overdue.Go(func() {
				defer speed.lapse(-1)
				err := <-answered
				reserved.Settle(outcome(reply.Bill, err))
			})
			return busy
		}
		hangUp()
		err = <-answered
	}
	return m.settle(reserved, q, reply, err)
}

// timed makes a call, and learns from how long it takes.
func (m *Minds) timed(reserved *budget.Call, q *question) (provider.Reply, error) {
	ctx, cancel := context.WithTimeout(reserved.Context(), q.deadline)
	defer cancel()
	speed := m.speeds[q.client.Name]
	flight := speed.begin()
	reply, err := q.client.Ask(ctx, q.request)
	if speed.end(flight, err == nil); errors.Is(ctx.Err(), context.DeadlineExceeded) {
		speed.forget()
	}
	return reply, err
}

func (m *Minds) settle(reserved *budget.Call, q *question, reply provider.Reply, err error) error {
	if err == nil {
		err = q.checked(reply.Text)
	}
	if err == nil {
		m.keep(q, reply.Text) // first, so that no crash can reserved it paid for and lost
	}
	q.sent, q.reply, q.cost = true, reply, reserved.Settle(outcome(reply.Bill, err))
	if cause := context.Cause(reserved.Context()); errors.Is(cause, budget.ErrKilled) {
		return cause
	}
	return err
}

// recall and keep carry on without a cache that fails. The governor notices if that costs money.
func (m *Minds) recall(q *question) (string, bool) {
	if m.cache == nil || q.private {
		return "", false
	}
	reply, found, err := m.cache.Get(q.key)
	if err != nil {
		m.log.Warn("the reply cache failed", "error", err)
	}
	return reply, found
}

func (m *Minds) keep(q *question, reply string) {
	if m.cache == nil || q.private {
		return
	}
	if err := m.cache.Put(q.key, reply); err != nil {
		m.log.Warn("the reply cache failed", "error", err)
	}
}

// worthRetrying is true of a call that went out and might go better next time.
func worthRetrying(err error) bool {
	if failure, ok := errors.AsType[*provider.Error](err); ok {
		switch failure.Cause {
		case provider.Down, provider.TimedOut, provider.Garbled, provider.Empty:
			return true
		}
	}
	return Unusable(err)
}

// lasts reports whether ctx has that long to run. A call that is bound to be cut short is still paid for.
func lasts(ctx context.Context, needed time.Duration) bool {
	deadline, limited := ctx.Deadline()
	return ctx.Err() == nil && (!limited || time.Until(deadline) > needed)
}
