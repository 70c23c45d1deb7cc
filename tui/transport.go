package tui

import "grokbox/world"

// Transport is the player behind a replay. It shows the stage a snapshot after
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
