package lab

import (
	"context"
	"sync"
	"time"

	"grokbox/world"
)

// Player plays a recording against the clock. It is safe for concurrent use.
type Player struct {
	*Recording
	show func(*world.Snapshot)

	mu     sync.Mutex
	shown  *world.Snapshot
	speed  int
	paused bool
}

// NewPlayer returns a player that stands at a tick, and gives show a snapshot after every change.
func NewPlayer(recording *Recording, at world.Tick, speed int, show func(*world.Snapshot)) *Player {
	return &Player{Recording: recording, show: show, shown: recording.At(at), speed: speed}
}

// Run plays until ctx ends. At the end of the recording it pauses.
func (p *Player) Run(ctx context.Context) {
	p.change(func() {})
	for ticks := time.Tick(world.TickLength); ; {
		select {
		case <-ticks:
			p.tick()
		case <-ctx.Done():
			return
		}
	}
}

func (p *Player) tick() {
	if _, paused := p.Pace(); paused {
		return
	}
	p.change(func() {
		p.shown = p.Advance(p.shown, p.shown.Tick+world.Tick(p.speed))
		p.paused = p.paused || p.shown.Tick == p.Last
	})
}

// Pace returns the town ticks played for each real one, and whether it is paused.
func (p *Player) Pace() (speed int, paused bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.speed, p.paused
}

// Pause stops or starts it. Starting at the end plays from the beginning.
func (p *Player) Pause(paused bool) {
	p.change(func() {
		if p.paused = paused; !paused && p.shown.Tick == p.Last {
			p.jump(p.First)
		}
	})
}

// SetSpeed sets the town ticks played for each real one.
func (p *Player) SetSpeed(speed int) { p.change(func() { p.speed = speed }) }

// Seek goes to a tick.
func (p *Player) Seek(to world.Tick) { p.change(func() { p.jump(to) }) }

func (p *Player) jump(to world.Tick) {
	edition := p.shown.Edition
	p.shown = p.At(to)
	p.shown.Edition = edition + 1
}

// change makes a change and shows the result, so that snapshots go out in order.
func (p *Player) change(apply func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	apply()
	p.show(p.shown)
}
