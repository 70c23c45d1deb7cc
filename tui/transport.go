package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"grokbox/tui/cut"
	"grokbox/world"
)

// Transport is the player behind a replay. It shows the studio a snapshot after
// every change, also while paused, and one of a new Edition after a Seek.
// Its methods are called from several goroutines and must not wait long.
type Transport interface {
	Playback() Playback
	Pause(paused bool)
	SetSpeed(speed int)
	Seek(to world.Tick) // from Playback's From to its To
}

// Playback is how a replay stands.
type Playback struct {
	From, To world.Tick // the first and last ticks of the recording
	Speed    int        // town ticks for each real one
	Paused   bool
}

// MaxSpeed is the fastest that the keys ask for: a day in eleven seconds.
const MaxSpeed = 32

var replayKeys = []action{
	{bind("space", "pause or play", "space"), "pause", simply((*console).togglePause)},
	{bind("← →", "seek ten minutes", "left", "right"), "seek", seeks("left", world.TicksPerHour/6)},
	{bind("[ ]", "seek an hour", "[", "]"), "", seeks("[", world.TicksPerHour)},
	{bind("< >", "slower, faster", "<", ">", ",", "."), "speed", (*console).changeSpeed},
}

func (c *console) togglePause() {
	transport := c.studio.options.Transport
	paused := !transport.Playback().Paused
	if transport.Pause(paused); paused {
		c.shared = c.studio.Snapshot().Tick
	}
}

// seeks is an action that goes back by a step on one key, and forward on any other.
func seeks(back string, step world.Tick) func(*console, string) tea.Cmd {
	return func(c *console, pressed string) tea.Cmd {
		transport, to := c.studio.options.Transport, c.studio.Snapshot().Tick+step
		if pressed == back {
			to -= 2 * step
		}
		at := transport.Playback()
		c.shared = min(max(to, at.From), at.To)
		transport.Seek(c.shared)
		return nil
	}
}

func (c *console) changeSpeed(pressed string) tea.Cmd {
	transport := c.studio.options.Transport
	speed := transport.Playback().Speed * 2
	if pressed == "<" || pressed == "," {
		speed /= 4
	}
	speed = cut.Clamp(speed, 1, MaxSpeed)
	transport.SetSpeed(speed)
	c.toast = fmt.Sprintf("speed %dx", speed) // a paused header does not show it
	return nil
}
