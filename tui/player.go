package tui

import (
	"context"
	"sync"
	"time"

	"grokbox/world"
	"grokbox/world/share"
)

// Player plays a recording against the clock, on a studio of its own. It is that studio's [Transport].
type Player struct {
	Studio    *Studio
	recording *world.Recording

	mu     sync.Mutex
	shown  *world.Snapshot
	speed  int
	paused bool
}

// NewPlayer returns a player that stands at a tick.
func NewPlayer(options Options, recording *world.Recording, at world.Tick, speed int) *Player {
	p := &Player{recording: recording, shown: recording.At(at), speed: speed}
	options.Transport = p
	p.Studio = NewStudio(options)
	p.Studio.Show(p.shown)
	return p
}

// Run plays until ctx ends. At the end of the recording it pauses.
func (p *Player) Run(ctx context.Context) { p.runWhile(ctx, func() bool { return true }) }

func (p *Player) runWhile(ctx context.Context, valid func() bool) {
	for ticks := time.Tick(world.TickLength); ; {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
		if !valid() || !p.Playback().Paused && share.Do(ctx, p.tick) != nil {
			return
		}
	}
}

func (p *Player) tick() {
	p.change(func() {
		p.shown = p.recording.Advance(p.shown, p.shown.Tick+world.Tick(p.speed))
		p.paused = p.paused || p.shown.Tick == p.recording.Last
	})
}

// Playback returns how it stands.
func (p *Player) Playback() Playback {
	p.mu.Lock()
	defer p.mu.Unlock()
	return Playback{From: p.recording.First, To: p.recording.Last, Speed: p.speed, Paused: p.paused}
}

// Pause stops or starts it. Starting at the end plays from the beginning.
func (p *Player) Pause(paused bool) {
	p.change(func() {
		if p.paused = paused; !paused && p.shown.Tick == p.recording.Last {
			p.jump(p.recording.First)
		}
	})
}

// SetSpeed sets the town ticks played for each real one.
func (p *Player) SetSpeed(speed int) { p.change(func() { p.speed = speed }) }

// Seek goes to a tick.
func (p *Player) Seek(to world.Tick) { p.change(func() { p.jump(to) }) }

func (p *Player) jump(to world.Tick) {
	edition := p.shown.Edition
	p.shown = p.recording.At(to)
	p.shown.Edition = edition + 1
}

// change makes a change and shows the result, so that snapshots go out in order.
func (p *Player) change(apply func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	apply()
	p.Studio.Show(p.shown)
}
