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

// call gets the governor's leave, makes the call, checks and keeps the reply, and pays.
func (m *Minds) call(ctx context.Context, q *question) error {
	leave, err := m.governor.Reserve(ctx, q.leave)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(leave.Context(), q.deadline)
	defer cancel()

	reply, err := q.client.Ask(ctx, q.request)
	if err == nil {
		err = q.checked(reply.Text)
	}
	if err == nil {
		m.keep(q, reply.Text) // first, so that no crash can leave it paid for and lost
	}
	q.sent, q.reply, q.cost = true, reply, leave.Settle(outcome(reply.Bill, err))
	if cause := context.Cause(ctx); errors.Is(cause, budget.ErrKilled) {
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
	_, unusable := errors.AsType[*unusableError](err)
	return unusable
}

// lasts reports whether ctx has that long to run. A call that is bound to be cut short is still paid for.
func lasts(ctx context.Context, needed time.Duration) bool {
	deadline, limited := ctx.Deadline()
	return ctx.Err() == nil && (!limited || time.Until(deadline) > needed)
}
