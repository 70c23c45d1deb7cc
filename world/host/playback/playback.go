// Package playback shows a recorded day, in this terminal or as a file.
package playback

import (
	"context"
	"errors"
	"os"

	"grokbox/tui"
	"grokbox/world"
	"grokbox/world/lab"
	"grokbox/world/store"
)

// Play shows a recording from a tick, until the viewer leaves.
func Play(ctx context.Context, history tui.History, recording *lab.Recording, from world.Tick, speed int) error {
	var stage *tui.Stage
	player := lab.NewPlayer(recording, from, speed, func(snapshot *world.Snapshot) { stage.Show(snapshot) })
	stage = tui.NewStage(tui.Options{History: history, Transport: transport{player}})
	stage.Show(recording.At(from))
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go player.Run(ctx)
	return stage.WatchHere(ctx, os.Stdin, os.Stdout)
}

// transport is a player as the console works it.
type transport struct{ *lab.Player }

func (t transport) Playback() tui.Playback {
	speed, paused := t.Pace()
	return tui.Playback{From: t.First, To: t.Last, Speed: speed, Paused: paused}
}

// LastWholeDay returns the newest finished day, or the first if none has finished.
func LastWholeDay(ctx context.Context, view *store.View) (int, error) {
	about, err := view.About(ctx)
	day := (about.Tick + 1).Day() - 1
	if _, missing := view.Day(ctx, day); errors.Is(missing, store.ErrNoDay) {
		day = about.Tick.Day()
	}
	return day, err
}
