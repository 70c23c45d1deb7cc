package daemon

import (
	"context"
	"sync"
	"time"

	"grokbox/world"
)

const (
	// deadlineLead is how long before its cue expires a call is ended, so that the fallback is in time.
	deadlineLead world.Tick = 5

	// stopGrace is how long a stop waits for calls to end and settle their charges.
	stopGrace = 3 * time.Second
)

// calls puts cues to the minds, one at a time for each person. Nobody who is not being asked has a
// goroutine, or anything else here.
type calls struct {
	minds     guarded
	archivist archivist
	running   sync.WaitGroup

	mu      sync.Mutex
	ctx     context.Context         // that of Run, from which every call descends
	waiting map[world.Key][]pending // for each person who is being asked, and all of them until the start
	answers []answer
}

type pending struct {
	cue      world.Cue
	deadline time.Time
}

type answer struct {
	cue  world.ID
	turn world.Turn
}

// queueLength is more cues than a person ever has open. Only a mind that hangs can fill it.
const queueLength = 8

func newCalls(minds guarded, a archivist) *calls {
	return &calls{minds: minds, archivist: a, waiting: map[world.Key][]pending{}}
}

// start lets calls go out until ctx ends.
func (c *calls) start(ctx context.Context) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ctx = ctx
	for who := range c.waiting {
		c.running.Go(func() { c.run(ctx, who) })
	}
}

// wait gives the calls in flight a while to end.
func (c *calls) wait() {
	done := make(chan struct{})
	go func() { c.running.Wait(); close(done) }()
	select {
	case <-done:
	case <-time.After(stopGrace):
	}
}

func (c *calls) run(ctx context.Context, who world.Key) {
	for q, ok := c.next(who); ok && ctx.Err() == nil; q, ok = c.next(who) {
		if turn := c.think(ctx, q); usable(ctx, turn) {
			c.mu.Lock()
			c.answers = append(c.answers, answer{q.cue.ID, turn})
			c.mu.Unlock()
		}
	}
}

func (c *calls) next(who world.Key) (pending, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	queue := c.waiting[who]
	if len(queue) == 0 {
		delete(c.waiting, who)
		return pending{}, false
	}
	c.waiting[who] = queue[1:]
	return queue[0], true
}

func (c *calls) think(ctx context.Context, q pending) world.Turn {
	ctx, cancel := context.WithDeadline(ctx, q.deadline)
	defer cancel()
	if ctx.Err() != nil { // it waited too long behind another call to be worth paying for
		return c.minds.ThinkFree(q.cue)
	}
	return c.archivist.think(ctx, q.cue, func(cue world.Cue) world.Turn { return c.minds.Think(ctx, cue) })
}

// usable tells a mind's own turn from a fallback that was only given because everything is stopping.
// That cue stays open for when the town goes on.
func usable(ctx context.Context, turn world.Turn) bool {
	return ctx.Err() == nil || turn.Source != world.FromFallback
}

// ask hands a cue to its mind and never waits. If the mind has hung, the cue is left to expire.
func (c *calls) ask(cue world.Cue, now world.Tick) {
	deadline := time.Now().Add(time.Duration(cue.Expires-deadlineLead-now) * world.TickLength)
	c.mu.Lock()
	defer c.mu.Unlock()
	queue, busy := c.waiting[cue.Who]
	if len(queue) < queueLength {
		c.waiting[cue.Who] = append(queue, pending{cue, deadline})
	}
	if ctx := c.ctx; !busy && ctx != nil {
		c.running.Go(func() { c.run(ctx, cue.Who) })
	}
}

// collect passes on the turns that have come in. The town drops those that are late.
func (c *calls) collect(take func(cue world.ID, turn world.Turn) bool) {
	c.mu.Lock()
	answers := c.answers
	c.answers = nil
	c.mu.Unlock()
	for _, a := range answers {
		take(a.cue, a.turn)
	}
}
