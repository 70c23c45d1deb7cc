package daemon

import "grokbox/world"

// This file stands in for the rules' API and goes when package world has it.

// Settings will be world.Settings.
type Settings = struct{ Scenes bool }

// State will be world.State.
type State struct{}

// Town will be world.Town.
type Town struct{ rules }

type rules interface {
	Step() ([]world.Event, []world.Cue)
	Answer(world.ID, world.Turn) bool
	SkipTo(int) []world.Event
	Now() world.Tick
	State() State
	Pending() []world.Cue
}

func worldNew(uint64, Settings) *Town                { panic("package world has no rules yet") }
func worldResume(world.Books, State, Settings) *Town { panic("package world has no rules yet") }
