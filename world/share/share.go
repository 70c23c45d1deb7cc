// Package share rations the work that strangers can ask for. A visit's context carries its share,
// and whatever works at a visitor's request goes through [Do], [Read] or [Pay]. A context with no
// share, such as an operator's, never waits.
//
// A visit and its address each have an account, which work fills and time drains. While both have
// room, work starts at once. Otherwise it waits until they have, and then behind everyone else who
// ran out, so that many addresses together are bounded too.
package share

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"
)

const (
	// A rested address may use addressBurst at once: a long page of the log, or a class arriving.
	addressBurst = 500 * time.Millisecond
	// One visit has less, and stops its address at less, so that its neighbours keep some.
	visitBurst = addressBurst / 2
	visitPart  = 0.8
	// overdrawnRate is the part of a core for all who have run out.
	overdrawnRate = 0.4
	// longestJob is the most that one job is charged. More is a stall, and not the visitor's doing.
	longestJob = time.Second
	// Pay lets a visit run up smallChange without waiting, so that a quick command does not queue
	// behind its neighbours' slow ones, until the address owes changeLimit.
	smallChange = 5 * time.Millisecond
	changeLimit = addressBurst * 3 / 4
)

// Pool is what all the addresses at one server have in common.
type Pool struct {
	rate      float64
	overdrawn *account
	reading   line
	meter     *meter
}

// NewPool gives each address that part of a core.
func NewPool(rate float64) *Pool {
	return &Pool{rate, newAccount(max(rate, overdrawnRate)), newLine(), newMeter()}
}

// Address is the share of all who come from one address.
type Address struct {
	pool     *Pool
	account  *account
	commands line // one reads at a time, or many would start on the strength of the same credit
}

// Address returns a share of which nothing is used.
func (p *Pool) Address() *Address { return &Address{p, newAccount(p.rate), newLine()} }

// Rested returns when the share will be as good as new, and may be forgotten.
func (a *Address) Rested() time.Time { return time.Now().Add(a.account.backlog()) }

// Console gives ctx a share for someone who is waiting at a keyboard.
func (a *Address) Console(ctx context.Context) context.Context { return a.lend(ctx, false) }

// Command gives ctx a share that leaves half of the address's burst to its consoles.
func (a *Address) Command(ctx context.Context) context.Context { return a.lend(ctx, true) }

type visit struct {
	*Address
	own     *account
	command bool
	change  atomic.Int64 // paid since the last wait
}

type visitKey struct{}

func (a *Address) lend(ctx context.Context, command bool) context.Context {
	return context.WithValue(ctx, visitKey{}, &visit{Address: a, own: newAccount(a.pool.rate * visitPart), command: command})
}

// Do runs work when the share allows, and charges the processor time that it takes on this goroutine.
// It must be short, and must not wait on the network or on the share. The only error is that of ctx.
func Do(ctx context.Context, work func()) error {
	v, rationed := ctx.Value(visitKey{}).(*visit)
	if !rationed {
		work()
		return nil
	}
	return v.spend(ctx, func() time.Duration { return v.pool.meter.time(work) })
}

// Spare is [Do] for work that goes on and on, and that nobody is owed. It always waits with those who
// have run out, so that however many ask for it, all of it together is bounded.
func Spare(ctx context.Context, work func()) error {
	v, rationed := ctx.Value(visitKey{}).(*visit)
	if !rationed {
		work()
		return nil
	}
	return v.wait(ctx, func() time.Duration {
		cost := v.pool.meter.time(work)
		v.charge(cost)
		return cost
	})
}

// Read is [Do] for work that reads the disk. Strangers read one at a time, so that an operator
// never finds them holding every connection to a database.
func Read(ctx context.Context, work func()) error {
	v, rationed := ctx.Value(visitKey{}).(*visit)
	if !rationed {
		work()
		return nil
	}
	if v.command {
		if err := v.commands.enter(ctx); err != nil {
			return err
		}
		defer v.commands.leave()
	}
	var gaveUp error
	err := v.spend(ctx, func() time.Duration {
		if gaveUp = v.idle(func() error { return v.pool.reading.enter(ctx) }); gaveUp != nil {
			return 0
		}
		defer v.pool.reading.leave()
		return v.pool.meter.time(work)
	})
	return cmp.Or(err, gaveUp)
}

// Pay charges an estimate, for work that cannot be timed, and waits if the share has run out.
func Pay(ctx context.Context, cost time.Duration) error {
	v, rationed := ctx.Value(visitKey{}).(*visit)
	if !rationed {
		return nil
	}
	v.charge(cost) // now, or hanging up would be a way not to pay
	if v.change.Add(int64(cost)) < int64(smallChange) && v.account.within(changeLimit) {
		return nil
	}
	paid := time.Duration(v.change.Swap(0))
	return v.queue(ctx, func() time.Duration { return paid })
}

func (v *visit) charge(cost time.Duration) {
	v.own.charge(cost)
	v.account.charge(cost)
}

func (v *visit) spend(ctx context.Context, work func() time.Duration) error {
	return v.queue(ctx, func() time.Duration {
		cost := work()
		v.charge(cost)
		return cost
	})
}

// queue runs work, which returns its cost, in its turn.
func (v *visit) queue(ctx context.Context, work func() time.Duration) error {
	most := addressBurst
	if v.command {
		most = visitBurst
	}
	if v.own.within(visitBurst) && v.account.within(most) {
		work()
		return nil
	}
	return v.wait(ctx, work)
}

// wait runs work behind all who have run out.
func (v *visit) wait(ctx context.Context, work func() time.Duration) error {
	if err := v.own.await(ctx, visitBurst); err != nil {
		return err
	}
	defer v.own.leave()
	if err := v.account.await(ctx, visitBurst); err != nil {
		return err
	}
	defer v.account.leave()
	if err := v.idle(func() error { return v.pool.overdrawn.await(ctx, 0) }); err != nil {
		return err
	}
	defer v.pool.overdrawn.leave()
	v.pool.overdrawn.charge(work())
	return nil
}

// idle waits behind other addresses. That time pays nothing off, or a crowd would keep each other rested.
func (v *visit) idle(wait func() error) error {
	defer v.own.restore(v.own.backlog())
	defer v.account.restore(v.account.backlog())
	return wait()
}
