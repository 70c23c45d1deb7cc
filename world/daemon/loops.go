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

	// queueLength is more cues than a bot ever has open. Only a mind that hangs can fill it.
	queueLength = 8

	// stopGrace is how long a stop waits for calls to end and settle their charges.
	stopGrace = 3 * time.Second
)

// loops runs the four minds, each on its own goroutine with one call at a time.
type loops struct {
	minds     guarded
	questions world.PerBot[chan question]
	answers   chan answer
}

type question struct {
	cue      world.Cue
	deadline time.Time
}

type answer struct {
	cue  world.ID
	turn world.Turn
}

func newLoops(minds guarded) *loops {
	l := &loops{minds: minds, answers: make(chan answer, len(world.Bots)*queueLength)}
	for i := range l.questions {
		l.questions[i] = make(chan question, queueLength)
	}
	return l
}

// start runs the loops until ctx ends. The function that it returns waits for them to finish.
func (l *loops) start(ctx context.Context) (wait func()) {
	var running sync.WaitGroup
	for _, questions := range l.questions {
		running.Go(func() { l.run(ctx, questions) })
	}
	done := make(chan struct{})
	go func() { running.Wait(); close(done) }()
	return func() {
		select {
		case <-done:
		case <-time.After(stopGrace):
		}
	}
}

func (l *loops) run(ctx context.Context, questions <-chan question) {
	for {
		select {
		case <-ctx.Done():
			return
		case q := <-questions:
			if turn := l.think(ctx, q); usable(ctx, turn) {
				select {
				case l.answers <- answer{q.cue.ID, turn}:
				default: // the tick has stalled for so long that the cue has expired
				}
			}
		}
	}
}

func (l *loops) think(ctx context.Context, q question) world.Turn {
	ctx, cancel := context.WithDeadline(ctx, q.deadline)
	defer cancel()
	if ctx.Err() != nil { // it waited too long behind another call to be worth paying for
		return l.minds.ThinkFree(q.cue)
	}
	return l.minds.Think(ctx, q.cue)
}

// usable tells a mind's own turn from a fallback that was only given because everything is stopping.
// That cue stays open for when the town goes on.
func usable(ctx context.Context, turn world.Turn) bool {
	return ctx.Err() == nil || turn.Source != world.FromFallback
}

// ask hands a cue to its mind and never waits. If the mind has hung, the cue is left to expire.
func (l *loops) ask(cue world.Cue, now world.Tick) {
	deadline := time.Now().Add(time.Duration(cue.Expires-deadlineLead-now) * world.TickLength)
	select {
	case *l.questions.Of(cue.Who) <- question{cue, deadline}:
	default:
	}
}

// collect passes on the turns that have come in. The town drops those that are late.
func (l *loops) collect(take func(cue world.ID, turn world.Turn) bool) {
	for range len(l.answers) {
		a := <-l.answers
		take(a.cue, a.turn)
	}
}
